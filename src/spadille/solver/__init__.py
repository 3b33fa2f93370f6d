"""Exact play with both hands open. See docs/solver.md."""
