"""Tables on a real database, with time in the test's hands."""

import asyncio
from functools import partial

from spadille import Rules
from spadille.table import lobby, players
from spadille.table.referee import Referee
from spadille.table.requests import grant
from spadille.table.settings import Settings
from spadille.table.steward import Steward
from spadille.table.storage.database import Database
from spadille.table.storage.upgrading import upgrade


class Club:
    """One server's worth of parts. Two clubs on one database are two servers."""

    def __init__(self, address):
        self.now = 1_000_000.0
        self.database = upgrade(Database(address))
        self._runner = asyncio.Runner()
        self.restart()

    def restart(self):
        self.referee = Referee(self.database, lambda: self.now)
        self.steward = Steward(self.referee, bot_pause=0)

    def close(self):
        self._runner.close()
        self.database.close()

    def run(self, coroutine):
        async def then_settle():
            result = await coroutine
            await self.steward.settle()
            return result

        return self._runner.run(then_settle())

    def player(self):
        return self.run(self.database.run(players.create, players.new_token()))

    def sit_down(self, rules="duel", clock=15, bot=None, newcomers=False, **settings):
        """Two players, or one and a bot, at a table whose first hand is dealt."""
        self.people = [self.player(), self.player()]
        if not newcomers:
            self._begin(Settings(Rules.of("honeymoon", best_of=1)), None)
            self.ask(0, "concede", hand=1)
        self._begin(Settings(Rules.of(rules), clock, **settings), bot)

    def _begin(self, settings, bot):
        self.id = self.run(lobby.open_table(self.referee, self.people[0], settings, bot))
        self.run(lobby.accept(self.referee, self.id, self.people[1]))
        for seat in self.table.people:
            self.ask(seat, "value", hand=1, value=str(seat) * 64)

    @property
    def table(self):
        return self.run(self.referee.table(self.id))

    def request(self, seat, kind, **fields):
        return self.referee.submit(self.id, partial(grant, self.people[seat].id, {"type": kind, **fields}))

    def ask(self, seat, kind, **fields):
        self.run(self.request(seat, kind, **fields))

    def move(self, times=1):
        for _ in range(times):
            table = self.table
            self.ask(table.match.turn, "move", position=table.position, action=table.match.legal[0])

    def wait(self, seconds):
        """Let time pass with the server running, its heart beating each second."""
        until = self.now + seconds
        while self.now < until:
            self.now = min(until, self.now + 1)
            self.run(self.steward.sweep())

    def stay_down(self, seconds):
        self.now += seconds
        self.restart()
        self.run(self.steward.sweep())
