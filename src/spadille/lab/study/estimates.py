"""From what the experiments noted to figures with 95% intervals.

The seeds are run in `GROUPS` equal groups. A figure is worked out again with each group left out in turn (the
jackknife), so its interval is right for any ratio or difference, and for notes that share a deal.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum
from statistics import pvariance

from spadille.system.intervals import Estimate, with_interval

GROUPS = 40
# With fewer notes than this, the interval cannot be trusted.
_FEWEST = 30

Sums = dict[str, tuple[int, float]]
"""For each name, how many values were noted and their total."""


@dataclass(frozen=True, slots=True)
class Formula:
    """Averages, added and subtracted. A term is a sign, and the names whose notes are pooled."""

    terms: tuple[tuple[int, tuple[str, ...]], ...]

    def __sub__(self, other: "Formula") -> "Formula":
        return Formula(self.terms + tuple((-sign, names) for sign, names in other.terms))

    def estimate(self, groups: Sequence[Sums]) -> Estimate | None:
        """None if too little was seen."""
        value, without = 0.0, [0.0] * len(groups)
        for sign, names in self.terms:
            counts = [sum(group[name][0] for name in names if name in group) for group in groups]
            totals = [fsum(group[name][1] for name in names if name in group) for group in groups]
            count, total = sum(counts), fsum(totals)
            if count - max(counts) < _FEWEST:
                return None
            value += sign * total / count
            for left_out in range(len(groups)):
                without[left_out] += sign * (total - totals[left_out]) / (count - counts[left_out])
        return with_interval(value, (len(groups) - 1) * pvariance(without), len(groups) - 1)


def mean(*names: str) -> Formula:
    return Formula(((1, names),))
