"""Queries for challenges. Each is an offer of a rematch: an invitation that one player may take."""

import json
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, bindparam, exists, func, select

from spadille.game.errors import IllegalError
from spadille.site.frame.http import LimitError
from spadille.site.frame.storage.schema import ME, events, hidden_rivals, tables
from spadille.table.events import OfferRematch
from spadille.table.settings import Settings

MAX_OPEN = 3
"""From one player to another."""
MAX_AN_HOUR = 10
"""From one player, at one finished table."""
MOST_SHOWN = 20


@dataclass(frozen=True, slots=True)
class Challenge:
    """Seen by one of its two players."""

    id: str
    follows: str
    """The finished table at which it was offered."""
    rival: str
    mine: bool
    settings: Settings
    """The challenger has the first seat."""
    at: float


def has_hidden(player: object, rival: object) -> ColumnElement[bool]:
    """Each is an id, or a column of them."""
    return exists().where(hidden_rivals.c.player == player, hidden_rivals.c.rival == rival)


def check(connection: Connection, player: str, rival: str, follows: str, seat: int, now: float) -> None:
    """Raises if the player may not make another challenge."""
    if connection.scalar(select(has_hidden(rival, player))):
        raise IllegalError("Your opponent is not taking challenges from you.")
    waiting = select(func.count()).where(tables.c.invited == rival, tables.c.challenger == player)
    if connection.scalars(waiting).one() >= MAX_OPEN:
        raise LimitError(f"{MAX_OPEN} of your challenges already wait for this player. Withdraw one first.")
    lately = select(events.c.data).where(
        events.c.table_id == follows,
        events.c.kind == OfferRematch.kind,
        events.c.seat == seat,
        events.c.at > now - 3_600,
    )
    if sum(bool(data["table"]) for data in connection.scalars(lately)) >= MAX_AN_HOUR:
        raise LimitError(f"You have challenged this player {MAX_AN_HOUR} times in an hour. Try again later.")


def open_for(connection: Connection, player: str, rival: str | None = None) -> list[Challenge]:
    """The newest that the player has been sent, and then the newest that they have sent."""
    return [
        Challenge(table_id, data["follows"][0], other, mine, _settings(json.dumps(data["settings"])), at)
        for mine in (False, True)
        for table_id, other, at, data in connection.execute(
            _open_query(mine, bool(rival)), {"me": player, "rival": rival}
        )
    ]


@cache
def _open_query(mine: bool, one_rival: bool) -> Select[*tuple[Any, ...]]:
    me, them = (tables.c.challenger, tables.c.invited) if mine else (tables.c.invited, tables.c.challenger)
    opening = (events.c.table_id == tables.c.id) & (events.c.number == 1)
    query = (
        select(tables.c.id, them, tables.c.changed_at, events.c.data).join(events, opening).where(me == ME)
    )
    if one_rival:
        query = query.where(them == bindparam("rival"))
    if not mine:
        query = query.where(~has_hidden(ME, them))
    return query.order_by(tables.c.changed_at.desc()).limit(MOST_SHOWN)


@lru_cache(maxsize=256)
def _settings(text: str) -> Settings:
    """Checking the rules of every challenge again would be a fifth of the home page's time."""
    return Settings.from_json(json.loads(text))
