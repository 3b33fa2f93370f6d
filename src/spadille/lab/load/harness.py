"""What every benchmark of the server needs: visitors, a scratch database, a server, and ranked waits."""

import asyncio
import os
import re
import secrets
import subprocess
import sys
from collections.abc import Coroutine, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from http.client import HTTPMessage, parse_headers
from io import BytesIO
from ipaddress import IPv4Address
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urlencode

import psutil
from sqlalchemy import Connection, make_url, text
from sqlalchemy.exc import DBAPIError
from websockets.asyncio.client import connect

from spadille.files.text import data_folder
from spadille.game.errors import MalformedError, SpadilleError
from spadille.game.match import Match
from spadille.game.stock import cut
from spadille.server.garbage import collect_often
from spadille.server.guard import COOKIE
from spadille.server.storage.database import ServerDatabase
from spadille.server.storage.upgrading import opened, upgrade
from spadille.site.frame.storage.database import cause_of
from spadille.site.table import store
from spadille.system.processes import allow_many_sockets
from spadille.table.changes import table_from
from spadille.table.events import Deal, Event, Move, Open, Sit
from spadille.table.opening import new_id
from spadille.table.settings import Settings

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
    store.create(connection, table_from(table_id, events), events)
    return f"/t/{table_id}"


@contextmanager
def scratch_database(postgres: str | None) -> Iterator[str]:
    """The address of a new SQLite file, or of a new schema in a PostgreSQL database."""
    if postgres is None:
        # Not in the temporary folder, which may be memory, where a commit waits for no disk.
        data_folder().mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix="bench-", dir=data_folder()) as folder:
            yield str(Path(folder, "bench.db"))
        return
    schema = f"bench_{secrets.token_hex(6)}"
    with closing(ServerDatabase(postgres)) as database:
        if not database.backend.shared:
            raise MalformedError("--postgres takes a URL such as postgresql://user@host/name.")
        _execute(database, f"CREATE SCHEMA {schema}")
        try:
            url = make_url(postgres).update_query_dict({"options": f"-csearch_path={schema}"}, append=True)
            address = url.render_as_string(hide_password=False)
            with closing(ServerDatabase(address)) as scratch, opened(scratch) as connection:
                # A pooler may drop `options`, and the benchmark would then fill the site's own tables.
                if connection.scalar(text("SELECT current_schema()")) != schema:
                    raise MalformedError("--postgres must lead to PostgreSQL itself, not to a pooler.")
            yield address
        finally:
            _execute(database, f"DROP SCHEMA {schema} CASCADE")


def _execute(database: ServerDatabase, statement: str) -> None:
    try:
        with database.engine.begin() as connection:
            connection.exec_driver_sql(statement)
    except DBAPIError as error:
        raise MalformedError(
            f"The database {database.backend.name} cannot be used: {cause_of(error)}."
        ) from None
    finally:
        database.engine.dispose()


class ServerProcess:
    def __init__(self, process: psutil.Process, port: int) -> None:
        self.process, self.port = process, port

    def workers(self) -> list[psutil.Process]:
        found = []
        for child in self.process.children():
            with suppress(psutil.Error):
                if "--multiprocessing-fork" in child.cmdline():
                    found.append(child)
        return found

    def usage(self) -> tuple[float, float]:
        """Megabytes resident, and seconds of processor time so far, over all of its processes."""
        megabytes = seconds = 0.0
        for process in (self.process, *self.process.children(recursive=True)):
            with suppress(psutil.Error):
                megabytes += process.memory_info().rss / 1e6
                seconds += sum(process.cpu_times()[:2])
        return megabytes, seconds


@contextmanager
def running(
    module: str, *arguments: str, environment: dict[str, str] | None = None
) -> Iterator[ServerProcess]:
    """Run a module whose first line of output ends with its port."""
    command = [sys.executable, "-u", "-m", module, *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            assert process.stdout
            if not (port := re.search(r"\d+$", process.stdout.readline().strip())):
                raise SpadilleError("The server to be measured did not start.")
            yield ServerProcess(psutil.Process(process.pid), int(port[0]))
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(15)
            process.kill()


@contextmanager
def running_site(
    database: str, workers: int, bot_pause: float = 0.7, more_options: str = ""
) -> Iterator[ServerProcess]:
    # Other users can read a command line, and the address may hold a password.
    options = f"--host 127.0.0.1 --port 0 --proxies 127.0.0.1 --workers {workers} --bot-pause {bot_pause}"
    # A benchmark asks for background reviews if it wants them.
    options += f" --review-after 86400 {more_options}"
    with TemporaryDirectory() as home:  # for the host's key
        environment = {**os.environ, "SPADILLE_DATABASE": database, "SPADILLE_HOME": home}
        with running("spadille", "serve", *options.split(), environment=environment) as server:
            yield server
