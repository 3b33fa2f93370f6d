"""Copying one database into another, of either kind, while it is in use."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from json import JSONDecodeError
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, Table, func, inspect, select
from sqlalchemy.exc import DBAPIError

from spadille.game.errors import IllegalError, MalformedError
from spadille.server.storage.database import ServerDatabase
from spadille.server.storage.sqlite import SQLite
from spadille.server.storage.upgrading import is_current, is_ours, migrate_within, opened, upgrade
from spadille.site.frame.storage.database import StorageError, cause_of
from spadille.site.frame.storage.schema import heartbeat, metadata, players, reviews, tables


def copy(source: ServerDatabase, target: ServerDatabase) -> int:
    """All of `source` as it was at one moment, or nothing. Returns how many tables of play there are."""
    if _missing_file(source) or not is_ours(source):
        raise MalformedError(f"There is no spadille database at {source.backend.name}.")
    new_file = _missing_file(target)
    if not new_file and is_ours(target):
        # Before any upgrade, since it may be the backup that an older version needs.
        with opened(target) as connection:
            _refuse_if_filled(target, connection)
    try:
        with _up_to_date(source) as current:
            count = _copy_rows(current, upgrade(target))
        if new_file:
            with opened(target) as connection:
                # Even a reader of a file in WAL mode writes beside it, which a backup's folder may forbid.
                connection.exec_driver_sql("PRAGMA journal_mode = DELETE")
        return count
    except BaseException:
        if new_file:  # left there, it would pass for a backup
            target.engine.dispose()
            for suffix in ("", "-wal", "-shm", "-journal"):
                with suppress(OSError):
                    Path(f"{new_file}{suffix}").unlink()
        raise


def _missing_file(database: ServerDatabase) -> Path | None:
    """The file that opening this database would create."""
    backend = database.backend
    return backend.path if isinstance(backend, SQLite) and not os.path.lexists(backend.path) else None


@contextmanager
def _up_to_date(source: ServerDatabase) -> Iterator[ServerDatabase]:
    if isinstance(source.backend, SQLite) and not is_current(source):
        # An old backup may be read-only, and must still open in the version that made it.
        with TemporaryDirectory() as folder, closing(ServerDatabase(f"{folder}/copy.db")) as spare:
            with opened(source) as connection:
                connection.exec_driver_sql("VACUUM INTO ?", (f"{folder}/copy.db",))
            spare.backend.name = source.backend.name  # for errors
            yield upgrade(spare)
    else:
        yield source


def _copy_rows(source: ServerDatabase, target: ServerDatabase) -> int:
    current = is_current(source)
    try:
        with source.engine.connect() as reading, target.engine.begin() as writing:
            source.backend.hold_still(reading)
            if not current:
                migrate_within(source, reading)  # never committed, so its own version still opens it
            _refuse_if_filled(target, writing)
            writing.execute(heartbeat.delete())
            for table in metadata.sorted_tables:
                rows = reading.execute(select(table).execution_options(yield_per=2_000))
                for some in rows.mappings().partitions():
                    writing.execute(table.insert(), [dict(row) for row in some])
            return _count(writing, tables)
    except DBAPIError as error:
        cause = cause_of(error)
    except (JSONDecodeError, UnicodeDecodeError):
        cause = f'a row of "{table.name}" is damaged'
    raise StorageError(f"Nothing was copied from {source.backend.name} to {target.backend.name}: {cause}.")


def _refuse_if_filled(target: ServerDatabase, connection: Connection) -> None:
    main = players, tables, reviews
    if any(inspect(connection).has_table(table.name) and _count(connection, table) for table in main):
        raise IllegalError(f"The database {target.backend.name} is not empty. Copy into a new one.")


def _count(connection: Connection, table: Table) -> int:
    return connection.scalars(select(func.count()).select_from(table)).one()
