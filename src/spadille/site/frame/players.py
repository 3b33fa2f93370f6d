"""Players, and who may read their names. A player is whoever holds a token; only its hash is stored."""

import re
import secrets
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from sqlalchemy import Connection, Executable, String, bindparam, select, union

from spadille.site.frame.http import ForbiddenError
from spadille.site.frame.storage.database import Database, RaceError, StorageError
from spadille.site.frame.storage.schema import (
    CAME_BACK,
    hidden_rivals,
    more_tokens,
    players,
    retired_tokens,
    tables,
)
from spadille.table.names import public_name
from spadille.table.settings import DAY
from spadille.table.table import FORMER

FORMER_NAME = "A former player"
MAX_MORE_TOKENS = 50
"""For one player. Another takes the place of the oldest."""

_HASH = bindparam("hash", type_=String)
_HOLDER = select(players).where(
    players.c.id.in_(
        union(
            select(players.c.id).where(players.c.token_hash == _HASH).correlate(None),
            select(more_tokens.c.player).where(more_tokens.c.token_hash == _HASH),
        )
    )
)


class SignedOutError(ForbiddenError):
    def __init__(self) -> None:
        super().__init__(
            "This browser has been signed out. Its private link was replaced, or its data deleted."
        )


@dataclass(frozen=True, slots=True)
class Player:
    id: str
    name: str
    choices: dict[str, str]
    """The new-match form as they last sent it."""
    redraws: int = 0

    @property
    def public_name(self) -> str:
        return public_name(self.id, self.redraws)


def new_token() -> str:
    return secrets.token_urlsafe(32)


def is_token(text: str) -> bool:
    return re.fullmatch(r"[A-Za-z0-9_-]{43}", text) is not None


class Players:
    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database, self._now = database, now

    async def find(self, token: str) -> Player | None:
        if not (rows := await self._read(_HOLDER, hash=hash_of(token))):
            return None
        row = rows[0]
        if row.unplayed_since is not None and self._now() - row.unplayed_since > DAY:
            visitor = players.update().where(players.c.id == row.id, players.c.unplayed_since.is_not(None))
            with suppress(StorageError):  # the page can be shown all the same
                await self._write(visitor.values(unplayed_since=self._now(), standing=CAME_BACK))
        return Player(row.id, row.name, row.choices, row.redraws)

    async def create(self, token: str) -> Player:
        player = Player(secrets.token_hex(8), "", {})
        row = {"id": player.id, "token_hash": hash_of(token), "name": "", "choices": {}}
        try:
            await self._write(players.insert().values(**row, unplayed_since=self._now()))
        except RaceError:  # the same form, sent twice
            return await self.find(token) or player
        return player

    async def may_become_player(self, token: str) -> bool:
        retired = select(retired_tokens).where(retired_tokens.c.token_hash == hash_of(token))
        return is_token(token) and not await self._read(retired)

    async def save(self, player: Player) -> None:
        update = players.update().where(players.c.id == player.id)
        await self._write(update.values(name=player.name, choices=player.choices))

    async def redraw_name(self, player: str) -> None:
        await self._write(
            players.update().where(players.c.id == player).values(redraws=players.c.redraws + 1)
        )

    async def name_for(self, reader: str | None, player: str) -> str:
        return (await self._database.run(names_of, reader, [player]))[player]

    async def _read(self, query: Executable, **values: object) -> Sequence[Any]:
        return await self._database.run(lambda connection: connection.execute(query, values).all())

    async def _write(self, statement: Executable) -> None:
        await self._database.run(lambda connection: connection.execute(statement))


def hash_of(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def lock_holder(connection: Connection, token: str) -> str:
    """The id of the player whose token it is. It stays theirs until the transaction ends."""
    holder = _HOLDER.params(hash=hash_of(token))
    if player := connection.scalar(holder):
        lock_player(connection, player)
        # Asked again, since whoever had the lock may have retired it.
        if connection.scalar(holder):
            return str(player)
    raise SignedOutError


def lock_player(connection: Connection, player: str) -> bool:
    """False if there is no such player."""
    return bool(connection.scalar(select(players.c.id).where(players.c.id == player).with_for_update()))


def add_token(connection: Connection, player: str, now: float) -> str:
    """Another token for a player, since theirs cannot be worked back from its hash."""
    token, hashes = new_token(), more_tokens.c.token_hash
    theirs = select(hashes).where(more_tokens.c.player == player).order_by(more_tokens.c.added_at.desc())
    _retire(connection, connection.scalars(theirs.offset(MAX_MORE_TOKENS - 1)).all(), now)
    connection.execute(more_tokens.insert().values(token_hash=hash_of(token), player=player, added_at=now))
    return token


def keep_only(connection: Connection, player: str, token: str, now: float) -> None:
    """Make this the player's one token, and retire all their others."""
    kept, me = hash_of(token), players.c.id == player
    more = select(more_tokens.c.token_hash).where(more_tokens.c.player == player)
    _retire(
        connection, set(connection.scalars(union(select(players.c.token_hash).where(me), more))) - {kept}, now
    )
    connection.execute(more_tokens.delete().where(more_tokens.c.player == player))
    connection.execute(players.update().where(me).values(token_hash=kept))


def _retire(connection: Connection, hashes: Collection[str], now: float) -> None:
    if hashes:
        connection.execute(more_tokens.delete().where(more_tokens.c.token_hash.in_(hashes)))
        connection.execute(retired_tokens.insert(), [{"token_hash": one, "at": now} for one in hashes])


def names_of(
    connection: Connection, reader: str | None, ids: Collection[str], even_hidden: bool = False
) -> dict[str, str]:
    """The typed names of those whom the reader has sat down with, as friends. Otherwise public names."""
    met = _met(connection, reader, ids, even_hidden) if reader else set()
    found = {player: FORMER_NAME if player.startswith(FORMER) else public_name(player) for player in ids}
    query = select(players.c.id, players.c.name, players.c.redraws).where(players.c.id.in_(ids))
    for player, typed, redraws in connection.execute(query):
        is_shown = player in met and typed.lower() not in ("", "you")
        found[player] = typed if is_shown else public_name(player, redraws)
    return found


def _met(connection: Connection, reader: str, ids: Collection[str], even_hidden: bool) -> set[str]:
    seats, friends = (tables.c.host, tables.c.guest), ~tables.c.strangers
    opponents = union(
        *(select(them).where(me == reader, them.in_(ids), friends) for me, them in (seats, seats[::-1]))
    )
    hidden = select(hidden_rivals.c.rival).where(hidden_rivals.c.player == reader)
    return set(connection.scalars(opponents)) - {reader, *(() if even_hidden else connection.scalars(hidden))}
