"""Whether one visitor's burst of requests holds up a table, or another player's hint."""

import asyncio
import json
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from itertools import count, islice
from random import Random
from typing import NamedTuple

from sqlalchemy import Connection

from spadille.bots.bot import play_out
from spadille.bots.roster import get_bot
from spadille.coach.review import review_hand
from spadille.coach.score_pad import MAX_LINES
from spadille.game.errors import SpadilleError
from spadille.game.match import Match
from spadille.game.record import Record
from spadille.game.rules import Rules
from spadille.lab.load.harness import Client, open_database, run, running_site, scratch_database, store_table
from spadille.lab.load.simulated_table import Behaviour, SimulatedTable
from spadille.server.server import STATIC
from spadille.site.frame.players import Players, new_token
from spadille.site.frame.storage.schema import reviewed_hands, reviews
from spadille.table.settings import Settings

PATIENCE = 180
"""The most seconds that the start, or any one burst, may take."""
_PACE = 0.04
_BETWEEN_HINTS = 0.1
_FIRST_BURSTER = 100
"""Visitors with lower numbers are the players who are timed."""


class Request(NamedTuple):
    path: str
    body: str | None = None
    token: str = ""


class LongestWaits(NamedTuple):
    """During one burst, in seconds."""

    name: str
    move: float
    hint: float
    refused: int


def measure(postgres: str | None, hands: int, seconds: float, show: Callable[[LongestWaits], None]) -> None:
    """A long match has so many `hands`, and each measurement lasts at least so many `seconds`."""
    with scratch_database(postgres) as address:
        with open_database(address) as database:
            players, token, other = Players(database, time.time), new_token(), new_token()
            player, _ = (run(players.create(each)) for each in (token, other))
            with database.engine.begin() as connection:
                bursts = _bursts(connection, hands, player.id, token, other)
        with running_site(address, workers=1, bot_pause=0) as server:
            try:
                run(_fire_each(server.port, bursts, seconds, show))
            except TimeoutError:
                raise SpadilleError(f"The server had not answered after {PATIENCE} seconds.") from None


def _bursts(
    connection: Connection, hands: int, player: str, token: str, other: str
) -> dict[str, list[Request]]:
    """Store what the bursts need, and list their requests. `token` is the player's, and `other` another's."""

    def table(match: Match) -> str:
        settings = Settings(match.rules, clock=None, tracker=True)
        return store_table(connection, player, match, settings, time.time())

    rules = Rules.of("duel", target=10_000, floor=None, hand_limit=hands)
    long = Record(play_out(Match.new(rules, seed=0), [get_bot("book", 0)] * 2))
    review = _store_review(connection, long)
    finished = [table(long.match) for _ in range(10)]
    bidding = [table(match) for match in islice(_to_bid(), 21)]
    pad = json.dumps({"choices": {}, "lines": [{"bids": [6, 7], "tricks": [6, 7]}] * MAX_LINES})
    files = [json.dumps(replace(long, players=(str(number), "")).to_json()) for number in range(20)]
    return {
        "quiet": [],
        "300 pages": [Request("/", token=token)] * 300,
        "300 scripts": [Request(f"{STATIC}/site/review/static/main.js")] * 300,
        "60 long pads": [Request("/pad", pad)] * 60,
        "200 hints at one table": [Request(f"{bidding[0]}/hint", token=token)] * 200,
        "200 hints at 20 tables": [Request(f"{path}/hint", token=token) for path in bidding[1:]] * 10,
        "200 trackers at 20 tables": [Request(f"{path}/tracker", token=token) for path in bidding[1:]] * 10,
        "10 opens of a long review": [Request(f"{review}/data")] * 10,
        "20 retries in a long review": [Request(f"{review}/retry", f"hand={hands}&move=1", other)] * 20,
        # These come last, because the reviews that they ask for go on.
        "20 long uploads": [Request("/review", file) for file in files],
        "reviews of 10 long tables": [Request(f"{path}/review", "") for path in finished],
    }


def _to_bid() -> Iterator[Match]:
    """Matches in which seat 0 has the first bid, which is the slowest kind of hint."""
    for seed in count():
        match, choose = Match.new("duel", seed=seed, first=0).deal(), Random(seed).choice
        while match.phase == "draw" or match.turn:
            match = match.apply(choose(match.legal))
        yield match


def _store_review(connection: Connection, record: Record) -> str:
    """A finished review of the true size. To save minutes, each hand has the first one's decisions."""
    first, hands = review_hand(record, 1), len(record.match.hands)
    connection.execute(reviews.insert(), {"id": "long", "record": record.to_json(), "hands": hands})
    for number in range(1, hands + 1):
        decisions = [asdict(replace(decision, hand=number)) for decision in first]
        row = {"review_id": "long", "number": number, "decisions": decisions}
        connection.execute(reviewed_hands.insert(), row)
    return "/review/long"


async def _fire_each(
    port: int, bursts: dict[str, list[Request]], seconds: float, show: Callable[[LongestWaits], None]
) -> None:
    table, hints = SimulatedTable(port, 0, Behaviour(_PACE)), list[float]()
    table.free_to_go.set()
    moves = table.samples.to_mover
    playing = asyncio.gather(table.play(), _take_hints(Client(port, 2), hints))

    async def until(enough_moves: int, enough_hints: int) -> None:
        while len(moves) < enough_moves or len(hints) < enough_hints:
            if playing.done():
                await playing
            await asyncio.sleep(0.02)

    try:
        async with asyncio.timeout(PATIENCE):
            await until(1, 16)  # past the draw and the bid, so that the server has loaded all its kernels
        for number, (name, requests) in enumerate(bursts.items(), 1):
            moves.clear()
            hints.clear()
            async with asyncio.timeout(PATIENCE):
                refused, _ = await asyncio.gather(_fire(port, number, requests), asyncio.sleep(seconds))
                await until(len(moves) + 1, len(hints) + 1)  # one of each may still be held
            show(LongestWaits(name, max(moves), max(hints), refused))
    finally:
        playing.cancel()
        await asyncio.gather(playing, return_exceptions=True)


async def _take_hints(person: Client, waits: list[float]) -> None:
    """Play a bot, and ask for a hint at every move."""
    while True:
        path, asked_at = await person.post("/tables", {"form": "duel", "bot": "book", "duel.clock": "0"}), 0
        async with person.connect(path) as socket:
            while (table := json.loads(await socket.recv())).get("status") != "over":
                if table["type"] != "table":
                    continue
                if table["promise"]["wanted"]:
                    value = {"type": "value", "hand": table["promise"]["hand"], "value": "0" * 64}
                    await socket.send(json.dumps(value))
                if table["mine"]["legal"] and table["position"] > asked_at:
                    asked_at, start = table["position"], time.perf_counter()
                    action = json.loads(await person.get(f"{path}/hint"))["action"]
                    waits.append(time.perf_counter() - start)
                    await asyncio.sleep(_BETWEEN_HINTS)
                    await socket.send(json.dumps({"type": "move", "position": asked_at, "action": action}))


async def _fire(port: int, number: int, requests: Sequence[Request]) -> int:
    """Send them all at once, from an address of their own. Returns how many were refused for a limit."""

    async def send(request: Request) -> bool:
        visitor = Client(port, _FIRST_BURSTER + number, request.token)
        status = (await visitor.send(request.path, request.body, gzip=True)).status
        if status not in (200, 303, 429):
            raise SpadilleError(f"The server answered {request.path} with {status}.")
        return status == 429

    return sum(await asyncio.gather(*map(send, requests)))
