"""A rush for opponents while a worker is killed, and then a check of who was seated."""

import asyncio
import json
import time
from collections import Counter
from collections.abc import Awaitable, Mapping
from contextlib import suppress
from random import Random

from sqlalchemy import Connection, select
from websockets.exceptions import WebSocketException

from spadille.game.errors import SpadilleError
from spadille.lab.load.harness import Client
from spadille.server.storage.database import ServerDatabase
from spadille.site.frame.players import Players, new_token
from spadille.site.frame.storage.schema import ratings, tables

RUSH_FAULTS = (
    "players seated twice",
    "players left waiting beside a free opponent",
    "players sent to the wrong table",
)
_FORMS = ("duel", "duel", "honeymoon")
_PATIENCE = 120.0
"""In seconds. It is long enough for the widest gap between two ratings."""
_RETRY_AFTER = 0.2


async def rush(
    database: ServerDatabase, port: int, players: int, seconds: float, spread: float, kill: Awaitable[None]
) -> Counter[str]:
    """The players all ask within `seconds`, and `kill` runs halfway. `spread` is their ratings' deviation."""
    rng, counts, told = Random(1), Counter[str](), dict[str, str]()
    forms, clients = {}, {}
    for number in range(players):
        token, form = new_token(), _FORMS[number // 2 % len(_FORMS)]
        player = (await Players(database, time.time).create(token)).id
        await database.run(_rate, player, form, rng.gauss(1_000, spread))
        forms[player], clients[player] = form, Client(port, 100_000 + number, token)

    async def visit(player: str, after: float) -> None:
        await asyncio.sleep(after)
        told[player] = await _find_opponent(clients[player], forms[player], counts)
        if all_told(forms, told):
            done.set()

    done, start = asyncio.Event(), asyncio.get_running_loop().time()
    async with asyncio.TaskGroup() as group:
        visits = [group.create_task(visit(player, rng.uniform(0, seconds))) for player in forms]
        await asyncio.sleep(seconds / 2)
        await kill
        with suppress(TimeoutError):
            await asyncio.wait_for(done.wait(), _PATIENCE)
        for task in visits:
            task.cancel()
    counts["seconds until the last was seated"] = round(asyncio.get_running_loop().time() - start)
    return counts + compare(await database.run(_seatings), forms, told)


def all_told(forms: Mapping[str, str], told: Mapping[str, str]) -> bool:
    """Only an odd one out may be left. The last two can hear of their table a moment apart."""
    asked, heard = Counter(forms.values()), Counter(forms[player] for player in told)
    return all(heard[form] >= count - count % 2 for form, count in asked.items())


async def _find_opponent(client: Client, form: str, counts: Counter[str]) -> str:
    """As a page does, it says yes at once, and comes back after a drop. Returns its table's id."""
    has_asked = False
    while True:
        try:
            if not has_asked:
                await client.post("/opponent", {"form": form})
                has_asked = True
            async with client.connect("/opponent") as socket:
                async for text in socket:
                    match json.loads(text):
                        case {"state": "asked", "offer": offer}:
                            await socket.send(json.dumps({"type": "yes", "offer": offer}))
                        case {"state": "seated", "offer": offer}:
                            return str(offer)
                        case {"state": "missed" | "gone"}:
                            # Asking again would hide that the server had dropped a player who was there.
                            await asyncio.Event().wait()
        except (OSError, WebSocketException, SpadilleError):
            counts["tries again in the rush"] += 1
        await asyncio.sleep(_RETRY_AFTER)


def compare(
    seatings: list[tuple[str, str]], forms: Mapping[str, str], told: Mapping[str, str]
) -> Counter[str]:
    """Each stored player and table, against the form that each asked for and the table they were sent to."""
    times = Counter(player for player, _ in seatings)
    unseated = Counter(form for player, form in forms.items() if player not in told)
    twice, waiting, wrong = RUSH_FAULTS
    return Counter(
        {
            "players asked for an opponent": len(forms),
            "players seated": len(times),
            twice: sum(count > 1 for count in times.values()),
            waiting: sum(count for count in unseated.values() if count > 1),
            wrong: len(told.items() ^ set(seatings)),
        }
    )


def _rate(connection: Connection, player: str, form: str, points: float) -> None:
    result = {"number": 1, "match": "", "at": 0, "won": True, "opponent": "book"}
    figures = {"points": points, "deviation": 100, "opponent_points": 1_000, "opponent_deviation": 100}
    connection.execute(ratings.insert().values(player=player, form=form, **result, **figures))


def _seatings(connection: Connection) -> list[tuple[str, str]]:
    rows = connection.execute(select(tables.c.id, tables.c.host, tables.c.guest).where(tables.c.strangers))
    return [(player, table_id) for table_id, *pair in rows for player in pair]
