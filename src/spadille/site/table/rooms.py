"""The tables that this host has in memory, with their open pages, kept up to date from the database."""

import asyncio
import dataclasses
import logging
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import reduce

from spadille.game.errors import IllegalError
from spadille.game.fields import Pair
from spadille.site.frame.http import NotFoundError
from spadille.site.frame.storage.database import DamagedError, Database
from spadille.site.table import store
from spadille.table.changes import apply_event, table_from
from spadille.table.events import Event
from spadille.table.table import Table
from spadille.table.unhurried import secret_keeper

SILENCE = 12.0
"""A seat that its server has not named for this long is away. That server has probably died."""


class NoTableError(NotFoundError):
    def __init__(self) -> None:
        super().__init__("There is no such table. One at which nobody has moved is removed after a week.")


class Presence:
    def __init__(self) -> None:
        self._heard: dict[str, dict[str, tuple[int, float]]] = {}
        """By table and then server: the seats, and when they were named."""

    def seats(self, table_id: str) -> int:
        """A bit for each seat."""
        found = 0
        for seats, _ in self._heard.get(table_id, {}).values():
            found |= seats
        return found

    def hear(self, server: str, tables: Mapping[str, int], now: float) -> list[str]:
        """Returns the tables where somebody came or went."""
        before = {table_id: self.seats(table_id) for table_id in tables}
        for table_id, seats in tables.items():
            servers = self._heard.setdefault(table_id, {})
            servers[server] = seats, now
            if not seats:
                del servers[server]
            if not servers:
                del self._heard[table_id]
        return [table_id for table_id in tables if self.seats(table_id) != before[table_id]]

    def forget_silent(self, now: float) -> list[str]:
        """Returns the tables where somebody went."""
        silent = [
            (server, table_id)
            for table_id, servers in self._heard.items()
            for server, (_, at) in servers.items()
            if at < now - SILENCE
        ]
        return [left for server, table_id in silent for left in self.hear(server, {table_id: 0}, now)]


MAX_WATCHERS = 50
MAX_TABS = 10
_CONNECTED, _IN_VIEW = 0b0001, 0b0100


@dataclass(eq=False)
class Viewer:
    """An open page. `show` is called with the table and who is connected, and must not block."""

    player: str | None
    show: Callable[[Table | None, Pair[bool]], None]
    hidden: bool = False
    """In a tab behind others, or on a phone that is asleep."""


@dataclass
class Room:
    id: str
    elsewhere: Presence
    table: Table | None = None
    used_at: float = 0.0
    busy: int = 0
    """How many tasks hold the lock, or wait for it."""
    pages: list[Viewer] = dataclasses.field(default_factory=list)
    lock: asyncio.Lock = dataclasses.field(default_factory=asyncio.Lock)
    online: Pair[bool] = (False, False)
    """Whether each seat is connected to any server, as the pages were last told."""
    attendance_wrong: bool = False
    """Whether the table's stored attendance disagrees with `online`."""

    @property
    def event_count(self) -> int:
        return self.table.event_count if self.table else 0

    @property
    def seats(self) -> int:
        """A bit for each seat that is connected to this server, then one for each whose page is in view."""
        bits = 0
        for page in self.pages:
            if self.table and (seat := self.table.seat_of(page.player)) is not None:
                bits |= (_CONNECTED if page.hidden else _CONNECTED | _IN_VIEW) << seat
        return bits

    def in_view(self, seat: int) -> bool:
        """Whether the seat's player has the table on a screen, on any server."""
        return bool((self.seats | self.elsewhere.seats(self.id)) & _IN_VIEW << seat)

    def admit(self, page: Viewer) -> None:
        assert self.table
        seat = self.table.seat_of(page.player)
        alike = sum(self.table.seat_of(other.player) == seat for other in self.pages)
        if seat is None and alike >= MAX_WATCHERS:
            raise IllegalError(f"This table already has {MAX_WATCHERS} watchers.")
        if seat is not None and alike >= MAX_TABS:
            raise IllegalError(f"You have this table open {MAX_TABS} times. Close a tab, then reload.")
        self.pages.append(page)

    def advance(self, table: Table) -> None:
        """Go on to a stored state, unless news of a later one came first."""
        if table.event_count <= self.event_count:
            return
        before, self.table = self.table, table
        if before and (keeper := secret_keeper(before, table)):
            # Even an unchanged snapshot would tell the others when each choice was made.
            for page in self.pages:
                if page.player == keeper:
                    page.show(table, self.online)
        else:
            self.broadcast()

    def take(self, known: int, events: Sequence[Event]) -> None:
        """Take what the database has beyond the first `known` events."""
        if self.table:
            for event in events[self.event_count - known :]:
                self.advance(apply_event(self.table, event))

    def start_over(self, events: Sequence[Event] | None) -> None:
        self.table = table_from(self.id, events) if events else None
        self.broadcast()

    def broadcast(self) -> None:
        table, seats = self.table, self.seats | self.elsewhere.seats(self.id)
        self.online = bool(seats & 1), bool(seats & 2)
        self.attendance_wrong = (
            bool(table and table.takes_attendance) and self.online != self._stored_online()
        )
        for page in self.pages:
            page.show(table, self.online)

    def _stored_online(self) -> Pair[bool]:
        assert self.table
        return 0 not in self.table.attendance.away, 1 not in self.table.attendance.away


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
            table = reduce(apply_event, events, table) if table else table_from(table_id, events)
            if len(events) < _EVENTS_AT_ONCE:
                return table
