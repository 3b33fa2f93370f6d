"""The open tables, and their sockets. A table's clocks and its bot run only while it is in view."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress

from spadille.app.database import BrowserDatabase
from spadille.app.device import NoMatchError
from spadille.app.released import PLAYER
from spadille.app.slow_work import AppWork
from spadille.game.fields import Json
from spadille.site.frame.channels import Channels
from spadille.site.frame.http import GoneError
from spadille.site.frame.site import Site
from spadille.site.frame.storage.database import StorageError
from spadille.site.table import NoTableError, Referee, phrases
from spadille.table.duties import next_duty
from spadille.table.table import Table

LOOK_EVERY = 0.5
_RETRY_AFTER = 5.0


class PageSocket:
    def __init__(self, deliver: Callable[[str], object]) -> None:
        self._deliver = deliver
        self._received: asyncio.Queue[str | None] = asyncio.Queue()

    def put(self, text: str | None) -> None:
        """From the page. None closes the socket."""
        self._received.put_nowait(text)

    async def accept(self) -> None:
        pass

    async def send(self, message: Json) -> None:
        if message.get("reason") == str(NoTableError()):
            message = message | {"reason": str(NoMatchError())}
        self._deliver(json.dumps(message))

    async def receive(self) -> str:
        if (text := await self._received.get()) is None:
            raise GoneError
        return text

    async def close(self, code: int = 1000) -> None:
        self.put(None)


class OpenTables:
    def __init__(self, database: BrowserDatabase, work: AppWork) -> None:
        self._database, self._work, self._told_at = database, work, 0.0
        self._seen: dict[str, tuple[float, float]] = {}
        """For each table: the time of its last event, and when it was last in view."""

    async def last_alive(self, now: float, changed_at: float | None = None) -> float:
        """Time out of view, or with the tab closed, is given back as a server gives back an outage."""
        return max((seen_at for changed, seen_at in self._seen.values() if changed == changed_at), default=0)

    async def look(self, site: Site) -> None:
        """Follow other tabs, give back lost time, and start what is due."""
        referee = site[Referee]
        referee.rooms.forget_idle()
        for room in [room for room in referee.rooms if room.in_view(0)]:
            now = referee.now()
            with suppress(NoTableError, StorageError):
                table = await referee.submit(room.id, lambda *_: None)
                self._seen[room.id] = table.changed_at, now
            if room.table and (duty := next_duty(room.table)) and duty.at <= now:
                self._start_duty(site, room.table, now)

    def _start_duty(self, site: Site, table: Table, now: float) -> None:
        """If the table stands still, its player is told why."""
        if table.bot and table.turn == 1 and not self._work.is_ready(table.bot, table.match.view(1)):
            self._work.tell_of_wait()
        if refusal := self._database.refusal:
            if abs(now - self._told_at) < _RETRY_AFTER:
                return
            self._told_at = now
            message = {"type": "refused", "reason": str(refusal), "stale": False}
            site[Channels].deliver({phrases.channel(table.id, PLAYER): message})
        site[Referee].due.add(table.id)
