"""Keeps this server in step with the others on its database: their moves and their players."""

import asyncio
import logging
from collections.abc import Iterable

from spadille.server.storage.database import Notice, ServerDatabase
from spadille.site.frame.channels import Channels
from spadille.site.frame.supervisor import Loop
from spadille.site.table import Presence, Referee, TableQueue
from spadille.table.changes import apply_event
from spadille.table.events import Move

RESEND_SEATS_EVERY = 4.0
_SLOW_COMMIT = 3.0

log = logging.getLogger("spadille")


class Peers:
    def __init__(
        self, database: ServerDatabase, referee: Referee, elsewhere: Presence, channels: Channels
    ) -> None:
        self._database, self._referee, self._rooms = database, referee, referee.rooms
        self._elsewhere, self._channels = elsewhere, channels
        self._behind = TableQueue()
        self._event_counts: dict[str, int] = {}
        self._missed_notices = False

    def loops(self) -> list[Loop]:
        return [
            Loop("hearing other servers", self._listen),
            Loop("catching up", self._fetch),
            Loop("writes in doubt", self._look_twice),
            Loop("sending seats", self._send_seats),
            Loop("resending seats", self._resend_seats, RESEND_SEATS_EVERY),
        ]

    async def _listen(self) -> None:
        async for text in self._database.backend.listen():
            if text is None:
                self._missed_notices = True
                self._behind.add()
            elif (notice := Notice.read(text)) and notice.sender != self._database.server_id:
                try:
                    self._hear(notice)
                except Exception:
                    log.exception("A notice from another server could not be used.")

    def _hear(self, notice: Notice) -> None:
        match notice.topic:
            case "events":
                self._event_counts |= notice.tables
                self._behind.add(*notice.tables)
            case "moves":
                for table_id, (number, at, seat, action) in notice.tables.items():
                    self._pass_on(table_id, number, Move(at, seat, action))
            case "seats":
                self._broadcast(self._elsewhere.hear(notice.sender, notice.tables, self._referee.now()))
            case "channels":
                self._channels.deliver(notice.tables)
            case "hello":
                self._send_every_seat()

    def _pass_on(self, table_id: str, number: int, move: Move) -> None:
        room = self._rooms.get(table_id)
        if room and room.table and room.event_count == number - 1:
            room.advance(apply_event(room.table, move))
        elif room:
            self._behind.add(table_id)

    async def _look_twice(self) -> None:
        """This server ignores its own notices, so it must look; and again, as the commit may be under way."""
        table_ids = await self._referee.in_doubt.next()
        self._behind.add(*table_ids)
        asyncio.get_running_loop().call_later(_SLOW_COMMIT, self._behind.add, *table_ids)

    async def _fetch(self) -> None:
        table_ids = await self._behind.next()
        missed, self._missed_notices = self._missed_notices, False
        counts = {table_id: self._event_counts.pop(table_id, 0) for table_id in table_ids}
        try:
            await self._rooms.catch_up(None if missed else counts)
            if missed and self._database.shared:
                await self._database.run(self._database.notify, "hello", {})
                self._send_every_seat()
        except Exception:
            self._missed_notices = True
            self._behind.add()
            raise

    async def _send_seats(self) -> None:
        """One sender, so that notices keep their order. Resending repairs a lost one."""
        table_ids = await self._referee.seats_changed.next()
        if table_ids and self._database.shared:
            rooms = {table_id: self._rooms.get(table_id) for table_id in table_ids}
            seats = {table_id: room.seats if room else 0 for table_id, room in rooms.items()}
            await self._database.run(self._database.notify, "seats", seats)

    async def _resend_seats(self) -> None:
        if self._database.shared:
            self._send_every_seat()
            self._broadcast(self._elsewhere.forget_silent(self._referee.now()))

    def _send_every_seat(self) -> None:
        self._referee.seats_changed.add(*(room.id for room in self._rooms if room.pages))

    def _broadcast(self, table_ids: Iterable[str]) -> None:
        for table_id in table_ids:
            if room := self._rooms.get(table_id):
                room.broadcast()
