"""A SQLite file, for one server."""

import asyncio
import os
import sqlite3
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, create_engine, event

from spadille.game.errors import printable

_LOOK_EVERY = 2.0
_LOGS = ("-wal", "-journal")


class SQLite:
    # It takes one writer at a time, and before 3.51.3 a second one could lose a commit ("WAL-reset bug").
    threads = 1
    shared = False

    def __init__(self, path: Path) -> None:
        self.path, self.name = path, printable(str(path))
        self.engine = create_engine(URL.create("sqlite", database=str(path)), hide_parameters=True)
        event.listen(self.engine, "do_connect", self._connect)
        event.listen(self.engine, "connect", _make_durable)

    def prepare(self, connection: Connection) -> None:
        # The file remembers this. Setting it on connecting would change a file that is then refused.
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        # Python's driver opens no transaction for DDL, and a migration must be all or nothing.
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    def hold_still(self, connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN")

    def size(self, connection: Connection) -> int:
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return int(connection.exec_driver_sql(query).scalar_one())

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

    def is_row_locked(self, error: object) -> bool:
        return False  # it locks the whole file

    def _connect(
        self, _dialect: object, _record: object, arguments: list[str], options: dict[str, Any]
    ) -> None:
        if not self.path.exists():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.touch(mode=0o600)  # it holds the stocks of live hands
        real = self.path.resolve()
        if not os.access(real.parent, os.W_OK) and not any(Path(f"{real}{end}").exists() for end in _LOGS):
            # Nobody has it open. In WAL mode, SQLite reads it here only if told that it will not change.
            arguments[0], options["uri"] = f"{real.as_uri()}?immutable=1", True


def _make_durable(connection: sqlite3.Connection, _: object) -> None:
    for pragma in ("synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")
