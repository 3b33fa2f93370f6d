"""A table that this server has in memory, and the pages that have it open."""

import asyncio
import dataclasses
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from spadille.game.errors import IllegalError
from spadille.game.fields import Pair
from spadille.server.presence import Presence
from spadille.table.drawing import secret_drawer
from spadille.table.events import Event
from spadille.table.table import Table

MAX_WATCHERS = 50
MAX_TABS = 10
_CONNECTED, _IN_VIEW = 0b0001, 0b0100


@dataclass(eq=False)
class Page:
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
    pages: list[Page] = dataclasses.field(default_factory=list)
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

    def admit(self, page: Page) -> None:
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
        if before and (drawer := secret_drawer(before, table)):
            # Even an unchanged snapshot would tell the others when each choice was made.
            for page in self.pages:
                if page.player == drawer:
                    page.show(table, self.online)
        else:
            self.broadcast()

    def take(self, known: int, events: Sequence[Event]) -> None:
        """Take what the database has beyond the first `known` events."""
        if self.table:
            for event in events[self.event_count - known :]:
                self.advance(self.table.after(event))

    def start_over(self, events: Sequence[Event] | None) -> None:
        self.table = Table.of(self.id, events) if events else None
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
