"""Killing workers under load, and then checking the database against what the players were told."""

import asyncio
import json
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from random import Random

from spadille.game.errors import SpadilleError
from spadille.game.record import Record
from spadille.lab.load.crowd import seated
from spadille.lab.load.harness import ServerProcess, open_database, run, running_site, scratch_database
from spadille.lab.load.rush import rush
from spadille.lab.load.simulated_table import Behaviour, Log, SimulatedTable
from spadille.server.storage.database import ServerDatabase
from spadille.site.table import store
from spadille.table.changes import apply_event, table_from
from spadille.table.duties import next_duty
from spadille.table.events import Event, Expiry, Move

FAULTS = ("moves lost", "moves doubled", "tables left hanging", "records that do not replay")
_KINDS = (Behaviour(0.3), Behaviour(0.3, bot="book"), Behaviour(0.3, clock=1, timeouts=0.05))
_OVERDUE = 10.0
_RESTART_LIMIT = 60


def fault_run(postgres: str, workers: int, tables: int, kills: int, every: float) -> Counter[str]:
    """Counts of what happened, and of each of the `FAULTS`."""

    async def play(server: ServerProcess) -> Counter[str]:
        rng = Random(1)
        simulations = [
            SimulatedTable(server.port, number, _KINDS[number % len(_KINDS)]) for number in range(tables)
        ]
        async with seated(simulations):
            for _ in range(kills):
                await _kill_one(server, rng)
                await asyncio.sleep(rng.uniform(0.5, 1.5) * every)
            await asyncio.sleep(store.LEASE + every)
        with closing(ServerDatabase(address)) as database:
            return Counter(kills=kills) + await _audit(database, simulations, time.time())

    with scratch_database(postgres) as address, running_site(address, workers, bot_pause=0.2) as server:
        return run(play(server))


def rush_run(
    postgres: str, workers: int, players: int, seconds: float = 10, spread: float = 200
) -> Counter[str]:
    """Counts of what happened, and of each of the `RUSH_FAULTS`."""
    with (
        scratch_database(postgres) as address,
        open_database(address) as database,
        running_site(address, workers, more_options="--public-url https://bench.invalid") as server,
    ):
        return run(rush(database, server.port, players, seconds, spread, _kill_one(server, Random(1))))


async def _kill_one(server: ServerProcess, rng: Random) -> None:
    """Only a worker that has players on it counts."""
    for _ in range(10 * _RESTART_LIMIT):
        busy = [
            worker
            for worker in server.workers()
            if any(line.laddr[1:] == (server.port,) and line.raddr for line in worker.net_connections())
        ]
        if busy:
            rng.choice(busy).kill()
            return
        await asyncio.sleep(0.1)
    raise SpadilleError(f"No worker took a player for {_RESTART_LIMIT} s.")


async def _audit(
    database: ServerDatabase, simulations: Sequence[SimulatedTable], stopped_at: float
) -> Counter[str]:
    counts: Counter[str] = Counter()
    for simulation in simulations:
        counts["reconnections"] += simulation.samples.drops
        for path, log in simulation.logs.items():
            table_id = path.rpartition("/")[2]
            events = (await database.run(store.events_after, {table_id: 0}))[table_id] or []
            counts += compare(table_id, events, log, stopped_at)
            try:
                Record.from_json(json.loads(await simulation.clients[0].get(f"{path}/record.json")))
                counts["records replayed"] += 1
            except SpadilleError:
                counts["records that do not replay"] += 1
    return counts


def compare(table_id: str, events: Sequence[Event], log: Log, stopped_at: float) -> Counter[str]:
    """One table's stored events, against what its people sent and were shown."""
    counts, table, stored = Counter[str](), table_from(table_id, events[:1]), {}
    for event in events[1:]:
        if isinstance(event, Move):
            # A repeat would be taken as a move for the next position.
            due = event.seat == table.match.turn
            if isinstance(event, Expiry):
                counts["expiries"] += 1
                due = due and table.deadline is not None and event.at >= table.deadline
            elif event.seat in table.people:
                stored[table.position] = event.action
                due = due and log.sent.get(table.position) == event.action
            else:
                counts["bot moves"] += 1
            counts["moves doubled"] += not due
        table = apply_event(table, event)
    counts["moves acknowledged"] = len(log.acknowledged)
    lost = sum(stored.get(position) != log.sent[position] for position in log.acknowledged)
    counts["moves lost"] = max(lost, log.position - table.position)
    duty = next_duty(table)
    counts["tables left hanging"] = int(duty is not None and duty.at < stopped_at - _OVERDUE)
    return counts
