"""Commits events. Those that arrive during one commit share the next one."""

import asyncio
from collections.abc import Callable, Sequence

from sqlalchemy import Connection

from spadille.site.frame.http import RefusedError
from spadille.site.frame.storage.database import DamagedError, Database, LockedError, RaceError
from spadille.site.table import store
from spadille.table.events import Event, Move
from spadille.table.table import Table

Listener = Callable[[Connection, Table, Event], None]
"""Stores what a feature keeps of an event, in the event's own transaction. It is called at every move."""
_Waiting = tuple[store.Change, asyncio.Future[None]]


class BatchWriter:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.listeners: list[Listener] = []
        self._waiting: list[_Waiting] = []
        self._writing: asyncio.Task[None] | None = None

    async def create(self, table: Table, opening: Sequence[Event]) -> None:
        await self._database.run(self.add, table, opening)

    def add(self, connection: Connection, table: Table, opening: Sequence[Event]) -> None:
        """Store a new table, in the caller's transaction."""
        store.create(connection, table, opening)
        self._tell(connection, [(table, event) for event in opening])

    async def write(self, table: Table, event: Event) -> None:
        """Store the event that has just led to `table`, or raise."""
        written: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.append(((table, event), written))
        self._writing = self._writing or asyncio.create_task(self._write_all())
        await written

    async def _write_all(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                await self._commit(batch)
        finally:
            self._writing = None

    async def _commit(self, batch: Sequence[_Waiting]) -> None:
        failures: dict[str, Exception]
        try:
            beaten = await self._database.run(self._append, [change for change, _ in batch])
            failures = {table_id: RaceError("The table has changed.") for table_id in beaten}
        except Exception as error:
            if isinstance(error, RaceError | LockedError | DamagedError | RefusedError) and len(batch) > 1:
                # Only the table that lost a race, or is locked, damaged or refused, may fail.
                await self._commit(batch[::2])
                await self._commit(batch[1::2])
                return
            failures = {table.id: error for (table, _), _ in batch}
        for (table, _), written in batch:
            if written.cancelled():
                continue
            if table.id in failures:
                written.set_exception(failures[table.id])
            else:
                written.set_result(None)

    def _append(self, connection: Connection, changes: Sequence[store.Change]) -> set[str]:
        """Returns the tables that lost a race."""
        # Two servers race at every deal, when both pages send their values. That must not fail a whole batch.
        racing = self._database.shared and len(changes) > 1
        beaten = store.overtaken(connection, changes) if racing else set()
        if changes := [change for change in changes if change[0].id not in beaten]:
            store.append(connection, changes)
            self._tell(connection, changes)
            _notify(connection, self._database, changes)
        return beaten

    def _tell(self, connection: Connection, changes: Sequence[store.Change]) -> None:
        for table, event in changes:
            for listener in self.listeners:
                listener(connection, table, event)


def _notify(connection: Connection, database: Database, changes: Sequence[store.Change]) -> None:
    # Any role may listen, so only a move, which every watcher sees, is spelled out.
    moves = {t.id: (t.event_count, e.at, e.seat, e.action) for t, e in changes if type(e) is Move}
    if moves:
        database.notify(connection, "moves", moves)
    if others := {table.id: table.event_count for table, _ in changes if table.id not in moves}:
        database.notify(connection, "events", others)
