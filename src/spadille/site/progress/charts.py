"""The figures of the progress page's charts. Matches come oldest first."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from spadille.coach.progress.grade import error
from spadille.coach.progress.report import PARTS, WINDOW, Summary, bid_bias
from spadille.game.fields import Json
from spadille.system.intervals import Estimate

_SMOOTHED_OVER = 5


class Chart(NamedTuple):
    """A dot and a point of the line for each match, with None where it has no figure."""

    dots: list[float | None]
    line: list[float | None]
    low: float
    high: float
    level: float
    """Where a dashed line is drawn to compare with."""
    latest: float
    """The figure to quote."""


def errors(matches: Sequence[Summary], bots: Json) -> dict[str, Chart]:
    """By part of the hand. The dashed line is the error of `book`."""

    def chart(part: str) -> Chart | None:
        level = bots["book"]["errors"].get(part, 0)
        return _trend(matches, lambda some: error([one.parts[part] for one in some]), level, step=0.5)

    return {part: found for part in PARTS if (found := chart(part))}


def bias(matches: Sequence[Summary]) -> Chart | None:
    chart = _trend(matches, bid_bias, 0, step=1)
    return chart and chart._replace(low=-chart.high)


def luck(matches: Sequence[Summary]) -> Chart | None:
    """The running total, in matches won."""
    if not (totals := list(accumulate(match.luck for match in matches))):
        return None
    high = max(1, ceil(max(map(abs, totals))))
    return Chart([*totals], [*totals], -high, high, 0, totals[-1])


def _trend(
    matches: Sequence[Summary],
    measure: Callable[[Sequence[Summary]], Estimate | None],
    level: float,
    step: float,
) -> Chart | None:
    def running(over: int) -> list[float | None]:
        found = (measure(matches[max(0, end - over) : end]) for end in range(1, len(matches) + 1))
        return [one.value if one else None for one in found]

    if not (latest := measure(matches[-WINDOW:])):
        return None
    dots = running(1)
    highest = max([level, step, *(abs(dot) for dot in dots if dot)])
    return Chart(dots, running(_SMOOTHED_OVER), 0, step * ceil(highest / step), level, latest.value)
