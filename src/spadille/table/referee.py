"""The one way to change a table: decide, commit, and only then tell everybody there."""

import asyncio
import dataclasses
import time
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from spadille.game.errors import IllegalError, SpadilleError
from spadille.game.fields import Pair
from spadille.table import store
from spadille.table.database import Database, RaceError, StorageError
from spadille.table.events import Event
from spadille.table.table import Table

IDLE_SECONDS = 60.0
MAX_WATCHERS = 50
MAX_TABS = 10

Decision = Callable[[Table, float], Event | None]


class NoTableError(SpadilleError):
    def __init__(self) -> None:
        super().__init__("There is no such table. An invitation that nobody accepts expires after a week.")


@dataclass(eq=False)
class Visitor:
    """An open page. `tell` is called with the table and who is connected, and must not block."""

    player: str | None
    tell: Callable[[Table | None, Pair[bool]], None]


@dataclass
class _Room:
    table: Table | None = None
    used_at: float = 0.0
    users: int = 0
    visitors: list[Visitor] = dataclasses.field(default_factory=list)
    lock: asyncio.Lock = dataclasses.field(default_factory=asyncio.Lock)

    def announce(self) -> None:
        seats = {self.table.seat_of(visitor.player) for visitor in self.visitors} if self.table else set()
        for visitor in self.visitors:
            visitor.tell(self.table, (0 in seats, 1 in seats))


class Referee:
    def __init__(self, database: Database, now: Callable[[], float] = time.time) -> None:
        self.database, self.now = database, now
        self.on_change: Callable[[Table], None] = lambda table: None
        self._rooms: dict[str, _Room] = {}

    @property
    def tables_in_memory(self) -> int:
        return len(self._rooms)

    async def table(self, table_id: str) -> Table:
        async with self._enter(table_id) as (_, table):
            return table

    async def submit(self, table_id: str, decide: Decision) -> Table:
        """Add the event that `decide` gives, if any. If another process got in first, it decides again."""
        for _ in range(5):
            with suppress(RaceError):
                async with self._enter(table_id) as (room, table):
                    if event := decide(table, self.now()):
                        table = table.after(event)
                        await self.database.run(store.append, table, [event])
                        room.table = table
                        room.announce()
                        self.on_change(table)
                    return table
        raise StorageError("The table is too busy. Try again.")

    async def withdraw(self, table_id: str) -> None:
        """Delete an invitation. A table with two players is never deleted."""
        await self.database.run(store.delete_invitation, table_id)
        with suppress(NoTableError):
            await self.table(table_id)

    @asynccontextmanager
    async def visit(self, table_id: str, visitor: Visitor) -> AsyncIterator[None]:
        async with self._enter(table_id) as (room, table):
            seat = table.seat_of(visitor.player)
            alike = sum(table.seat_of(other.player) == seat for other in room.visitors)
            if seat is None and alike >= MAX_WATCHERS:
                raise IllegalError(f"This table already has {MAX_WATCHERS} watchers.")
            if seat is not None and alike >= MAX_TABS:
                raise IllegalError(f"You have this table open {MAX_TABS} times. Close a tab, then reload.")
            room.visitors.append(visitor)
            room.announce()
        try:
            yield
        finally:
            room.visitors.remove(visitor)
            room.announce()

    async def catch_up(self, event_counts: Mapping[str, int]) -> None:
        """Pass on what another process has added to the tables that are open here."""
        for table_id, count in event_counts.items():
            if (room := self._rooms.get(table_id)) and room.table and room.table.events < count:
                with suppress(NoTableError):
                    await self.table(table_id)

    def forget_idle(self) -> None:
        since = self.now() - IDLE_SECONDS
        self._rooms = {
            table_id: room
            for table_id, room in self._rooms.items()
            if room.users or room.visitors or (room.table and room.used_at > since)
        }

    @asynccontextmanager
    async def _enter(self, table_id: str) -> AsyncIterator[tuple[_Room, Table]]:
        """Have a table to oneself, as the database has it."""
        room = self._rooms.setdefault(table_id, _Room())
        room.users, room.used_at = room.users + 1, self.now()
        try:
            async with room.lock:
                table = await self.database.run(store.caught_up, table_id, room.table)
                if table is not room.table:
                    room.table = table
                    room.announce()
                if not table:
                    raise NoTableError
                yield room, table
        finally:
            room.users -= 1
