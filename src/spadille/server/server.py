"""The server as a host: what it gives the site, the features that only it has, and its loops."""

import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from hashlib import sha256

from spadille.server import heartbeat, host_page, offline, passkeys, push, wifi
from spadille.server.addresses import Addresses
from spadille.server.bot_pool import BotPool
from spadille.server.cleanup import remove_unused
from spadille.server.health import Health
from spadille.server.heartbeat import Heartbeat, Sweeper
from spadille.server.host_page import Office
from spadille.server.peers import Peers
from spadille.server.push import Notifier, PushSettings
from spadille.server.sign_outs import SignOuts
from spadille.server.slow_work import BackgroundProcess, QueuedWork
from spadille.server.storage.database import ServerDatabase
from spadille.server.wifi import Wifi
from spadille.site import features
from spadille.site.frame import jobs
from spadille.site.frame.channels import Channels
from spadille.site.frame.host import Abilities, Host, Reach
from spadille.site.frame.http import Answer, Request, Socket
from spadille.site.frame.players import Players
from spadille.site.frame.site import Site
from spadille.site.frame.supervisor import Loop, Supervisor
from spadille.site.frame.templates import PACKAGE, Templates, folders, loader_for, static_files
from spadille.site.table import Presence, Referee, Scheduler
from spadille.table.opening import DealSource, FairDeals

FOLDERS = folders("server/*/")
_FILES = static_files(FOLDERS)
STATIC = "/static/" + sha256(b"".join((PACKAGE / name).read_bytes() for name in _FILES)).hexdigest()[:10]
TEMPLATES = Templates(loader_for(FOLDERS), _FILES, STATIC)


class Server(Site):
    def __init__(
        self,
        database: ServerDatabase,
        addresses: Addresses | None = None,
        *,
        host_key: str | None = None,
        may_share: bool = False,
        push_services: tuple[str, ...] = (),
        cores: int = 1,
        bot_pause: float = 0.0,
        review_after: float = 0.0,
        now: Callable[[], float] = time.time,
        deals: DealSource | None = None,
    ) -> None:
        self.database, self.addresses, self._supervisor = database, addresses or Addresses(), Supervisor()
        slow, background, bots, uptime = (
            QueuedWork(),
            BackgroundProcess(),
            BotPool(cores),
            Heartbeat(database),
        )
        has, deals = Abilities(people=True), deals or FairDeals()
        host = Host(
            has,
            database,
            slow,
            background,
            bots,
            uptime,
            self._origin_for_others,
            now,
            deals,
            bot_pause,
            review_after,
        )
        super().__init__(host, TEMPLATES)
        features.install(self)
        push.install(self, PushSettings(push_services, self.addresses.public_url))
        wifi.install(self, self.addresses, host_key if may_share else None)
        host_page.install(self, database, host_key)
        offline.install(self)
        passkeys.install(self)

        referee = self[Referee]
        self.routes.get("/healthz")(
            self.add(Health(database, uptime, self._supervisor, background, now)).answer
        )
        self.loops += [
            Loop(
                "clocks",
                self.add(Sweeper(database, uptime, referee, self[Scheduler])).sweep,
                heartbeat.SWEEP_EVERY,
            ),
            *self.add(Peers(database, referee, self[Presence], self[Channels])).loops(),
            Loop("sign-outs", self.add(SignOuts(database, self[Players], now)).close_retired, pause=1),
            Loop("clean-up", lambda: database.run(remove_unused, now()), pause=60, starts_after=60),
        ]
        self.when_stopping += [bots.close, background.close, slow.close]

    @asynccontextmanager
    async def running(self, *more_loops: Loop) -> AsyncIterator[None]:
        # Clocks get back the time that no server ran, before any page sees them.
        with suppress(Exception):  # the supervisor sweeps again, and reports what fails
            await self[Sweeper].sweep()
        try:
            async with self._supervisor.running(*self.loops, *more_loops):
                yield
                await self[Wifi].stop(tell_guests=False)
        finally:
            for stop in self.when_stopping:
                stop()
            await self[Notifier].close()

    async def connect(self, request: Request, socket: Socket) -> Answer | None:
        async with self[SignOuts].watching(request.caller.token, socket) as watched:
            return await super().connect(request, watched)

    async def job_status(self) -> dict[str, jobs.Status]:
        return await self[Office].job_status(self.host.now())

    def _origin_for_others(self, request: Request) -> tuple[str, Reach]:
        return self.addresses.for_others(request.origin, self[Wifi].origin)
