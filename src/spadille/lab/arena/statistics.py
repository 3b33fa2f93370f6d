"""What a run of duplicate pairs shows. The pair is the unit, because its two matches share their luck."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log, log10
from typing import Literal

from spadille.system.intervals import with_interval

Pairs = Sequence[float]
"""How many pairs A won 0, 1 and 2 matches of."""

_ERROR = 0.05
BOUND = log((1 - _ERROR) / _ERROR)
"""The log-likelihood ratio at which a sequential test stops, wrong at most 5% of the time either way."""


def share(pairs: Pairs) -> float:
    return (pairs[1] / 2 + pairs[2]) / sum(pairs)


def _moments(pairs: Pairs) -> tuple[float, float]:
    """The share and its variance. A won and a lost pair are added, for short runs (Agresti-Coull)."""
    padded = pairs[0] + 1, pairs[1], pairs[2] + 1
    mean, count = share(padded), sum(padded)
    return mean, sum(n * (wins / 2 - mean) ** 2 for wins, n in enumerate(padded)) / count**2


def interval(pairs: Pairs) -> tuple[float, float]:
    """A 95% interval for A's share of the matches."""
    _, low, high = with_interval(*_moments(pairs))
    return max(0, low), min(1, high)


def elo(part: float) -> float | None:
    """The difference in rating that gives this share, or None if no finite one does."""
    return 400 * log10(part / (1 - part)) if 0 < part < 1 else None


@dataclass(frozen=True, slots=True)
class Sprt:
    """A sequential test of "A is no stronger than B" against "A is stronger by `gain` Elo"."""

    gain: float

    def ratio(self, pairs: Pairs) -> float:
        """The log-likelihood ratio, by the normal approximation."""
        mean, variance = _moments(pairs)
        hoped = 1 / (1 + 10 ** (-self.gain / 400))
        return float((hoped - 0.5) * (2 * mean - hoped - 0.5) / (2 * variance))

    def verdict(self, pairs: Pairs) -> Literal["shown", "ruled out"] | None:
        ratio = self.ratio(pairs)
        return "shown" if ratio >= BOUND else "ruled out" if ratio <= -BOUND else None
