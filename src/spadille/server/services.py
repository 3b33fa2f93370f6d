"""The server's parts, wired together. This is the only place that builds them."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from spadille.server.bot_pool import BotPool
from spadille.server.channels import Channels
from spadille.server.cleanup import clean_up_often
from spadille.server.health import Health
from spadille.server.heartbeat import Heartbeat
from spadille.server.lobby import Lobby
from spadille.server.peers import Peers
from spadille.server.presence import Presence
from spadille.server.progress import PlayerProgress
from spadille.server.push.notifier import Notifier, PushSettings
from spadille.server.puzzles import Puzzles
from spadille.server.referee import Referee
from spadille.server.review_queue import ReviewQueue
from spadille.server.rivalries import Rivalries
from spadille.server.rooms import Rooms
from spadille.server.scheduler import Scheduler
from spadille.server.shared_deals import SharedDeals
from spadille.server.storage.batch_writer import BatchWriter
from spadille.server.storage.database import Database
from spadille.server.storage.players import Players
from spadille.server.storage.rule_sets import RuleSets
from spadille.server.table_queue import TableQueue
from spadille.table.deals import DealSource, FairDeals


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
        self.referee = Referee(
            Rooms(database, elsewhere, now),
            BatchWriter(database),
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
        self.reviews = ReviewQueue(database, now)
        self.notifier = Notifier(database, self.referee, push or PushSettings())
        self.puzzles = Puzzles(database, now)
        self.progress = PlayerProgress(database, self.reviews, self.puzzles, review_after)
        self.shared_deals = SharedDeals(database, self.lobby, deals, self._bots, now)
        self.health = Health(database, self.referee)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        # Clocks get back the time that no server ran, before any page sees them.
        await self.scheduler.sweep()
        tasks = asyncio.gather(
            self.scheduler.run(),
            self.peers.run(),
            self.reviews.run(when_idle=self.progress.step),
            self.notifier.run(),
            clean_up_often(self._database, self._now),
        )
        try:
            yield
        finally:
            tasks.cancel()
            with suppress(asyncio.CancelledError):
                await tasks
            self.shared_deals.close()
            self._bots.close()
