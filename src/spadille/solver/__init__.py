"""Exact play with both hands open. See solver/README.md."""
