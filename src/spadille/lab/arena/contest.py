"""Playing a contest, on any executor. A pair is the same stocks played twice, with the seats changed over."""

import time
from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import islice
from math import ceil, log

from spadille.bots.bot import Bot, play_out
from spadille.bots.engine import PATIENCE, is_outside
from spadille.bots.roster import get_bot, warm_up
from spadille.game.actions import Action
from spadille.game.errors import SpadilleError
from spadille.game.fields import OTHER, Json, Pair, by_seat
from spadille.game.hand import may_bid_blind
from spadille.game.match import Match
from spadille.game.record import Record
from spadille.game.rules import Rules
from spadille.game.scoring import made
from spadille.game.view import View
from spadille.lab.arena.outside_bots import BotFile, engine_for, is_python, load_bot

Counts = Counter[str]
"""What one bot did, as named sums, so that results add up and can be written down."""

PHASES = ("blind", "draw", "bid", "play")
_BAND = 1.05
_BANDS = range(189, 700)
"""Powers of _BAND, in nanoseconds: from 10 microseconds to a week."""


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


@dataclass(frozen=True, slots=True)
class RunOptions:
    """Settings that do not affect a contest's results."""

    patience: float
    keep_records: bool
    sources: Mapping[str, BotFile]
    """By a Python bot's name, its file, for workers that cannot read it themselves."""
    run: str
    """Pairs of the same run share their engines."""


def pair_task(contest: Contest, pair: int, options: RunOptions) -> PairResult:
    def bot(side: int) -> Bot:
        name = contest.bots[side]
        if is_outside(name):
            return engine_for(options.run, side, name, options.patience)
        if is_python(name):
            return load_bot(name, options.sources.get(name))
        warm_up(name)
        return get_bot(name, contest.seed_for(pair, f"bot {side}"))

    bots = bot(0), bot(1)
    try:
        return play_pair(contest, pair, bots, options.keep_records)
    except SpadilleError as error:
        raise type(error)(f"pair {pair + 1}: {error}") from None


def results(
    contest: Contest,
    pairs: range,
    executor: Executor,
    *,
    ahead: int,
    patience: float = PATIENCE,
    keep_records: bool = False,
    sources: Mapping[str, BotFile] | None = None,
    run: str = "",
) -> Iterator[PairResult]:
    """The result of each pair, with `ahead` of them under way at a time.

    They come in order, so a caller that stops early gets the same results on every run.
    """
    options = RunOptions(patience, keep_records, sources or {}, run)
    tasks = (executor.submit(pair_task, contest, pair, options) for pair in pairs)
    waiting = deque(islice(tasks, ahead))
    while waiting:
        yield waiting.popleft().result()
        waiting.extend(islice(tasks, 1))


def note_time(counts: Counter[str], phase: str, nanoseconds: int) -> None:
    """Times are kept as sums and a histogram, so that a contest of any length takes little room."""
    counts[f"{phase} moves"] += 1
    counts[f"{phase} ns"] += nanoseconds
    counts[f"within {max(_BANDS.start, ceil(log(nanoseconds + 1, _BAND)))}"] += 1


def milliseconds(counts: Counter[str]) -> Json:
    """The mean, in all and by phase, then the 99th percentile and the longest, to within 5%."""
    bands = [(band, counts[f"within {band}"]) for band in _BANDS]

    def mean(*phases: str) -> float | None:
        moves = sum(counts[f"{phase} moves"] for phase in phases)
        return sum(counts[f"{phase} ns"] for phase in phases) / moves / 1e6 if moves else None

    def within(share: float) -> float | None:
        to_go = share * sum(moves for _, moves in bands)
        for band, moves in bands:
            if moves and (to_go := to_go - moves) <= 0:
                return _BAND**band / 1e6
        return None

    by_phase = {phase: mean(phase) for phase in PHASES}
    return {"mean": mean(*PHASES), **by_phase, "p99": within(0.99), "longest": within(1)}
