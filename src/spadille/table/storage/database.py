"""Opening the database, bringing it up to date, and running transactions off the event loop."""

import asyncio
import errno
import logging
import os
import re
import secrets
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

from sqlalchemy import URL, Connection, inspect, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError

from spadille.files.saving import data_folder
from spadille.game.errors import MalformedError, SpadilleError, printable
from spadille.system.extras import needs
from spadille.table.storage.backend import Backend
from spadille.table.storage.schema import heartbeat
from spadille.table.storage.sqlite import SQLite

if TYPE_CHECKING:
    from alembic.config import Config

P = ParamSpec("P")
T = TypeVar("T")

_OURS = {"alembic_version", "tables", "events"}
# Taken for a path, a mistyped URL would start an empty site, in a file named after its password.
_NO_PATH = re.compile(
    r"\s*($|:memory:|(postgres\w*|sqlite)(\+\w+)?(:|;?//)|(host|dbname|user)=)", re.IGNORECASE
)
_SECOND_AT = re.compile(r"[^/]*//[^:/]*:[^@]*@.*@")
_ADDRESS_HELP = (
    "A database is the path of a SQLite file, or a URL such as sqlite:///club.db or "
    "postgresql://user@host/name."
)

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
        self.backend = SQLite(data_folder() / "spadille.db") if address is None else _backend_for(address)
        self.engine = self.backend.engine
        self.caller = secrets.token_hex(6)
        """Signs this process's notices."""
        self._threads = ThreadPoolExecutor(self.backend.threads, "database")
        self._last_failure = ""

    def upgrade(self) -> "Database":
        """Create the database or bring it up to date, all or nothing."""
        # Alembic is large, and workers never need it.
        from alembic import command
        from alembic.util import CommandError

        with self._opening() as connection:
            self._refuse_foreign(connection)
            self.backend.prepare(connection)
            try:
                command.upgrade(_migrations(connection), "head")
            except CommandError:
                raise MalformedError(
                    f"The database {self.backend.name} is from a newer spadille. Upgrade spadille."
                ) from None
            # A write, so that a database that can only be read is refused now, and not at the first move.
            if not connection.execute(heartbeat.update().values(at=heartbeat.c.at)).rowcount:
                connection.execute(heartbeat.insert().values(at=0))
        return self

    def is_current(self) -> bool:
        """Whether it needs no upgrade. Asking writes nothing."""
        from alembic.migration import MigrationContext
        from alembic.script import ScriptDirectory

        with self._opening() as connection:
            newest = ScriptDirectory.from_config(_migrations(connection)).get_heads()
            return list(MigrationContext.configure(connection).get_current_heads()) == newest

    def exists(self) -> bool:
        if self.missing_file():
            return False
        with self._opening() as connection:
            return _OURS.issubset(inspect(connection).get_table_names())

    def missing_file(self) -> Path | None:
        """The file that opening this database would create."""
        if isinstance(self.backend, SQLite) and not os.path.lexists(self.backend.path):
            return self.backend.path
        return None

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

    def _refuse_foreign(self, connection: Connection) -> None:
        names = set(inspect(connection).get_table_names())
        # A PostgreSQL database may hold others' tables too, but only one history of migrations.
        others = names & {"alembic_version"} if self.backend.shared else names
        if others and not names >= _OURS:
            raise MalformedError(
                f"The database {self.backend.name} holds another program's tables, so it was left alone."
            )

    @contextmanager
    def _opening(self) -> Iterator[Connection]:
        try:
            with self.engine.begin() as connection:
                yield connection
        except (OSError, DBAPIError) as error:
            cause = error.strerror if isinstance(error, OSError) else cause_of(error)
            kind = StorageError if _disk_failed(error) else MalformedError
            raise kind(f"The database {self.backend.name} cannot be opened: {cause}.") from None


def cause_of(error: DBAPIError) -> str:
    # Later lines may quote the data.
    return printable(str(error.orig).partition("\n")[0].rstrip("."))


def _disk_failed(error: OSError | DBAPIError) -> bool:
    """As against a wrong address, which is bad input."""
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EIO)
    code = getattr(error.orig, "sqlite_errorname", None) or getattr(error.orig, "sqlstate", None) or ""
    return code.startswith(("SQLITE_FULL", "SQLITE_IOERR", "53100"))  # the last is PostgreSQL's disk_full


def _migrations(connection: Connection) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "spadille.table.storage:migrations")
    return config


def _file(name: str) -> SQLite:
    if _NO_PATH.match(name):
        raise MalformedError(_ADDRESS_HELP)
    try:
        return SQLite(Path(name).expanduser())
    except RuntimeError:
        raise MalformedError(f"The database {printable(name)} is in the home of an unknown user.") from None


def _backend_for(address: str) -> Backend:
    if "://" not in address:
        return _file(address)
    if "%00" in address:  # the driver would drop all that follows, and connect somewhere else
        raise MalformedError(_ADDRESS_HELP)
    try:
        url = make_url(address.strip())
    except (ArgumentError, ValueError):
        url = URL.create("unknown")
    if url.get_backend_name() in ("postgresql", "postgres"):
        if os.name == "nt":
            raise MalformedError("Serving from PostgreSQL needs Linux or macOS. On Windows, use WSL.")
        if _SECOND_AT.match(address):  # the rest of the password would be shown as the host
            raise MalformedError("In a database's URL, write an @ in the password as %40.")
        with needs("postgres", "PostgreSQL"):
            from spadille.table.storage.postgres import Postgres
        with suppress(ArgumentError):
            return Postgres(url)
    if url.get_backend_name() != "sqlite":
        raise MalformedError(_ADDRESS_HELP)
    return _file(url.database or "")
