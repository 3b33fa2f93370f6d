"""The courier keeps this server in step with the others on its database: their moves and their players."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable

from spadille.table.events import Event
from spadille.table.referee import Referee
from spadille.table.storage import notices
from spadille.table.storage.database import StorageError

ROLL_CALL_EVERY = 4.0
_RETRY_AFTER = 0.5
_SLOW_COMMIT = 3.0

log = logging.getLogger("spadille")


class Courier:
    def __init__(self, referee: Referee) -> None:
        self._referee, self._database = referee, referee.database
        self._event_counts: dict[str, int] = {}
        self._missed = False
        self._came_or_went: set[str] = set()
        self._to_fetch, self._to_send = asyncio.Event(), asyncio.Event()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._listen())
            tasks.create_task(_whenever(self._to_fetch, self._fetch))
            if self._database.backend.shared:
                self._referee.on_seats = lambda table_id: self._name_seats([table_id])
                self._referee.on_doubt = self._doubt
                tasks.create_task(_whenever(self._to_send, self._send))
                tasks.create_task(self._call_roll())

    async def _listen(self) -> None:
        async for text in self._database.backend.listen():
            if text is None:
                self._missed = True
                self._to_fetch.set()
            elif (notice := notices.read(text)) and notice.sender != self._database.caller:
                try:
                    self._hear(notice)
                except Exception:
                    log.exception("A notice from another server could not be used.")

    def _hear(self, notice: notices.Notice) -> None:
        referee = self._referee
        match notice.topic:
            case "events":
                self._event_counts |= notice.tables
                self._to_fetch.set()
            case "moves":
                for table_id, (number, at, seat, action) in notice.tables.items():
                    self._pass_on(table_id, number, Event("move", at, seat, {"action": action}))
            case "seats":
                self._announce(referee.elsewhere.hear(notice.sender, notice.tables, referee.now()))
            case "hello":
                self._name_every_seat()

    def _pass_on(self, table_id: str, number: int, move: Event) -> None:
        room = self._referee.rooms.get(table_id)
        if room and room.table and room.events == number - 1:
            room.advance(room.table.after(move))
        elif room:
            self._look_up(table_id, number)

    def _doubt(self, table_id: str) -> None:
        """This server ignores its own notices, so it must look; and again, as the commit may be under way."""
        self._look_up(table_id)
        asyncio.get_running_loop().call_later(_SLOW_COMMIT, self._look_up, table_id)

    def _look_up(self, table_id: str, event_count: int = 0) -> None:
        self._event_counts[table_id] = event_count
        self._to_fetch.set()

    async def _fetch(self) -> None:
        missed, counts = self._missed, self._event_counts
        self._missed, self._event_counts = False, {}
        try:
            await self._referee.catch_up(None if missed else counts)
            if missed and self._database.backend.shared:
                await self._database.run(notices.send, self._database, "hello", {})
                self._name_every_seat()
        except StorageError:
            self._missed = True
            raise

    async def _send(self) -> None:
        """One sender, so that notices keep their order. The next roll call repairs a lost one."""
        table_ids, self._came_or_went, rooms = self._came_or_went, set(), self._referee.rooms
        seats = {table_id: rooms[table_id].seats if table_id in rooms else 0 for table_id in table_ids}
        if seats:
            await self._database.run(notices.send, self._database, "seats", seats)

    async def _call_roll(self) -> None:
        while True:
            await asyncio.sleep(ROLL_CALL_EVERY)
            self._name_every_seat()
            self._announce(self._referee.elsewhere.forget_silent(self._referee.now()))

    def _name_every_seat(self) -> None:
        self._name_seats(room.id for room in self._referee.rooms.values() if room.visitors)

    def _name_seats(self, table_ids: Iterable[str]) -> None:
        self._came_or_went.update(table_ids)
        self._to_send.set()

    def _announce(self, table_ids: Iterable[str]) -> None:
        for table_id in table_ids:
            if room := self._referee.rooms.get(table_id):
                room.announce()


async def _whenever(wanted: asyncio.Event, work: Callable[[], Awaitable[None]]) -> None:
    """Do the work each time that it is wanted, and again after a failure."""
    while await wanted.wait():
        wanted.clear()
        try:
            await work()
            continue
        except StorageError:
            pass  # the database logs its own failures
        except Exception:
            log.exception("News from another server could not be used.")
        await asyncio.sleep(_RETRY_AFTER)
        wanted.set()
