"""A table's socket: snapshots go out, and requests come in."""

import asyncio
from contextlib import suppress
from functools import partial

import orjson
from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from spadille.bots.roster import waits_for_compiler
from spadille.files.text import parse_json
from spadille.game.errors import MalformedError, SpadilleError
from spadille.game.fields import Json, Pair
from spadille.server.bot_pool import start_warming_up
from spadille.server.services import Services
from spadille.site.frame.errors import NoTableError
from spadille.site.frame.rate import Rate
from spadille.site.frame.storage.database import DamagedError, StorageError
from spadille.site.frame.visit import ThisVisit
from spadille.site.table import phrases
from spadille.site.table.rooms import Page
from spadille.table.names import seen_by
from spadille.table.requests import StaleError, grant
from spadille.table.snapshot import snapshot
from spadille.table.table import Table

router = APIRouter()

_BACKLOG = 256
_SERVER_STOPPING = 1012
_PINGS = {"type": "ping"}, {"type": "ping", "hidden": False}, {"type": "ping", "hidden": True}
# Starlette raises RuntimeError for a socket that has already closed.
GONE = WebSocketDisconnect, RuntimeError


@router.websocket("/t/{table_id}/live")
async def live(socket: WebSocket, visit: ThisVisit, table_id: str) -> None:
    await socket.accept()
    referee, player = visit.server.referee, visit.player_id
    connection = Connection(socket, visit.server, table_id, player)
    with suppress(*GONE):
        try:
            connection.names = await visit.server.players.names_at(player, table_id)
            async with referee.subscribe(table_id, connection.page):
                close_code = await connection.serve()
            if player and close_code != _SERVER_STOPPING:
                await referee.take_attendance(table_id, player)
        except SpadilleError as error:
            if isinstance(error, StorageError) and not isinstance(error, DamagedError):
                await socket.close(1011)  # the page tries again
                return
            await socket.send_json({"type": "closed", "reason": str(error)})
            await socket.close()


class Connection:
    """One page's socket."""

    def __init__(self, socket: WebSocket, server: Services, table_id: str, player: str | None) -> None:
        self._socket, self._server, self._table_id, self._player = socket, server, table_id, player
        self._referee = server.referee
        self._outbox: asyncio.Queue[Json] = asyncio.Queue()
        self._results_sent = 0
        self.page = Page(player, self.show)
        self.names: dict[str, str] = {}
        """What a watcher calls the players."""

    def show(self, table: Table | None, online: Pair[bool]) -> None:
        if not table:
            self._post({"type": "closed", "reason": str(NoTableError())})
            return
        seat, now = table.seat_of(self._player), self._referee.now()
        self._warm_up(table)
        extras = {"type": "table", "online": online, "warming": _waits_for_compiler(table)}
        table = seen_by(self._player, table, self.names)
        self._post(snapshot(table, seat, now, self._results_sent) | extras)
        self._results_sent = len(table.match.results)

    async def serve(self) -> int | None:
        """Returns the code with which the other end closed."""
        # The listener is never cancelled: a move could then be committed, and not sent to the pages.
        sending = asyncio.create_task(self._send())
        try:
            with self._server.channels.listening(phrases.channel(self._table_id, self._player), self._post):
                return await self._listen()
        finally:
            sending.cancel()

    def _warm_up(self, table: Table) -> None:
        """Compile during the draw, so that neither the bot nor the first hint has to wait."""
        seated = table.seat_of(self._player) is not None
        if seated and table.status == "playing" and (table.hints or table.settings.tracker):
            start_warming_up()

    def _post(self, message: Json) -> None:
        if self._outbox.qsize() < _BACKLOG:
            self._outbox.put_nowait(message)

    async def _send(self) -> None:
        # A page that falls this far behind is dropped, and starts afresh when it reconnects.
        with suppress(*GONE):
            while self._outbox.qsize() < _BACKLOG:
                await self._socket.send_text(orjson.dumps(await self._outbox.get()).decode())
            await self._socket.close(1013)

    async def _listen(self) -> int | None:
        rate = Rate(120, 20)
        while (frame := await self._socket.receive())["type"] == "websocket.receive":
            if not rate.allows():
                await self._socket.close(1008, "Too many messages: the limit is 20 a second.")
                return None
            try:
                await self._handle(frame.get("text"))
            except SpadilleError as error:
                self._post({"type": "refused", "reason": str(error), "stale": isinstance(error, StaleError)})
        return frame.get("code")

    async def _handle(self, text: str | None) -> None:
        if text is None:
            raise MalformedError("A message must be JSON text.")
        message = parse_json(text)
        if message in _PINGS:
            self._set_hidden(message == _PINGS[-1])
            self._post({"type": "pong"})
        elif isinstance(message, dict) and message.get("type") == "say":
            await phrases.say(self._server, self._table_id, self._player, message)
        else:
            await self._referee.submit(self._table_id, partial(grant, self._player, message))

    def _set_hidden(self, hidden: bool) -> None:
        if hidden != self.page.hidden:
            self.page.hidden = hidden
            self._referee.seats_changed.add(self._table_id)


def _waits_for_compiler(table: Table) -> bool:
    match = table.match
    return table.bot is not None and match.turn == 1 and waits_for_compiler(table.bot, match.phase)
