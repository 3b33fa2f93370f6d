"""A clock of days a move. It runs for the seat whose turn it is, whoever has the table open."""

from spadille.game.fields import OTHER
from spadille.table.events import CallOff, Event, Forfeit
from spadille.table.settings import DAY
from spadille.table.table import Table

OUTAGE_IN_DAYS = 60.0
"""A shorter time with no server is not worth an event at every such table."""


def notice(days: int) -> float:
    """How long before the end the reminder comes. Even the shortest is longer than a night's sleep."""
    return min(DAY, days * DAY / 2)


def runs_out_at(table: Table) -> float | None:
    """A reminder that comes late puts the end back, so the notice is never short."""
    days = table.settings.days
    if not days or table.turn is None:
        return None
    at = table.moved_at + days * DAY
    return at if table.reminded_at is None else max(at, table.reminded_at + notice(days))


def has_begun(table: Table, seat: int) -> bool:
    """A player who has not drawn a card may not know of the match, so cannot lose it on time."""
    match = table.match
    return bool(match.results or (match.hand and match.hand.choices(seat)))


def out_of_time_event(table: Table, now: float) -> Event:
    assert table.turn is not None
    return Forfeit(now, table.turn) if has_begun(table, table.turn) else CallOff(now, OTHER[table.turn])
