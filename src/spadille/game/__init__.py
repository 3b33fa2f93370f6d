"""The rules of the game, as immutable values. Standard library only; no I/O and no clock."""
