"""A rivalry's address, its score in words, and its plot."""

from collections.abc import Sequence
from typing import NamedTuple

from spadille.bots.roster import BOTS
from spadille.game.fields import Pair
from spadille.site.rivals.proposals import Proposal
from spadille.site.rivals.queries import Point, Rival
from spadille.table.results import Side


def address(player: str, rival: str) -> str:
    """Two people share one address, so either can send it to the other."""
    return f"/rivals/{rival if rival in BOTS else '-'.join(sorted([player, rival]))}"


def series(rival: Rival, name: str) -> str:
    high, low = max(rival.won, rival.lost), min(rival.won, rival.lost)
    if high == low:
        return f"The series is tied at {high:,}–{low:,}"
    # The isolates stop a name that runs right to left from turning the score around.
    who = "You lead" if rival.won > rival.lost else f"\u2068{name}\u2069 leads"
    return f"{who} the series {high:,}–{low:,}"


def replacing(counted: Pair[Side] | None, waiting: Proposal | None) -> str:
    """What a match from the pad would take the place of, to ask before it is sent."""
    words = [f"This match already counts as {counted[0].score} : {counted[1].score}."] if counted else []
    if waiting:
        mine, theirs = waiting.sides
        what = "remove it" if waiting.removes else f"count it as {mine.score} : {theirs.score}"
        words.append(f"{'You have' if waiting.mine else 'Your rival has'} asked to {what}.")
    return " ".join([*words, "Nothing was sent. To send this score, tap again."])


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
