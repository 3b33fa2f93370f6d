"""Copying one database into another, of either kind, while it is in use."""

from contextlib import suppress
from json import JSONDecodeError
from pathlib import Path

from sqlalchemy import Connection, Table, func, select
from sqlalchemy.exc import DBAPIError

from spadille.game.errors import IllegalError, MalformedError
from spadille.table.storage import schema
from spadille.table.storage.database import Database, StorageError, cause_of


def copy(source: Database, target: Database) -> int:
    """All of `source` as it was at one moment, or nothing. Returns how many tables of play there are."""
    if not source.exists():
        raise MalformedError(f"There is no spadille database at {source.backend.name}.")
    if not source.is_current():  # a backup may be read-only
        source.upgrade()
    new_file = target.missing_file()
    try:
        return _copy_rows(source, target.upgrade())
    except BaseException:
        if new_file:  # left there, it would pass for a backup
            target.engine.dispose()
            for suffix in ("", "-wal", "-shm", "-journal"):
                with suppress(OSError):
                    Path(f"{new_file}{suffix}").unlink()
        raise


def _copy_rows(source: Database, target: Database) -> int:
    try:
        with source.engine.begin() as reading, target.engine.begin() as writing:
            source.backend.hold_still(reading)
            if any(_count(writing, table) for table in (schema.players, schema.tables, schema.reviews)):
                raise IllegalError(f"The database {target.backend.name} is in use. Copy into a new one.")
            writing.execute(schema.heartbeat.delete())
            for table in schema.metadata.sorted_tables:
                rows = reading.execute(select(table).execution_options(yield_per=2_000))
                for some in rows.mappings().partitions():
                    writing.execute(table.insert(), [dict(row) for row in some])
            return _count(writing, schema.tables)
    except DBAPIError as error:
        cause = cause_of(error)
    except (JSONDecodeError, UnicodeDecodeError):
        cause = f'a row of "{table.name}" is damaged'
    raise StorageError(f"Nothing was copied from {source.backend.name} to {target.backend.name}: {cause}.")


def _count(connection: Connection, table: Table) -> int:
    return connection.scalars(select(func.count()).select_from(table)).one()
