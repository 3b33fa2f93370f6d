"""A table's socket: snapshots go out, and requests come in."""

import asyncio
from contextlib import suppress
from functools import partial

from spadille.files.text import parse_json
from spadille.game.errors import MalformedError, SpadilleError
from spadille.game.fields import Json, Pair
from spadille.site.frame.channels import Channels
from spadille.site.frame.http import GoneError, Socket
from spadille.site.frame.routes import Routes
from spadille.site.frame.storage.database import DamagedError, StorageError
from spadille.site.frame.visit import Visit
from spadille.site.table import phrases
from spadille.site.table.matches import Matches
from spadille.site.table.referee import Referee
from spadille.site.table.rooms import NoTableError, Viewer
from spadille.table.names import seen_by
from spadille.table.requests import StaleError, grant
from spadille.table.snapshot import snapshot
from spadille.table.table import Table

routes = Routes()

_BACKLOG = 256
_SERVER_STOPPING = 1012
_PINGS = {"type": "ping"}, {"type": "ping", "hidden": False}, {"type": "ping", "hidden": True}


@routes.socket("/t/{table_id}/live")
async def live(visit: Visit, socket: Socket, table_id: str) -> None:
    referee, player = visit[Referee], visit.player_id
    try:
        connection = Connection(visit, socket, table_id, await visit[Matches].names_at(player, table_id))
        async with referee.subscribe(table_id, connection.viewer):
            close_code = await connection.serve()
        if player and close_code != _SERVER_STOPPING:
            await referee.take_attendance(table_id, player)
    except SpadilleError as error:
        if isinstance(error, StorageError) and not isinstance(error, DamagedError):
            await socket.close(1011)  # the page tries again
            return
        await socket.send({"type": "closed", "reason": str(error)})
        await socket.close()


class Connection:
    """One page's socket."""

    def __init__(self, visit: Visit, socket: Socket, table_id: str, names: dict[str, str]) -> None:
        """`names` are what a watcher calls the players."""
        self._visit, self._socket, self._table_id, self._names = visit, socket, table_id, names
        self._referee, self._player = visit[Referee], visit.player_id
        self._outbox: asyncio.Queue[Json] = asyncio.Queue()
        self._results_sent = 0
        self.viewer = Viewer(self._player, self.show)

    def show(self, table: Table | None, online: Pair[bool]) -> None:
        if not table:
            self._post({"type": "closed", "reason": str(NoTableError())})
            return
        seat, now = table.seat_of(self._player), self._referee.now()
        self._warm_up(table)
        extras = {"type": "table", "online": online, "warming": self._bot_is_warming(table)}
        table = seen_by(self._player, table, self._names)
        self._post(snapshot(table, seat, now, self._results_sent) | extras)
        self._results_sent = len(table.match.results)

    async def serve(self) -> int | None:
        """Returns the code with which the other end closed."""
        # The listener is never cancelled: a move could then be committed, and not sent to the pages.
        sending = asyncio.create_task(self._send())
        try:
            with self._visit[Channels].listening(phrases.channel(self._table_id, self._player), self._post):
                return await self._listen()
        finally:
            sending.cancel()

    def _bot_is_warming(self, table: Table) -> bool:
        match, bots = table.match, self._visit.host.bots
        return table.bot is not None and match.turn == 1 and not bots.is_ready(table.bot, match.view(1))

    def _warm_up(self, table: Table) -> None:
        """Compile during the draw, so that neither the bot nor the first hint has to wait."""
        seated = table.seat_of(self._player) is not None
        if seated and table.status == "playing" and (table.hints or table.settings.tracker):
            self._visit.host.bots.warm_up()

    def _post(self, message: Json) -> None:
        if self._outbox.qsize() < _BACKLOG:
            self._outbox.put_nowait(message)

    async def _send(self) -> None:
        # A page that falls this far behind is dropped, and starts afresh when it reconnects.
        with suppress(GoneError):
            while self._outbox.qsize() < _BACKLOG:
                await self._socket.send(await self._outbox.get())
            await self._socket.close(1013)

    async def _listen(self) -> int | None:
        while True:
            try:
                await self._handle(await self._socket.receive())
            except GoneError as gone:
                return gone.code
            except SpadilleError as error:
                self._post({"type": "refused", "reason": str(error), "stale": isinstance(error, StaleError)})

    async def _handle(self, text: str | None) -> None:
        if text is None:
            raise MalformedError("A message must be JSON text.")
        message = parse_json(text)
        if message in _PINGS:
            self._set_hidden(message == _PINGS[-1])
            self._post({"type": "pong"})
        elif isinstance(message, dict) and message.get("type") == "say":
            await phrases.say(self._visit, self._table_id, message)
        else:
            await self._referee.submit(self._table_id, partial(grant, self._player, message))

    def _set_hidden(self, hidden: bool) -> None:
        if hidden != self.viewer.hidden:
            self.viewer.hidden = hidden
            self._referee.seats_changed.add(self._table_id)
