"""The scheduler does what is due: it deals, moves for bots and for the clock, and recovers from a crash."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from spadille.server.bot_pool import BotPool
from spadille.site.frame.errors import NoTableError
from spadille.site.frame.jobs import Jobs
from spadille.site.frame.storage.database import DamagedError, Database, LockedError, StorageError
from spadille.site.table import store
from spadille.site.table.lobby import Lobby
from spadille.site.table.referee import Referee
from spadille.table.deals import DealSource
from spadille.table.duties import OUTAGE, Duty, bot_event, bot_moves_at, duty_event, next_duty
from spadille.table.table import Table

SWEEP_EVERY = 0.5
ATTENDANCE_WAIT = 5.0
"""How long another server has to name a player, before this one takes them to have left."""
_RECOVERED_AT_ONCE = 25

log = logging.getLogger("spadille")


class Scheduler:
    def __init__(
        self,
        database: Database,
        referee: Referee,
        lobby: Lobby,
        deals: DealSource,
        bots: BotPool,
        bot_pause: float,
    ) -> None:
        self._database, self._referee, self._lobby = database, referee, lobby
        self._deals, self._bots, self._bot_pause, self._now = deals, bots, bot_pause, referee.now
        self._jobs = Jobs(database, referee.now)
        self._working: dict[str, asyncio.Task[None]] = {}
        self._attendance_wrong_since: dict[str, float] = {}

    def close(self) -> None:
        for task in self._working.values():
            task.cancel()

    async def start_next(self) -> None:
        """Wait for a move here to make a duty due, and start it."""
        self._start(await self._referee.due.next())

    async def sweep(self) -> None:
        self._referee.rooms.forget_idle()
        now = await self._beat()
        self._start(set(await self._database.run(store.claim_due, now)))
        await self._take_attendance(now)

    async def settle(self) -> None:
        """Do the work that is due, and wait for it."""
        self._start(self._referee.due.take())
        while self._working:
            await asyncio.wait(self._working.values())
            self._start(self._referee.due.take())

    async def _beat(self) -> float:
        """Returns the time up to which every clock is right. No later time may be stored."""
        now, heartbeat = self._now(), self._referee.heartbeat
        if (outage := abs(now - await heartbeat.last_alive(now))) > OUTAGE:
            now = await self._recover(now, outage)
        await heartbeat.beat(now)
        return now

    async def _recover(self, now: float, outage: float) -> float:
        heartbeat = self._referee.heartbeat
        # Each try starts afresh, since nobody could move while the last one was failing.
        woke_at, heartbeat.awake = now, (now, now)
        # A commit that is under way may be starting a clock that the query does not see yet.
        table_ids = {room.id for room in self._referee.rooms if room.busy}
        table_ids.update(await self._database.run(store.waiting_on_time, outage))
        # All at once, a thousand tables would block the server for long enough to look like another outage.
        while table_ids:
            some = [table_ids.pop() for _ in range(min(len(table_ids), _RECOVERED_AT_ONCE))]
            recovered = asyncio.gather(*map(self._recover_table, some))
            while not recovered.done():
                await asyncio.wait([recovered], timeout=SWEEP_EVERY)
                if heartbeat.note_awake(later := self._now()) == woke_at:
                    now = later
            await recovered
        return now

    async def _recover_table(self, table_id: str) -> None:
        try:
            await self._referee.submit(table_id, lambda *_: None)  # the referee gives back the time
            await self._referee.take_attendance(table_id)
        except (DamagedError, LockedError, NoTableError):
            pass  # one table must not stop every other's clock
        except StorageError:
            raise
        except Exception:
            log.exception("A table's clock cannot be put back, so it is passed over.")

    async def _take_attendance(self, now: float) -> None:
        """For players whose leaving no server saw, as when their own server died."""
        known = self._attendance_wrong_since
        wrong = {room.id: known.get(room.id, now) for room in self._referee.rooms if room.attendance_wrong}
        overdue = [table_id for table_id, since in wrong.items() if abs(now - since) >= ATTENDANCE_WAIT]
        self._attendance_wrong_since = wrong | dict.fromkeys(overdue, now)
        await asyncio.gather(*map(self._referee.take_attendance, overdue))

    def _start(self, table_ids: set[str]) -> None:
        for table_id in table_ids - self._working.keys():
            self._working[table_id] = asyncio.create_task(self._work(table_id))

    async def _work(self, table_id: str) -> None:
        try:
            with suppress(NoTableError, StorageError):
                table = await self._referee.table(table_id)
                while (duty := next_duty(table)) and duty.at <= self._now():
                    await self._perform(table, duty)
                    table = await self._referee.table(table_id)
        except Exception as error:
            await self._jobs.report(store.DUTIES, error)
        finally:
            del self._working[table_id]

    async def _perform(self, table: Table, duty: Duty) -> None:
        if duty.kind == "lapse":
            await self._lobby.withdraw(table)
        elif duty.kind == "bot":
            choice = await self._bot_choice(table)
            await self._referee.submit(table.id, partial(bot_event, choice, table.position))
        else:
            await self._referee.submit(table.id, partial(duty_event, self._deals))

    async def _bot_choice(self, table: Table) -> str:
        assert table.bot
        view = table.match.view()
        choice = await self._bots.choice(table.bot, view, table.given.seed if table.given else None)
        await asyncio.sleep(min(self._bot_pause, bot_moves_at(table, self._bot_pause) - self._now()))
        return choice
