"""What every benchmark of the server needs: an event loop, visitors, stored matches and ranked waits."""

import asyncio
import sys
from collections.abc import Coroutine, Iterator, Sequence
from contextlib import closing, contextmanager
from http.client import HTTPMessage, parse_headers
from io import BytesIO
from ipaddress import IPv4Address
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urlencode

from sqlalchemy import Connection
from websockets.asyncio.client import connect

from spadille.game.errors import SpadilleError
from spadille.game.match import Match
from spadille.game.stock import cut
from spadille.server.garbage import collect_often
from spadille.server.guard import COOKIE
from spadille.server.storage.database import ServerDatabase
from spadille.server.storage.upgrading import upgrade
from spadille.site.table import store
from spadille.system.processes import allow_many_sockets
from spadille.table.events import Deal, Event, Move, Open, Sit
from spadille.table.opening import new_id
from spadille.table.settings import Settings
from spadille.table.table import Table

T = TypeVar("T")

_SECONDS_TO_ANSWER = 60


def run(work: Coroutine[Any, Any, T]) -> T:
    """On the quickest event loop that there is, since the crowd shares the machine with the server."""

    async def with_collector() -> T:
        # Or the crowd's own pauses to collect would be charged to the server.
        collector = asyncio.create_task(collect_often())
        try:
            return await work
        finally:
            collector.cancel()

    allow_many_sockets()
    try:
        if sys.platform == "win32":
            return asyncio.run(with_collector())
        import uvloop

        return uvloop.run(with_collector())
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None


class Waits(NamedTuple):
    """In milliseconds."""

    median: float
    p99: float
    longest: float

    @classmethod
    def of(cls, seconds: Sequence[float]) -> "Waits | None":
        ranked = sorted(seconds)
        shares = (0.5, 0.99, 1) if ranked else ()
        return cls(*(1_000 * ranked[round(s * (len(ranked) - 1))] for s in shares)) if shares else None


class Response(NamedTuple):
    status: int
    headers: HTTPMessage
    body: bytes


class Client:
    """One browser's worth of requests. It uses no threads, whose waits would be blamed on the server."""

    def __init__(self, port: int, number: int, token: str | None = None) -> None:
        # Rate limits go by address, so each person has their own, as a proxy would report it.
        self._port, self._headers = port, {"X-Forwarded-For": str(IPv4Address("127.1.0.0") + number)}
        if token:
            self._headers["Cookie"] = f"{COOKIE}={token}"

    def connect(self, path: str) -> connect:
        address = f"ws://127.0.0.1:{self._port}{path}/live"
        return connect(
            address, additional_headers=self._headers, proxy=None, ping_interval=None, close_timeout=0.1
        )

    async def post(self, path: str, form: dict[str, str]) -> str:
        """Returns where the answer leads."""
        return (await self._granted(path, urlencode(form))).headers.get("Location", "")

    async def get(self, path: str) -> bytes:
        return (await self._granted(path, None)).body

    async def send(self, path: str, body: str | None, *, gzip: bool = False) -> Response:
        """A GET, or with a body a POST."""
        method, content = "GET" if body is None else "POST", (body or "").encode()
        headers = self._headers | {
            "Host": f"127.0.0.1:{self._port}",
            "Connection": "close",
            "Accept-Encoding": "gzip" if gzip else "identity",
            "Content-Length": str(len(content)),
        }
        lines = [f"{method} {path} HTTP/1.1", *(f"{key}: {value}" for key, value in headers.items())]
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        with closing(writer):
            writer.write("\r\n".join(lines).encode() + b"\r\n\r\n" + content)
            answer = BytesIO(await reader.read())
        if not (status_line := answer.readline()):
            raise ConnectionResetError(f"The server did not answer {method} {path}.")
        return Response(int(status_line.split()[1]), parse_headers(answer), answer.read())

    async def _granted(self, path: str, body: str | None) -> Response:
        answer = await asyncio.wait_for(self.send(path, body), _SECONDS_TO_ANSWER)
        if answer.status >= 400:
            raise SpadilleError(f"The server answered {path} with {answer.status}.")
        if cookie := answer.headers.get("Set-Cookie"):
            self._headers["Cookie"] = cookie.partition(";")[0]
        return answer


@contextmanager
def open_database(address: str) -> Iterator[ServerDatabase]:
    """With the site's tables in it."""
    with closing(upgrade(ServerDatabase(address))) as database:
        yield database


def store_table(connection: Connection, player: str, match: Match, settings: Settings, now: float) -> str:
    """A match of the player's against `book`, played as far as this one. Returns its address."""
    table_id, secret, cutting = new_id(), "0" * 64, cut(None)
    while cutting.winner != match.first:
        cutting = cut(None)
    events: list[Event] = [
        Open(now, 0, settings.to_json(), cutting.rounds, secret, None),
        Sit(now, 0, table_id, player),
        Sit(now, 1, "Book", bot="book"),
    ]
    for number, hand in enumerate(match.hands, 1):
        events.append(Deal(now, 0, " ".join(hand.stock), secret))
        so_far = match.rewound(number)
        for action in hand.actions:
            events.append(Move(now, so_far.turn or 0, action))
            so_far = so_far.apply(action)
    store.create(connection, Table.of(table_id, events), events)
    return f"/t/{table_id}"
