"""A process at low priority for long work in Python. In a thread, it would take the GIL from the tables."""

import asyncio
import multiprocessing
import os
import signal
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import TypeVar, TypeVarTuple

from spadille.system.processes import when_orphaned

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")


class BackgroundProcess:
    """It starts with the first job. A job is a pure function, so it is safe to run twice."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        try:
            return await self._submit(job, *arguments)
        except BrokenExecutor:  # it was killed, perhaps long ago
            self.close()
            return await self._submit(job, *arguments)

    def close(self) -> None:
        """Give back its memory. Another job starts it again."""
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None

    async def _submit(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        self._pool = self._pool or ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _give_way)
        return await asyncio.get_running_loop().run_in_executor(self._pool, job, *arguments)


def _give_way() -> None:
    """Run only when live tables leave a core free, and stop when the server does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    when_orphaned(lambda: os._exit(0))
    if hasattr(os, "nice"):
        os.nice(10)
