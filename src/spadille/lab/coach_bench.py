"""Whether the review tells good play from bad, and how long the coach takes."""

import time
from dataclasses import dataclass
from statistics import fmean, pstdev

from spadille.bots.bot import play_out
from spadille.bots.roster import get_bot, warm_up
from spadille.coach.advice import evaluate
from spadille.coach.review import choices, cost, judge
from spadille.game.match import Match
from spadille.game.record import Record

JUDGED = ("expert", "book", "novice", "random")


@dataclass(frozen=True)
class Losses:
    mean: float
    margin: float
    """Half of the 95% interval, taken over matches."""
    mistakes: int
    decisions: int


def losses_of(bot: str, matches: int) -> Losses:
    """The bot's seed is not the coach's, so `expert` is judged on other samples than it played by."""
    by_match, mistakes, decisions = [], 0, 0
    for seed in range(1, matches + 1):
        record = Record(play_out(Match.new(seed=seed), [get_bot(bot, seed), get_bot("book")]))
        costs = []
        for hand in range(1, len(record.match.hands) + 1):
            for _, before, action in choices(record, hand):
                if before.turn == 0:
                    best, worths = evaluate(before.view())
                    costs.append(cost(worths[action], worths[best]))
        by_match.append(fmean(loss for loss, _ in costs))
        mistakes, decisions = mistakes + sum(mistake for _, mistake in costs), decisions + len(costs)
    return Losses(fmean(by_match), 1.96 * pstdev(by_match) / matches**0.5, mistakes, decisions)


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
