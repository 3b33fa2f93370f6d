"""The tables that this server has in memory, kept up to date from the database."""

import logging
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from functools import reduce

from spadille.server.errors import NoTableError
from spadille.server.presence import Presence
from spadille.server.room import Room
from spadille.server.storage import store
from spadille.server.storage.database import DamagedError, Database
from spadille.table.table import Table

IDLE_SECONDS = 60.0
_EVENTS_AT_ONCE = 60

log = logging.getLogger("spadille")


class Rooms:
    def __init__(self, database: Database, elsewhere: Presence, now: Callable[[], float]) -> None:
        self._database, self._elsewhere, self._now = database, elsewhere, now
        self._rooms: dict[str, Room] = {}
        self._damaged: set[str] = set()

    def __iter__(self) -> Iterator[Room]:
        return iter(self._rooms.values())

    def get(self, table_id: str) -> Room | None:
        return self._rooms.get(table_id)

    def any_open(self) -> bool:
        return any(room.pages for room in self)

    @asynccontextmanager
    async def locked(self, table_id: str) -> AsyncIterator[Room]:
        """Have a table to oneself, on this server."""
        if not (room := self._rooms.get(table_id)):
            room = self._rooms[table_id] = Room(table_id, self._elsewhere)
        room.busy, room.used_at = room.busy + 1, self._now()
        try:
            async with room.lock:
                yield room
        finally:
            room.busy -= 1

    async def refresh(self, room: Room) -> Table:
        """The room's table, as the database has it."""
        await self._read([room])
        if not room.table:
            raise NoTableError
        return room.table

    async def catch_up(self, event_counts: Mapping[str, int] | None = None) -> None:
        """Pass on what other servers have done at the tables that are open here; by default, at them all."""
        if event_counts is None:
            open_here = [room.id for room in self if room.pages]
            event_counts = await self._database.run(store.event_counts, open_here) if open_here else {}
        behind = [
            room
            for table_id, count in event_counts.items()
            # A room that is being opened may have read the database just too soon.
            if (room := self.get(table_id))
            and (room.pages or room.busy)
            and not 0 < count <= room.event_count
        ]
        try:
            if behind:
                await self._read(behind)
        except DamagedError:
            for room in behind:
                with suppress(DamagedError):
                    await self._read([room])

    def forget_idle(self) -> None:
        since = self._now() - IDLE_SECONDS
        for room in [room for room in self if not (room.pages or room.busy)]:
            if not room.table or room.used_at <= since:
                del self._rooms[room.id]

    async def _read(self, rooms: Sequence[Room]) -> None:
        try:
            await self._take_new_events(rooms)
        except (ValueError, LookupError, TypeError, AttributeError, AssertionError) as error:
            if len(rooms) == 1 and rooms[0].id not in self._damaged:
                self._damaged.add(rooms[0].id)
                # The error's own words may quote a live hand.
                log.error("A table cannot be read: its events are damaged (%s).", type(error).__name__)
            raise DamagedError(
                "This table is damaged in the server's database, so it cannot be opened. "
                "Whoever runs the server can restore it from a backup."
            ) from error

    async def _take_new_events(self, rooms: Sequence[Room]) -> None:
        known = [(room, room.event_count) for room in rooms if room.table]
        for room in [room for room in rooms if not room.table]:
            if table := await self._load(room.id):
                room.advance(table)
        if not known:
            return
        found = await self._database.run(store.events_after, {room.id: count for room, count in known})
        for room, count in known:
            if (events := found[room.id]) is not None:
                room.take(count, events)
            else:  # the table was deleted, or the database has gone back to a backup
                room.start_over((await self._database.run(store.events_after, {room.id: 0}))[room.id])

    async def _load(self, table_id: str) -> Table | None:
        """A long match has thousands of events. Other tables' moves get a turn between every few."""
        table = None
        while True:
            known = {table_id: table.event_count if table else 0}
            events = (await self._database.run(store.events_after, known, _EVENTS_AT_ONCE))[table_id]
            if events is None:
                return None
            table = reduce(Table.after, events, table) if table else Table.of(table_id, events)
            if len(events) < _EVENTS_AT_ONCE:
                return table
