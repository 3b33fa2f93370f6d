"""Who walks out on strangers, and how much longer they then wait."""

from sqlalchemy import Connection, func, select

from spadille.game.fields import OTHER
from spadille.site.frame.storage.schema import walkouts
from spadille.table.events import Concede, Event, Forfeit, NoShow, Resign
from spadille.table.settings import DAY
from spadille.table.table import Table

REMEMBERED_FOR = DAY
_WAITS = (0, 0, 60, 180, 600, 1_800)
"""By the number of walk-outs. Anybody's phone may die once."""


def note(connection: Connection, table: Table, event: Event) -> None:
    if table.paired and (seat := _leaver(table, event)) is not None:
        connection.execute(
            walkouts.insert().values(table_id=table.id, player=table.players[seat], at=event.at)
        )


def _leaver(table: Table, event: Event) -> int | None:
    """Resigning a match that has begun is no walk-out, and nor is missing the start of one across days."""
    if isinstance(event, NoShow):
        return OTHER[event.seat]
    if isinstance(event, Resign | Concede) and table.called_off:
        return None if OTHER[event.seat] in table.attendance.away else event.seat
    return event.seat if isinstance(event, Forfeit) else None


def count(connection: Connection, player: str, now: float) -> int:
    lately = walkouts.c.player == player, walkouts.c.at > now - REMEMBERED_FOR
    return connection.scalars(select(func.count()).where(*lately)).one()


def wait_after(count: int) -> float:
    return _WAITS[min(count, len(_WAITS) - 1)]
