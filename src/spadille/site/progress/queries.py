"""The queries for each player's latest finished matches, which are reviewed in the background.

A row is one seat of one match. It is a job until it has a summary and its mistakes are made into puzzles.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, Select, Text, cast, exists, func, select

from spadille.game.fields import Json
from spadille.site.frame import jobs
from spadille.site.frame.jobs import AT_ONCE, Job, Queue
from spadille.site.frame.storage.schema import events, finished, tables
from spadille.site.frame.storage.schema import reviews as stored_reviews
from spadille.site.review import LEASE, MAX_HANDS, Submission, delete_if_unopened, store_review
from spadille.site.table import seated
from spadille.table.events import Event, Expiry, Move, Restore
from spadille.table.table import FORMER, Table

MAX_MATCHES = 100
MAX_HANDS_KEPT = 1_000
"""For one player, the latest matches are kept, up to either limit."""
QUEUE = Queue(
    "grades",
    finished.c.due_at,
    LEASE,
    retries=(10, 60, 600, 3_600, 86_400),
    order=(finished.c.turn, finished.c.since, finished.c.table_id),
)

_OWN_SEAT = tables.c.host.is_distinct_from(tables.c.guest)
"""On one device, nobody can tell which seat was the player's own."""
_MOVED = exists().where(
    events.c.table_id == tables.c.id, events.c.kind.in_([Move.kind, Expiry.kind, Restore.kind])
)
_PLAYED = (tables.c.hands > 0) | (tables.c.winner.is_not(None) & _MOVED)
"""The record of a match that was given up includes its unfinished hand."""
_REVIEWABLE = tables.c.status == "over", ~tables.c.retry, tables.c.hands <= MAX_HANDS, _OWN_SEAT, _PLAYED
_NEWEST_FIRST = tables.c.changed_at.desc(), tables.c.id
_WAITING = finished.c.due_at.is_not(None)


class Stage(NamedTuple):
    """How far a job has come."""

    player: str
    review_id: str | None
    summed_up: bool


def add_table(connection: Connection, table: Table, _: Event) -> None:
    """For a table that has ended. A later event there, such as an offer of a rematch, adds nothing."""
    if table.status != "over":
        return
    known = exists().where(finished.c.table_id == table.id)
    if connection.scalar(select(tables.c.id).where(tables.c.id == table.id, *_REVIEWABLE, ~known)):
        for seat, player in enumerate(table.players):
            if player and not player.startswith(FORMER):
                _add(connection, table.id, seat, player, table.moved_at)


def _add(connection: Connection, table_id: str, seat: int, player: str, at: float) -> None:
    """Players take turns: each one's first waiting match comes before anybody's second."""
    turn = connection.scalar(select(func.count()).where(finished.c.player == player, _WAITING))
    row = {"table_id": table_id, "seat": seat, "player": player, "turn": turn, "since": at}
    connection.execute(finished.insert(), row | {"due_at": AT_ONCE})


def ask_for(connection: Connection, player: str) -> None:
    """The player is looking, so their matches wait for nothing but their turn."""
    keep_latest(connection, player)
    delayed = finished.c.player == player, _WAITING, finished.c.since > 0
    if connection.scalar(select(exists().where(*delayed))):
        connection.execute(finished.update().where(*delayed).values(since=0))


def keep_latest(connection: Connection, player: str) -> None:
    """Add the player's latest matches that are missing, and forget those that are past the limits."""
    # Read first, so that a match that ends meanwhile is not taken for an old one.
    stored = connection.execute(_rows_of(player, finished.c.table_id, finished.c.seat)).all()
    query = select(tables.c.id, tables.c.host, tables.c.hands).where(seated(player), *_REVIEWABLE)
    latest = connection.execute(query.order_by(*_NEWEST_FIRST).limit(MAX_MATCHES)).all()
    totals = accumulate(row.hands for row in latest)
    wanted = [
        (row.id, int(row.host != player))
        for row, total in zip(latest, totals, strict=True)
        if total <= MAX_HANDS_KEPT
    ]
    known = {(row.table_id, row.seat) for row in stored}
    for table_id, seat in wanted:
        if (table_id, seat) not in known:
            _add(connection, table_id, seat, player, 0)
    for table_id, seat in sorted(known.difference(wanted)):
        review_id = connection.scalar(select(finished.c.review_id).where(*_key(table_id, seat)))
        connection.execute(finished.delete().where(*_key(table_id, seat)))
        if review_id and not connection.scalar(select(exists().where(finished.c.review_id == review_id))):
            delete_if_unopened(connection, review_id)


def claim(connection: Connection, now: float, delay: float) -> list[Job]:
    """The next row that has waited out the delay, unless another server is working on the same review."""
    other = finished.alias()
    for_opponent = exists().where(
        other.c.table_id == finished.c.table_id, other.c.due_at > now, other.c.failures == 0
    )
    asked_for = exists().where(stored_reviews.c.id == finished.c.review_id, stored_reviews.c.due_at > now)
    return jobs.claim(connection, QUEUE, now, 1, finished.c.since <= now - delay, ~for_opponent, ~asked_for)


def stage(connection: Connection, job: Job) -> Stage | None:
    """None if the row has been forgotten."""
    query = select(finished.c.player, finished.c.review_id, finished.c.summary.is_not(None))
    row = connection.execute(query.where(*job.row)).first()
    return Stage(*row) if row else None


def begin_review(connection: Connection, job: Job, new: Submission, event_count: int) -> None:
    """Nothing is stored if the table has changed since it was read, as it does when a player is deleted."""
    stored = select(tables.c.events).where(tables.c.id == job.key["table_id"]).with_for_update()
    if connection.scalar(stored) != event_count:
        return
    # The row may have been forgotten meanwhile, and then nothing would ever delete its review.
    if connection.execute(finished.update().where(*job.row).values(review_id=new.id)).rowcount:
        store_review(connection, new, None, unopened=True)


def add_summary(connection: Connection, job: Job, summary: Json, mistakes: list[Json]) -> None:
    connection.execute(finished.update().where(*job.row).values(summary=summary, mistakes=mistakes or None))


def mistakes(connection: Connection, job: Job) -> list[Json]:
    return connection.scalar(select(finished.c.mistakes).where(*job.row)) or []


def leave_mistakes(connection: Connection, job: Job, left: list[Json]) -> None:
    connection.execute(finished.update().where(*job.row).values(mistakes=left or None))


def sum_up_again(connection: Connection, table_id: str, seat: int) -> None:
    again = finished.update().where(*_key(table_id, seat))
    connection.execute(again.values(summary=None, turn=0, due_at=AT_ONCE))


def of_player(connection: Connection, player: str) -> Sequence[Row[Any]]:
    """Newest first, each with its table's row. A summary is text, so a damaged one spoils no other."""
    summary = cast(finished.c.summary, Text).label("summary")
    query = _rows_of(player, tables, *finished.c["seat", "review_id", "failures"], summary)
    return connection.execute(query.order_by(*_NEWEST_FIRST).limit(MAX_MATCHES)).all()


def _rows_of(player: str, *columns: Any) -> Select[Any]:
    return select(*columns).select_from(finished.join(tables)).where(finished.c.player == player)


def _key(table_id: str, seat: int) -> tuple[ColumnElement[bool], ...]:
    return finished.c.table_id == table_id, finished.c.seat == seat
