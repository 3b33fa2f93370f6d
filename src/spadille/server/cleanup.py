"""Removing what visitors who never moved have left behind. Matches, and all from older versions, stay."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from sqlalchemy import ColumnElement, Connection, exists, select

from spadille.server.storage.database import Database, StorageError
from spadille.server.storage.schema.players import players, rule_sets, students
from spadille.server.storage.schema.tables import tables

KEEP_FOR = 7 * 86_400
MOST_KEPT = 50_000
"""Of such tables, and of such players. Past that, the oldest go sooner."""
_EVERY = 60.0
_AT_ONCE = 100
"""Moves wait while a deletion holds the database."""


async def clean_up_often(database: Database, now: Callable[[], float]) -> None:
    while True:
        await asyncio.sleep(_EVERY)
        with suppress(StorageError):
            while await database.run(remove_unused, now()):
                pass


def remove_unused(connection: Connection, now: float) -> bool:
    """One batch. Returns whether there may be more."""
    # An invitation lapses by itself, and tells the table that offered it.
    idle = _is_old(connection, tables.c.unplayed_since, now) & (tables.c.status == "playing")
    if table_ids := connection.scalars(select(tables.c.id).where(idle).limit(_AT_ONCE)).all():
        connection.execute(tables.delete().where(tables.c.id.in_(table_ids), idle))
        return True

    old = select(players.c.id).where(_is_old(connection, players.c.unplayed_since, now)).limit(_AT_ONCE)
    if not (player_ids := connection.scalars(old).all()):
        return False
    among, seat = (
        players.c.id.in_(player_ids),
        (tables.c.host == players.c.id) | (tables.c.guest == players.c.id),
    )
    has_sets, has_puzzles = (exists().where(kept.c.player == players.c.id) for kept in (rule_sets, students))
    connection.execute(players.delete().where(among, ~exists().where(seat), ~has_sets, ~has_puzzles))
    # One who has played, keeps a set of rules or has done a puzzle stays for good.
    # The others are looked at again when their tables have gone.
    connection.execute(players.update().where(among).values(unplayed_since=now))
    played = exists().where(seat, tables.c.unplayed_since.is_(None))
    connection.execute(
        players.update().where(among, played | has_sets | has_puzzles).values(unplayed_since=None)
    )
    return len(player_ids) == _AT_ONCE


def _is_old(connection: Connection, since: ColumnElement[float], now: float) -> ColumnElement[bool]:
    past_the_limit = select(since).where(since.is_not(None)).order_by(since.desc()).offset(MOST_KEPT).limit(1)
    cutoff = connection.scalar(past_the_limit) or 0
    # Nothing goes within an hour, so a flood cannot remove a table that somebody has just opened.
    return since <= min(max(cutoff, now - KEEP_FOR), now - 3_600)
