"""The queries for each player's latest finished matches, which are reviewed in the background.

A row is one seat of one match. It waits until it has a summary and its mistakes are made into puzzles,
or until its review has failed.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, Select, Update, exists, func, select

from spadille.game.fields import Json
from spadille.server.review_jobs import MAX_HANDS, Submission
from spadille.server.storage import reviews
from spadille.server.storage.players import seated
from spadille.server.storage.schema.reviews import finished
from spadille.server.storage.schema.tables import tables
from spadille.table.table import Table

MAX_MATCHES = 100
MAX_HANDS_KEPT = 1_000
"""For one player, the latest matches are kept, up to either limit."""

_OWN_SEAT = tables.c.host.is_distinct_from(tables.c.guest)
"""On one device, nobody can tell which seat was the player's own."""
_REVIEWABLE = tables.c.status == "over", ~tables.c.retry, tables.c.hands.between(1, MAX_HANDS), _OWN_SEAT
_NEWEST_FIRST = tables.c.changed_at.desc(), tables.c.id
_WAITING = finished.c.turn.is_not(None)


class Job(NamedTuple):
    table_id: str
    seat: int
    player: str
    review_id: str | None
    mistakes: list[Json] | None


def add_table(connection: Connection, table: Table) -> None:
    """For a table that has ended. A later event there, such as an offer of a rematch, adds nothing."""
    known = select(exists().where(finished.c.table_id == table.id))
    counts = not (table.retry or table.one_device) and 0 < len(table.match.results) <= MAX_HANDS
    if counts and not connection.scalar(known):
        for seat, player in enumerate(table.players):
            if player:
                _add(connection, table.id, seat, player, table.moved_at)


def _add(connection: Connection, table_id: str, seat: int, player: str, at: float) -> None:
    """Players take turns: each one's first waiting match comes before anybody's second."""
    turn = connection.scalar(select(func.count()).where(finished.c.player == player, _WAITING))
    row = {"table_id": table_id, "seat": seat, "player": player, "turn": turn, "since": at}
    connection.execute(finished.insert(), row)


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
            reviews.delete_if_unopened(connection, review_id)


def claim(connection: Connection, now: float, delay: float) -> Job | None:
    """The next row that has waited out the delay, and that no other server is working on."""
    free = _WAITING, reviews.is_free(finished.c.claimed_at, now)
    query = select(finished.c.table_id, finished.c.seat, finished.c.player, finished.c.review_id)
    query = query.add_columns(finished.c.mistakes).where(*free, finished.c.since <= now - delay)
    query = query.order_by(finished.c.turn, finished.c.since, finished.c.table_id).limit(1)
    while row := connection.execute(query).first():
        job = Job._make(row)
        if connection.execute(_update(job).where(*free).values(claimed_at=now)).rowcount:
            return job
    return None


def release(connection: Connection, job: Job) -> None:
    connection.execute(_update(job).values(claimed_at=0))


def begin_review(connection: Connection, job: Job, new: Submission) -> None:
    # The row may have been forgotten meanwhile, and then nothing would ever delete its review.
    if connection.execute(_update(job).values(claimed_at=0)).rowcount:
        reviews.add(connection, new, None, unopened=True)
        connection.execute(_update(job).values(review_id=new.id))


def add_summary(connection: Connection, job: Job, summary: Json, mistakes: list[Json]) -> None:
    connection.execute(_update(job).values(summary=summary))
    leave_to_do(connection, job, mistakes)


def leave_to_do(connection: Connection, job: Job, mistakes: list[Json]) -> None:
    """With none, the row is done, even if it has no summary."""
    turn = finished.c.turn if mistakes else None
    connection.execute(_update(job).values(turn=turn, claimed_at=0, mistakes=mistakes or None))


def of_player(connection: Connection, player: str) -> Sequence[Row[Any]]:
    """Newest first, each with its table's row."""
    columns = (
        finished.c.seat,
        (_WAITING & finished.c.summary.is_(None)).label("waiting"),
        finished.c.review_id,
    )
    query = _rows_of(player, tables, *columns, finished.c.summary)
    return connection.execute(query.order_by(*_NEWEST_FIRST).limit(MAX_MATCHES)).all()


def _rows_of(player: str, *columns: Any) -> Select[Any]:
    return select(*columns).select_from(finished.join(tables)).where(finished.c.player == player)


def _key(table_id: str, seat: int) -> tuple[ColumnElement[bool], ...]:
    return finished.c.table_id == table_id, finished.c.seat == seat


def _update(job: Job) -> Update:
    return finished.update().where(*_key(job.table_id, job.seat))
