"""Puzzles. Only `making` and `measuring` need more than the standard library."""
