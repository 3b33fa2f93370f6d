"""Writing results. Each is stored once for each player, so that a rivalry is one range of an index."""

from collections.abc import Sequence

from sqlalchemy import Connection, select

from spadille.game.fields import Json, Pair
from spadille.game.wording import listed_title
from spadille.server.storage.schema.rivals import results
from spadille.table.events import Event
from spadille.table.results import Side, sides_of
from spadille.table.table import Table


def row(pair: Pair[str], sides: Sequence[Side], seat: int) -> Json:
    """The columns that depend on whose row it is."""
    theirs = {f"rival_{key}": value for key, value in sides[1 - seat]._asdict().items()}
    return {"player": pair[seat], "rival": pair[1 - seat], **sides[seat]._asdict(), **theirs}


def add_table(connection: Connection, table: Table, _: Event) -> None:
    """Count a table that is over, once. The caller has locked its row."""
    if table.status != "over" or table.retry or table.one_device:
        return
    if connection.scalar(select(results.c.id).where(results.c.id == table.id).limit(1)):
        return
    pair, sides = (table.players[0] or "", table.players[1] or table.bot or ""), sides_of(table.match)
    shared = {"id": table.id, "kind": "table", "at": table.moved_at, "title": listed_title(table.match.rules)}
    connection.execute(results.insert(), [shared | row(pair, sides, seat) for seat in table.people])
