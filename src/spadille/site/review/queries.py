"""The queries for reviews and their queue. Each runs inside a transaction of `Database.run`.

Whatever writes takes its rows in one order, so that servers cannot deadlock: the upload, then the review.
"""

import json
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, Text, cast, func, literal, select

from spadille.game.fields import Json
from spadille.site.frame.http import LimitError
from spadille.site.frame.jobs import AT_ONCE, Queue
from spadille.site.frame.storage.schema import reviewed_hands, reviews, uploads
from spadille.site.review.work import Submission, earlier_ids

LEASE = 10.0
QUEUE = Queue(
    "reviews",
    reviews.c.due_at,
    LEASE,
    retries=(),
    gives_up=True,
    order=(reviews.c.place, reviews.c.id),
    horizon=2 * LEASE,
)
"""One that fails makes way, and the page that waits for it asks again."""
MAX_HANDS_WAITING = 2_000
MAX_HANDS_WAITING_PER_ADDRESS = 500
UPLOAD_DAYS = 30
MAX_UPLOADS = 1_000
MAX_UPLOADS_BYTES = 100_000_000
_DELETED_AT_ONCE = 3  # on SQLite, moves wait meanwhile

_DONE = select(func.count()).where(reviewed_hands.c.review_id == reviews.c.id).scalar_subquery()
_QUEUED = reviews.c.due_at >= AT_ONCE  # for "is not null", SQLite would read every review


class Progress(NamedTuple):
    done: int
    hands: int
    ahead: int = 0
    """How many reviews come before this one."""

    @property
    def finished(self) -> bool:
        return self.done == self.hands


def add(
    connection: Connection, new: Submission, uploaded_at: float | None, *, unopened: bool = False
) -> None:
    """Store a record. It stays for good, unless it is only an upload, or nobody has asked for it."""
    upload = uploads.c.review_id == new.id
    if uploaded_at is None:
        connection.execute(uploads.delete().where(upload))
    else:
        connection.execute(uploads.update().where(upload).values(at=uploaded_at))
    if not unopened:
        mark_opened(connection, new.id)
    if not progress(connection, new.id):
        connection.execute(reviews.insert(), new._asdict() | {"unopened": unopened})
        _copy_earlier_hands(connection, new)
        if uploaded_at is not None:
            size = len(json.dumps(new.record)) + sum(map(len, hands(connection, new.id)))
            connection.execute(uploads.insert(), {"review_id": new.id, "at": uploaded_at, "size": size})


def _copy_earlier_hands(connection: Connection, new: Submission) -> None:
    """Hands that were reviewed while the match went on are not reviewed again."""
    earlier = select(reviews.c.id).where(reviews.c.id.in_(earlier_ids(new.record)), _DONE > 0)
    if source := connection.scalar(earlier.order_by(_DONE.desc()).limit(1)):
        rows = select(literal(new.id), reviewed_hands.c.number, reviewed_hands.c.decisions)
        rows = rows.where(reviewed_hands.c.review_id == source)
        connection.execute(reviewed_hands.insert().from_select(list(reviewed_hands.c), rows))


def mark_opened(connection: Connection, review_id: str) -> None:
    unopened = reviews.c.id == review_id, reviews.c.unopened
    connection.execute(reviews.update().where(*unopened).values(unopened=False))


def delete_if_unopened(connection: Connection, review_id: str) -> None:
    unopened = select(reviews.c.id).where(reviews.c.id == review_id, reviews.c.unopened)
    if connection.scalar(unopened.with_for_update()):
        _delete(connection, review_id)


def _delete(connection: Connection, review_id: str) -> None:
    _dequeue(connection, review_id)  # this locks the review, so that no hand is added meanwhile
    connection.execute(reviewed_hands.delete().where(reviewed_hands.c.review_id == review_id))
    connection.execute(reviews.delete().where(reviews.c.id == review_id))


