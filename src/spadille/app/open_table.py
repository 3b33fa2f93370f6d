"""The table that this page has open, and its socket. Its clocks and its bot run only while it is in view."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress

from spadille.app.database import BrowserDatabase
from spadille.app.device import NoMatchError
from spadille.game.fields import Json
from spadille.site.frame.http import GoneError
from spadille.site.frame.storage.database import StorageError
from spadille.site.table import NoTableError, Referee
from spadille.table.duties import next_duty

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


class OpenTable:
    def __init__(self, database: BrowserDatabase) -> None:
        self._database = database
        self._seen_at = self._told_at = 0.0
        self.socket: PageSocket | None = None

    async def last_alive(self, now: float, changed_at: float | None = None) -> float:
        """Time out of view, or with the tab closed, is given back as a server gives back an outage."""
        return self._seen_at

    async def look(self, referee: Referee) -> None:
        """Follow other tabs, give back lost time, and start what is due."""
        for room in [room for room in referee.rooms if room.in_view(0)]:
            now = referee.now()
            with suppress(NoTableError, StorageError):
                await referee.submit(room.id, lambda *_: None)
                self._seen_at = now
            if room.table and (duty := next_duty(room.table)) and duty.at <= now:
                await self._start_duty(referee, room.id, now)

    async def _start_duty(self, referee: Referee, table_id: str, now: float) -> None:
        """If the last try could not be stored, the player is told why the table stands still."""
        if (refusal := self._database.refusal) and self.socket:
            if abs(now - self._told_at) < _RETRY_AFTER:
                return
            self._told_at = now
            await self.socket.send({"type": "refused", "reason": str(refusal), "stale": False})
        referee.due.add(table_id)
