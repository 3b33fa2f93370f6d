"""The plot of a rivalry: the reader's lead in matches, after each one."""

from collections.abc import Sequence
from typing import NamedTuple

from spadille.server.storage.rivals import Point


class Plot(NamedTuple):
    """Places are in a square of 100, from the top left."""

    line: str
    level: float
    """The height at which the score is level."""
    last: float
    highest: int
    lowest: int


def plot(points: Sequence[Point]) -> Plot | None:
    """None until there is a line to draw."""
    if len(points) < 3:
        return None
    leads = [point.lead for point in points]
    highest, lowest = max(0, *leads), min(0, *leads)

    def height(lead: int) -> float:
        return round(100 * (highest - lead) / (highest - lowest or 1), 1)

    line = " ".join(
        f"{100 * point.matches / points[-1].matches:.1f},{height(point.lead)}" for point in points
    )
    return Plot(line, height(0), height(leads[-1]), highest, lowest)
