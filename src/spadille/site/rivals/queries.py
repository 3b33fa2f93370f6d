"""Reading rivalries. A rival is named by a player's id, or by a bot's name."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import ceil
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, bindparam, func, select

from spadille.bots.roster import BOTS
from spadille.game.fields import OTHER, Json, Pair
from spadille.game.wording import listed_title
from spadille.site.frame.players import names_of
from spadille.site.frame.storage.schema import ME, hidden_rivals, results
from spadille.site.rivals.offers import has_hidden
from spadille.table.events import Event
from spadille.table.names import shown_name
from spadille.table.results import Side, sides_of
from spadille.table.table import FORMER, Table

MOST_POINTS = 120
"""In the plot."""


@dataclass(frozen=True, slots=True)
class Rival:
    id: str
    name: str
    won: int
    lost: int
    last_at: float
    hidden: bool

    @property
    def bot(self) -> bool:
        return self.id in BOTS

    @property
    def former(self) -> bool:
        return self.id.startswith(FORMER)


class Counted(NamedTuple):
    """A match, or a tally from paper. The reader's side is first."""

    id: str
    kind: str
    title: str
    at: float
    sides: Pair[Side]


class Point(NamedTuple):
    """The reader's lead in matches, after so many."""

    matches: int
    lead: int
    at: float


@dataclass(frozen=True, slots=True)
class History:
    totals: Pair[Side]
    streak: int
    """The latest run of wins, or of losses if it is negative."""
    points: list[Point]
    """The first is the tally from paper, or the start."""
    first_at: float


def listed(
    connection: Connection, player: str, skip: int, most: int, *, hidden: bool = False, people: bool = False
) -> list[Rival]:
    """The latest played first."""
    rows = connection.execute(_list_query(hidden, people), {"me": player, "skip": skip, "most": most}).all()
    called = names(connection, player, [row.rival for row in rows])
    return [Rival(rival, called[rival], won, lost, at, hidden) for rival, won, lost, at in rows]


@cache
def _list_query(hidden: bool, people: bool) -> Select[*tuple[Any, ...]]:
    is_hidden = results.c.rival.in_(select(hidden_rivals.c.rival).where(hidden_rivals.c.player == ME))
    chosen: list[ColumnElement[bool]] = [is_hidden if hidden else ~is_hidden]
    if people:
        chosen += [results.c.rival.not_in(BOTS), ~results.c.rival.startswith(FORMER)]
    query = _totals(ME).having(*chosen).order_by(func.max(results.c.at).desc(), results.c.rival)
    return query.offset(bindparam("skip")).limit(bindparam("most"))


def find(connection: Connection, player: str, rival: str) -> Rival | None:
    """None unless the two have finished a match."""
    if not (row := connection.execute(_totals(player).where(results.c.rival == rival)).first()):
        return None
    hidden = bool(connection.scalar(select(has_hidden(player, rival))))
    return Rival(rival, names(connection, player, [rival])[rival], row[1], row[2], row[3], hidden)


def names(connection: Connection, player: str, rivals: Sequence[str]) -> dict[str, str]:
    """What the player calls each now. One whom they met as a stranger keeps a public name."""
    called = names_of(connection, player, rivals, even_hidden=True)
    return {rival: shown_name(called[rival], rival) for rival in rivals}


def any_hidden(connection: Connection, player: str) -> bool:
    return bool(
        connection.scalar(select(hidden_rivals.c.rival).where(hidden_rivals.c.player == player).limit(1))
    )


def set_hidden(connection: Connection, player: str, rival: str, hidden: bool) -> None:
    connection.execute(hidden_rivals.delete().filter_by(player=player, rival=rival))
    if hidden:
        connection.execute(hidden_rivals.insert().values(player=player, rival=rival))


def last_table(connection: Connection, player: str, rival: str) -> str:
    return str(connection.scalars(_last_table(player, rival)).one())


