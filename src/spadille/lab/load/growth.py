"""Whether a move costs more in a larger database, or later in a match."""

import statistics
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack
from functools import partial
from random import Random
from typing import NamedTuple

import orjson
from sqlalchemy import Connection, text

from spadille.game.fields import Pair
from spadille.game.rules import Rules
from spadille.lab.load.harness import open_database, run, scratch_database
from spadille.lab.load.simulated_table import MOVES_A_HAND
from spadille.server.server import Server
from spadille.server.storage.database import ServerDatabase
from spadille.site.frame.players import Players, new_token
from spadille.site.frame.storage.schema import tables
from spadille.site.table import Lobby, Referee, Scheduler
from spadille.site.table.rooms import Viewer
from spadille.system.intervals import bootstrap
from spadille.table.opening import Plan, new_id
from spadille.table.requests import grant
from spadille.table.settings import Settings
from spadille.table.snapshot import snapshot
from spadille.table.table import Table

FEW = 100
_ENDLESS = Settings(Rules.of("duel", target=10_000, hand_limit=1_000), clock=3_600)


class MoveCosts(NamedTuple):
    """Median milliseconds a move, and the second over the first, with its 95% interval."""

    before: float
    after: float
    interval: tuple[float, float]

    @classmethod
    def of(cls, pairs: Sequence[tuple[float, float]]) -> "MoveCosts":
        def medians(sample: Sequence[tuple[float, float]]) -> list[float]:
            return [1_000 * statistics.median(side) for side in zip(*sample, strict=True)]

        def ratio(sample: Sequence[tuple[float, float]]) -> float:
            before, after = medians(sample)
            return after / before

        before, after = medians(pairs)
        return cls(before, after, bootstrap(pairs, ratio)[1:])


class _Friends:
    """Two people at a table. A move is all that the server does for one, but for the sockets."""

    def __init__(self, server: Server, pages: AsyncExitStack) -> None:
        self._server, self._pages = server, pages
        self._rng, self._results_known = Random(1), [0, 0]

    async def sit_down(self, settings: Settings) -> "_Friends":
        server = self._server
        self._people = [await server[Players].create(new_token()) for _ in range(2)]
        self.id = await server[Lobby].open(self._people[0], Plan(settings))
        await server[Lobby].accept(self.id, self._people[1])
        for seat, person in enumerate(self._people):
            await self._pages.enter_async_context(
                server[Referee].subscribe(self.id, Viewer(person.id, partial(self._see, seat)))
            )
        return self

    async def move(self) -> float:
        """Returns the seconds that it took."""
        if self.table.match.turn is None:
            for seat in (0, 1):
                await self._ask(seat, type="value", hand=self.table.hands_dealt + 1, value=str(seat) * 64)
            await self._server[Scheduler].settle()
        match, start = self.table.match, time.perf_counter()
        assert match.turn is not None
        action = "5" if match.phase == "bid" else self._rng.choice(match.legal)
        await self._ask(match.turn, type="move", position=self.table.position, action=action)
        return time.perf_counter() - start

    async def _ask(self, seat: int, **message: object) -> None:
        await self._server[Referee].submit(self.id, partial(grant, self._people[seat].id, message))

    def _see(self, seat: int, table: Table | None, _: Pair[bool]) -> None:
        assert table
        orjson.dumps(snapshot(table, seat, 0, self._results_known[seat]))
        self.table, self._results_known[seat] = table, len(table.match.results)


def growth(postgres: str | None, stored: int, hand: int, rounds: int) -> tuple[MoveCosts, MoveCosts]:
    """`FEW` stored matches against `stored`, and hand 1 against `hand`. The two sides take turns to move."""

    async def measure(small: ServerDatabase, large: ServerDatabase) -> tuple[MoveCosts, MoveCosts]:
        async with AsyncExitStack() as pages:
            servers = {database: Server(database) for database in (small, large)}
            for server in servers.values():
                await pages.enter_async_context(server.running())

            async def friends(database: ServerDatabase, settings: Settings = _ENDLESS) -> _Friends:
                return await _Friends(servers[database], pages).sit_down(settings)

            for database, matches in ((small, FEW), (large, stored)):
                sample = await friends(database, Settings(Rules.of("honeymoon", best_of=1)))
                while not sample.table.match.over:
                    await sample.move()
                await database.run(_copy_match, sample.id, matches - 1)
            late = await friends(small)
            for _ in range((hand - 1) * MOVES_A_HAND):
                await late.move()
            by_size, by_hand = [], []
            for _ in range(rounds):
                one, other, early = await friends(small), await friends(large), await friends(small)
                by_size += [(await one.move(), await other.move()) for _ in range(MOVES_A_HAND)]
                by_hand += [(await early.move(), await late.move()) for _ in range(MOVES_A_HAND)]
            return MoveCosts.of(by_size), MoveCosts.of(by_hand)

    with (
        scratch_database(postgres) as small_address,
        scratch_database(postgres) as large_address,
        open_database(small_address) as small,
        open_database(large_address) as large,
    ):
        return run(measure(small, large))


def _copy_match(connection: Connection, table_id: str, copies: int) -> None:
    others = ", ".join(column.name for column in tables.c if column.name not in ("id", "host", "guest"))
    copy = text(
        f"INSERT INTO tables (id, host, guest, {others}) "
        f"SELECT :id, :id, :id, {others} FROM tables WHERE id = :model"
    )
    # Ids are spread as real ones are, so that a move lands in the middle of each index.
    connection.execute(copy, [{"id": new_id(), "model": table_id} for _ in range(copies)])
    connection.execute(
        text(
            "INSERT INTO events SELECT copy.id, number, kind, at, seat, data FROM tables AS copy, events "
            "WHERE events.table_id = :model AND copy.id = copy.host ORDER BY copy.id, number"
        ),
        {"model": table_id},
    )
    connection.execute(text("ANALYZE tables"))
    connection.execute(text("ANALYZE events"))
