"""What the pages of a player with thousands of matches cost the server."""

import time
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from sqlalchemy import Connection, event, select, text
from starlette.applications import Starlette
from starlette.types import Message

from spadille.game.rules import Rules
from spadille.lab.load.harness import Waits, open_database, run, scratch_database
from spadille.server.asgi import create_app
from spadille.server.guard import COOKIE
from spadille.server.server import Server
from spadille.server.storage.database import ServerDatabase
from spadille.site.frame.players import Player, Players, new_token
from spadille.site.frame.storage.schema import results, tables
from spadille.site.rivals.offers import MOST_SHOWN
from spadille.site.rivals.rivalries import Rivalries
from spadille.site.rivals.showing import address
from spadille.site.table import Lobby, Referee
from spadille.site.table.lobby import MAX_UNFINISHED
from spadille.table.events import Resign
from spadille.table.opening import Plan, new_id
from spadille.table.settings import Settings

_DUEL = Settings(Rules.of("duel"))
_STRANGERS = 0.2
"""The share of the matches that are each against somebody new. The rest are against one rival."""


class PageCost(NamedTuple):
    page: str
    median: float
    longest: float
    """Both in milliseconds."""
    size: int
    """In bytes, before compression."""
    queries: int


def page_costs(postgres: str | None, matches: int, requests: int) -> list[PageCost]:
    """The home page is as full as it can be, with offers and unfinished matches."""

    async def measure(database: ServerDatabase) -> list[PageCost]:
        app = create_app(server := Server(database))
        token = new_token()
        player, rival = await _fill(server, database, token, matches)
        pages = {
            "the home page": "/",
            "the list of rivals": "/rivals",
            "a rival's page": address(player, rival),
        }
        costs: list[PageCost] = []
        queries: list[object] = []
        event.listen(database.engine, "after_cursor_execute", lambda *query: queries.append(query[2]))
        for name, path in pages.items():
            await _get(app, path, token, requests)  # compiles the page's template
            queries.clear()
            answers = [await _get(app, path, token, number) for number in range(requests)]
            waits = Waits.of([seconds for seconds, _ in answers])
            assert waits
            costs.append(
                PageCost(name, waits.median, waits.longest, answers[-1][1], len(queries) // requests)
            )
        return costs

    with scratch_database(postgres) as scratch, open_database(scratch) as database:
        return run(measure(database))


async def _fill(server: Server, database: ServerDatabase, token: str, matches: int) -> tuple[str, str]:
    """Returns the ids of the player and of their chief rival."""

    async def named(token: str) -> Player:
        return await server[Lobby].rename(await server[Players].create(token), "A name of 24 characters.")

    player, friends = await named(token), [await named(new_token()) for _ in range(MOST_SHOWN)]
    for friend in friends:
        table_id = await server[Lobby].open(player, Plan(_DUEL))
        await server[Lobby].accept(table_id, friend)
        await server[Referee].submit(table_id, lambda _, now: Resign(now, 1))
        await server[Lobby].rematch(table_id, friend)
        rival = await server[Rivalries].find(friend.id, player.id)
        assert rival
        await server[Rivalries].propose_paper(friend.id, rival, 10, 9)
    for _ in range(MAX_UNFINISHED):
        await server[Lobby].accept(await server[Lobby].open(player, Plan(_DUEL)), await named(new_token()))
    await database.run(_copy_match, table_id, player.id, range(matches - len(friends)))
    return player.id, friends[-1].id


def _copy_match(connection: Connection, table_id: str, player: str, numbers: Sequence[int]) -> None:
    """The copies are older, and have no events, since no page here reads those of an old match."""
    table = connection.execute(select(tables).filter_by(id=table_id)).mappings().one()
    result = connection.execute(select(results).filter_by(id=table_id, player=player)).mappings().one()
    rng, new_tables, new_results = Random(1), [], []
    for number in numbers:
        copy_id, at, won = new_id(), result["at"] - 3_600 * (number + 1), rng.randrange(2)
        rival = new_id() if rng.random() < _STRANGERS else result["rival"]
        new_tables.append({**table, "id": copy_id, "guest": rival, "changed_at": at, "winner": 1 - won})
        new_results.append(
            {**result, "id": copy_id, "rival": rival, "at": at, "wins": won, "rival_wins": 1 - won}
        )
    if new_tables:
        connection.execute(tables.insert(), new_tables)
        connection.execute(results.insert(), new_results)
    if connection.dialect.name == "postgresql":  # which would soon do this by itself
        connection.execute(text("ANALYZE tables, results"))


async def _get(app: Starlette, path: str, token: str, number: int) -> tuple[float, int]:
    """All that the server does for a page, but for the socket. Returns the seconds and the bytes."""
    sent: list[Message] = []

    async def receive() -> Message:
        return {"type": "http.request"}

    async def send(message: Message) -> None:
        sent.append(message)

    headers = [(b"host", b"localhost"), (b"cookie", f"{COOKIE}={token}".encode())]
    scope = {"type": "http", "method": "GET", "scheme": "http", "path": path, "query_string": b""}
    start = time.perf_counter()
    await app(scope | {"headers": headers, "client": (f"visitor {number}", 0)}, receive, send)
    assert sent[0]["status"] == 200
    return time.perf_counter() - start, sum(len(message.get("body", b"")) for message in sent)
