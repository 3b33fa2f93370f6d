"""A table that this server has in memory, and the pages that have it open."""

import asyncio
import dataclasses
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from spadille.game.errors import IllegalError
from spadille.game.fields import Pair
from spadille.table.events import Event
from spadille.table.table import Table

MAX_WATCHERS = 50
MAX_TABS = 10


@dataclass(eq=False)
class Visitor:
    """An open page. `tell` is called with the table and who is connected, and must not block."""

    player: str | None
    tell: Callable[[Table | None, Pair[bool]], None]


@dataclass
class Room:
    id: str
    seats_elsewhere: Callable[[str], int]
    table: Table | None = None
    used_at: float = 0.0
    users: int = 0
    visitors: list[Visitor] = dataclasses.field(default_factory=list)
    lock: asyncio.Lock = dataclasses.field(default_factory=asyncio.Lock)

    @property
    def events(self) -> int:
        return self.table.events if self.table else 0

    @property
    def seats(self) -> int:
        """A bit for each seat that is connected to this server."""
        seats = {self.table.seat_of(visitor.player) for visitor in self.visitors} if self.table else set()
        return (0 in seats) + 2 * (1 in seats)

    def admit(self, visitor: Visitor) -> None:
        assert self.table
        seat = self.table.seat_of(visitor.player)
        alike = sum(self.table.seat_of(other.player) == seat for other in self.visitors)
        if seat is None and alike >= MAX_WATCHERS:
            raise IllegalError(f"This table already has {MAX_WATCHERS} watchers.")
        if seat is not None and alike >= MAX_TABS:
            raise IllegalError(f"You have this table open {MAX_TABS} times. Close a tab, then reload.")
        self.visitors.append(visitor)

    def advance(self, table: Table) -> None:
        """Go on to a stored state, unless news of a later one came first."""
        if table.events > self.events:
            self.table = table
            self.announce()

    def take(self, known: int, events: Sequence[Event]) -> None:
        """Take what the database has beyond the first `known` events."""
        if not (self.table or known):
            self.start_over(events)
        elif self.table:
            for event in events[self.events - known :]:
                self.advance(self.table.after(event))

    def start_over(self, events: Sequence[Event] | None) -> None:
        self.table = Table.of(self.id, events) if events else None
        self.announce()

    def announce(self) -> None:
        seats = self.seats | self.seats_elsewhere(self.id)
        for visitor in self.visitors:
            visitor.tell(self.table, (bool(seats & 1), bool(seats & 2)))