def history(connection: Connection, player: str, rival: str) -> History:
    ours = _between(player, rival)
    sums = connection.execute(select(*(func.sum(column) for column in _SIDES)).where(ours)).one()
    in_order = select(results.c.at, results.c.wins, results.c.rival_wins).where(ours).order_by(results.c.at)
    points, streak = [Point(0, 0, 0)], 0
    for at, won, lost in connection.execute(in_order).all():
        if not at:
            points[0] = Point(0, won - lost, 0)
        elif change := won - lost:
            points.append(Point(len(points), points[-1].lead + change, at))
            streak = streak + change if streak * change > 0 else change
    return History(_sides(sums), streak, thinned(points), points[1].at if points[1:] else 0)


def past(connection: Connection, player: str, rival: str, skip: int, most: int) -> list[Counted]:
    """The newest first."""
    query = select(results.c.id, results.c.kind, results.c.title, results.c.at, *_SIDES)
    query = query.where(_between(player, rival)).order_by(results.c.at.desc()).offset(skip).limit(most)
    return [
        Counted(row.id, row.kind, row.title, row.at, _sides(row[4:])) for row in connection.execute(query)
    ]


def added(connection: Connection, player: str, rival: str, result_id: str) -> Counted | None:
    """A result that the two have agreed to add."""
    query = select(results.c.kind, results.c.title, results.c.at, *_SIDES)
    ours = _between(player, rival), results.c.id == result_id, results.c.kind != "table"
    row = connection.execute(query.where(*ours)).first()
    return Counted(result_id, row.kind, row.title, row.at, _sides(row[3:])) if row else None


def counted(connection: Connection, player: str, result_ids: Sequence[str]) -> dict[str, Pair[Side]]:
    """Those of these results that count now."""
    query = select(results.c.id, *_SIDES).where(results.c.id.in_(result_ids), results.c.player == player)
    return {row.id: _sides(row[1:]) for row in connection.execute(query)}


def thinned(points: list[Point]) -> list[Point]:
    """Evenly spaced, but with the last and the greatest lead of each player."""
    extremes = (pick(points, key=lambda point: point.lead) for pick in (min, max))
    return sorted({*points[:: ceil(len(points) / MOST_POINTS)], points[-1], *extremes})


_SIDES = [results.c[whose + count] for whose in ("", "rival_") for count in Side._fields]


def _sides(counts: Sequence[Any]) -> Pair[Side]:
    return Side(*counts[: len(Side._fields)]), Side(*counts[len(Side._fields) :])


def _between(player: str | ColumnElement[str], rival: str | ColumnElement[str]) -> ColumnElement[bool]:
    return (results.c.player == player) & (results.c.rival == rival)


def _totals(player: str | ColumnElement[str]) -> Select[*tuple[Any, ...]]:
    sums = func.sum(results.c.wins), func.sum(results.c.rival_wins), func.max(results.c.at)
    return select(results.c.rival, *sums).where(results.c.player == player).group_by(results.c.rival)


def _last_table(player: str, rival: str) -> Select[*tuple[Any, ...]]:
    query = select(results.c.id).where(_between(player, rival), results.c.kind == "table")
    return query.order_by(results.c.at.desc()).limit(1)


def row(pair: Pair[str], sides: Sequence[Side], seat: int) -> Json:
    """The columns that depend on whose row it is."""
    theirs = {f"rival_{key}": value for key, value in sides[OTHER[seat]]._asdict().items()}
    return {"player": pair[seat], "rival": pair[OTHER[seat]], **sides[seat]._asdict(), **theirs}


def add_table(connection: Connection, table: Table, _: Event) -> None:
    """Count a table that is over, once. The caller has locked its row."""
    if table.status != "over" or table.prearranged or table.one_device:
        return
    if connection.scalar(select(results.c.id).where(results.c.id == table.id).limit(1)):
        return
    pair, sides = (table.players[0] or "", table.players[1] or table.bot or ""), sides_of(table.match)
    shared = {"id": table.id, "kind": "table", "at": table.moved_at, "title": listed_title(table.match.rules)}
    connection.execute(results.insert(), [shared | row(pair, sides, seat) for seat in table.people])
