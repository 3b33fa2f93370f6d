"""Closing the sockets of browsers whose token has been retired, on this server or on another."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from sqlalchemy import Connection, select

from spadille.game.fields import Json
from spadille.site.frame.http import GoneError, Socket
from spadille.site.frame.players import Players, SignedOutError, hash_of
from spadille.site.frame.storage.database import Database, StorageError
from spadille.site.frame.storage.schema import retired_tokens

_OVERLAP = 60.0
"""Each look goes back this far before the last, for a slow commit or another server's clock."""


class SignOuts:
    """It looks in the database, because a notice from another server can be missed."""

    def __init__(self, database: Database, players: Players, now: Callable[[], float]) -> None:
        self._database, self._players, self._now = database, players, now
        self._open: dict[_Watched, str] = {}
        """With the hash of each one's token."""
        self._looked_at = now()

    @asynccontextmanager
    async def watching(self, token: str | None, socket: Socket) -> AsyncIterator[Socket]:
        watched = _Watched(socket)
        if token:
            self._open[watched] = hash_of(token)
            # A browser that was signed out earlier may watch, as anybody may.
            with suppress(StorageError):
                if not await self._players.find(token):
                    self._open.pop(watched, None)
        try:
            yield watched
        finally:
            self._open.pop(watched, None)

    async def close_retired(self) -> None:
        now = self._now()
        if self._open and (retired := await self._database.run(_retired, self._looked_at - _OVERLAP)):
            for socket in [socket for socket, token in self._open.items() if token in retired]:
                del self._open[socket]
                socket.sign_out()
        self._looked_at = now


def _retired(connection: Connection, since: float) -> set[str]:
    return set(connection.scalars(select(retired_tokens.c.token_hash).where(retired_tokens.c.at >= since)))


class _Watched:
    """Once it is signed out, nothing passes either way, even if the other end is slow to close."""

    def __init__(self, socket: Socket) -> None:
        self._socket = socket
        self._closing: asyncio.Task[None] | None = None

    def sign_out(self) -> None:
        self._closing = asyncio.create_task(self._say_why_and_close())

    async def _say_why_and_close(self) -> None:
        with suppress(GoneError):
            await self._socket.send({"type": "closed", "reason": str(SignedOutError())})
            await self._socket.close()

    def _check(self) -> None:
        if self._closing:
            raise GoneError

    async def accept(self) -> None:
        self._check()
        await self._socket.accept()

    async def send(self, message: Json) -> None:
        self._check()
        await self._socket.send(message)

    async def receive(self) -> str | None:
        text = await self._socket.receive()
        self._check()
        return text

    async def close(self, code: int = 1000) -> None:
        await self._socket.close(code)
