"""One duplicate pair: the same stocks played twice, with the seats changed over."""

import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from hashlib import sha256

from spadille.bots.bot import Bot, play_out
from spadille.bots.engine import is_outside
from spadille.game.actions import Action
from spadille.game.fields import OTHER, Pair, by_seat
from spadille.game.hand import may_bid_blind
from spadille.game.match import Match
from spadille.game.record import Record
from spadille.game.rules import Rules
from spadille.game.scoring import made
from spadille.game.view import View
from spadille.lab.arena.python_bots import is_python
from spadille.lab.arena.timing import note_time

Counts = Counter[str]
"""What one bot did, as named sums, so that results add up and can be written down."""


@dataclass(frozen=True, slots=True)
class Contest:
    """All that the results depend on."""

    bots: Pair[str]
    rules: Rules
    seed: int

    def seed_for(self, pair: int, purpose: str) -> int:
        # 48 bits survive any JSON reader.
        return int.from_bytes(sha256(f"arena:{self.seed}:{pair}:{purpose}".encode()).digest()[:6])


@dataclass(frozen=True, slots=True)
class PairResult:
    counts: Pair[Counts]
    """For bot A and bot B."""
    records: tuple[Record, ...] = field(default=(), compare=False)


def play_pair(contest: Contest, pair: int, bots: Pair[Bot], keep_records: bool) -> PairResult:
    counts: Pair[Counts] = Counter(), Counter()
    a, b = (_timed(bots[side], _built_in(contest.bots[side]), counts[side]) for side in (0, 1))
    records = []
    for seat in (0, 1):
        match = play_out(Match.new(contest.rules, seed=contest.seed_for(pair, "deck")), by_seat(seat, a, b))
        _count(match, seat, counts[0])
        _count(match, OTHER[seat], counts[1])
        names = by_seat(seat, *contest.bots)
        first, second = (name if _built_in(name) else "engine" for name in names)
        records.append(Record(match, names, (first, second)))
    return PairResult(counts, tuple(records) if keep_records else ())


def _built_in(name: str) -> bool:
    return not (is_outside(name) or is_python(name))


def _timed(bot: Bot, built_in: bool, counts: Counts) -> Bot:
    # Thread time is steady on a busy machine, but would miss the work of an outside bot.
    clock: Callable[[], int] = time.thread_time_ns if built_in else time.perf_counter_ns

    def timed(view: View) -> Action:
        start = clock()
        action = bot(view)
        note_time(counts, view.phase, clock() - start)
        return action

    return timed


def _count(match: Match, seat: int, counts: Counts) -> None:
    counts["wins"] += match.winner == seat
    for before, result in enumerate(match.results):
        bid, tricks = result.hand.bids[seat], result.hand.tricks[seat]
        counts.update(
            hands=1, tricks=tricks, points=result.points[seat], bags=result.tallies[seat].overtricks
        )
        counts["blind_chances"] += may_bid_blind(match.rules, match.standing_after(before).scores) == seat
        if bid is not None and result.hand.blind == seat:
            counts.update(blinds=1, blinds_made=int(made(bid, tricks)))
        elif bid:
            counts.update(contracts=1, contracts_made=int(made(bid, tricks)), bid=bid)
        elif bid == 0:
            counts.update(nils=1, nils_made=int(made(bid, tricks)))
