"""The loop that pairs seats, and tells this server's waiting pages what has become of theirs.

Every server runs it, and reads the seats afresh each time. So nothing is lost with a server or a notice.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from sqlalchemy import Connection, select

from spadille.site.frame.host import Host
from spadille.site.frame.storage.database import RaceError
from spadille.site.frame.storage.schema import players
from spadille.site.pairing import queries
from spadille.site.pairing.matching import Change, Seat, changes_for
from spadille.site.pairing.queries import BETWEEN_PAGES, HERE_FOR
from spadille.site.table import Lobby
from spadille.table import opening
from spadille.table.changes import table_from
from spadille.table.events import Sit
from spadille.table.names import public_name
from spadille.table.opening import Person, Plan
from spadille.table.settings import DUEL_CLOCK, Settings

DAYS_A_MOVE = 3
_AT_ONCE = 20
"""Moves may wait while a transaction holds the database."""

Watcher = Callable[[Seat | None], None]
"""It must not block."""


class Pairer:
    def __init__(self, host: Host, lobby: Lobby) -> None:
        self._host, self._database, self._lobby = host, host.database, lobby
        self._watchers: dict[str, list[Watcher]] = {}
        self._left: set[str] = set()
        self._uncounted = 0
        """Seats that are not yet in the day's count. One row cannot take a write from every request."""

    async def take_seat(self, player: str, form: str, days: bool) -> None:
        await self._lobby.check_room(player)
        with suppress(RaceError):  # the same form, sent twice
            is_new = await self._database.run(queries.take, player, form, days, self._host.now())
            self._uncounted += is_new

    def pages_of(self, player: str) -> int:
        return len(self._watchers.get(player, ()))

    @contextmanager
    def watching(self, player: str, watcher: Watcher) -> Iterator[None]:
        """For as long as a page is open. It is given the player's seat at every step."""
        watchers = self._watchers.setdefault(player, [])
        watchers.append(watcher)
        self._left.discard(player)
        try:
            yield
        finally:
            watchers.remove(watcher)
            if not watchers:
                del self._watchers[player]
                self._left.add(player)

    async def step(self) -> bool:
        """Returns whether any seat has changed."""
        # A page that opens during the read may have a seat that the read does not see.
        watchers = [(player, one) for player, some in self._watchers.items() for one in some]
        await self._note_who_left()
        now = self._host.now()
        found, unfit, hidden = await self._database.run(queries.everybody, now)
        seats = {seat.player: seat for seat in await self._vouched_for(found, now)}
        for player, watcher in watchers:
            watcher(seats.get(player))

        changes, changed = changes_for(seats.values(), unfit, hidden, now), False
        random.shuffle(changes)  # so that two servers share the work
        for start in range(0, len(changes), _AT_ONCE):
            with suppress(RaceError):
                made = await self._database.run(self._make, changes[start : start + _AT_ONCE])
                changed |= bool(made)
                # The home page lists the new match, and no longer the seat.
                if seated := [seat.player for one in made for seat in one.after if seat.state == "seated"]:
                    await self._lobby.channels.refresh_pages(*seated)
        if more := self._uncounted:
            with suppress(RaceError):
                await self._database.run(queries.count_seats, more, now)
                self._uncounted -= more
        return changed

    async def _note_who_left(self) -> None:
        """They may be on their way to another page, or have one open on another server, which will say so."""
        if left := set(self._left):
            await self._database.run(queries.vouch, left, self._host.now() + BETWEEN_PAGES)
            self._left -= left

    async def _vouched_for(self, seats: list[Seat], now: float) -> list[Seat]:
        stale = {
            seat.player
            for seat in seats
            if seat.player in self._watchers and seat.until < now + HERE_FOR * 0.7
            if seat.is_looking(now) and not seat.days
        }
        if stale:
            await self._database.run(queries.vouch, stale, now + HERE_FOR)
        return [seat._replace(until=now + HERE_FOR) if seat.player in stale else seat for seat in seats]

    def _make(self, connection: Connection, changes: Sequence[Change]) -> list[Change]:
        """A table opens in the transaction that seats its players, so a crash leaves both or neither."""
        made = queries.make(connection, changes)
        for change in made:
            if change.after and change.after[0].state == "seated":
                self._open_table(connection, change.after)
        return made

    def _open_table(self, connection: Connection, pair: Sequence[Seat]) -> None:
        seat, now = pair[0], self._host.now()
        pace = {"clock": None, "days": DAYS_A_MOVE} if seat.days else {"clock": DUEL_CLOCK}
        plan = Plan(Settings.from_json({"rules": seat.form, "rated": True} | pace), strangers=True)
        query = select(players.c.id, players.c.redraws).where(players.c.id.in_([one.player for one in pair]))
        host, guest = (
            Person(player, public_name(player, redraws), newcomer=False)
            for player, redraws in connection.execute(query)
        )
        events = [
            *opening.opening_events(plan, host, self._host.deals, now),
            Sit(now, 1, guest.name, guest.id),
        ]
        assert seat.offer
        self._lobby.referee.writer.add(connection, table_from(seat.offer, events), events)
