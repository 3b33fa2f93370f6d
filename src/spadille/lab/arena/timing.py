"""Times a move, kept as sums and a histogram so that a contest of any length takes little room."""

from collections import Counter
from math import ceil, log

from spadille.game.fields import Json

PHASES = ("blind", "draw", "bid", "play")
_BAND = 1.05
_BANDS = range(189, 700)
"""Powers of _BAND, in nanoseconds: from 10 microseconds to a week."""


def note_time(counts: Counter[str], phase: str, nanoseconds: int) -> None:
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
