"""One puzzle: a position, and all that is needed to judge a move in it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from hashlib import sha256

from spadille.game.actions import Action
from spadille.game.fields import Json
from spadille.game.rule_sets import built_in_sets
from spadille.game.view import View
from spadille.game.view_reader import read_view

KINDS = ("sure", "bid", "draw")
"""Those that self-play gives. A player's own mistake may also be a "card" whose worth is estimated."""
FORMS = ("duel", "honeymoon")
RULE_SETS = ("standard", "joker-joker-deuce", "the works")
"""The built-in sets of rules that the starting set has puzzles for."""
RULES = {(form, one.name.lower()): one.rules for form in FORMS for one in built_in_sets(form)}

_NAMED = [(rules.to_json(), names) for names, rules in RULES.items()]
_POSITION = ("rules", "scores", "bags", "bids", "hand", "discards", "offer", "plays")


@dataclass(frozen=True)
class Puzzle:
    kind: str
    position: Json
    """The view, as JSON. A set holds too many to read them all."""
    answers: tuple[Action, ...]
    reason: str
    worth: Mapping[Action, float]
    """The chance of the match after each move. A sure line is proved, and has none."""
    rating: int | None = None
    solved_by: Mapping[str, float] | None = None
    """The share of its tries in which each bot solved it."""
    origin: Mapping[str, str] | None = None
    """For a mistake in a match: the `action` that the player chose, and the address of the `review`."""

    @cached_property
    def view(self) -> View:
        return read_view(self.position)

    @cached_property
    def id(self) -> str:
        return position_id(self.position)

    @cached_property
    def played_under(self) -> tuple[str, str] | tuple[()]:
        """The form and the name of its rules, if they are a built-in set."""
        return next((names for rules, names in _NAMED if rules == self.position["rules"]), ())

    def to_json(self) -> Json:
        data = {
            "view" if key.name == "position" else key.name: getattr(self, key.name) for key in fields(self)
        }
        return {key: value for key, value in data.items() if value is not None} | {
            "answers": list(self.answers)
        }

    @classmethod
    def from_json(cls, data: Json) -> "Puzzle":
        rest = data["worth"], data.get("rating"), data.get("solved_by"), data.get("origin")
        return cls(data["kind"], data["view"], tuple(data["answers"]), data["reason"], *rest)


def position_id(position: Json) -> str:
    """It follows from the position alone, so it says nothing of the answer and outlasts a rebuilt set."""
    return sha256(json.dumps([position[key] for key in _POSITION], sort_keys=True).encode()).hexdigest()[:10]
