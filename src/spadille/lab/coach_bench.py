"""Whether the review tells good play from bad, and how long the coach takes."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean, pstdev

from spadille.bots.bot import play_out
from spadille.bots.roster import get_bot, warm_up
from spadille.coach.advice import advise
from spadille.coach.review import choices, cost, judge
from spadille.game.match import Match
from spadille.game.record import Record

JUDGED = ("expert", "book", "novice", "random")
_OPEN = 0.1, 0.9


@dataclass(frozen=True)
class Average:
    mean: float
    margin: float
    """Half of the 95% interval, taken over matches."""

    @classmethod
    def of(cls, matches: list[list[float]]) -> "Average":
        means = [fmean(losses) for losses in matches if losses]
        return cls(fmean(means), 1.96 * pstdev(means) / len(means) ** 0.5)

    def __str__(self) -> str:
        return f"{self.mean:.2%} +/- {self.margin:.2%}"


@dataclass(frozen=True)
class Losses:
    overall: Average
    while_open: Average
    """With a chance between 10% and 90%. A player who has already lost has nothing left to lose."""
    mistakes: float
    """Their share of all decisions."""


def losses_of(bot: str, rules: str, matches: int) -> Losses:
    """The bot's seed is not the coach's, so `expert` is judged on other samples than it played by."""
    judged = [list(_judged(bot, rules, seed)) for seed in range(10, matches + 10)]
    return Losses(
        Average.of([[loss for _, loss, _ in match] for match in judged]),
        Average.of([[loss for chance, loss, _ in match if _OPEN[0] < chance < _OPEN[1]] for match in judged]),
        fmean(mistake for match in judged for _, _, mistake in match),
    )


def _judged(bot: str, rules: str, seed: int) -> Iterator[tuple[float, float, bool]]:
    """The chance, the loss and whether it is a mistake, for each of a bot's decisions against `book`."""
    record = Record(play_out(Match.new(rules, seed=seed), [get_bot(bot, seed), get_bot("book")]))
    for hand in range(1, len(record.match.hands) + 1):
        for _, before, action in choices(record, hand):
            if before.turn == 0:
                advice = advise(before.view())
                best = advice.worths[advice.action]
                yield best.chance, *cost(advice.worths[action], best)


def time_coach() -> tuple[float, float]:
    """Processor seconds for the slowest hint in a six-hand Duel, and for the review of both its seats."""
    warm_up("expert")
    record = Record(play_out(Match.new({"target": 10_000, "hand_limit": 6}, seed=1), [get_bot("book")] * 2))
    seconds = []
    for hand in range(1, 7):
        for choice in choices(record, hand):
            began = time.thread_time()
            judge(*choice)
            seconds.append(time.thread_time() - began)
    return max(seconds), sum(seconds)
