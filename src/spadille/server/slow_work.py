"""Where slow work is done. Long work in Python has a process: a thread would take the tables' GIL."""

import asyncio
import gzip
import multiprocessing
import os
import signal
from collections.abc import Awaitable, Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack
from multiprocessing.process import BaseProcess
from threading import Lock
from typing import TypeVar, TypeVarTuple

from spadille.game.errors import SpadilleError
from spadille.game.fields import Json
from spadille.game.view import View
from spadille.server.fair_queue import FairQueue
from spadille.site.frame.http import Answer, Request, as_json
from spadille.system.processes import when_orphaned

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")


LONGEST_JOB = 600.0
"""Seconds. Even compiling, on a small machine that is busy, takes far less."""


class StuckError(SpadilleError):
    def __init__(self) -> None:
        super().__init__("That work was stuck, and has been stopped. Try again.")


class BackgroundProcess:
    """It has low priority, and starts with the first job."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._children: set[BaseProcess] = set()
        self._closing = Lock()
        self.was_stuck = False
        """Whether the latest job had to be stopped, and there is still work to do."""

    async def run(self, job: Callable[[*Arguments], T], /, *arguments: *Arguments) -> T:
        """A job that hangs would hold up all the others, and its lease would be renewed for ever."""
        try:
            async with asyncio.timeout(LONGEST_JOB):
                result = await self._run(job, *arguments)
        except TimeoutError:
            self.was_stuck = True
            await asyncio.to_thread(self.close)
            raise StuckError from None
        self.was_stuck = False
        return result

    async def _run(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        try:
            return await self._submit(job, *arguments)
        except BrokenExecutor:  # it was killed, perhaps long ago
            self.close()
            return await self._submit(job, *arguments)

    async def rest(self) -> None:
        """Give back its memory. Another job starts it again."""
        self.was_stuck = False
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


MAX_WAITING = 40, 100, 300
"""In each queue: from one browser, from one address, and in all."""


class QueuedWork:
    """For pages, which take turns."""

    def __init__(self) -> None:
        self._process, self._process_queue = BackgroundProcess(), FairQueue(*MAX_WAITING)
        # The coach's kernels run free of the GIL, and the bots have them loaded here already.
        # It has one thread, so that however many ask, bots still get a core.
        self._coach, self._coach_queue = ThreadPoolExecutor(1, "coach"), FairQueue(*MAX_WAITING)

    async def turn(self, request: Request) -> ExitStack:
        return await self._process_queue.turn(request.caller)

    async def coach(self, request: Request, question: Callable[[View], Json], view: View) -> Json:
        with await self._coach_queue.turn(request.caller):
            return await asyncio.wrap_future(self._coach.submit(question, view))

    async def run(self, job: Callable[[*Arguments], T], /, *arguments: *Arguments) -> T:
        return await self._process.run(job, *arguments)

    async def answer(self, request: Request, work: Callable[[], Json]) -> Answer:
        """It is encoded and compressed in the process too."""
        zipped = "gzip" in request.headers.get("accept-encoding", "")
        headers = {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"} if zipped else {}
        return Answer(await self.run(_encoded, work, zipped), "application/json", headers=headers)

    def close(self) -> None:
        self._process.close()
        self._coach.shutdown(wait=False)


def _encoded(work: Callable[[], Json], zipped: bool) -> bytes:
    body = as_json(work()).body
    return gzip.compress(body, 6) if zipped else body
