"""Durable jobs. A job is a row with a due time, and claiming it moves that on."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Column, ColumnElement, Connection, func, literal, select, tuple_

from spadille.game.errors import printable
from spadille.game.fields import Json
from spadille.site.frame.storage.database import Database, RaceError, StorageError
from spadille.site.frame.storage.schema import job_errors

AT_ONCE = 0.0
"""A due time that has passed, whatever the system's clock says."""


@dataclass(frozen=True, eq=False)
class Queue:
    name: str
    due: Column[float]
    lease: float
    """How long a server has a job to itself, unless it renews its claim."""
    retries: Sequence[float] | None = None
    """The seconds to wait after each failure in a row. By default, a job that fails waits out its lease."""
    gives_up: bool = False
    """After the last retry. Otherwise the last wait repeats."""
    order: Sequence[ColumnElement[Any]] = ()
    """By default, the earliest is first."""
    horizon: float | None = None
    """A job that is further off than this was claimed before the system's clock was set back, and is due."""

    def is_due(self, now: float) -> ColumnElement[bool]:
        due = self.due <= now
        return due | (self.due > now + self.horizon) if self.horizon else due


@dataclass
class Job:
    """A row that this server has claimed."""

    queue: Queue
    key: Json
    failures: int
    until: float

    @property
    def row(self) -> list[ColumnElement[bool]]:
        return [self.queue.due.table.c[name] == value for name, value in self.key.items()]


class Status(NamedTuple):
    backlog: int
    """How many jobs are due, and not yet claimed."""
    failed_at: float | None
    last_error: str | None


def claim(
    connection: Connection, queue: Queue, now: float, most: int, *where: ColumnElement[bool]
) -> list[Job]:
    """The first jobs that are due. No other server is offered them until the lease runs out."""
    table, until = queue.due.table, now + queue.lease
    key, failures = table.primary_key.columns, literal(0) if queue.retries is None else table.c.failures
    query = select(failures, *key).where(queue.is_due(now), *where).order_by(*queue.order, queue.due)
    rows = connection.execute(query.limit(most).with_for_update(skip_locked=True, of=table)).all()
    if rows:
        # SQLite locks no rows, so the update checks again.
        take = table.update().where(tuple_(*key).in_([row[1:] for row in rows]), queue.is_due(now))
        if connection.execute(take.values({queue.due: until})).rowcount != len(rows):
            raise RaceError("Another server has claimed the job.")
    return [Job(queue, dict(zip(key.keys(), row[1:], strict=True)), row[0], until) for row in rows]


def reschedule(connection: Connection, job: Job, at: float | None, failures: int = 0) -> bool:
    """None ends the job. False if it is no longer this server's, or was given a new time meanwhile."""
    due = job.queue.due
    values = {due.name: at} | ({} if job.queue.retries is None else {"failures": failures})
    return bool(
        connection.execute(due.table.update().where(*job.row, due == job.until).values(values)).rowcount
    )


def retry(connection: Connection, job: Job, now: float, wait: float | None = None) -> None:
    if (waits := job.queue.retries) is None:
        return
    given_up = job.queue.gives_up and job.failures >= len(waits)
    at = None if given_up else now + (wait or waits[min(job.failures, len(waits) - 1)])
    reschedule(connection, job, at, job.failures + 1)


def record_error(connection: Connection, queue: Queue, now: float, error: str) -> None:
    row = {"queue": queue.name, "at": now, "error": error}
    if not connection.execute(job_errors.update().filter_by(queue=queue.name).values(row)).rowcount:
        connection.execute(job_errors.insert(), row)


def status(connection: Connection, queue: Queue, now: float) -> Status:
    backlog = connection.scalars(select(func.count()).where(queue.is_due(now))).one()
    last = connection.execute(select(job_errors.c.at, job_errors.c.error).filter_by(queue=queue.name)).first()
    return Status(backlog, *(last or (None, None)))


T = TypeVar("T")

_LONGEST_ERROR = 300

log = logging.getLogger("spadille")


class LaterError(Exception):
    """A failure that is expected now and then, and has been logged. It may say how long to wait."""

    def __init__(self, reason: str, wait: float | None = None) -> None:
        super().__init__(reason)
        self.wait = wait


class Jobs:
    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database, self._now = database, now

    async def perform(self, job: Job, work: Callable[[Job], Awaitable[float | None]]) -> None:
        """`work` returns when the job is next due, or None if it is done. Its failure is not raised."""
        try:
            await self._database.run(reschedule, job, await self._with_lease(job, work))
        except Exception as error:
            wait = error.wait if isinstance(error, LaterError) else None
            with suppress(StorageError):  # the job is then due when its lease runs out
                await self._database.run(retry, job, self._now(), wait)
            await self.report(job.queue, error)

    async def report(self, queue: Queue, error: Exception) -> None:
        if not isinstance(error, StorageError | LaterError):  # the database logs its own failures
            log.error('A job in "%s" failed.', queue.name, exc_info=error)
        words = printable(f"{type(error).__name__}: {error}"[:_LONGEST_ERROR])
        with suppress(StorageError):
            await self._database.run(record_error, queue, self._now(), words)

    async def _with_lease(self, job: Job, work: Callable[[Job], Awaitable[T]]) -> T:
        task = asyncio.ensure_future(work(job))
        try:
            while not (await asyncio.wait([task], timeout=job.queue.lease / 3))[0]:
                with suppress(StorageError):
                    until = self._now() + job.queue.lease
                    if await self._database.run(reschedule, job, until, job.failures):
                        job.until = until
            return task.result()
        finally:
            task.cancel()
