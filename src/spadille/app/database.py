"""The site's database in a browser: a SQLite file in memory. Each commit stores its changed pages."""

import asyncio
import secrets
import sqlite3
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from sqlalchemy import Connection, StaticPool, create_engine, event
from sqlalchemy.exc import DBAPIError, IntegrityError

from spadille.site.frame.storage.database import (
    REVISION,
    DamagedError,
    RaceError,
    StorageError,
    Topic,
    cause_of,
    migrate,
    refuse_unstorable,
)
from spadille.site.frame.storage.schema import metadata

P = ParamSpec("P")
T = TypeVar("T")

Values = Mapping[str, Any]
"""Texts and bytes, by their keys. docs/app.md lists the keys."""

_STAMP, _PAGES, _PAGE_SIZE = "stamp", "page/", 4_096
_UNREAD = "unread"
_NEWER = (
    "What this browser keeps has been left as it is, because a newer version of the app stored it. "
    "Close every tab of the app, and open it again."
)


class Store(Protocol):
    """If it fails, it raises `StorageError`, and has changed nothing."""

    async def read(self, key: str | None = None) -> Values:
        """That key if it is there, or by default every key."""

    async def write(self, key: str, expected: str | None, values: Values) -> bool:
        """Write all or nothing, and only if `key` still holds `expected`. A value of None deletes its key."""


class MemoryStore:
    """For a browser that refuses to keep anything, and for the pages that are made at export."""

    def __init__(self, values: Values | None = None) -> None:
        self.values = dict(values or {})

    async def read(self, key: str | None = None) -> Values:
        return {name: value for name, value in self.values.items() if key in (None, name)}

    async def write(self, key: str, expected: str | None, values: Values) -> bool:
        if self.values.get(key) != expected:
            return False
        self.values = {name: value for name, value in {**self.values, **values}.items() if value is not None}
        return True


class BrowserDatabase:
    """Each tab has its own copy. Every write changes the stamp, by which the others know to read again."""

    shared = False

    def __init__(self, store: Store, fill: Callable[[Connection, Values], Iterable[str]]) -> None:
        """`fill` is given the database and any other texts in the store. It returns the keys that it took."""
        self._store, self._fill, self._lock = store, fill, asyncio.Lock()
        # A cached statement would outlive the file that it was prepared for.
        self._sqlite = sqlite3.connect(":memory:", cached_statements=0)
        # With auto_vacuum, the file shrinks when matches are deleted.
        for pragma in (f"page_size = {_PAGE_SIZE}", "auto_vacuum = FULL", "foreign_keys = ON"):
            self._sqlite.execute(f"PRAGMA {pragma}")
        self._empty = self._sqlite.serialize()
        self._engine = create_engine("sqlite://", creator=lambda: self._sqlite, poolclass=StaticPool)
        event.listen(self._engine, "before_cursor_execute", refuse_unstorable, named=True)
        self._stamp: str | None = _UNREAD
        self._stored = b""
        """The file as the store has it, under that stamp."""
        self._taken_over: list[str] = []
        self.left_alone: list[str] = []
        """The keys of the texts that it could not take over. Each start tries them again."""
        self.refusal: StorageError | None = None
        """Why the last write failed, if it did."""

    async def run(
        self, work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Do `work` in one transaction. If another tab stores one first, it is done again."""
        async with self._lock:
            while True:
                await self._catch_up()
                changes = self._sqlite.total_changes
                result = self._transaction(lambda connection: work(connection, *args, **kwargs))
                if self._sqlite.total_changes == changes or await self._save():
                    return result

    def notify(self, connection: Connection, topic: Topic, tables: Mapping[str, Any]) -> None:
        """A tab that is in view looks for itself."""

    def _transaction(self, work: Callable[[Connection], T]) -> T:
        try:
            with self._engine.begin() as connection:
                return work(connection)
        except IntegrityError as error:
            raise RaceError(f"That was not saved: {cause_of(error)}.") from None
        except DBAPIError as error:
            raise DamagedError(
                f"What this browser keeps cannot be read, and has been left as it is: {cause_of(error)}."
            ) from None

    async def _catch_up(self) -> None:
        while (await self._store.read(_STAMP)).get(_STAMP) != self._stamp:
            self._stamp, values = _UNREAD, await self._store.read()
            self._stored = b"".join(values[key] for key in sorted(values) if key.startswith(_PAGES))
            self._sqlite.deserialize(self._stored or self._empty)
            self._taken_over = []
            upgraded = self._transaction(partial(self._upgrade, values=values))
            self._stamp = values.get(_STAMP)
            try:
                if upgraded:
                    await self._save()
            except StorageError:  # a full store can still be read, and the next write tries again
                self._stamp = values.get(_STAMP)

    def _upgrade(self, connection: Connection, values: Values) -> bool:
        """Whether there was anything to do."""
        if not self._stored:
            # The migrations would give the same, but take a second of the first visit.
            metadata.create_all(connection)
            connection.exec_driver_sql("CREATE TABLE alembic_version (version_num VARCHAR(32) PRIMARY KEY)")
            connection.exec_driver_sql("INSERT INTO alembic_version VALUES (?)", (REVISION,))
        revision: str = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar_one()
        if revision > REVISION:
            raise DamagedError(_NEWER)
        if revision < REVISION:
            migrate(connection)
        texts = {key: value for key, value in values.items() if key != _STAMP and not key.startswith(_PAGES)}
        if texts or not self._stored:
            self._taken_over = list(self._fill(connection, texts))
        self.left_alone = sorted(texts.keys() - self._taken_over)
        return not self._stored or revision < REVISION or bool(self._taken_over)

    async def _save(self) -> bool:
        """False if another tab has written first."""
        # Until the store has it, what is in memory must not be read.
        expected, self._stamp = self._stamp, _UNREAD
        file, stamp = self._sqlite.serialize(), secrets.token_hex(8)
        values = dict.fromkeys(self._taken_over) | _changed_pages(self._stored, file) | {_STAMP: stamp}
        try:
            if saved := await self._store.write(_STAMP, expected, values):
                self._stamp, self._stored, self._taken_over, self.refusal = stamp, file, [], None
        except StorageError as error:
            self.refusal = error
            raise
        return saved


def _changed_pages(old: bytes, new: bytes) -> dict[str, bytes | None]:
    return {
        f"{_PAGES}{start // _PAGE_SIZE:07}": page or None
        for start in range(0, max(len(old), len(new)), _PAGE_SIZE)
        if (page := new[start : start + _PAGE_SIZE]) != old[start : start + _PAGE_SIZE]
    }
