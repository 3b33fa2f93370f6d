"""Where the browser's worker calls Python. Only texts cross between the two."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable, Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

from jinja2 import ModuleLoader

from spadille.app.live import OpenTable
from spadille.app.matches import Matches
from spadille.app.pages import BOTS
from spadille.app.plain import stand_in
from spadille.app.routes import Routes
from spadille.app.store import MemoryStore, Store, StoreError
from spadille.site.frame.templating import environment
from spadille.table.opening import FairDeals

COMPILED_TEMPLATES, MODULES = Path(__file__).with_name("compiled"), Path(__file__).with_name("modules.json")
"""The export makes these two."""

_FULL = (
    "That was not saved, because this browser’s storage is full. Nothing earlier is lost. Free some space "
    "on the device, or delete finished matches on the You page, and try again."
)

Database = Callable[[str], Awaitable[str]]
"""`run` in worker/store.js."""


def import_everything() -> None:
    """Even what is imported late, so that the export finds every library that is needed."""
    stand_in()
    for name in (*BOTS, "thinking.no_search"):
        import_module(f"spadille.bots.{name}")


class BrowserStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def read(self, first: str, last: str) -> list[str]:
        return list(await self._run(first=first, last=last))

    async def write(self, key: str, expected: str | None, texts: Mapping[str, str | None]) -> bool:
        return bool(await self._run(first=key, last=key, expected=expected, texts=texts))

    async def _run(self, **job: object) -> Any:
        answer = json.loads(await self._database(json.dumps(job)))
        if error := answer.get("error"):
            failed = f"This browser’s storage failed ({error}). Nothing was changed. Reload, and try again."
            raise StoreError(_FULL if error == "QuotaExceededError" else failed)
        return answer["result"]


class Worker:
    """One page's Python. With no database, what it is given lasts as long as the page."""

    def __init__(self, static: str, database: Database | None = None) -> None:
        stand_in()
        store: Store = BrowserStore(database) if database else MemoryStore()
        modules = json.loads(MODULES.read_bytes())
        templates = environment(ModuleLoader(COMPILED_TEMPLATES), static, modules, in_app=True)
        self._matches = Matches(store, FairDeals(), time.time)
        self._routes = Routes(templates, store, self._matches)
        self._table: OpenTable | None = None
        self._one_at_a_time = asyncio.Lock()

    async def call(self, text: str) -> str:
        asked = json.loads(text)
        async with self._one_at_a_time:
            if "address" in asked:
                return json.dumps((await self._routes.respond(**asked))._asdict())
            self._table = self._table or OpenTable(self._matches, asked["table"])
            return json.dumps(await self._table.step(asked["request"], asked["bot_pause"]))
