"""Rebuilds everything that `strong` and `expert` have learned, by self-play."""
