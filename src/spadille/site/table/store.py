"""The queries for tables and their events. Each runs inside a transaction of `Database.run`."""

import secrets
from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import Connection, Double, bindparam, case, cast, exists, func, select

from spadille.game.fields import Json
from spadille.site.frame import jobs
from spadille.site.frame.storage.database import RaceError
from spadille.site.frame.storage.schema import events, subscriptions, tables
from spadille.table.alerts import audience
from spadille.table.changes import apply_event, table_from
from spadille.table.duties import next_duty
from spadille.table.events import Event, Move, Open, Waited, stored_event
from spadille.table.table import Table
from spadille.table.unhurried import early_drawer, runs_out_at

RETRY = "Retry"
"""The title under which a retry is listed."""

LEASE = 3.0
"""How long a server has a duty to itself before any other may take it up."""
DUTIES = jobs.Queue("duties", tables.c.due_at, LEASE)

Change = tuple[Table, Event]
"""An event, and the table that it has led to."""

ALERT_DELAY = 2.0
"""How long after an event its alerts are looked at. In live play, the next move usually comes first."""

_SUBSCRIBED = subscriptions.c.player.in_([bindparam("first_told"), bindparam("second_told")])
_MARK = select(bindparam("told_at", type_=Double)).where(exists().where(_SUBSCRIBED)).scalar_subquery()
"""The value for `notify_at`, given `_mark_values`. It rides in the statement that stores the table."""

# Every move runs these, so they are built once.
_ADD_EVENTS = events.insert()
_UPDATE_TABLE = (
    tables.update()
    .where(tables.c.id == bindparam("table_id"), tables.c.events == bindparam("before"))
    # Null means that the table is kept for good, and that is never undone.
    .values(unplayed_since=case((tables.c.unplayed_since.is_not(None), cast(bindparam("unplayed"), Double))))
    .values(notify_at=_MARK)
)
_LOCK_TABLES = (
    select(tables.c.id, tables.c.events)
    .where(tables.c.id.in_(bindparam("ids", expanding=True)))
    .order_by(tables.c.id)
    .with_for_update()
)
_EVENTS_FROM = (
    select(events.c.kind, events.c.at, events.c.seat, events.c.data, events.c.number)
    .where(events.c.table_id == bindparam("table_id"), events.c.number >= bindparam("first"))
    .order_by(events.c.number)
    .limit(bindparam("most"))
)


def create(connection: Connection, table: Table, opening: Sequence[Event]) -> None:
    connection.execute(
        tables.insert().values(id=table.id, unplayed_since=_unplayed(table), notify_at=_MARK),
        {**_progress(table), **_summary(table), **_mark_values(table)},
    )
    connection.execute(_ADD_EVENTS, [_row(table.id, number, e) for number, e in enumerate(opening, 1)])


def overtaken(connection: Connection, changes: Sequence[Change]) -> set[str]:
    """Lock these tables, and name those where another server has stored an event first."""
    before = {table.id: table.event_count - 1 for table, _ in changes}
    rows = connection.execute(_LOCK_TABLES, {"ids": list(before)})
    return before.keys() - {row.id for row in rows if row.events == before[row.id]}


def append(connection: Connection, changes: Sequence[Change]) -> None:
    """Store an event for each of several tables. Raises `RaceError` if another server wrote first."""
    # Servers that lock rows in the same order cannot deadlock.
    changes = sorted(changes, key=lambda change: change[0].id)
    # Most events are moves within a hand. Leaving the other columns alone saves rewriting their indexes.
    within_hands = all(isinstance(event, Move) and table.match.hand for table, event in changes)
    rows = [
        {
            "table_id": table.id,
            "before": table.event_count - 1,
            "unplayed": _unplayed(table),
            **_progress(table),
            **_mark_values(table),
            **({} if within_hands else _summary(table)),
        }
        for table, _ in changes
    ]
    if connection.execute(_UPDATE_TABLE, rows).rowcount != len(rows):
        raise RaceError("The table has changed.")
    connection.execute(_ADD_EVENTS, [_row(table.id, table.event_count, event) for table, event in changes])


def events_after(
    connection: Connection, known: Mapping[str, int], most: int = 10**9
) -> dict[str, list[Event] | None]:
    """For each table, the first events beyond the number that is known, or None if it has not even those."""
    found: dict[str, list[Event] | None] = {}
    for table_id, count in known.items():
        # Asking for the last known event again tells "nothing new" from "deleted".
        rows = connection.execute(
            _EVENTS_FROM, {"table_id": table_id, "first": count, "most": most + 1}
        ).all()
        if rows and rows[-1].number != max(count, 1) + len(rows) - 1:
            raise LookupError("An event is missing.")
        found[table_id] = [stored_event(*row[:-1]) for row in rows[bool(count) :]] if rows else None
    return found


