"""Players and their history. A player is whoever holds a secret token; only its hash is stored."""

import re
import secrets
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, case, func, select

from spadille.game.fields import Pair, by_seat
from spadille.table.storage.schema import answers, players, tables


@dataclass(frozen=True, slots=True)
class Player:
    id: str
    name: str
    choices: dict[str, str]
    """The new-match form as they last sent it."""


@dataclass(frozen=True, slots=True)
class Listing:
    """One of a player's matches, seen from their seat."""

    id: str
    status: str
    title: str
    opponent: str
    scores: Pair[int]
    my_turn: bool
    won: bool
    changed_at: float


@dataclass(frozen=True, slots=True)
class Rivalry:
    opponent: str
    bot: bool
    won: int
    lost: int


def new_token() -> str:
    return secrets.token_urlsafe(32)


def is_token(text: str) -> bool:
    return re.fullmatch(r"[A-Za-z0-9_-]{43}", text) is not None


def find(connection: Connection, token: str) -> Player | None:
    query = select(players.c.id, players.c.name, players.c.choices).where(
        players.c.token_hash == _hash(token)
    )
    row = connection.execute(query).first()
    return Player(*row) if row else None


def create(connection: Connection, token: str) -> Player:
    player = Player(secrets.token_hex(8), "", {})
    connection.execute(players.insert().values(id=player.id, token_hash=_hash(token), name="", choices={}))
    return player


def save(connection: Connection, player: Player) -> None:
    connection.execute(
        players.update().where(players.c.id == player.id), {"name": player.name, "choices": player.choices}
    )


def is_newcomer(connection: Connection, player: str) -> bool:
    """True until they have finished a hand."""
    return connection.scalar(select(tables.c.id).where(_seated(player), tables.c.hands > 0).limit(1)) is None


def unfinished(connection: Connection, player: str) -> list[Listing]:
    query = (
        select(tables).where(_seated(player), tables.c.status != "over").order_by(tables.c.changed_at.desc())
    )
    return [_listing(row, player) for row in connection.execute(query)]


def finished(connection: Connection, player: str, skip: int, most: int) -> list[Listing]:
    query = (
        select(tables).where(_seated(player), tables.c.status == "over").order_by(tables.c.changed_at.desc())
    )
    return [_listing(row, player) for row in connection.execute(query.offset(skip).limit(most))]


def rivalries(connection: Connection, player: str) -> list[Rivalry]:
    """The player's record against each bot and friend, the most played first."""
    hosting = tables.c.host == player
    matches = select(
        tables.c.bot,
        case((hosting, tables.c.guest), else_=tables.c.host).label("friend"),
        case((hosting, tables.c.guest_name), else_=tables.c.host_name).label("name"),
        case((hosting, 1 - tables.c.winner), else_=tables.c.winner).label("won"),
    ).where(_seated(player), tables.c.status == "over", ~tables.c.retry).subquery()  # fmt: skip
    name = func.coalesce(func.nullif(players.c.name, ""), func.min(matches.c.name))
    query = select(name, matches.c.bot, func.sum(matches.c.won), func.count())
    query = query.select_from(matches.outerjoin(players, players.c.id == matches.c.friend))
    query = query.group_by(matches.c.bot, matches.c.friend, players.c.name).order_by(
        func.count().desc(), name
    )
    return [
        Rivalry(name, bool(bot), won, played - won) for name, bot, won, played in connection.execute(query)
    ]


def practice(connection: Connection, player: str) -> list[tuple[str, bool]]:
    """The player's latest counting questions, oldest first: the topic, and whether they were right."""
    query = select(answers.c.topic, answers.c.correct).where(answers.c.player == player)
    rows = connection.execute(query.order_by(answers.c.at.desc()).limit(1_000))
    return [(row.topic, row.correct) for row in rows][::-1]


def _hash(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def _seated(player: str) -> ColumnElement[bool]:
    return (tables.c.host == player) | (tables.c.guest == player)


def _listing(row: Row[Any], player: str) -> Listing:
    seat = int(row.host != player)
    opponent, scores = (
        row.host_name if seat else row.guest_name,
        by_seat(seat, row.host_score, row.guest_score),
    )
    return Listing(
        row.id, row.status, row.title, opponent, scores, row.turn == seat, row.winner == seat, row.changed_at
    )
