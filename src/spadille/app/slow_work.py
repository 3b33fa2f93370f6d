"""Where the app does slow work, and where its bots think."""

import asyncio
from collections.abc import Callable
from contextlib import nullcontext, suppress
from typing import TypeVar, TypeVarTuple

from spadille.app.thinker import Thinker, choice_of, import_engine
from spadille.bots.roster import BOTS, is_ready, waits_for_compiler
from spadille.game.fields import Json
from spadille.game.view import View
from spadille.site.frame.http import Answer, Request, as_json

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")

_WARM_UP_AFTER = 1.0
"""Seconds, in which the table has the processor to itself."""


class AppWork:
    """Only the thinker has NumPy. Work that needs none is done here, and waits for no download."""

    def __init__(self, thinker: Thinker, tell_of_wait: Callable[[], object]) -> None:
        self._thinker, self.tell_of_wait = thinker, tell_of_wait
        self._warming: asyncio.Task[None] | None = None

    async def turn(self, request: Request) -> nullcontext[None]:
        """There is one visitor."""
        return nullcontext()

    async def run(self, work: Callable[[*Arguments], T], /, *arguments: *Arguments) -> T:
        with suppress(ImportError):
            return work(*arguments)
        self.tell_of_wait()
        return await self._thinker.run(work, *arguments)

    async def answer(self, request: Request, work: Callable[[], Json]) -> Answer:
        return as_json(await self.run(work))

    async def coach(self, request: Request, question: Callable[[View], Json], view: View) -> Json:
        return await self.run(question, view)

    async def choice(self, bot: str, view: View, seed: int | None = None) -> str:
        return await self.run(choice_of, bot, view, seed)

    def is_ready(self, bot: str, view: View | None = None) -> bool:
        needs_engine = bot == BOTS[-1] or (waits_for_compiler(bot, view) if view else not is_ready(bot))
        return self._thinker.has_started or not needs_engine

    def warm_up(self) -> None:
        self._warming = self._warming or asyncio.create_task(self._warm_up())

    async def _warm_up(self) -> None:
        await asyncio.sleep(_WARM_UP_AFTER)
        await self._thinker.run(import_engine)