def event_counts(connection: Connection, table_ids: Collection[str]) -> dict[str, int]:
    """How many events each table has; 0 if it was deleted."""
    counts, ids = dict.fromkeys(table_ids, 0), list(table_ids)
    for start in range(0, len(ids), 500):
        query = select(tables.c.id, tables.c.events).where(tables.c.id.in_(ids[start : start + 500]))
        counts |= {row.id: row.events for row in connection.execute(query)}
    return counts


def delete_invitation(connection: Connection, table_id: str) -> None:
    connection.execute(tables.delete().where(tables.c.id == table_id, tables.c.status == "inviting"))


def claim_due(connection: Connection, now: float) -> Sequence[str]:
    return [job.key["id"] for job in jobs.claim(connection, DUTIES, now, 500)]


def try_writing(connection: Connection) -> None:
    """Make the writes of a move, on a table that nobody else ever sees."""
    opening = Open(0, 0, {"rules": "duel"}, [("AS", "2S")], "", None)
    table = table_from(f"health {secrets.token_hex(8)}", [opening])
    create(connection, table, [opening])
    append(connection, [(apply_event(table, Waited(0, 0)), Waited(0, 0))])
    delete_invitation(connection, table.id)


def count_active(connection: Connection, since: float) -> int:
    active = tables.c.changed_at >= since, tables.c.status != "over"
    return connection.scalars(select(func.count()).where(*active)).one()


def _row(table_id: str, number: int, e: Event) -> Json:
    return {
        "table_id": table_id,
        "number": number,
        "kind": e.kind,
        "at": e.at,
        "seat": e.seat,
        "data": e.data,
    }


def _due_at(table: Table) -> float | None:
    if not (duty := next_duty(table)):
        return None
    # This server does at once what is due at once. Others may take it up after the lease.
    return duty.at if duty.at > table.changed_at else table.changed_at + LEASE


def _unplayed(table: Table) -> float | None:
    return None if table.played else table.moved_at


def _awaited(table: Table) -> int | None:
    """Whose turn a list shows. It is never that of a player who is being kept waiting."""
    host_way, guest_way = table.ways_out
    if host_way and guest_way:
        return None
    if host_way or guest_way:
        return 1 if host_way else 0
    return table.turn if table.clock.absent is None else table.clock.absent


def _progress(table: Table) -> Json:
    # Lists show a rated match's end as they show a clock in days. A short outage passes such a table by.
    counts_seconds = table.settings.clock and not (table.bot and table.clock.paused)
    abandoned_at = None if counts_seconds else table.abandoned_at
    host_way, guest_way = ways = (None, None) if abandoned_at else table.ways_out
    return {
        "turn": table.waits_for if abandoned_at else _awaited(table),
        "events": table.event_count,
        "changed_at": table.moved_at,
        "due_at": _due_at(table),
        "host_may_end_at": host_way and host_way.at,
        "guest_may_end_at": guest_way and guest_way.at,
        "walked_out": table.waits_for if any(way and way.wins for way in ways) else None,
        "both_to_move": early_drawer(table) is not None,
        "runs_out_at": abandoned_at or runs_out_at(table),
        "reminded": table.reminded_at is not None,
    }


def _summary(table: Table) -> Json:
    match = table.match
    invited = table.follows.opponent if table.follows and table.status == "inviting" else None
    return {
        "status": table.status,
        "title": table.given.title if table.given else RETRY if table.prearranged else table.settings.title,
        "rated": table.settings.rated,
        "strangers": table.strangers,
        "live": bool(table.settings.clock and table.players[1]),
        "retry": table.prearranged,
        "host": table.players[0],
        "guest": table.players[1],
        "bot": table.bot,
        "challenger": invited and table.players[0],
        "invited": invited,
        "host_name": table.record.players[0],
        "guest_name": table.record.players[1],
        "host_score": match.scores[0],
        "guest_score": match.scores[1],
        "hands": len(match.results),
        "winner": match.winner,
        "host_helped": table.was_helped(0),
        "guest_helped": table.was_helped(1),
    }


def _mark_values(table: Table) -> Json:
    first, second = audience(table)
    return {"first_told": first, "second_told": second, "told_at": table.changed_at + ALERT_DELAY}
