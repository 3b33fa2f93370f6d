"""Running transactions off the event loop."""

import asyncio
import logging
import re
import secrets
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, column, event, select, table
from sqlalchemy.exc import DBAPIError, IntegrityError

from spadille.game.errors import SpadilleError, printable, quote
from spadille.server.storage.address import backend_for

P = ParamSpec("P")
T = TypeVar("T")

REVISION = max(path.name[:4] for path in Path(__file__).parent.glob("migrations/versions/[0-9]*.py"))
"""The last migration that this program has. It is read now, since an upgrade may replace the files."""
_STORED_REVISION = select(table("alembic_version", column("version_num")))
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")
"""PostgreSQL has no NUL, and UTF-8 has no half of a surrogate pair."""

log = logging.getLogger("spadille")


class StorageError(SpadilleError):
    """The database failed. The transaction took effect whole, or not at all."""


class RaceError(StorageError):
    """Another process wrote the same key first."""


class LockedError(StorageError):
    """Another server holds a row, and may be frozen. Other rows can be written."""


class DamagedError(StorageError):
    """What is stored cannot be read. Trying again will not help, but other tables may be sound."""


class OutdatedError(StorageError):
    """What this server wrote would lack whatever the newer version keeps beside it."""

    def __init__(self) -> None:
        super().__init__(
            "The database has been upgraded by a newer spadille, so this server has stopped using it. "
            "Whoever runs the server must restart it with the new version."
        )


class UnstorableError(SpadilleError):
    """Somebody's text holds a character that a database cannot. The database itself is sound."""


class Database:
    def __init__(self, address: str | None = None) -> None:
        """By its URL or path; by default, the file in the data folder. Nothing is opened yet."""
        self.backend = backend_for(address)
        self.engine = self.backend.engine
        self.server_id = secrets.token_hex(6)
        """Signs this process's notices."""
        self._threads = ThreadPoolExecutor(self.backend.threads, "database")
        self._connections: dict[int, Connection] = {}
        """Each thread keeps its own. Taking one from the pool would cost as much as a move's query."""
        self._failures: dict[str, str] = {}
        """Why each kind of work last failed, until it succeeds. On a full disk, reading still does."""
        self._outdated = False

    async def run(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Do `work` in one transaction, which is on disk when this returns."""
        if self._outdated:
            raise OutdatedError
        name = getattr(work, "__qualname__", "a query")
        try:
            result = await asyncio.get_running_loop().run_in_executor(
                self._threads, self._transaction, lambda connection: work(connection, *args, **kwargs)
            )
        except OutdatedError as error:
            if not self._outdated:
                log.error("%s", error)
            self._outdated = True
            raise
        except IntegrityError as error:
            raise RaceError(self.backend.explain(cause_of(error))) from None
        except DBAPIError as error:
            if (cause := cause_of(error)) != self._failures.get(name):
                log.error("The database failed in %s: %s.", name, cause)
            self._failures[name] = cause
            if self.backend.is_row_locked(error.orig):
                raise LockedError(self.backend.explain(cause)) from None
            kind = DamagedError if self.backend.is_damage(error.orig) else StorageError
            raise kind(self.backend.explain(cause)) from None
        self._failures.pop(name, None)
        return result

    def _connect(self) -> Connection:
        connection = self.engine.connect()
        event.listen(connection, "before_execute", _note_write, named=True)
        event.listen(connection, "before_cursor_execute", _refuse_unstorable, named=True)
        return connection

    def _transaction(self, work: Callable[[Connection], T]) -> T:
        connection = self._connections.pop(threading.get_ident(), None) or self._connect()
        try:
            try:
                result = work(connection)
            except DBAPIError as error:
                # After the database restarts, a kept connection fails once, with nothing committed.
                if not error.connection_invalidated:
                    raise
                connection.rollback()
                result = work(connection)
            # Asked last, when the locks that it holds keep a migration from coming in before the commit.
            if connection.info.pop("wrote", False) and connection.scalars(_STORED_REVISION).one() > REVISION:
                raise OutdatedError
            connection.commit()
        except BaseException:
            connection.close()
            raise
        self._connections[threading.get_ident()] = connection
        return result

    def close(self) -> None:
        self._threads.shutdown()
        while self._connections:
            self._connections.popitem()[1].close()
        self.engine.dispose()


def _note_write(conn: Connection, clauseelement: object, **_: object) -> None:
    if getattr(clauseelement, "is_dml", False):
        conn.info["wrote"] = True


def _refuse_unstorable(parameters: Any, **_: object) -> None:
    """Whatever way such text came in, it is bad input on either kind of database, and no outage."""
    rows = parameters if isinstance(parameters, list) else [parameters]
    for value in chain.from_iterable(row.values() if isinstance(row, dict) else row for row in rows):
        if isinstance(value, str) and (found := _UNSTORABLE.search(value)):
            raise UnstorableError(f"{quote(value)} holds U+{ord(found[0]):04X}, which cannot be stored.")


def cause_of(error: DBAPIError) -> str:
    # Later lines may quote the data.
    return printable(str(error.orig).partition("\n")[0].rstrip("."))
