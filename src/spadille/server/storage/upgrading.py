"""Creating a database, or bringing it up to date with the migrations."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

from alembic.migration import MigrationContext
from alembic.util import CommandError
from sqlalchemy import Connection, inspect
from sqlalchemy.exc import DBAPIError

from spadille.game.errors import MalformedError
from spadille.server.storage.database import ServerDatabase
from spadille.site.frame.storage.database import REVISION, StorageError, cause_of, migrate
from spadille.site.frame.storage.schema import heartbeat

_OURS = {"alembic_version", "tables", "events"}


def upgrade(database: ServerDatabase) -> ServerDatabase:
    """Create the database or bring it up to date, all or nothing."""
    refuse_foreign(database)
    with opened(database) as connection:
        migrate_within(database, connection)
        # A write, so that a database that can only be read is refused now, and not at the first move.
        if not connection.execute(heartbeat.update().values(at=heartbeat.c.at)).rowcount:
            connection.execute(heartbeat.insert().values(at=0))
    return database


def migrate_within(database: ServerDatabase, connection: Connection) -> None:
    """It lasts only if the connection's transaction is committed."""
    database.backend.prepare(connection)
    revision = MigrationContext.configure(connection).get_current_revision()
    if database.shared and revision and revision < REVISION:
        # A server that still runs reads this before each commit, so none can write during the migration.
        connection.exec_driver_sql("LOCK TABLE alembic_version")
    try:
        migrate(connection)
    except CommandError:
        raise MalformedError(
            f"The database {database.backend.name} is from a newer spadille. Upgrade spadille."
        ) from None


def is_current(database: ServerDatabase) -> bool:
    """Whether it needs no upgrade. Asking writes nothing."""
    with opened(database) as connection:
        return MigrationContext.configure(connection).get_current_revision() == REVISION


def is_ours(database: ServerDatabase) -> bool:
    """Whether some version of spadille has set it up."""
    with opened(database) as connection:
        return _OURS.issubset(inspect(connection).get_table_names())


@contextmanager
def opened(database: ServerDatabase) -> Iterator[Connection]:
    """A transaction for a command, whose failure is worded for whoever gave the address."""
    try:
        with database.engine.begin() as connection:
            yield connection
    except (OSError, DBAPIError) as error:
        cause = error.strerror if isinstance(error, OSError) else cause_of(error)
        kind = StorageError if _disk_failed(error) else MalformedError
        raise kind(f"The database {database.backend.name} cannot be opened: {cause}.") from None


def refuse_foreign(database: ServerDatabase) -> None:
    with opened(database) as connection:
        names = set(inspect(connection).get_table_names())
    # A PostgreSQL database may hold others' tables too, but only one history of migrations.
    others = names & {"alembic_version"} if database.shared else names
    if others and not names >= _OURS:
        raise MalformedError(
            f"The database {database.backend.name} holds another program's tables, so it was left alone."
        )


def _disk_failed(error: OSError | DBAPIError) -> bool:
    """As against a wrong address, which is bad input."""
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EIO)
    code = getattr(error.orig, "sqlite_errorname", None) or getattr(error.orig, "sqlstate", None) or ""
    return code.startswith(("SQLITE_FULL", "SQLITE_IOERR", "53100"))  # the last is PostgreSQL's disk_full
