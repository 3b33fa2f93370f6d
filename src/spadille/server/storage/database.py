"""Running transactions off the event loop."""

import asyncio
import logging
import secrets
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError, IntegrityError

from spadille.game.errors import SpadilleError, printable
from spadille.server.storage.address import backend_for

P = ParamSpec("P")
T = TypeVar("T")

log = logging.getLogger("spadille")


class StorageError(SpadilleError):
    """The database failed. The transaction took effect whole, or not at all."""


class RaceError(StorageError):
    """Another process wrote the same key first."""


class LockedError(StorageError):
    """Another server holds a row, and may be frozen. Other rows can be written."""


class DamagedError(StorageError):
    """What is stored cannot be read. Trying again will not help, but other tables may be sound."""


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
        self._last_failure = ""

    async def run(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Do `work` in one transaction, which is on disk when this returns."""
        try:
            return await asyncio.get_running_loop().run_in_executor(
                self._threads, self._transaction, lambda connection: work(connection, *args, **kwargs)
            )
        except IntegrityError as error:
            raise RaceError(self.backend.explain(cause_of(error))) from None
        except DBAPIError as error:
            if (cause := cause_of(error)) != self._last_failure:
                log.error("The database failed: %s.", cause)
            self._last_failure = cause
            if self.backend.is_row_locked(error.orig):
                raise LockedError(self.backend.explain(cause)) from None
            kind = DamagedError if self.backend.is_damage(error.orig) else StorageError
            raise kind(self.backend.explain(cause)) from None

    def _transaction(self, work: Callable[[Connection], T]) -> T:
        connection = self._connections.pop(threading.get_ident(), None) or self.engine.connect()
        try:
            try:
                result = work(connection)
            except DBAPIError as error:
                # After the database restarts, a kept connection fails once, with nothing committed.
                if not error.connection_invalidated:
                    raise
                connection.rollback()
                result = work(connection)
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


def cause_of(error: DBAPIError) -> str:
    # Later lines may quote the data.
    return printable(str(error.orig).partition("\n")[0].rstrip("."))
