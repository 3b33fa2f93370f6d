"""What a run of matches says about a player."""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from spadille.coach.progress.summary import MAX_EXAMPLES, Example, Summary
from spadille.game.fields import Json
from spadille.system.intervals import Estimate, ratio

FORMS = ("duel", "honeymoon")
WINDOW = 30
"""The grade, the bias and the habits come from this many of the latest matches."""
ENOUGH = {"duel": 10, "honeymoon": 25}
"""With fewer matches, the grade's margin is too wide to place a player between two bots."""
FOR_AN_INTERVAL = 4
_HABITS_NAMED = 3
_LEAST_TIMES = 2


class CostlyHabit(NamedTuple):
    key: str
    times: int
    cost: float
    """The chance of winning that it gave up in an average match."""
    examples: list[tuple[int, Example]]
    """The costliest, each with the index of its match."""


def costliest_habits(matches: Sequence[Summary]) -> list[CostlyHabit]:
    found = []
    for key in sorted({key for match in matches for key in match.habits}):
        lapses = {index: match.habits[key] for index, match in enumerate(matches) if key in match.habits}
        examples = [(index, example) for index, one in lapses.items() for example in one.examples]
        examples.sort(key=lambda pair: -pair[1].loss)
        times, lost = sum(one.times for one in lapses.values()), sum(one.lost for one in lapses.values())
        if times >= _LEAST_TIMES:
            found.append(CostlyHabit(key, times, lost / len(matches), examples[:MAX_EXAMPLES]))
    return sorted(found, key=lambda habit: -habit.cost)[:_HABITS_NAMED]


def bid_bias(matches: Sequence[Summary]) -> Estimate | None:
    """How many tricks above the best bid the player bids, on average."""
    bids = [(match.overbid, match.bids) for match in matches if match.bids]
    return ratio(bids) if bids else None


@cache
def bot_grades() -> Json:
    """By form and bot, as `spadille bench --coach N --grades FILE` wrote them."""
    data: Json = json.loads(files(__package__).joinpath("bot_grades.json").read_text("utf-8"))
    return data
