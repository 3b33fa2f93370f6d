"""A crowd of tables against one server, and the figures of a stretch of their play."""

import asyncio
import sys
import time
from collections.abc import AsyncIterator, Coroutine, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple, TypeVar

from spadille.game.errors import SpadilleError
from spadille.lab.load.host import Host, hosted, hosted_site
from spadille.lab.load.person import Person
from spadille.lab.load.scratch import scratch_database
from spadille.lab.load.sitting import Habits, Sitting, Tally, thinking_time
from spadille.system.processes import allow_many_sockets
from spadille.web.garbage import collect_often

T = TypeVar("T")

SEATING_LIMIT = 300
"""Seconds for every table to get under way."""
_SEATED_AT_ONCE = 40


class Waits(NamedTuple):
    """In milliseconds."""

    median: float
    p99: float
    longest: float

    @classmethod
    def of(cls, seconds: Sequence[float]) -> "Waits | None":
        ranked = sorted(seconds)
        shares = (0.5, 0.99, 1) if ranked else ()
        return cls(*(1_000 * ranked[round(s * (len(ranked) - 1))] for s in shares)) if shares else None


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


def measure_site(postgres: str | None, workers: int, tables: int, habits: Habits, seconds: float) -> Figures:
    async def measure(host: Host) -> Figures:
        async with seated([Sitting(host.port, number, habits) for number in range(tables)]) as sittings:
            await asyncio.sleep(min(seconds, 3 * habits.pace))  # for the rush of seating to pass
            tally = Tally()
            for sitting in sittings:
                sitting.tally = tally
            return await _watch(host, tally, seconds)

    with scratch_database(postgres) as database, hosted_site(database, workers) as host:
        return run(measure(host))


def measure_echo(tables: int, pace: float, seconds: float) -> Figures:
    """As many sockets and messages as that many tables have."""

    async def chatter(person: Person, dice: Random, ready: asyncio.Future[None]) -> None:
        async with person.connect("") as socket:
            ready.set_result(None)
            while True:
                await asyncio.sleep(thinking_time(dice, 2 * pace))
                start = time.perf_counter()
                await socket.send('{"type": "move", "position": 12, "action": "keep"}')
                await socket.recv()
                tally.to_mover.append(time.perf_counter() - start)

    async def measure(host: Host) -> Figures:
        async with asyncio.TaskGroup() as group:
            tasks = []
            for number in range(2 * tables):
                ready = asyncio.get_running_loop().create_future()
                tasks.append(group.create_task(chatter(Person(host.port, number), Random(number), ready)))
                await ready
            await asyncio.sleep(min(seconds, 3 * pace))
            tally.to_mover.clear()
            figures = await _watch(host, tally, seconds)
            for task in tasks:
                task.cancel()
        return figures

    tally = Tally()
    with hosted("spadille.lab.load.echo") as host:
        return run(measure(host))


@asynccontextmanager
async def seated(sittings: Sequence[Sitting]) -> AsyncIterator[Sequence[Sitting]]:
    """Every table is under way inside, and stopped after."""
    door, tasks = asyncio.Semaphore(_SEATED_AT_ONCE), []

    async def seat(sitting: Sitting) -> None:
        async with door:
            tasks.append(group.create_task(sitting.play()))
            await sitting.under_way.wait()
        # Seating is quicker if the seated wait for the rest, but a short clock does not let them.
        if sitting.habits.clock < SEATING_LIMIT:
            sitting.free_to_go.set()

    async with asyncio.TaskGroup() as group:
        try:
            await asyncio.wait_for(asyncio.gather(*map(seat, sittings)), SEATING_LIMIT)
        except TimeoutError:
            raise SpadilleError(
                f"The tables were not all playing after {SEATING_LIMIT} s. Try fewer."
            ) from None
        for sitting in sittings:
            sitting.free_to_go.set()
        yield sittings
        for task in tasks:
            task.cancel()


def run(work: Coroutine[Any, Any, T]) -> T:
    """On the quickest event loop that there is, since the crowd shares the machine with the server."""

    async def tidily() -> T:
        # Or the crowd's own pauses to collect would be charged to the server.
        collector = asyncio.create_task(collect_often())
        try:
            return await work
        finally:
            collector.cancel()

    allow_many_sockets()
    try:
        if sys.platform == "win32":
            return asyncio.run(tidily())
        import uvloop

        return uvloop.run(tidily())
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None


async def _watch(host: Host, tally: Tally, seconds: float) -> Figures:
    start, (megabytes, spent_before) = time.perf_counter(), host.usage()
    while (left := start + seconds - time.perf_counter()) > 0:
        await asyncio.sleep(min(left, 2))
        resident, spent = host.usage()
        megabytes = max(megabytes, resident)
    taken = time.perf_counter() - start
    return Figures(
        len(tally.to_mover) / taken,
        Waits.of(tally.to_opponent or tally.to_mover),
        Waits.of(tally.to_bot_reply),
        tally.expiries,
        tally.refusals + tally.drops,
        megabytes,
        (spent - spent_before) / taken,
    )
