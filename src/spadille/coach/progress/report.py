"""What one reviewed match comes to for a seat, and what a run of them says about a player."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from spadille.coach.progress.grade import Losses
from spadille.coach.progress.habits import habit_of
from spadille.coach.review import Decision, account, choices, costliest
from spadille.game.actions import CHOICES, KEEP, NIL, show_action
from spadille.game.cards import mention
from spadille.game.fields import Json
from spadille.game.record import Record
from spadille.game.view import View
from spadille.system.intervals import Estimate, ratio

PARTS = ("draw", "bid", "play")
"""The blind choice counts as a bid."""
MAX_EXAMPLES = 3

FORMS = ("duel", "honeymoon")
WINDOW = 30
"""The grade, the bias and the habits come from this many of the latest matches."""
ENOUGH = {"duel": 10, "honeymoon": 25}
"""With fewer matches, the grade's margin is too wide to place a player between two bots."""
FOR_AN_INTERVAL = 4
_HABITS_NAMED = 3
_LEAST_TIMES = 2


class Example(NamedTuple):
    loss: float
    hand: int
    move: int
    words: str

    @property
    def cost(self) -> str:
        # Imported late, so that the app starts sooner.
        from spadille.coach.reasons.wording import loss_in_words

        return loss_in_words(max(self.loss, 0.001))


class Lapses(NamedTuple):
    """The decisions of one match that showed one habit."""

    times: int
    lost: float
    examples: list[Example]


@dataclass(frozen=True, slots=True)
class Summary:
    """It is small, so that a page can read a hundred."""

    form: str
    parts: dict[str, Losses]
    bids: int
    """Those that can be compared with the best bid: neither is nil."""
    overbid: int
    """The sum of their distances above the best bid."""
    luck: float
    habits: dict[str, Lapses]

    @property
    def tally(self) -> Losses:
        return Losses.total(self.parts.values())

    @classmethod
    def from_json(cls, data: Json) -> "Summary":
        """The reverse of `dataclasses.asdict`."""
        parts = {part: Losses(*tally) for part, tally in data["parts"].items()}
        habits: dict[str, Lapses] = {}
        for stored, (times, lost, examples) in data["habits"].items():
            # Older summaries kept the bids that were made first apart from those made second.
            key = stored.removesuffix("_first").removesuffix("_second")
            old = habits.get(key, Lapses(0, 0.0, []))
            examples = sorted([*old.examples, *(Example(*one) for one in examples)], reverse=True)
            habits[key] = Lapses(old.times + times, old.lost + lost, examples[:MAX_EXAMPLES])
        return replace(cls(**data), parts=parts, habits=habits)


def summarise(record: Record, decisions: Sequence[Decision], seat: int) -> Summary:
    """A move that a hint or an undo touched counts in neither the grade nor the habits."""
    by_part: dict[str, list[Decision]] = defaultdict(list)
    by_habit, overbids = defaultdict(list), []
    unaided = [one for one in decisions if one.move not in record.helped.get(one.hand, ())]
    for decision, view in with_views(record, unaided, seat):
        by_part["bid" if view.phase == "blind" else view.phase].append(decision)
        if view.phase == "bid" and NIL not in (decision.action, decision.best):
            overbids.append(int(decision.action) - int(decision.best))
        if decision.loss and (habit := habit_of(view, decision.action, decision.best)):
            by_habit[habit].append(
                Example(decision.loss, decision.hand, decision.move, _words(decision, view))
            )
    habits = {
        key: Lapses(len(found), sum(one.loss for one in found), sorted(found, reverse=True)[:MAX_EXAMPLES])
        for key, found in by_habit.items()
    }
    total = account(record.match, decisions, seat)
    return Summary(
        form="duel" if record.match.rules.bidding else "honeymoon",
        parts={part: Losses.of(by_part[part]) for part in PARTS},
        bids=len(overbids),
        overbid=sum(overbids),
        luck=total.luck if total else 0.0,
        habits=habits,
    )


def with_views(record: Record, decisions: Sequence[Decision], seat: int) -> list[tuple[Decision, View]]:
    """A seat's decisions, each with what the seat knew."""
    mine = {(one.hand, one.move): one for one in decisions if one.seat == seat}
    return [
        (mine[hand, move], before.view())
        for hand in sorted({hand for hand, _ in mine})
        for move, before, _ in choices(record, hand)
        if (hand, move) in mine
    ]


def worst_mistakes(record: Record, decisions: Sequence[Decision], seat: int) -> list[tuple[Decision, View]]:
    return sorted(with_views(record, costliest(decisions, seat), seat), key=lambda pair: -pair[0].loss)


def _words(decision: Decision, view: View) -> str:
    action, best = decision.action, decision.best
    if view.offer and action in CHOICES:
        return f"{'Kept' if action == KEEP else 'Refused'} {mention(view.offer)}"
    if view.phase == "blind":
        return "Bid blind" if best == "pass" else "Passed up the blind bid"
    if view.phase == "bid":
        return f"Bid {show_action(action)}, not {show_action(best)}"
    did = f"Played {mention(action)} on {mention(view.led)}" if view.led else f"Led {mention(action)}"
    return f"{did}, not {mention(best)}"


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
