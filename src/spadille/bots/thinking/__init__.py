"""How `strong` and `expert` think. See bots/README.md."""
