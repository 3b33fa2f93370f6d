"""Where a route does slow work, so that neither the tables nor other visitors wait long for it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import Annotated

from fastapi import Depends, Request
from fastapi.responses import Response

from spadille.game.fields import Json
from spadille.game.view import View
from spadille.server.background import BackgroundProcess
from spadille.server.fair_queue import FairQueue
from spadille.web import jobs
from spadille.web.guard import caller_of

MAX_WAITING = 40, 100, 300
"""In each queue: from one browser, from one address, and in all."""


class SlowWork:
    def __init__(self) -> None:
        self.process, self._process_queue = BackgroundProcess(), FairQueue(*MAX_WAITING)
        # The coach's kernels run free of the GIL, and the bots have them loaded here already.
        # It has one thread, so that however many ask, bots still get a core.
        self._coach, self._coach_queue = ThreadPoolExecutor(1, "coach"), FairQueue(*MAX_WAITING)

    async def turn(self, request: Request) -> ExitStack:
        """A turn with `process`. Large reads belong inside it too, so that they come one at a time."""
        return await self._process_queue.turn(caller_of(request))

    async def coach(self, request: Request, question: Callable[[View], Json], view: View) -> Json:
        with await self._coach_queue.turn(caller_of(request)):
            return await asyncio.wrap_future(self._coach.submit(question, view))

    async def answer(self, request: Request, job: Callable[[], Json]) -> Response:
        """Run `job` in `process`, and encode and compress its result there too. Call it during a turn."""
        zipped = "gzip" in request.headers.get("accept-encoding", "")
        headers = {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"} if zipped else {}
        return Response(await self.process.run(jobs.encoded, job, zipped), 200, headers, "application/json")

    def close(self) -> None:
        self.process.close()
        self._coach.shutdown(wait=False)


async def _slow_work(request: Request) -> SlowWork:
    work: SlowWork = request.app.state.slow_work
    return work


Slow = Annotated[SlowWork, Depends(_slow_work)]
