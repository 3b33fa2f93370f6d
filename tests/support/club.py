"""Tables on a real database, with time in the test's hands."""

import asyncio
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest

from spadille import Rules
from spadille.game.stock import cut
from spadille.server.health import Health
from spadille.server.heartbeat import Sweeper
from spadille.server.peers import Peers
from spadille.server.push import Notifier
from spadille.server.server import Server
from spadille.server.storage.database import ServerDatabase
from spadille.server.storage.upgrading import upgrade
from spadille.site.daily.shared_deals import SharedDeals
from spadille.site.frame.channels import Channels
from spadille.site.frame.players import Players, new_token
from spadille.site.frame.storage.database import StorageError
from spadille.site.learn.practice import latest_answers
from spadille.site.progress.grading import PlayerProgress
from spadille.site.puzzles import Puzzles
from spadille.site.review import ReviewQueue
from spadille.site.rivals.rivalries import Rivalries
from spadille.site.rule_sets.own_sets import RuleSets
from spadille.site.table import Lobby, Matches, Referee, Scheduler
from spadille.site.table.rooms import Viewer
from spadille.table.opening import FairDeals, Plan
from spadille.table.requests import grant
from spadille.table.settings import Settings

on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)
"""For a test in which the kind of database cannot matter."""

PARTS = {
    "referee": Referee,
    "lobby": Lobby,
    "scheduler": Scheduler,
    "players": Players,
    "matches": Matches,
    "rivalries": Rivalries,
    "shared_deals": SharedDeals,
    "reviews": ReviewQueue,
    "progress": PlayerProgress,
    "puzzles": Puzzles,
    "rule_sets": RuleSets,
    "channels": Channels,
    "notifier": Notifier,
    "health": Health,
    "peers": Peers,
    "sweeper": Sweeper,
}


class SeededDeals(FairDeals):
    def __init__(self):
        self._rng = Random(1)

    def cut(self):
        return cut(self._rng.randrange(10**6))

    def secret(self):
        return self._rng.randbytes(32).hex()


@cache
def _empty_file():
    with TemporaryDirectory() as folder:
        upgrade(ServerDatabase(f"{folder}/empty.db")).close()
        return Path(folder, "empty.db").read_bytes()


def _opened(address):
    """A new SQLite file is a copy, since running the migrations takes longer than most tests."""
    if "://" in address or Path(address).exists():
        return upgrade(ServerDatabase(address))
    Path(address).write_bytes(_empty_file())
    return ServerDatabase(address)


class Club:
    """One server's worth of parts. Two clubs on one database are two servers.

    Friends at a table with a clock have a page open each, until they `leave`.
    """

    def __init__(self, address):
        self.now = 1_000_000.0
        self.database = _opened(address)
        self._runner = asyncio.Runner()
        self._visits, self._deals = {}, SeededDeals()
        self.restart()

    def restart(self):
        self.server = Server(self.database, now=lambda: self.now, deals=self._deals)
        for name, kind in PARTS.items():
            setattr(self, name, self.server[kind])
        self.rooms, self.heartbeat = self.referee.rooms, self.server.host.uptime

    def close(self):
        self._runner.close()
        self.database.close()

    def run(self, coroutine, settle=True):
        async def then_settle():
            result = await coroutine
            await self.scheduler.settle() if settle else self.referee.due.take()
            return result

        return self._runner.run(then_settle())

    def player(self):
        return self.run(self.players.create(new_token()))

    def sit_down(self, rules="duel", clock=15, bot=None, newcomers=False, **settings):
        """Two players, or one and a bot, at a table whose first hand is dealt."""
        self.people = [self.player(), self.player()]
        self.run(self.heartbeat.beat(self.now))
        if not newcomers:
            self._begin(Settings(Rules.of("honeymoon", best_of=1)), None)
            self.ask(0, "concede", hand=1)
        self._begin(Settings(Rules.of(rules), clock, **settings), bot)

    def _begin(self, settings, bot):
        self.id = self.run(self.lobby.open(self.people[0], Plan(settings, bot)))
        self.run(self.lobby.accept(self.id, self.people[1]))
        for seat in self.table.people:
            if self.table.takes_attendance:
                self.arrive(seat)
            self.ask(seat, "value", hand=1, value=str(seat) * 64)

    @property
    def table(self):
        return self.run(self.referee.table(self.id))

    def record_of(self, player):
        """Matches won and lost, by each rival's name."""
        return {one.name: (one.won, one.lost) for one in self.run(self.rivalries.listed(player, 0, 50))}

    def answers_of(self, player):
        """The topic of each counting question that they have answered, and whether they were right."""
        return self.run(self.database.run(latest_answers, player))

    def arrive(self, seat):
        self._open_page(self.id, self.people[seat].id)

    def leave(self, seat):
        player = self.people[seat].id
        self.run(self._visits.pop((self.id, player)).__aexit__(None, None, None))
        self.run(self.referee.take_attendance(self.id, player))

    def _open_page(self, table_id, player):
        visit = self.referee.subscribe(table_id, Viewer(player, lambda *_: None))
        self.run(visit.__aenter__())
        self._visits[table_id, player] = visit

    def request(self, seat, kind, **fields):
        return self.referee.submit(self.id, partial(grant, self.people[seat].id, {"type": kind, **fields}))

    def ask(self, seat, kind, settle=True, **fields):
        self.run(self.request(seat, kind, **fields), settle)

    def move(self, times=1, settle=True):
        """Unless it `settle`s, the server does none of the work that follows, as if it were killed."""
        for _ in range(times):
            table = self.table
            self.ask(table.match.turn, "move", settle, position=table.position, action=table.match.legal[0])

    def wait(self, seconds, step=1):
        """Let time pass with the server running, its heart beating at each step."""
        until = self.now + seconds
        while self.now < until:
            self.now = min(until, self.now + step)
            self.run(self._sweep())

    async def _sweep(self):
        with suppress(StorageError):  # as the supervisor does
            await self.sweeper.sweep()

    def stay_down(self, seconds, pages_return=True):
        self.now += seconds
        self.restart()
        for page in list(self._visits) if pages_return else []:
            with suppress(StorageError):
                self._open_page(*page)
        self.run(self._sweep())
