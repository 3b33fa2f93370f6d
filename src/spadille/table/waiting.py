"""When a player who is kept waiting may end the match without a loss."""

from typing import TYPE_CHECKING, NamedTuple

from spadille.table.attendance import CLOCKED_WAIT

if TYPE_CHECKING:
    from spadille.table.table import Table

LONGEST_WAIT = 7 * 86_400.0


class WayOut(NamedTuple):
    at: float
    wins: bool
    """If not, the match is called off with no result."""


def way_out(table: "Table", seat: int) -> WayOut | None:
    """From when the seat may end the match, if nothing changes. None if it is not waiting for its friend."""
    if table.status != "playing" or table.bot or table.one_device or table.settings.days:
        return None
    if not table.settings.clock:
        return WayOut(table.moved_at + LONGEST_WAIT, wins=False) if table.turn == 1 - seat else None
    if not (times := _waiting_since(table, seat)):
        return None
    return WayOut(min(times) + CLOCKED_WAIT, wins=table.attendance.walked_out == 1 - seat)


def _waiting_since(table: "Table", seat: int) -> list[float]:
    clock, attendance, friend = table.clock, table.attendance, 1 - seat
    times = [attendance.left_at[friend]] if friend in attendance.away else []
    if clock.paused:
        if clock.absent == friend or seat in clock.wishes:
            times.append(clock.asked_at)
    elif table.turn == friend and table.deadline is None and seat not in attendance.away:
        # A page can be left open with nobody at it, and here no clock would find that out.
        times.append(max(table.moved_at, clock.asked_at, attendance.returned_at))
    return times
