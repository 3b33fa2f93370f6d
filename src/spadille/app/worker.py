"""Where the browser's worker calls Python."""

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
from spadille.app.plain import stand_in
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
_FULL = (
    "That was not saved, because this browser’s storage is full. Nothing earlier is lost. Free some space "
    "on the device, and try again."
)

RunJob = Callable[[Json], Awaitable[Json]]
"""`run` in worker/store.js."""


def import_everything() -> None:
    """Even what is imported late, so that the export finds every module that is needed."""
    Worker("")
    for name in (*BOTS[:-1], "thinking.no_search"):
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
    """One page's Python. With no way to store, what it is given lasts as long as the page."""

    def __init__(self, static: str, run: RunJob | None = None) -> None:
        stand_in()
        templates = Templates(ModuleLoader(COMPILED_TEMPLATES), json.loads(STATIC_FILES.read_bytes()), static)
        self._app = App(BrowserStore(run) if run else MemoryStore(), templates)

    async def respond(self, address: str, body: str | None, wants_json: bool) -> str:
        return json.dumps((await self._app.respond(address, body, wants_json))._asdict())

    async def serve(self, address: str, pace: float, deliver: Callable[[str], object]) -> None:
        """The page's one socket, until it closes."""
        self._app.host.bot_pause = _BOT_PAUSE * pace
        async with Supervisor().running(*self._app.loops):
            await self._app.serve(address, PageSocket(deliver))

    def hear(self, text: str | None, pace: float) -> None:
        self._app.host.bot_pause = _BOT_PAUSE * pace
        if socket := self._app.open_table.socket:
            socket.put(text)
