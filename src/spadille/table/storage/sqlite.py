"""A SQLite file."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from pathlib import Path

from sqlalchemy import URL, Connection, create_engine, event

from spadille.game.errors import printable

_LOOK_EVERY = 2.0


class SQLite:
    threads = 1  # it takes one writer at a time, so one thread is the queue
    shared = False

    def __init__(self, path: Path) -> None:
        self.path, self.name = path, printable(str(path))
        self.engine = create_engine(URL.create("sqlite", database=str(path)), hide_parameters=True)
        event.listen(self.engine, "do_connect", lambda *_: self._create())
        event.listen(self.engine, "connect", _make_durable)

    def prepare(self, connection: Connection) -> None:
        # The file remembers this. Setting it on connecting would change a file that is then refused.
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        # Python's driver opens no transaction for DDL, and a migration must be all or nothing.
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    def hold_still(self, connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN")

    def notify(self, connection: Connection, text: str) -> None:
        """SQLite has no notices."""

    async def listen(self) -> AsyncIterator[str | None]:
        """Somebody may have started a second server on this file, so look now and then."""
        while True:
            await asyncio.sleep(_LOOK_EVERY)
            yield None

    def explain(self, cause: object) -> str:
        return f"The database failed, and nothing was changed: {cause}."

    def is_damage(self, error: object) -> bool:
        return getattr(error, "sqlite_errorname", "").startswith("SQLITE_CORRUPT")

    def _create(self) -> None:
        if not self.path.exists():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.touch(mode=0o600)  # it holds the stocks of live hands


def _make_durable(connection: sqlite3.Connection, _: object) -> None:
    for pragma in ("synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")
