"""Opening the database, bringing it up to date, and running transactions off the event loop."""

import asyncio
import logging
import os
import secrets
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import URL, Connection, inspect, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError

from spadille.files.extras import needs
from spadille.files.saving import data_folder
from spadille.game.errors import MalformedError, SpadilleError, printable
from spadille.table.storage.backend import Backend
from spadille.table.storage.sqlite import SQLite

P = ParamSpec("P")
T = TypeVar("T")

log = logging.getLogger("spadille")


class StorageError(SpadilleError):
    """The database failed. The transaction took effect whole, or not at all."""


class RaceError(StorageError):
    """Another process wrote the same key first."""


class DamagedError(StorageError):
    """What is stored cannot be read. Trying again will not help, but other tables may be sound."""


class Database:
    def __init__(self, address: str | None = None) -> None:
        """By its URL or path; by default, the file in the data folder. Nothing is opened yet."""
        self.backend = _backend_for(address) if address else SQLite(data_folder() / "spadille.db")
        self.engine = self.backend.engine
        self.caller = secrets.token_hex(6)
        """Signs this process's notices."""
        self._threads = ThreadPoolExecutor(self.backend.threads, "database")
        self._last_failure = ""

    def upgrade(self) -> "Database":
        """Create the database or bring it up to date, all or nothing."""
        # Alembic is large, and workers never need it.
        from alembic import command
        from alembic.config import Config
        from alembic.util import CommandError

        with self._opening() as connection:
            self.backend.prepare(connection)
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", "spadille.table.storage:migrations")
            try:
                command.upgrade(config, "head")
            except CommandError:
                raise MalformedError(
                    f"The database {self.backend.name} is from a newer spadille. Upgrade spadille."
                ) from None
        return self

    def exists(self) -> bool:
        if isinstance(self.backend, SQLite) and not self.backend.path.exists():
            return False
        with self._opening() as connection:
            return inspect(connection).has_table("events")

    async def run(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Do `work` in one transaction, which is on disk when this returns."""

        def transaction(may_retry: bool = True) -> T:
            with self.engine.connect() as connection:
                try:
                    result = work(connection, *args, **kwargs)
                except DBAPIError as error:
                    # After the database restarts, a pooled connection fails once, with nothing committed.
                    if not (error.connection_invalidated and may_retry):
                        raise
                else:
                    connection.commit()
                    return result
            return transaction(may_retry=False)

        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, transaction)
        except IntegrityError as error:
            raise RaceError(self.backend.explain(cause_of(error))) from None
        except DBAPIError as error:
            if (cause := cause_of(error)) != self._last_failure:
                log.error("The database failed: %s.", cause)
            self._last_failure = cause
            kind = DamagedError if self.backend.is_damage(error.orig) else StorageError
            raise kind(self.backend.explain(cause)) from None

    def close(self) -> None:
        self._threads.shutdown()
        self.engine.dispose()

    @contextmanager
    def _opening(self) -> Iterator[Connection]:
        try:
            with self.engine.begin() as connection:
                yield connection
        except (OSError, DBAPIError) as error:
            cause = error.strerror if isinstance(error, OSError) else cause_of(error)
            raise MalformedError(f"The database {self.backend.name} cannot be opened: {cause}.") from None


def cause_of(error: DBAPIError) -> str:
    # Later lines may quote the data.
    return printable(str(error.orig).partition("\n")[0].rstrip("."))


def _backend_for(address: str) -> Backend:
    if "://" not in address:
        return SQLite(Path(address).expanduser())
    try:
        url = make_url(address.strip())
    except (ArgumentError, ValueError):
        url = URL.create("unknown")
    if url.get_backend_name() in ("postgresql", "postgres"):
        if os.name == "nt":
            raise MalformedError("Serving from PostgreSQL needs Linux or macOS. On Windows, use WSL.")
        with needs("postgres", "PostgreSQL"):
            from spadille.table.storage.postgres import Postgres
        return Postgres(url)
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise MalformedError(
            "A database is the path of a SQLite file, or a URL such as sqlite:///club.db or "
            "postgresql://user@host/name."
        )
    return SQLite(Path(str(url.database)))
