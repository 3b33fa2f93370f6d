"""Whether this server can store a move, and its clocks and its work in the background are running."""

import asyncio
from collections.abc import Callable

from spadille.server.heartbeat import Heartbeat
from spadille.server.slow_work import BackgroundProcess
from spadille.site.frame.http import Answer
from spadille.site.frame.storage.database import Database, StorageError
from spadille.site.frame.supervisor import Supervisor
from spadille.site.frame.visit import Visit
from spadille.site.table import try_writing

_ANSWER_LASTS = 1.0
"""Anybody may ask, and each check is a write."""
_TIMEOUT = 4.0
_LONGEST_SILENCE = 10.0


class Health:
    def __init__(
        self,
        database: Database,
        heartbeat: Heartbeat,
        supervisor: Supervisor,
        background: BackgroundProcess,
        now: Callable[[], float],
    ) -> None:
        self._database, self._heartbeat, self._supervisor, self._now = database, heartbeat, supervisor, now
        self._background = background
        self._write: asyncio.Task[None] | None = None
        self._written_at = 0.0

    async def answer(self, _: Visit) -> Answer:
        await self.check()
        return Answer(b"ok", "text/plain")

    async def check(self) -> None:
        """Raises a `StorageError` that says what is wrong."""
        now, last_beat = self._now(), self._heartbeat.last
        if not self._write or (self._write.done() and abs(now - self._written_at) > _ANSWER_LASTS):
            self._write, self._written_at = asyncio.create_task(self._database.run(try_writing)), now
        await asyncio.wait([self._write], timeout=_TIMEOUT)
        if not self._write.done():
            raise StorageError(f"The database has taken over {_TIMEOUT:.0f} seconds to store a move.")
        self._write.result()
        if last_beat is None or now - last_beat > _LONGEST_SILENCE:
            raise StorageError("The tables' clocks are not running.")
        if self._background.was_stuck:
            raise StorageError("A job in the background hung, and none has finished since.")
        if failing := self._supervisor.failing():
            raise StorageError(f"Work in the background keeps failing: {', '.join(failing)}.")
