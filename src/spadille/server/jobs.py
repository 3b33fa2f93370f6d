"""Doing a durable job: keeping its lease, and trying it again later if it fails."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Protocol, TypeVar, TypeVarTuple

from spadille.game.errors import printable
from spadille.server.storage import jobs
from spadille.server.storage.database import Database, StorageError
from spadille.server.storage.jobs import Job, Queue

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")

_LONGEST_ERROR = 300

log = logging.getLogger("spadille")


class SlowRunner(Protocol):
    """Where the host does long work in Python. The work is a pure function, so it is safe to run twice."""

    async def run(self, work: Callable[[*Arguments], T], /, *arguments: *Arguments) -> T: ...

    async def rest(self) -> None:
        """There is nothing to do for now."""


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
            await self._database.run(jobs.reschedule, job, await self._with_lease(job, work))
        except Exception as error:
            wait = error.wait if isinstance(error, LaterError) else None
            with suppress(StorageError):  # the job is then due when its lease runs out
                await self._database.run(jobs.retry, job, self._now(), wait)
            await self.report(job.queue, error)

    async def report(self, queue: Queue, error: Exception) -> None:
        if not isinstance(error, StorageError | LaterError):  # the database logs its own failures
            log.error('A job in "%s" failed.', queue.name, exc_info=error)
        words = printable(f"{type(error).__name__}: {error}"[:_LONGEST_ERROR])
        with suppress(StorageError):
            await self._database.run(jobs.record_error, queue, self._now(), words)

    async def _with_lease(self, job: Job, work: Callable[[Job], Awaitable[T]]) -> T:
        task = asyncio.ensure_future(work(job))
        try:
            while not (await asyncio.wait([task], timeout=job.queue.lease / 3))[0]:
                with suppress(StorageError):
                    until = self._now() + job.queue.lease
                    if await self._database.run(jobs.reschedule, job, until, job.failures):
                        job.until = until
            return task.result()
        finally:
            task.cancel()
