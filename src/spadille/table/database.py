"""Opening the database, bringing it up to date, and running transactions off the event loop."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError

from spadille.files.saving import data_folder
from spadille.game.errors import MalformedError, SpadilleError, printable

P = ParamSpec("P")
T = TypeVar("T")


class StorageError(SpadilleError):
    """The database failed, and the transaction changed nothing."""


class RaceError(StorageError):
    """Another process wrote the same key first."""


class Database:
    def __init__(self, address: str | None = None) -> None:
        """Open a SQLite file by its URL or path; by default, the one in the data folder."""
        path = _sqlite_path(address) if address else data_folder() / "spadille.db"
        self.engine = create_engine(URL.create("sqlite", database=str(path)), hide_parameters=True)
        event.listen(self.engine, "connect", _make_durable)
        # SQLite takes one writer at a time, so one thread is the queue.
        self._thread = ThreadPoolExecutor(1, "database")
        name = printable(str(path))
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.touch(mode=0o600)  # it holds the stocks of live hands
            self._migrate()
        except (OSError, DBAPIError) as error:
            cause = error.strerror if isinstance(error, OSError) else error.orig
            raise MalformedError(f"The database {name} cannot be opened: {cause}.") from None
        except CommandError:
            raise MalformedError(f"The database {name} is from a newer spadille. Upgrade spadille.") from None

    async def run(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Do `work` in one transaction, which is on disk when this returns."""

        def transaction() -> T:
            with self.engine.begin() as connection:
                return work(connection, *args, **kwargs)

        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, transaction)
        except DBAPIError as error:
            kind = RaceError if isinstance(error, IntegrityError) else StorageError
            raise kind(f"The database failed, and nothing was changed: {error.orig}.") from None

    def close(self) -> None:
        self._thread.shutdown()
        self.engine.dispose()

    def _migrate(self) -> None:
        with self.engine.begin() as connection:
            # Python's driver opens no transaction for DDL, and a migration must be all or nothing.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", "spadille.table:migrations")
            command.upgrade(config, "head")


def _sqlite_path(address: str) -> Path:
    if "://" not in address:
        return Path(address).expanduser()
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        url = URL.create("unknown")
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise MalformedError("--database takes a SQLite file: its path, or a URL such as sqlite:///club.db.")
    return Path(str(url.database))


def _make_durable(connection: sqlite3.Connection, _: object) -> None:
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")
