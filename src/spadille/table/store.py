"""The queries for tables and their events. Each runs inside a transaction of `Database.run`."""

from collections.abc import Sequence

from sqlalchemy import Connection, func, select

from spadille.game.fields import Json
from spadille.game.wording import title
from spadille.table.duties import next_duty
from spadille.table.events import Event
from spadille.table.schema import answers, events, heartbeat, tables
from spadille.table.table import Table


def append(connection: Connection, table: Table, new: Sequence[Event]) -> None:
    """Store the events that have just led to `table`. The key (table, number) settles any race."""
    first = table.events - len(new) + 1
    if first == 1:
        connection.execute(tables.insert(), _summary(table))
    else:
        connection.execute(tables.update().where(tables.c.id == table.id), _summary(table))
    rows = [
        {"table_id": table.id, "number": number, "kind": e.kind, "at": e.at, "seat": e.seat, "data": e.data}
        for number, e in enumerate(new, first)
    ]
    connection.execute(events.insert(), rows)
    for e in new:
        if e.kind == "answer" and e.data["right"] is not None:
            answer = {"at": e.at, "topic": e.data["topic"], "correct": e.data["right"]}
            connection.execute(answers.insert(), answer | {"player": table.players[e.seat]})


def caught_up(connection: Connection, table_id: str, known: Table | None) -> Table | None:
    """The table with all of its stored events, or None if there is no such table."""
    # Asking for the last known event again tells "nothing new" from "deleted".
    query = select(events.c.kind, events.c.at, events.c.seat, events.c.data).order_by(events.c.number)
    query = query.where(events.c.table_id == table_id, events.c.number >= (known.events if known else 1))
    found = [Event(*row) for row in connection.execute(query)]
    if not found:
        return None
    if not known:
        return Table.of(table_id, found)
    for event in found[1:]:
        known = known.after(event)
    return known


def delete_invitation(connection: Connection, table_id: str) -> None:
    connection.execute(tables.delete().where(tables.c.id == table_id, tables.c.status == "inviting"))


def due_by(connection: Connection, time: float) -> Sequence[str]:
    return connection.scalars(select(tables.c.id).where(tables.c.due_at <= time)).all()


def changed_since(connection: Connection, time: float) -> dict[str, int]:
    """How many events each lately changed table has."""
    rows = connection.execute(select(tables.c.id, tables.c.events).where(tables.c.changed_at >= time))
    return {row.id: row.events for row in rows}


def waiting_on_time(connection: Connection) -> Sequence[str]:
    """The matches that an outage would wrong."""
    query = select(tables.c.id).where(tables.c.due_at >= 0, tables.c.status == "playing")
    return connection.scalars(query).all()


def last_beat(connection: Connection) -> float:
    return float(connection.scalars(select(heartbeat.c.at)).one())


def beat(connection: Connection, now: float) -> None:
    connection.execute(heartbeat.update().values(at=now))


def count_active(connection: Connection, since: float) -> int:
    active = tables.c.changed_at >= since, tables.c.status != "over"
    return connection.scalars(select(func.count()).where(*active)).one()


def _summary(table: Table) -> Json:
    match, duty = table.match, next_duty(table)
    return {
        "id": table.id,
        "status": table.status,
        "title": "Retry" if table.retry else title(match.rules),
        "retry": table.retry,
        "host": table.players[0],
        "guest": table.players[1],
        "bot": table.bot,
        "host_name": table.record.players[0],
        "guest_name": table.record.players[1],
        "host_score": match.scores[0],
        "guest_score": match.scores[1],
        "hands": len(match.results),
        "turn": match.turn,
        "winner": match.winner,
        "events": table.events,
        "changed_at": table.changed_at,
        "due_at": duty.at if duty else None,
    }
