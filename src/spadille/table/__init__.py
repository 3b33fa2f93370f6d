"""One table as a value: its events, clock, duties, requests and snapshot. Standard library only."""
