"""The 95% confidence interval, for every figure that has one."""

from collections.abc import Callable, Sequence
from math import inf, sqrt
from random import Random
from statistics import NormalDist
from typing import NamedTuple, TypeVar

Sample = TypeVar("Sample")

_TAIL = 0.025
_RESAMPLES = 1_000


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def with_interval(value: float, variance: float, degrees_of_freedom: float = inf) -> Estimate:
    """`variance` is that of `value` itself. If it comes from n samples, give n - 1 degrees of freedom."""
    margin = _students_t(degrees_of_freedom) * sqrt(variance)
    return Estimate(value, value - margin, value + margin)


def ratio(samples: Sequence[tuple[float, float]]) -> Estimate:
    """The sum of the first of each pair over the sum of the second. One pair gives an endless interval."""
    count, below = len(samples), sum(second for _, second in samples)
    value = sum(first for first, _ in samples) / below
    if count < 2:
        return Estimate(value, -inf, inf)
    squares = sum((first - value * second) ** 2 for first, second in samples)
    return with_interval(value, squares * count / (count - 1) / below**2, count - 1)


def bootstrap(samples: Sequence[Sample], statistic: Callable[[Sequence[Sample]], float]) -> Estimate:
    """By resampling, for a statistic with no formula for its variance, such as a ratio of medians."""
    rng, outside = Random(1), round(_TAIL * _RESAMPLES)
    values = sorted(statistic(rng.choices(samples, k=len(samples))) for _ in range(_RESAMPLES))
    return Estimate(statistic(samples), values[outside], values[-1 - outside])


def _students_t(n: float) -> float:
    """By Fisher's expansion, rounded as in tables. It is within 1% from 3 degrees of freedom."""
    z = NormalDist().inv_cdf(1 - _TAIL)
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return round(sum(term / n**power for power, term in enumerate(terms)), 3)
