"""The one way to change a table: decide, commit, and only then tell everybody there."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial

from spadille.game.errors import IllegalError
from spadille.site.frame.host import Uptime
from spadille.site.frame.storage.database import RaceError, StorageError
from spadille.site.table.rooms import NoTableError, Room, Rooms, Viewer
from spadille.site.table.writer import BatchWriter
from spadille.table.changes import apply_event
from spadille.table.duties import attendance_event, hold_event, next_duty, outage_event, release_event
from spadille.table.events import Event
from spadille.table.table import Table


class TableQueue:
    """A queue of table ids, in which each waits at most once."""

    def __init__(self) -> None:
        self._ids: set[str] = set()
        self._filled = asyncio.Event()

    def add(self, *table_ids: str) -> None:
        self._ids.update(table_ids)
        self._filled.set()

    def take(self) -> set[str]:
        ids, self._ids = self._ids, set()
        self._filled.clear()
        return ids

    async def next(self) -> set[str]:
        await self._filled.wait()
        return self.take()


Decision = Callable[[Table, float], Event | None]
"""Given a table and the time, the event to add, if any."""


@dataclass
class Referee:
    rooms: Rooms
    writer: BatchWriter
    uptime: Uptime
    now: Callable[[], float]
    due: TableQueue = field(default_factory=TableQueue)
    """For the scheduler: tables with a duty that is due at once."""
    seats_changed: TableQueue = field(default_factory=TableQueue)
    """For the other servers: tables at which a page has opened or closed."""
    in_doubt: TableQueue = field(default_factory=TableQueue)
    """Tables whose write failed, but may have been committed all the same."""

    async def table(self, table_id: str) -> Table:
        """The table as the database has it."""
        async with self.rooms.locked(table_id) as room:
            return await self.rooms.refresh(room)

    async def submit(self, table_id: str, decide: Decision) -> Table:
        """Add the event that `decide` gives, if any. If another server got in first, it decides again."""
        async with self.rooms.locked(table_id) as room:
            # Memory is nearly always right, and the write fails when it is not. So a move reads no events.
            # If memory gives a refusal or no event, the table is read and the decision is made again.
            with suppress(IllegalError, RaceError):
                if (before := room.table) and (
                    after := await self._decide(room, before, decide)
                ) is not before:
                    return after
            for _ in range(5):
                with suppress(RaceError):
                    return await self._decide(room, await self.rooms.refresh(room), decide)
        raise StorageError("The table is too busy. Try again.")

    @asynccontextmanager
    async def subscribe(self, table_id: str, page: Viewer) -> AsyncIterator[None]:
        """Keep a page up to date. The caller takes attendance afterwards, unless the server is stopping."""
        async with self.rooms.locked(table_id) as room:
            table = await self.rooms.refresh(room)
            with suppress(StorageError):  # the scheduler takes attendance again
                await self._decide(room, table, partial(attendance_event, table.seat_of(page.player), True))
            room.admit(page)
        try:
            room.broadcast()
            self.seats_changed.add(table_id)
            yield
        finally:
            room.pages.remove(page)
            room.broadcast()
            self.seats_changed.add(table_id)

    async def take_attendance(self, table_id: str, leaver: str | None = None) -> None:
        """Store who has come or gone: a player whose page has just closed, or else both."""
        if not (room := self.rooms.get(table_id)) or not room.table or not room.attendance_wrong:
            return

        def decide(seat: int, table: Table, now: float) -> Event | None:
            return attendance_event(seat, room.online[seat], table, now, dropped=not leaver)

        with suppress(NoTableError, StorageError):
            for seat, player in enumerate(room.table.players):
                if leaver in (None, player) and room.table and decide(seat, room.table, self.now()):
                    await self.submit(table_id, partial(decide, seat))

    @asynccontextmanager
    async def clock_held(self, table: Table) -> AsyncIterator[None]:
        """Against a bot, stop the player's clock while they wait for the coach."""
        held = False

        def hold(latest: Table, now: float) -> Event | None:
            nonlocal held
            held = bool(event := hold_event(table.position, latest, now))
            return event

        if hold(table, self.now()):
            await self.submit(table.id, hold)
        try:
            yield
        finally:
            if held:
                await self.submit(table.id, partial(release_event, table.position))

    async def _decide(self, room: Room, table: Table, decide: Decision) -> Table:
        now = self.now()
        # A server that has just woken gives back the lost time before it decides anything else.
        if outage := outage_event(table, await self.uptime.last_alive(now, table.changed_at), now):
            table = await self._store(room, table, outage)
        event = decide(table, now)
        if not event:
            return table
        table = await self._store(room, table, event)
        # If the commit was slow, the next player gets that time back.
        if outage := outage_event(table, now, self.now()):
            with suppress(StorageError):
                table = await self._store(room, table, outage)
        return table

    async def _store(self, room: Room, table: Table, event: Event) -> Table:
        table = apply_event(table, event)
        try:
            await self.writer.write(table, event)
        except StorageError as error:
            if not isinstance(error, RaceError):
                self.in_doubt.add(table.id)
            raise
        room.advance(table)
        if (duty := next_duty(table)) and duty.at <= self.now():
            self.due.add(table.id)
        return table
