"""A crowd of tables against one server, and the figures of a stretch of their play."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass, replace
from math import ceil
from random import Random

from sqlalchemy import func, select

from spadille.bots.bot import play_out
from spadille.bots.roster import get_bot
from spadille.game.errors import SpadilleError
from spadille.game.match import Match
from spadille.lab.load.harness import (
    Client,
    ServerProcess,
    Waits,
    open_database,
    run,
    running,
    running_site,
    scratch_database,
    store_table,
)
from spadille.lab.load.simulated_table import Behaviour, Samples, SimulatedTable, thinking_time
from spadille.server.storage.database import ServerDatabase
from spadille.server.storage.upgrading import opened
from spadille.site.frame.players import Players, new_token
from spadille.site.frame.storage.schema import reviewed_hands
from spadille.site.progress.queries import MAX_MATCHES
from spadille.table.settings import Settings

SEATING_LIMIT = 300
"""Seconds for every table to get under way."""
_SEATED_AT_ONCE = 40

_LEAST_REVIEW = 1.0
"""Seconds. No Duel is reviewed faster."""


@dataclass(frozen=True)
class Figures:
    moves_a_second: float
    waits: Waits | None
    """From a move to the opponent; against a bot or an echo, back to the mover."""
    bot_replies: Waits | None
    expiries: int
    faults: int
    """Refused moves and dropped connections."""
    megabytes: float
    cores: float
    hands_reviewed: int = 0


def measure_site(
    postgres: str | None,
    workers: int,
    tables: int,
    behaviour: Behaviour,
    seconds: float,
    reviews: bool = False,
) -> Figures:
    """With `reviews`, the server has finished matches to review all the while."""
    settling = min(seconds, 3 * behaviour.pace)

    async def measure(server: ServerProcess) -> Figures:
        async with seated(
            [SimulatedTable(server.port, number, behaviour) for number in range(tables)]
        ) as simulations:
            for number, token in enumerate(tokens, 2 * tables):
                await Client(server.port, number, token).get("/progress")
            await asyncio.sleep(settling)  # for the rush of seating to pass
            samples = Samples()
            for simulation in simulations:
                simulation.samples = samples
            return await _watch(server, samples, seconds)

    with scratch_database(postgres) as database:
        tokens = run(_store_backlog(database, workers * (settling + seconds))) if reviews else []
        with running_site(database, workers) as server:
            figures = run(measure(server))
        return replace(figures, hands_reviewed=_hands_reviewed(database))


def measure_echo(tables: int, pace: float, seconds: float) -> Figures:
    """As many sockets and messages as that many tables have."""

    async def echo_often(client: Client, rng: Random, ready: asyncio.Future[None]) -> None:
        async with client.connect("") as socket:
            ready.set_result(None)
            while True:
                await asyncio.sleep(thinking_time(rng, 2 * pace))
                start = time.perf_counter()
                await socket.send('{"type": "move", "position": 12, "action": "keep"}')
                await socket.recv()
                samples.to_mover.append(time.perf_counter() - start)

    async def measure(server: ServerProcess) -> Figures:
        async with asyncio.TaskGroup() as group:
            tasks = []
            for number in range(2 * tables):
                ready = asyncio.get_running_loop().create_future()
                tasks.append(
                    group.create_task(echo_often(Client(server.port, number), Random(number), ready))
                )
                await ready
            await asyncio.sleep(min(seconds, 3 * pace))
            samples.to_mover.clear()
            figures = await _watch(server, samples, seconds)
            for task in tasks:
                task.cancel()
        return figures

    samples = Samples()
    with running("spadille.lab.load.echo") as server:
        return run(measure(server))


@asynccontextmanager
async def seated(simulations: Sequence[SimulatedTable]) -> AsyncIterator[Sequence[SimulatedTable]]:
    """Every table is under way inside, and stopped after."""
    at_once, tasks = asyncio.Semaphore(_SEATED_AT_ONCE), []

    async def seat(simulation: SimulatedTable) -> None:
        async with at_once:
            tasks.append(group.create_task(simulation.play()))
            await simulation.under_way.wait()
        # Seating is quicker if the seated wait for the rest, but a short clock does not let them.
        if simulation.behaviour.clock < SEATING_LIMIT:
            simulation.free_to_go.set()

    async with asyncio.TaskGroup() as group:
        try:
            await asyncio.wait_for(asyncio.gather(*map(seat, simulations)), SEATING_LIMIT)
        except TimeoutError:
            raise SpadilleError(
                f"The tables were not all playing after {SEATING_LIMIT} s. Try fewer."
            ) from None
        for simulation in simulations:
            simulation.free_to_go.set()
        yield simulations
        for task in tasks:
            task.cancel()


async def _watch(server: ServerProcess, samples: Samples, seconds: float) -> Figures:
    start, (megabytes, spent_before) = time.perf_counter(), server.usage()
    while (left := start + seconds - time.perf_counter()) > 0:
        await asyncio.sleep(min(left, 2))
        resident, spent = server.usage()
        megabytes = max(megabytes, resident)
    taken = time.perf_counter() - start
    return Figures(
        len(samples.to_mover) / taken,
        Waits.of(samples.to_opponent or samples.to_mover),
        Waits.of(samples.to_bot_reply),
        samples.expiries,
        samples.refusals + samples.drops,
        megabytes,
        (spent - spent_before) / taken,
    )


async def _store_backlog(address: str, seconds: float) -> list[str]:
    """Finished matches with no review yet, enough to keep a server reviewing for so many seconds.

    Returns tokens of the players, whose visit to /progress starts the work.
    """
    matches, tokens = ceil(seconds / _LEAST_REVIEW), []
    with open_database(address) as database:
        for stored in range(0, matches, MAX_MATCHES):
            tokens.append(new_token())
            player = await Players(database, lambda: 0).create(tokens[-1])
            for _ in range(min(MAX_MATCHES, matches - stored)):
                match = play_out(Match.new("duel"), [get_bot("book")] * 2)
                await database.run(store_table, player.id, match, Settings(match.rules), 0)
    return tokens


def _hands_reviewed(address: str) -> int:
    with closing(ServerDatabase(address)) as database, opened(database) as connection:
        return connection.scalars(select(func.count()).select_from(reviewed_hands)).one()
