"""Whether the review tells good play from bad, and how long the coach takes."""

import time
from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from statistics import fmean
from typing import NamedTuple

from spadille.bots.bot import play_out
from spadille.bots.roster import get_bot, warm_up
from spadille.coach.progress.grade import error, grade
from spadille.coach.progress.summary import PARTS, Summary, summarise
from spadille.coach.review import choices, judge
from spadille.game.fields import Json
from spadille.game.match import Match
from spadille.game.record import Record
from spadille.lab.bad_habits import PLANTED

# The grade's formula was chosen on seeds below this one.
_FIRST_SEED = 1_000
_BAGS_AT_THE_START = {"bags_near_the_limit": 7}
"""A careful player seldom gets near the limit, and the habit would then have no chance to show."""


class Judged(NamedTuple):
    summary: Summary
    mistakes: float
    """Their share of the decisions."""


def judged_matches(pool: Executor, player: str, form: str, matches: int) -> list[Judged]:
    """Of a bot, or of a player with a planted habit, against `book`."""
    return list(pool.map(partial(_judged, player, form), range(_FIRST_SEED, _FIRST_SEED + matches)))


def _judged(player: str, form: str, seed: int) -> Judged:
    # The bot's seed is not the coach's, so `expert` is judged on other samples than it played by.
    bots = PLANTED.get(player) or get_bot(player, seed), get_bot("book")
    record = Record(play_out(Match.new(form, seed=seed, bags=(_BAGS_AT_THE_START.get(player, 0), 0)), bots))
    decisions = [
        judge(move, before, action)
        for hand in range(1, len(record.match.hands) + 1)
        for move, before, action in choices(record, hand)
        if before.turn == 0
    ]
    return Judged(summarise(record, decisions, 0), fmean(one.mistake for one in decisions))


def figures_of(matches: Sequence[Judged]) -> Json:
    """A bot's entry in the file of grades."""
    overall = grade([one.summary.tally for one in matches])
    assert overall
    errors = {part: error([one.summary.parts[part] for one in matches]) for part in PARTS}
    return {
        "matches": len(matches),
        "grade": [round(figure, 1) for figure in overall],
        "errors": {part: round(found.value, 2) for part, found in errors.items() if found},
        "mistakes": round(fmean(one.mistakes for one in matches), 3),
    }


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
