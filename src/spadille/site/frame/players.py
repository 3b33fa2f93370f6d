"""Players and their history. A player is whoever holds a secret token; only its hash is stored."""

import re
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from sqlalchemy import ColumnElement, Executable, Row, Select, bindparam, desc, select, union_all

from spadille.game.fields import Pair, by_seat
from spadille.site.frame import names
from spadille.site.frame.storage.database import Database, RaceError, StorageError
from spadille.site.frame.storage.schema import CAME_BACK, ME, answers, players, tables
from spadille.table.characters import shown_name
from spadille.table.names import public_name, seen_by
from spadille.table.settings import DAY
from spadille.table.table import Table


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


@dataclass(frozen=True, slots=True)
class Listing:
    """One of a player's matches, seen from their seat."""

    id: str
    status: str
    title: str
    opponent: str
    rival: str | None
    """The opponent's id, or the bot's name."""
    scores: Pair[int]
    my_turn: bool
    won: bool | None
    """None if it is unfinished, or was called off."""
    changed_at: float
    may_end_at: Pair[float | None]
    """From when the player, and the opponent, may end it for being kept waiting."""
    walked_out: Pair[bool]
    runs_out_at: Pair[float | None]
    """When a clock in days runs out, for the player or for the opponent."""
    reminded: bool
    helped: bool
    """By hints or warnings."""
    retry: bool
    pair: Pair[str] | None
    """The names of two people on one device."""

    @property
    def at_risk(self) -> bool:
        """Whether the player may lose the match unless they go back."""
        if self.runs_out_at[0]:
            return self.reminded
        return self.walked_out[0] and self.may_end_at[1] is not None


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
        return (await self._database.run(names.of_players, reader, [player]))[player]

    async def names_at(self, reader: str | None, table_id: str) -> dict[str, str]:
        return await self._database.run(names.at_table, reader, table_id)

    async def table_for(self, reader: str | None, table: Table) -> Table:
        """The table, with no name that the reader may not see."""
        return seen_by(reader, table, await self.names_at(reader, table.id))

    async def add_to_review(self, review_id: str, seats: Pair[str | None]) -> None:
        people = {seat: player for seat, player in enumerate(seats) if player}
        with suppress(RaceError):  # both players asked at once
            await self._database.run(names.add_to_review, review_id, people)

    async def add_uploader(self, review_id: str, player: str) -> None:
        with suppress(RaceError):  # a doubled tap
            await self._database.run(names.add_to_review, review_id, {names.UPLOADER: player})

    async def seats_in_review(self, review_id: str) -> dict[int, str]:
        return await self._database.run(names.seats_in_review, review_id)

    async def names_in_review(self, reader: str | None, review_id: str) -> Pair[str] | None:
        return await self._database.run(names.in_review, reader, review_id)

    async def is_newcomer(self, player: str) -> bool:
        """True until they have finished a hand."""
        return not await self._read(select(tables.c.id).where(seated(player), tables.c.hands > 0).limit(1))

    async def unfinished(self, player: str) -> list[Listing]:
        rows = await self._read(_newest_first(seated(player), tables.c.status.in_(["inviting", "playing"])))
        return [listing_of(row, player) for row in rows]

    async def finished(self, player: str, skip: int, most: int) -> list[Listing]:
        rows = await self._read(_FINISHED, me=player, skip=skip, most=most, each=skip + most)
        return [listing_of(row, player) for row in rows]

    async def practice(self, player: str) -> list[tuple[str, bool]]:
        """The player's latest counting questions, oldest first: the topic, and whether they were right."""
        query = select(answers.c.topic, answers.c.correct).where(answers.c.player == player)
        rows = await self._read(query.order_by(answers.c.at.desc()).limit(1_000))
        return [(row.topic, row.correct) for row in reversed(rows)]

    async def _read(self, query: Executable, **values: object) -> Sequence[Any]:
        return await self._database.run(lambda connection: connection.execute(query, values).all())

    async def _write(self, statement: Executable) -> None:
        await self._database.run(lambda connection: connection.execute(statement))


def _hash(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def seated(player: str) -> ColumnElement[bool]:
    return (tables.c.host == player) | (tables.c.guest == player)


def _newest_first(*conditions: ColumnElement[bool]) -> Select[Any]:
    return select(tables).where(*conditions).order_by(tables.c.changed_at.desc())


# Each seat has an index in order of time, so this reads a page of rows however many there are.
_FINISHED = (
    union_all(
        *(
            _newest_first(seat, tables.c.status == "over").limit(bindparam("each")).subquery().select()
            for seat in (tables.c.host == ME, (tables.c.guest == ME) & (tables.c.host != ME))
        )
    )
    .order_by(desc("changed_at"))
    .offset(bindparam("skip"))
    .limit(bindparam("most"))
)


def listing_of(row: Row[Any], player: str) -> Listing:
    seat = int(row.host != player)
    return Listing(
        row.id,
        row.status,
        row.title,
        opponent=row.host_name if seat else shown_name(row.guest_name, row.bot),
        rival=row.host if seat else row.guest or row.bot,
        scores=by_seat(seat, row.host_score, row.guest_score),
        my_turn=row.turn == seat or row.both_to_move,
        won=None if row.winner is None else row.winner == seat,
        changed_at=row.changed_at,
        may_end_at=by_seat(seat, row.host_may_end_at, row.guest_may_end_at),
        walked_out=(row.walked_out == seat, row.walked_out == 1 - seat),
        runs_out_at=by_seat(int(row.turn != seat), row.runs_out_at, None),
        reminded=row.reminded,
        helped=row.guest_helped if seat else row.host_helped,
        retry=row.retry,
        pair=(row.host_name, row.guest_name) if row.host == row.guest else None,
    )
