"""Where worker/site.js calls Python."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from jinja2 import ModuleLoader
from sqlalchemy import create_engine

from spadille.app.app import App
from spadille.app.database import MemoryStore, Values
from spadille.app.open_table import PageSocket
from spadille.app.thinker import Send, think_here
from spadille.bots.roster import BOTS
from spadille.game.fields import Json
from spadille.site.frame.storage.database import StorageError, migrate
from spadille.site.frame.supervisor import Supervisor
from spadille.site.frame.templates import Templates

COMPILED_TEMPLATES, STATIC_FILES = (
    Path(__file__).with_name("compiled"),
    Path(__file__).with_name("static.json"),
)
"""The export makes these two."""

_BOT_PAUSE = 0.7
"""Seconds at the normal pace, as on a server."""
_FOR_PLAY, _HEAD_START = ("duties", "open tables"), 1.5
"""The other loops wait this many seconds, so that they do not hold up the first card."""
_FULL = (
    "That was not saved, because this browser’s storage is full. Nothing earlier is lost. Free some space "
    "on the device, and try again."
)

RunJob = Callable[[Json], Awaitable[Json]]
"""`run` in worker/store.js."""


def import_everything() -> None:
    """Even what is imported late, so that the export finds every module that is needed."""
    Worker("", None, think_here, lambda: None)
    for name in BOTS[:3]:
        import_module(f"spadille.bots.{name}")
    with create_engine("sqlite://").begin() as connection:
        migrate(connection)


class BrowserStore:
    def __init__(self, run: RunJob) -> None:
        self._run_job = run

    async def read(self, key: str | None = None) -> Values:
        return dict(await self._run(key=key))

    async def write(self, key: str, expected: str | None, values: Values) -> bool:
        return bool(await self._run(key=key, expected=expected, values=values))

    async def _run(self, **job: object) -> Any:
        answer = await self._run_job(job)
        if error := answer.get("error"):
            failed = f"This browser’s storage failed ({error}). Nothing was changed. Reload, and try again."
            raise StorageError(_FULL if error == "QuotaExceededError" else failed)
        return answer["result"]


class Worker:
    """The site's Python. With no way to store, what it is given lasts as long as the worker."""

    def __init__(
        self, static: str, run: RunJob | None, send: Send, tell_of_wait: Callable[[], object]
    ) -> None:
        """`static` is the address of this version's folder."""
        home = static.rpartition("/")[0] + "/"
        templates = Templates(ModuleLoader(COMPILED_TEMPLATES), json.loads(STATIC_FILES.read_bytes()), static)
        store = BrowserStore(run) if run else MemoryStore()
        self._app = App(store, templates, home, send=send, tell_of_wait=tell_of_wait)
        # A task that waits for something which nothing else holds is collected as garbage.
        self._never = asyncio.Event()

    async def run_loops(self) -> None:
        """For as long as the worker lasts."""
        loops = [
            loop if loop.name in _FOR_PLAY else loop._replace(starts_after=_HEAD_START)
            for loop in self._app.loops
        ]
        async with Supervisor().running(*loops):
            await self._never.wait()

    async def respond(self, address: str, body: memoryview | None, wants_json: bool, offset: int) -> Json:
        sent = None if body is None else bytes(body)
        return (await self._app.respond(address, sent, wants_json, offset))._asdict()

    def socket(self, deliver: Callable[[str], object]) -> PageSocket:
        return PageSocket(deliver)

    async def serve(self, address: str, socket: PageSocket) -> None:
        await self._app.serve(address, socket)

    def set_pace(self, pace: float) -> None:
        self._app.host.bot_pause = _BOT_PAUSE * pace
