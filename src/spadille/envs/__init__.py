"""The game for learning agents; see docs/environments.md. These names are public, and need no extra."""

from spadille.envs.encoding import ACTIONS, LAYOUT, action_mask, actions_for, encode, layout_for

__all__ = ["ACTIONS", "LAYOUT", "action_mask", "actions_for", "encode", "layout_for"]
