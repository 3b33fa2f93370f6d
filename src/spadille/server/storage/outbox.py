"""The queries for notifications that are still to be sent.

An event only sets its table's `notify_at`, and only if somebody there subscribes. The notifier later turns
that mark into a row for each browser. A sent row stays, so that the same alert is not sent again.
"""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Double, bindparam, exists, select

from spadille.game.fields import Json
from spadille.server.storage.schema.push import outbox, subscriptions
from spadille.server.storage.schema.tables import tables
from spadille.server.storage.subscriptions import Subscription
from spadille.table.alerts import alerts, audience
from spadille.table.table import Table

DELAY = 2.0
"""How long after an event its alerts are looked at. In live play, the next move usually comes first."""
LEASE = 30.0
"""How long a server has a mark or a row to itself."""

_SUBSCRIBED = subscriptions.c.player.in_([bindparam("first_told"), bindparam("second_told")])
MARK = select(bindparam("told_at", type_=Double)).where(exists().where(_SUBSCRIBED)).scalar_subquery()
"""The value for `notify_at`, given `mark_values`. It rides in the statement that stores the table."""


class Entry(NamedTuple):
    """A row that this server has claimed."""

    subscription: str
    table_id: str
    key: str
    failures: int
    player: str
    to: Subscription
    lease: float


def mark_values(table: Table) -> Json:
    first, second = audience(table)
    return {"first_told": first, "second_told": second, "told_at": table.changed_at + DELAY}


def claim_marked(connection: Connection, now: float, most: int) -> Sequence[str]:
    query = select(tables.c.id).where(tables.c.notify_at <= now).order_by(tables.c.notify_at).limit(most)
    if marked := connection.scalars(query.with_for_update(skip_locked=True)).all():
        connection.execute(tables.update().where(tables.c.id.in_(marked)).values(notify_at=now + LEASE))
    return marked


def fill(connection: Connection, table: Table, now: float) -> None:
    """Turn the table's mark into rows. If the table has moved on, its newer mark is left for later."""
    unmark = tables.update().filter_by(id=table.id, events=table.event_count).values(notify_at=None)
    if not connection.execute(unmark).rowcount:
        return
    if table.status == "over":
        connection.execute(outbox.delete().filter_by(table_id=table.id))
    for alert in alerts(table):
        for browser in connection.scalars(select(subscriptions.c.id).filter_by(player=alert.player)).all():
            row = {"subscription": browser, "table_id": table.id}
            if connection.scalar(select(outbox.c.key).filter_by(**row)) != alert.key:
                connection.execute(outbox.delete().filter_by(**row))
                connection.execute(outbox.insert(), row | {"key": alert.key, "due_at": now, "failures": 0})


def claim_due(connection: Connection, now: float, most: int) -> list[Entry]:
    columns = *outbox.c["subscription", "table_id", "key", "failures"], subscriptions.c.player
    query = (
        select(*columns, *subscriptions.c[Subscription._fields])
        .join_from(outbox, subscriptions)
        .where(outbox.c.due_at <= now, subscriptions.c.not_before <= now)
        .order_by(outbox.c.due_at)
        .limit(most)
        .with_for_update(skip_locked=True, of=outbox)
    )
    claimed = []
    for browser, table_id, key, failures, player, *to in connection.execute(query).all():
        entry = Entry(browser, table_id, key, failures, player, Subscription(*to), now + LEASE)
        # SQLite locks no rows, so the claim checks again.
        claim = outbox.update().where(_row_of(entry), outbox.c.due_at <= now).values(due_at=entry.lease)
        if connection.execute(claim).rowcount:
            claimed.append(entry)
    return claimed


def finish(connection: Connection, entry: Entry) -> None:
    connection.execute(outbox.update().where(_row_of(entry)).values(due_at=None))


def postpone(connection: Connection, entry: Entry, until: float) -> None:
    connection.execute(outbox.update().where(_row_of(entry)).values(due_at=until, failures=entry.failures))


def drop(connection: Connection, entry: Entry) -> None:
    connection.execute(outbox.delete().where(_row_of(entry)))


def hold_back(connection: Connection, entry: Entry, until: float) -> None:
    """Send this browser nothing, about any table, until then."""
    connection.execute(subscriptions.update().filter_by(id=entry.subscription).values(not_before=until))


def _row_of(entry: Entry) -> ColumnElement[bool]:
    """Nothing, if a newer alert has taken the row's place."""
    return (
        (outbox.c.subscription == entry.subscription)
        & (outbox.c.table_id == entry.table_id)
        & (outbox.c.key == entry.key)
    )
