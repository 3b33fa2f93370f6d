"""The server's parts, wired together. This is the only place that builds them."""

import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from spadille.server.bot_pool import BotPool
from spadille.server.cleanup import remove_unused
from spadille.server.health import Health
from spadille.server.heartbeat import Heartbeat
from spadille.server.peers import Peers
from spadille.server.push import notifier, outbox
from spadille.server.push.notifier import Notifier, PushSettings
from spadille.server.slow_work import BackgroundProcess
from spadille.site.daily import queries as shared_deals
from spadille.site.daily.shared_deals import SharedDeals
from spadille.site.frame import jobs
from spadille.site.frame.channels import Channels
from spadille.site.frame.players import Players
from spadille.site.frame.storage.database import Database
from spadille.site.frame.supervisor import Loop, Supervisor
from spadille.site.progress import queries as finished
from spadille.site.progress.grading import PlayerProgress
from spadille.site.puzzles import students
from spadille.site.puzzles.students import Puzzles
from spadille.site.review import queries as reviews
from spadille.site.review.queue import ReviewQueue
from spadille.site.rivals import queries as results
from spadille.site.rivals.rivalries import Rivalries
from spadille.site.rule_sets.own_sets import RuleSets
from spadille.site.table import scheduler, store
from spadille.site.table.lobby import Lobby
from spadille.site.table.referee import Referee, TableQueue
from spadille.site.table.rooms import Presence, Rooms
from spadille.site.table.scheduler import Scheduler
from spadille.site.table.writer import BatchWriter
from spadille.table.deals import DealSource, FairDeals

_LISTENERS = results.add_table, finished.add_table, shared_deals.add_attempt, students.add_answer
_QUEUES = store.DUTIES, reviews.QUEUE, finished.QUEUE, outbox.MARKS, outbox.QUEUE


class Services:
    def __init__(
        self,
        database: Database,
        *,
        bot_pause: float = 0.0,
        cores: int = 1,
        now: Callable[[], float] = time.time,
        deals: DealSource | None = None,
        push: PushSettings | None = None,
        review_after: float = 0.0,
    ) -> None:
        deals, elsewhere = deals or FairDeals(), Presence()
        self._database, self._now, self._bots = database, now, BotPool(cores)
        self._supervisor, self._slow = Supervisor(), BackgroundProcess()
        self.referee = Referee(
            Rooms(database, elsewhere, now),
            BatchWriter(database, _LISTENERS),
            Heartbeat(database),
            now,
            due=TableQueue(),
            seats_changed=TableQueue(),
            in_doubt=TableQueue(),
        )
        self.players = Players(database, now)
        self.rule_sets = RuleSets(database)
        self.channels = Channels(database)
        self.lobby = Lobby(database, self.referee, self.players, deals, self.channels)
        self.rivalries = Rivalries(database, self.lobby, self.channels, now)
        self.scheduler = Scheduler(database, self.referee, self.lobby, deals, self._bots, bot_pause)
        self.peers = Peers(database, self.referee, elsewhere, self.channels)
        self.reviews = ReviewQueue(database, now, self._slow)
        self.notifier = Notifier(database, self.referee, push or PushSettings())
        self.puzzles = Puzzles(database, now)
        self.progress = PlayerProgress(database, self.reviews, self.puzzles, review_after)
        self.shared_deals = SharedDeals(database, self.lobby, deals, self._bots, now)
        self.health = Health(database, self.referee, self._supervisor)

    @asynccontextmanager
    async def running(self, *host_loops: Loop) -> AsyncIterator[None]:
        # Clocks get back the time that no server ran, before any page sees them.
        with suppress(Exception):  # the supervisor sweeps again, and reports what fails
            await self.scheduler.sweep()
        try:
            async with self._supervisor.running(*self._loops(), *host_loops):
                yield
        finally:
            self.scheduler.close()
            self.shared_deals.close()
            self._bots.close()
            self._slow.close()
            await self.notifier.close()

    async def job_status(self) -> dict[str, jobs.Status]:
        """By each queue's name, for all the servers on this database."""
        return {queue.name: await self._database.run(jobs.status, queue, self._now()) for queue in _QUEUES}

    def _loops(self) -> list[Loop]:
        run, now = self._database.run, self._now
        return [
            Loop("clocks", self.scheduler.sweep, scheduler.SWEEP_EVERY),
            Loop("duties", self.scheduler.start_next),
            *self.peers.loops(),
            Loop("reviews", lambda: self.reviews.work(when_idle=self.progress.step)),
            Loop("notifications", self.notifier.sweep, notifier.SWEEP_EVERY, notifier.FIRST_SWEEP),
            Loop("old uploads", lambda: run(reviews.delete_old_uploads, now()), pause=3),
            Loop("clean-up", lambda: run(remove_unused, now()), pause=60, starts_after=60),
        ]
