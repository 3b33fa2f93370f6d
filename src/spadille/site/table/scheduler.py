"""The scheduler does what is due: it deals, and moves for bots and for the clock."""

import asyncio
from contextlib import suppress
from functools import partial

from spadille.site.frame.host import Host
from spadille.site.frame.jobs import Jobs
from spadille.site.frame.storage.database import StorageError
from spadille.site.table import store
from spadille.site.table.lobby import Lobby
from spadille.site.table.referee import Referee
from spadille.site.table.rooms import NoTableError
from spadille.table.duties import Duty, bot_event, bot_moves_at, duty_event, next_duty
from spadille.table.table import Table


class Scheduler:
    def __init__(self, host: Host, referee: Referee, lobby: Lobby) -> None:
        self._host, self._referee, self._lobby, self._now = host, referee, lobby, host.now
        self._jobs = Jobs(host.database, host.now)
        self._working: dict[str, asyncio.Task[None]] = {}

    def close(self) -> None:
        for task in self._working.values():
            task.cancel()

    async def start_next(self) -> None:
        """Wait for a move here to make a duty due, and start it."""
        self._start(await self._referee.due.next())

    async def start_overdue(self, now: float) -> None:
        """Start the duties whose time has come, at tables that may be open nowhere."""
        self._start(set(await self._host.database.run(store.claim_due, now)))

    async def settle(self) -> None:
        """Do the work that is due, and wait for it."""
        self._start(self._referee.due.take())
        while self._working:
            await asyncio.wait(self._working.values())
            self._start(self._referee.due.take())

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
            await self._referee.submit(table.id, partial(duty_event, self._host.deals))

    async def _bot_choice(self, table: Table) -> str:
        assert table.bot
        view = table.match.view()
        choice = await self._host.bots.choice(table.bot, view, table.given.seed if table.given else None)
        await asyncio.sleep(
            min(self._host.bot_pause, bot_moves_at(table, self._host.bot_pause) - self._now())
        )
        return choice
