"""How a match looks, and is played, in a terminal."""
