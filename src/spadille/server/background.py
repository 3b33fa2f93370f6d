"""A process at low priority for long work in Python. In a thread, it would take the GIL from the tables."""

import asyncio
import multiprocessing
import os
import signal
from collections.abc import Awaitable, Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from multiprocessing.process import BaseProcess
from threading import Lock
from typing import TypeVar, TypeVarTuple

from spadille.system.processes import when_orphaned

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")


class BackgroundProcess:
    """It starts with the first job. A job is a pure function, so it is safe to run twice."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._children: set[BaseProcess] = set()
        self._closing = Lock()

    async def run(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        try:
            return await self._submit(job, *arguments)
        except BrokenExecutor:  # it was killed, perhaps long ago
            self.close()
            return await self._submit(job, *arguments)

    async def rest(self) -> None:
        """Give back its memory. Another job starts it again."""
        if self._pool:
            await asyncio.to_thread(self.close)

    def close(self) -> None:
        """It waits for the pool to free its semaphores, since uvicorn's workers end without cleaning up."""
        with self._closing:
            pool, self._pool = self._pool, None
            if pool:
                for child in self._children:
                    child.kill()
                pool.shutdown(cancel_futures=True)

    def _submit(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> Awaitable[T]:
        if self._pool:
            return asyncio.wrap_future(self._pool.submit(job, *arguments))
        # A pool does not name its process, which it starts for the first job.
        others = multiprocessing.active_children()
        self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _give_way)
        first = self._pool.submit(job, *arguments)
        self._children = set(multiprocessing.active_children()).difference(others)
        return asyncio.wrap_future(first)


def _give_way() -> None:
    """Run only when live tables leave a core free, and stop when the server does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    when_orphaned(lambda: os._exit(0))
    if hasattr(os, "nice"):
        os.nice(10)
