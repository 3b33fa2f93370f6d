"""Tables in motion: the referee, the scheduler, other servers, players and storage."""
