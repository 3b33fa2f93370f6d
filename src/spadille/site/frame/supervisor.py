"""Keeps the loops in the background running, and knows which of them keep failing."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import NamedTuple

from spadille.site.frame.storage.database import StorageError

RESTART_AFTER = 0.5
_FAILURES_IN_A_ROW = 3
_RECOVERED_AFTER = 15.0
"""Some steps never return, so one that has run this long without failing counts as sound."""

log = logging.getLogger("spadille")


class Loop(NamedTuple):
    name: str
    step: Callable[[], Awaitable[object]]
    """If it returns true, there is more to do, and it is called again at once."""
    pause: float = 0.0
    """Between steps. With none, the step must wait for its own work."""
    starts_after: float = 0.0


class _Failure(NamedTuple):
    in_a_row: int
    at: float
    error: str


class Supervisor:
    def __init__(self) -> None:
        self._failures: dict[str, _Failure] = {}

    @asynccontextmanager
    async def running(self, *loops: Loop) -> AsyncIterator[None]:
        tasks = [asyncio.create_task(self._repeat(loop)) for loop in loops]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    def failing(self) -> list[str]:
        return [
            name
            for name in self._failures
            if (last := self._recent_failure(name)) and last.in_a_row >= _FAILURES_IN_A_ROW
        ]

    async def _repeat(self, loop: Loop) -> None:
        await asyncio.sleep(loop.starts_after)
        while True:
            try:
                pause = 0 if await loop.step() else loop.pause
                self._failures.pop(loop.name, None)
            except Exception as error:
                self._note(loop.name, error)
                pause = RESTART_AFTER
            await asyncio.sleep(pause)

    def _note(self, name: str, error: Exception) -> None:
        last = self._recent_failure(name)
        self._failures[name] = _Failure(last.in_a_row + 1 if last else 1, time.monotonic(), repr(error))
        # The database logs its own failures, and an error that repeats is logged once.
        if not isinstance(error, StorageError) and not (last and last.error == repr(error)):
            log.error('The loop "%s" failed, and will be restarted.', name, exc_info=error)

    def _recent_failure(self, name: str) -> _Failure | None:
        last = self._failures.get(name)
        return last if last and time.monotonic() - last.at < _RECOVERED_AFTER else None
