"""Players, and who may read their names. A player is whoever holds a token; only its hash is stored."""

import re
import secrets
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from sqlalchemy import Connection, Executable, select, union

from spadille.site.frame.storage.database import Database, RaceError, StorageError
from spadille.site.frame.storage.schema import CAME_BACK, hidden_rivals, players, tables
from spadille.table.names import public_name
from spadille.table.settings import DAY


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
        if not (rows := await self._read(select(players).where(players.c.token_hash == _hash(token)))):
            return None
        row = rows[0]
        if row.unplayed_since is not None and self._now() - row.unplayed_since > DAY:
            visitor = players.update().where(players.c.id == row.id, players.c.unplayed_since.is_not(None))
            with suppress(StorageError):  # the page can be shown all the same
                await self._write(visitor.values(unplayed_since=self._now(), standing=CAME_BACK))
        return Player(row.id, row.name, row.choices, row.redraws)

    async def create(self, token: str) -> Player:
        player = Player(secrets.token_hex(8), "", {})
        row = {"id": player.id, "token_hash": _hash(token), "name": "", "choices": {}}
        try:
            await self._write(players.insert().values(**row, unplayed_since=self._now()))
        except RaceError:  # the same form, sent twice
            return await self.find(token) or player
        return player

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


def _hash(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def names_of(connection: Connection, reader: str | None, ids: Collection[str]) -> dict[str, str]:
    """The typed names of those whom the reader has sat down with and not hidden. Otherwise public names."""
    met = _met(connection, reader, ids) if reader else set()
    found = {player: public_name(player) for player in ids}
    query = select(players.c.id, players.c.name, players.c.redraws).where(players.c.id.in_(ids))
    for player, typed, redraws in connection.execute(query):
        is_shown = player in met and typed.lower() not in ("", "you")
        found[player] = typed if is_shown else public_name(player, redraws)
    return found


def _met(connection: Connection, reader: str, ids: Collection[str]) -> set[str]:
    seats = tables.c.host, tables.c.guest
    opponents = union(*(select(them).where(me == reader, them.in_(ids)) for me, them in (seats, seats[::-1])))
    hidden = select(hidden_rivals.c.rival).where(hidden_rivals.c.player == reader)
    return set(connection.scalars(opponents)) - {reader, *connection.scalars(hidden)}
