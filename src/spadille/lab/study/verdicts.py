"""What a piece of advice predicts, and how its figures become a verdict."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from spadille.lab.study.estimates import Formula
from spadille.lab.study.playing import Notes
from spadille.system.intervals import Estimate

Unit = Literal["tricks", "points", "share"]
Verdict = Literal["true", "false", "it depends", "unsettled"]
Experiment = Callable[[int], Notes]

# No sample can show that an effect is exactly nothing, but it can show that it is less than this.
_TOO_SMALL_TO_MATTER: dict[Unit, float] = {"tricks": 0.05, "points": 2, "share": 0.02}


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
class Advice:
    says: str
    figures: Sequence[Figure]


@dataclass(frozen=True, slots=True)
class Claim:
    name: str
    method: str
    """Who played, and what the figures are."""
    experiments: Sequence[Experiment]
    advice: Sequence[Advice]
    charts: Mapping[str, Mapping[str, Formula]] = field(default_factory=dict)
    """For each plot, its points."""


def verdict(tests: Sequence[bool | None]) -> Verdict:
    if True in tests and False in tests:
        return "it depends"
    return "unsettled" if None in tests else "true" if all(tests) else "false"
