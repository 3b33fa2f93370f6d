"""One puzzle: a position, all that is needed to judge a move in it, and its rating.

Ratings are on the Elo scale. A puzzle's comes from which bots solve it, and a player's from their results.
"""

import gzip
import json
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path

from spadille.game.actions import Action
from spadille.game.fields import Json
from spadille.game.rules import built_in_sets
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

BOT_RATINGS = {"random": 400, "novice": 800, "book": 1200, "strong": 1600, "expert": 2000}
"""These fix the scale. Stored ratings are on it, so they must not change."""
FIRST_RATING = 1000
_RATINGS = range(200, 2401, 10)
_FIRST_STEP, _LEAST_STEP = 160, 24

STARTING_SET_FILE = Path(__file__).with_name("starting_set.jsonl.gz")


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


def chance_to_solve(solver: float, puzzle: float) -> float:
    return float(1 / (1 + 10 ** ((puzzle - solver) / 400)))


def difficulty(solved_by: Mapping[str, float]) -> int:
    """The rating at which the bots would be expected to solve it as often as they did."""

    def surplus(rating: int) -> float:
        return sum(share - chance_to_solve(BOT_RATINGS[bot], rating) for bot, share in solved_by.items())

    return _RATINGS[bisect_left(_RATINGS, 0.0, hi=len(_RATINGS) - 1, key=surplus)]


def rating_change(player: int, results: int, puzzle: int, solved: bool) -> int:
    """The first results move a rating fast, so that it soon finds the player's level."""
    step = max(_LEAST_STEP, _FIRST_STEP / (1 + results / 4))
    return round(step * (solved - chance_to_solve(player, puzzle)))


@cache
def starting_set() -> tuple[Puzzle, ...]:
    """The puzzles that come with the program. `python -m spadille.lab.puzzle_set` makes them."""
    return tuple(
        Puzzle.from_json(json.loads(line))
        for line in gzip.decompress(STARTING_SET_FILE.read_bytes()).splitlines()
    )
