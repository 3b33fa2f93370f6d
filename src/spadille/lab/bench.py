"""How fast the game runs through the public API, and how reading a record grows with its length."""

import sys
import tempfile
import time
import tracemalloc
from dataclasses import dataclass
from pathlib import Path
from random import Random

from spadille.files.records import load_record, save_record
from spadille.game.match import Match
from spadille.game.record import Record
from spadille.game.rules import Rules


@dataclass(frozen=True)
class RecordCost:
    hands: int
    seconds: float
    megabytes: float


def hands_a_second(hands: int, *, views: bool) -> float:
    """Whole Duel hands of random moves, shuffle included. With `views`, each move is chosen from a view."""
    rules, choose = Rules.of("duel"), Random(0).choice
    began = time.process_time()
    for seed in range(hands):
        match = Match.new(rules, seed=seed, first=0).deal()
        while match.hand:
            match = match.apply(choose(match.view().legal if views else match.legal))
    return hands / max(time.process_time() - began, 1e-9)


def long_match(hands: int) -> Match:
    """A Duel of exactly so many random hands."""
    match, choose = Match.new(Rules.of(target=10_000, hand_limit=hands), seed=0), Random(0).choice
    while not match.over:
        match = match.apply(choose(match.legal)) if match.hand else match.deal()
    return match


def record_cost(hands: int) -> RecordCost:
    """The time and the peak memory that it takes to load and check a record."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "match.json"
        save_record(Record(long_match(hands)), path)
        began = time.process_time()
        load_record(path)
        seconds = time.process_time() - began
        tracemalloc.start()
        load_record(path)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return RecordCost(hands, seconds, peak / 1e6)


def peak_megabytes() -> float | None:
    """The most memory that this process has held so far, where the system tells."""
    if sys.platform == "win32":
        return None
    import resource

    return (
        resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    )
