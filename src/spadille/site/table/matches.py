"""A player's matches, as lists show them, and the names that they may see at a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Executable,
    Row,
    Select,
    bindparam,
    case,
    desc,
    func,
    select,
    union_all,
)

from spadille.game.fields import OTHER, Pair, by_seat
from spadille.site.frame.players import names_of
from spadille.site.frame.storage.database import Database
from spadille.site.frame.storage.schema import ME, tables
from spadille.site.table.store import RETRY
from spadille.table.names import seen_by, shown_name
from spadille.table.table import Table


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
    prearranged: bool
    """A retry, a daily deal or a shared hand."""
    pair: Pair[str] | None
    """The names of two people on one device."""

    @property
    def at_risk(self) -> bool:
        """Whether the player may lose the match unless they go back."""
        if self.runs_out_at[0]:
            return self.reminded
        return self.walked_out[0] and self.may_end_at[1] is not None


class Matches:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def is_newcomer(self, player: str) -> bool:
        """True until they have finished a hand."""
        return not await self._read(select(tables.c.id).where(seated(player), tables.c.hands > 0).limit(1))

    async def unfinished(self, player: str) -> list[Listing]:
        rows = await self._read(_newest_first(seated(player), tables.c.status.in_(["inviting", "playing"])))
        return [listing_of(row, player) for row in rows]

    async def finished(self, player: str, skip: int, most: int) -> list[Listing]:
        rows = await self._read(_FINISHED, me=player, skip=skip, most=most, each=skip + most)
        return [listing_of(row, player) for row in rows]

    async def record(self, player: str | None) -> dict[str | None, Pair[int]]:
        """Wins and losses in whole matches, against each bot, and under None against people."""
        rows = await self._read(_RECORD, me=player) if player else []
        return {bot: (won, played - won) for bot, won, played in rows}

    async def names_at(self, reader: str | None, table_id: str) -> dict[str, str]:
        return await self._database.run(_names_at, reader, table_id)

    async def table_for(self, reader: str | None, table: Table) -> Table:
        """The table, with no name that the reader may not see."""
        return seen_by(reader, table, await self.names_at(reader, table.id))

    async def _read(self, query: Executable, **values: object) -> Sequence[Any]:
        return await self._database.run(lambda connection: connection.execute(query, values).all())


def seated(player: str) -> ColumnElement[bool]:
    return (tables.c.host == player) | (tables.c.guest == player)


def _newest_first(*conditions: ColumnElement[bool]) -> Select[Any]:
    return select(tables).where(*conditions).order_by(tables.c.changed_at.desc())


_SET_ASIDE = (tables.c.title == RETRY) & tables.c.winner.is_(None)
# Each seat has an index in order of time, so this reads a page of rows however many there are.
_FINISHED = (
    union_all(
        *(
            _newest_first(seat, tables.c.status == "over", ~_SET_ASIDE)
            .limit(bindparam("each"))
            .subquery()
            .select()
            for seat in (tables.c.host == ME, (tables.c.guest == ME) & (tables.c.host != ME))
        )
    )
    .order_by(desc("changed_at"))
    .offset(bindparam("skip"))
    .limit(bindparam("most"))
)
_WON = tables.c.winner == case((tables.c.host == ME, 0), else_=1)
_RECORD = (
    select(tables.c.bot, func.count().filter(_WON), func.count())
    .where((tables.c.host == ME) | (tables.c.guest == ME), tables.c.host.is_distinct_from(tables.c.guest))
    .where(tables.c.status == "over", tables.c.winner.is_not(None), ~tables.c.retry)
    .group_by(tables.c.bot)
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
        walked_out=(row.walked_out == seat, row.walked_out == OTHER[seat]),
        runs_out_at=by_seat(int(row.turn != seat), row.runs_out_at, None),
        reminded=row.reminded,
        helped=row.guest_helped if seat else row.host_helped,
        prearranged=row.retry,
        pair=(row.host_name, row.guest_name) if row.host == row.guest else None,
    )


def _names_at(connection: Connection, reader: str | None, table_id: str) -> dict[str, str]:
    """What a watcher calls a table's players. It is empty for a player, who reads the table's own names."""
    seats = connection.execute(select(tables.c.host, tables.c.guest).where(tables.c.id == table_id)).first()
    ids = [player for player in seats or () if player]
    return {} if reader in ids else names_of(connection, reader, ids)
