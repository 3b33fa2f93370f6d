"""Running transactions off the event loop, and telling other servers of them."""

import asyncio
import json
import logging
import secrets
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from sqlalchemy import Connection, column, event, select, table
from sqlalchemy.exc import DBAPIError, IntegrityError

from spadille.server.storage.backend import backend_for
from spadille.site.frame.storage.database import (
    REVISION,
    DamagedError,
    LockedError,
    RaceError,
    StorageError,
    Topic,
    cause_of,
    refuse_unstorable,
)

P = ParamSpec("P")
T = TypeVar("T")

_AT_ONCE = 80
"""PostgreSQL takes 8,000 bytes a notice."""
_STORED_REVISION = select(table("alembic_version", column("version_num")))
log = logging.getLogger("spadille")


class OutdatedError(StorageError):
    """What this server wrote would lack whatever the newer version keeps beside it."""

    def __init__(self) -> None:
        super().__init__(
            "The database has been upgraded by a newer spadille, so this server has stopped using it. "
            "Whoever runs the server must restart it with the new version."
        )


class Notice(NamedTuple):
    """What servers on one database tell each other. One may be missed: the events are the truth."""

    sender: str
    topic: Topic
    tables: dict[str, Any]

    @classmethod
    def read(cls, text: str) -> "Notice | None":
        """None for what this version does not understand."""
        try:
            return cls(*json.loads(text)[:3])
        except (ValueError, TypeError, KeyError):
            return None


class ServerDatabase:
    def __init__(self, address: str | None = None) -> None:
        """By its URL or path; by default, the file in the data folder. Nothing is opened yet."""
        self.backend = backend_for(address)
        self.engine, self.shared = self.backend.engine, self.backend.shared
        self.server_id = secrets.token_hex(6)
        """Signs this process's notices."""
        self._threads = ThreadPoolExecutor(self.backend.threads, "database")
        self._connections: dict[int, Connection] = {}
        """Each thread keeps its own. Taking one from the pool would cost as much as a move's query."""
        self._failures: dict[str, str] = {}
        """Why each kind of work last failed, until it succeeds. On a full disk, reading still does."""
        self._outdated = False

    async def run(
        self, work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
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

    def notify(self, connection: Connection, topic: Topic, tables: Mapping[str, Any]) -> None:
        if self.shared:
            items = list(tables.items())
            for start in range(0, len(items) or 1, _AT_ONCE):
                notice = Notice(self.server_id, topic, dict(items[start : start + _AT_ONCE]))
                self.backend.notify(connection, json.dumps(notice))

    def _connect(self) -> Connection:
        connection = self.engine.connect()
        event.listen(connection, "before_execute", _note_write, named=True)
        event.listen(connection, "before_cursor_execute", refuse_unstorable, named=True)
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
