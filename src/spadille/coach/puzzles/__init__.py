"""Puzzles. Only `making` needs more than the standard library."""