def enqueue(connection: Connection, review_id: str, same_address: Collection[str]) -> dict[str, Progress]:
    """Put a review last in the queue, unless it is there or finished. Returns the queue."""
    waiting, new = queue(connection), progress(connection, review_id)
    if review_id in waiting or not new or new.finished:
        return waiting
    left = {key: one.hands - one.done for key, one in (waiting | {review_id: new}).items()}
    if sum(left.get(key, 0) for key in {*same_address, review_id}) > MAX_HANDS_WAITING_PER_ADDRESS:
        raise LimitError("Too many reviews from your network are waiting. Try again in a few minutes.")
    if sum(left.values()) > MAX_HANDS_WAITING:
        raise LimitError("Too many reviews are waiting. Try again in a few minutes.")
    last = connection.scalar(select(func.max(reviews.c.place)).where(_QUEUED)) or 0
    unqueued = reviews.update().where(reviews.c.id == review_id, reviews.c.due_at.is_(None))
    connection.execute(unqueued.values(due_at=AT_ONCE, place=last + 1))
    return waiting | {review_id: new._replace(ahead=len(waiting))}


def _dequeue(connection: Connection, review_id: str) -> None:
    connection.execute(reviews.update().where(reviews.c.id == review_id).values(due_at=None))


def queue(connection: Connection) -> dict[str, Progress]:
    rows = connection.execute(
        select(reviews.c.id, _DONE, reviews.c.hands).where(_QUEUED).order_by(*QUEUE.order)
    )
    return {review_id: Progress(done, hands, ahead) for ahead, (review_id, done, hands) in enumerate(rows)}


def progress(connection: Connection, review_id: str) -> Progress | None:
    """Without its place, which `queue` gives."""
    row = connection.execute(select(_DONE, reviews.c.hands).where(reviews.c.id == review_id)).first()
    return Progress(*row) if row else None


def add_hand(connection: Connection, review_id: str, hand: int, decisions: list[Json]) -> None:
    """The last hand takes the review out of the queue."""
    grown = uploads.c.size + len(json.dumps(decisions))
    connection.execute(uploads.update().where(uploads.c.review_id == review_id).values(size=grown))
    connection.execute(select(reviews.c.id).where(reviews.c.id == review_id).with_for_update())
    row = {"review_id": review_id, "number": hand, "decisions": decisions}
    connection.execute(reviewed_hands.insert(), row)
    if (found := progress(connection, review_id)) and found.finished:
        _dequeue(connection, review_id)


def record(connection: Connection, review_id: str) -> str | None:
    """As JSON text, because parsing is left to a background process."""
    return connection.scalar(select(cast(reviews.c.record, Text)).where(reviews.c.id == review_id))


def hands(connection: Connection, review_id: str) -> tuple[str, ...]:
    """The decisions of each reviewed hand, as JSON text."""
    query = select(cast(reviewed_hands.c.decisions, Text)).where(reviewed_hands.c.review_id == review_id)
    return tuple(connection.scalars(query.order_by(reviewed_hands.c.number)))


def is_upload(connection: Connection, review_id: str) -> bool:
    return bool(connection.scalar(select(uploads.c.review_id).where(uploads.c.review_id == review_id)))


def delete_old_uploads(connection: Connection, now: float) -> bool:
    """Delete a few of those past their age or past the limits, oldest first. True if there were any."""
    newest_first = uploads.c.at.desc(), uploads.c.review_id
    ranked = select(
        uploads,
        func.count().over(order_by=newest_first).label("place"),
        func.sum(uploads.c.size).over(order_by=newest_first).label("total"),
    ).subquery()
    past = (ranked.c.at < now - UPLOAD_DAYS * 86_400) | (ranked.c.place > MAX_UPLOADS)
    query = select(ranked).where(past | (ranked.c.total > MAX_UPLOADS_BYTES)).order_by(ranked.c.place.desc())
    old = connection.execute(query.limit(_DELETED_AT_ONCE)).all()
    for upload in old:
        # It stays if another server has just renewed it, or kept it for good.
        unchanged = uploads.c.review_id == upload.review_id, uploads.c.at == upload.at
        if connection.execute(uploads.delete().where(*unchanged)).rowcount:
            _delete(connection, upload.review_id)
    return bool(old)
