"""The queries for notifications that are still to be sent.

An event only sets its table's `notify_at`, and only if somebody there subscribes. The notifier later turns
that mark into a row for each browser. A sent row stays, so that the same alert is not sent again.
"""

from typing import NamedTuple

from sqlalchemy import Connection, exists, select

from spadille.server.push.subscriptions import Subscription
from spadille.site.frame import jobs
from spadille.site.frame.jobs import Job, Queue
from spadille.site.frame.storage.schema import outbox, subscriptions, tables
from spadille.table.alerts import alerts
from spadille.table.table import Table

LEASE = 30.0
RETRIES = (10, 60, 300, 1_800, 7_200, 21_600)
MARKS = Queue("alerts", tables.c.notify_at, LEASE)
QUEUE = Queue("notifications", outbox.c.due_at, LEASE, RETRIES, gives_up=True)


class Entry(NamedTuple):
    subscription: str
    table_id: str
    key: str
    player: str
    to: Subscription


def claim_marked(connection: Connection, now: float, most: int) -> list[Job]:
    return jobs.claim(connection, MARKS, now, most)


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


def claim_due(connection: Connection, now: float, most: int) -> list[Job]:
    held_back = exists().where(subscriptions.c.id == outbox.c.subscription, subscriptions.c.not_before > now)
    return jobs.claim(connection, QUEUE, now, most, ~held_back)


def entry(connection: Connection, job: Job) -> Entry | None:
    """None if the row has gone since it was claimed, or a newer alert has taken its place."""
    query = select(outbox.c.key, subscriptions.c.player, *subscriptions.c[Subscription._fields])
    query = query.join_from(outbox, subscriptions).where(*job.row, outbox.c.due_at == job.until)
    row = connection.execute(query).first()
    return Entry(**job.key, key=row.key, player=row.player, to=Subscription(*row[2:])) if row else None


def drop(connection: Connection, entry: Entry) -> None:
    """Unless a newer alert has taken the row's place."""
    row = {"subscription": entry.subscription, "table_id": entry.table_id, "key": entry.key}
    connection.execute(outbox.delete().filter_by(**row))


def hold_back(connection: Connection, entry: Entry, until: float) -> None:
    """Send this browser nothing, about any table, until then."""
    connection.execute(subscriptions.update().filter_by(id=entry.subscription).values(not_before=until))
