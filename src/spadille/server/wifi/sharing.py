"""Sharing the site on a home network: a second listener, which starts and stops while the server runs."""

import asyncio
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from secrets import compare_digest
from urllib.parse import urlsplit

import uvicorn
from starlette.types import ASGIApp, Receive, Scope, Send

from spadille.game.errors import SpadilleError
from spadille.server.addresses import is_this_machine
from spadille.server.home_networks import HomeNetwork, home_networks
from spadille.server.listening import listen, uvicorn_config
from spadille.site.frame.http import Request

HOST_COOKIE = "spadille_host"
_SHARING_STOPPED = 4000
"""The code that closes a guest's sockets. connection.js knows it too."""


@dataclass(frozen=True)
class Sharing:
    """What the host is shown."""

    networks: list[HomeNetwork]
    address: str | None
    port: int

    @property
    def origin(self) -> str | None:
        """None while this computer lacks the address. The listener stays, since it often comes back."""
        present = any(network.address == self.address for network in self.networks)
        return f"http://{self.address}:{self.port}" if present else None

    @property
    def version(self) -> str:
        """Changes whenever a page that shows this is out of date."""
        return " ".join([f"{self.address}:{self.port}", *(network.address for network in self.networks)])


class Wifi:
    def __init__(self, port: int, host_key: str | None) -> None:
        """Without a key, nobody can share."""
        self._port, self._host_key = port, host_key
        self.app: ASGIApp | None = None
        """What a guest is served. It is set once it has been built."""
        self._listener: _Listener | None = None
        self._switching = asyncio.Lock()

    @property
    def has_host(self) -> bool:
        return self._host_key is not None

    def is_host(self, request: Request, key: str | None = None) -> bool:
        """Whether a visitor has the key, by default in their cookie. It counts only on this computer."""
        key = request.cookies.get(HOST_COOKIE, "") if key is None else key
        if not (self._host_key and compare_digest(key.encode(errors="replace"), self._host_key.encode())):
            return False
        return is_this_machine(request.caller.address) and is_this_machine(
            urlsplit(request.origin).hostname or ""
        )

    @property
    def origin(self) -> str | None:
        return self.sharing().origin if self._listener else None

    def sharing(self) -> Sharing:
        address, port = (self._listener.address, self._listener.port) if self._listener else (None, 0)
        return Sharing(home_networks(), address, port)

    async def share(self, address: str) -> None:
        """Listen at this address, and at no other."""
        async with self._switching:
            if all(network.address != address for network in home_networks()):
                raise SpadilleError("This computer is no longer on that network. Go back, and try again.")
            if self._listener and self._listener.address == address:
                return
            try:
                listening = listen(address, self._port)
            except SpadilleError:
                listening = listen(address, None)
            await self._stop_listener(tell_guests=True)
            assert self.app
            self._listener = _Listener(self.app, listening)

    async def stop(self, *, tell_guests: bool) -> None:
        async with self._switching:
            await self._stop_listener(tell_guests)

    async def _stop_listener(self, tell_guests: bool) -> None:
        listener, self._listener = self._listener, None
        if listener:
            await listener.stop(tell_guests)


class _Listener:
    def __init__(self, app: ASGIApp, listening: socket.socket) -> None:
        self._app = app
        self.address, self.port = listening.getsockname()
        self._guests: set[Send] = set()
        config = uvicorn_config(
            self._serve, interface="asgi3", lifespan="off", proxy_headers=False, log_config=None, workers=1
        )
        self._server = _SecondServer(config)
        self._running = asyncio.create_task(self._server.serve([listening]))

    async def stop(self, tell_guests: bool) -> None:
        """A guest who is told has left the table, so the clock waits. In a restart nobody has left."""
        if tell_guests:
            for send in list(self._guests):
                with suppress(OSError, RuntimeError):  # it has closed already
                    await send({"type": "websocket.close", "code": _SHARING_STOPPED})
        self._server.should_exit = True
        await self._running

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            self._guests.add(send)
        try:
            await self._app(scope, receive, send)
        finally:
            self._guests.discard(send)


class _SecondServer(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Ctrl-C is for the first server, which then stops this one."""
        yield
