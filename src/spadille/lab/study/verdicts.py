"""From what the experiments noted to figures with 95% intervals, and from those to a verdict on each saying.

The seeds are run in `GROUPS` equal groups. A figure is worked out again with each group left out in turn (the
jackknife), so its interval is right for any ratio or difference, and for notes that share a deal.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import fsum
from statistics import pvariance
from typing import Literal

from spadille.system.intervals import Estimate, with_interval

GROUPS = 40
# With fewer notes than this, the interval cannot be trusted.
_FEWEST = 30

Sums = dict[str, tuple[int, float]]
"""For each name, how many values were noted and their total."""

Unit = Literal["tricks", "points", "share"]
Verdict = Literal["true", "false", "it depends", "unsettled"]
Notes = Iterator[tuple[str, float]]
"""What an experiment saw: values, each under a name that the claims look up."""
Experiment = Callable[[int], Notes]
"""It plays out one seed."""

# No sample can show that an effect is exactly nothing, but it can show that it is less than this.
_TOO_SMALL_TO_MATTER: dict[Unit, float] = {"tricks": 0.05, "points": 2, "share": 0.02}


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


@dataclass(frozen=True, slots=True)
class Figure:
    """Something that the advice says is `above` or `below` a bar. With neither, it is background."""

    label: str
    formula: Formula
    unit: Unit = "tricks"
    above: float | None = None
    below: float | None = None

    @property
    def is_a_test(self) -> bool:
        return self.above is not None or self.below is not None

    def bears_out(self, estimate: Estimate | None) -> bool | None:
        """None if the interval is too wide to say, or the figure is only background."""
        if estimate and self.above is not None:
            least, most = estimate.low - self.above, estimate.high - self.above
        elif estimate and self.below is not None:
            least, most = self.below - estimate.high, self.below - estimate.low
        else:
            return None
        return True if least > 0 else False if most < _TOO_SMALL_TO_MATTER[self.unit] else None


@dataclass(frozen=True, slots=True)
class Saying:
    says: str
    figures: Sequence[Figure]


@dataclass(frozen=True, slots=True)
class StudyClaim:
    name: str
    method: str
    """Who played, and what the figures are."""
    experiments: Sequence[Experiment]
    advice: Sequence[Saying]
    charts: Mapping[str, Mapping[str, Formula]] = field(default_factory=dict)
    """For each plot, its points."""


def verdict(tests: Sequence[bool | None]) -> Verdict:
    if True in tests and False in tests:
        return "it depends"
    return "unsettled" if None in tests else "true" if all(tests) else "false"
