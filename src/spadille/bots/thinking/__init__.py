"""How `strong` and `expert` think. See docs/bots.md."""
