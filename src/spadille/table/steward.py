"""The steward does what is due: it deals, moves for bots and for the clock, and sweeps up after a crash."""

import asyncio
import logging
import secrets
from contextlib import suppress
from functools import partial

from spadille.bots.roster import get_bot
from spadille.table.duties import Duty, next_duty
from spadille.table.events import Event
from spadille.table.minds import Minds
from spadille.table.referee import NoTableError, Referee
from spadille.table.storage import store
from spadille.table.storage.database import DamagedError, StorageError
from spadille.table.table import Table

SWEEP_EVERY = 0.5
OUTAGE = 1.5
"""A heartbeat that is older than this means that no server was running."""

log = logging.getLogger("spadille")


class Steward:
    def __init__(self, referee: Referee, bot_pause: float, cores: int = 1) -> None:
        self._referee, self._bot_pause = referee, bot_pause
        self._minds = Minds(cores)
        self._attending: dict[str, asyncio.Task[None]] = {}
        referee.on_change = self._notice

    async def run(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_EVERY)
            await self.sweep()

    async def sweep(self) -> None:
        now = self._referee.now()
        try:
            await self._forgive_outage(now)
            for table_id in await self._referee.database.run(store.claim_due, now):
                self._attend(table_id)
        except StorageError:
            pass  # the database logs it, and the next sweep tries again
        except Exception:
            log.exception("A sweep failed, and will be tried again.")
        self._referee.forget_idle()

    async def settle(self) -> None:
        """Wait for the work in hand."""
        while self._attending:
            await asyncio.wait(self._attending.values())

    def close(self) -> None:
        for task in self._attending.values():
            task.cancel()
        self._minds.close()

    async def _forgive_outage(self, now: float) -> None:
        database = self._referee.database
        last_beat = await database.run(store.last_beat)
        if now - last_beat > OUTAGE:
            waiting = await database.run(store.waiting_on_time)
            await asyncio.gather(*(self._forgive(table_id, last_beat) for table_id in waiting))
        await database.run(store.beat, self._referee.now())

    async def _forgive(self, table_id: str, last_beat: float) -> None:
        def outage(table: Table, now: float) -> Event | None:
            # Counting from the table's last event too makes it harmless to do this twice.
            seconds = now - max(last_beat, table.changed_at)
            return Event("outage", now, data={"seconds": seconds}) if seconds > OUTAGE else None

        try:
            await self._referee.submit(table_id, outage)
        except (DamagedError, NoTableError):
            pass  # one table must not stop every other's clock
        except StorageError:
            raise
        except Exception:
            log.exception("A table's clock cannot be put back, so it is passed over.")

    def _notice(self, table: Table) -> None:
        if self._due(table):
            self._attend(table.id)

    def _due(self, table: Table) -> Duty | None:
        duty = next_duty(table)
        return duty if duty and duty.at <= self._referee.now() else None

    def _attend(self, table_id: str) -> None:
        if table_id not in self._attending:
            self._attending[table_id] = asyncio.create_task(self._work(table_id))

    async def _work(self, table_id: str) -> None:
        try:
            with suppress(NoTableError, StorageError):
                while duty := self._due(table := await self._referee.table(table_id)):
                    await self._perform(table, duty)
        except Exception:
            log.exception("A table's work failed, and will be tried again.")
        finally:
            del self._attending[table_id]

    async def _perform(self, table: Table, duty: Duty) -> None:
        if duty.kind == "lapse":
            await self._referee.withdraw(table.id)
            return
        choice = await self._bot_choice(table) if duty.kind == "bot" else None
        await self._referee.submit(table.id, partial(_fulfil, duty, table.position, choice))

    async def _bot_choice(self, table: Table) -> str:
        assert table.bot
        view = table.match.view()
        choice = await self._minds.choice(table.bot, view)
        # Every move takes the same time, so a quick one does not betray a forced card.
        pause = self._bot_pause * (0.6 if view.phase == "draw" else 1)
        await asyncio.sleep(min(pause, table.moved_at + pause - self._referee.now()))
        return choice


def _fulfil(duty: Duty, position: int, choice: str | None, table: Table, now: float) -> Event | None:
    """The event for a duty, unless the table has moved on in the meantime."""
    if (next_duty(table), table.position) != (duty, position):
        return None
    if duty.kind == "claimable":
        return Event("claimable", now)
    if duty.kind == "deal":
        stock = " ".join(table.next_deal.stock())
        return Event("deal", now, data={"stock": stock, "secret": secrets.token_hex(32)})
    view = table.match.view()
    if duty.kind == "expiry":
        return Event("expiry", now, view.seat, {"action": get_bot("book")(view)})
    if choice == "concede":
        return Event("concede", now, view.seat)
    return Event("move", now, view.seat, {"action": choice})
