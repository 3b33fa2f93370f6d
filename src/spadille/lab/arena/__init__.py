"""Duplicate contests between two bots. See docs/arena.md."""
