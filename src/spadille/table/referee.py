"""The one way to change a table: decide, commit, and only then tell everybody there."""

import logging
import time
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress

from spadille.game.errors import IllegalError, SpadilleError
from spadille.table.events import Event
from spadille.table.presence import Presence
from spadille.table.room import Room, Visitor
from spadille.table.storage import notices, store
from spadille.table.storage.database import DamagedError, Database, RaceError, StorageError
from spadille.table.storage.scribe import Scribe
from spadille.table.table import Table

IDLE_SECONDS = 60.0

Decision = Callable[[Table, float], Event | None]

log = logging.getLogger("spadille")


class NoTableError(SpadilleError):
    def __init__(self) -> None:
        super().__init__("There is no such table. An invitation that nobody accepts expires after a week.")


class Referee:
    def __init__(self, database: Database, now: Callable[[], float] = time.time) -> None:
        self.database, self.now = database, now
        self.on_change: Callable[[Table], None] = lambda table: None
        self.on_seats: Callable[[str], None] = lambda table_id: None
        self.on_doubt: Callable[[str], None] = lambda table_id: None
        """A write failed, but may have been committed all the same."""
        self.elsewhere = Presence()
        self.rooms: dict[str, Room] = {}
        self._scribe = Scribe(database)
        self._damaged: set[str] = set()

    async def table(self, table_id: str) -> Table:
        """The table as the database has it."""
        async with self._enter(table_id) as room:
            return await self._refreshed(room)

    async def submit(self, table_id: str, decide: Decision) -> Table:
        """Add the event that `decide` gives, if any. If another server got in first, it decides again."""
        async with self._enter(table_id) as room:
            # Memory is nearly always right, and the write fails when it is not. So a move reads no events.
            # Only the database can justify a refusal, though.
            with suppress(IllegalError, RaceError):
                if room.table and (after := await self._decide(room, room.table, decide)):
                    return after
            for _ in range(5):
                with suppress(RaceError):
                    table = await self._refreshed(room)
                    return await self._decide(room, table, decide) or table
        raise StorageError("The table is too busy. Try again.")

    async def withdraw(self, table_id: str) -> None:
        """Delete an invitation. A table with two players is never deleted."""
        await self.database.run(store.delete_invitation, table_id)
        await self.database.run(notices.send, self.database, "events", {table_id: 0})
        with suppress(NoTableError):
            await self.table(table_id)

    @asynccontextmanager
    async def visit(self, table_id: str, visitor: Visitor) -> AsyncIterator[None]:
        async with self._enter(table_id) as room:
            await self._refreshed(room)
            room.admit(visitor)
        try:
            room.announce()
            self.on_seats(table_id)
            yield
        finally:
            room.visitors.remove(visitor)
            room.announce()
            self.on_seats(table_id)

    async def catch_up(self, event_counts: Mapping[str, int] | None = None) -> None:
        """Pass on what other servers have done at the tables that are open here; by default, at them all."""
        if event_counts is None:
            visited = [room.id for room in self.rooms.values() if room.visitors]
            event_counts = await self.database.run(store.event_counts, visited) if visited else {}
        behind = [
            room
            for table_id, count in event_counts.items()
            # A room that is being opened may have read the database just too soon.
            if (room := self.rooms.get(table_id))
            and (room.visitors or room.users)
            and not 0 < count <= room.events
        ]
        try:
            if behind:
                await self._read(behind)
        except DamagedError:
            for room in behind:
                with suppress(DamagedError):
                    await self._read([room])

    def forget_idle(self) -> None:
        since = self.now() - IDLE_SECONDS
        self.rooms = {
            table_id: room
            for table_id, room in self.rooms.items()
            if room.users or room.visitors or (room.table and room.used_at > since)
        }

    async def _decide(self, room: Room, table: Table, decide: Decision) -> Table | None:
        if not (event := decide(table, self.now())):
            return None
        table = table.after(event)
        try:
            await self._scribe.write(table, event)
        except StorageError as error:
            if not isinstance(error, RaceError):
                self.on_doubt(table.id)
            raise
        room.advance(table)
        self.on_change(table)
        return table

    async def _refreshed(self, room: Room) -> Table:
        await self._read([room])
        if not room.table:
            raise NoTableError
        return room.table

    async def _read(self, rooms: Sequence[Room]) -> None:
        try:
            await self._take_news(rooms)
        except (ValueError, LookupError, TypeError, AttributeError, AssertionError) as error:
            if len(rooms) == 1 and rooms[0].id not in self._damaged:
                self._damaged.add(rooms[0].id)
                # The error's own words may quote a live hand.
                log.error("A table cannot be read: its events are damaged (%s).", type(error).__name__)
            raise DamagedError(
                "This table is damaged in the server's database, so it cannot be opened. "
                "Whoever runs the server can restore it from a backup."
            ) from error

    async def _take_news(self, rooms: Sequence[Room]) -> None:
        known = [(room, room.events) for room in rooms]
        found = await self.database.run(store.events_after, {room.id: count for room, count in known})
        for room, count in known:
            if (events := found[room.id]) is not None:
                room.take(count, events)
            elif count:  # the table was deleted, or the database has gone back to a backup
                room.start_over((await self.database.run(store.events_after, {room.id: 0}))[room.id])

    @asynccontextmanager
    async def _enter(self, table_id: str) -> AsyncIterator[Room]:
        """Have a table to oneself, on this server."""
        if not (room := self.rooms.get(table_id)):
            room = self.rooms[table_id] = Room(table_id, self.elsewhere.seats)
        room.users, room.used_at = room.users + 1, self.now()
        try:
            async with room.lock:
                yield room
        finally:
            room.users -= 1
