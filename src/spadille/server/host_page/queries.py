"""The queries of the host's page."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, CompoundSelect, Connection, Row, func, select, union

from spadille.site.frame.storage.schema import players, seats, seats_by_day, tables
from spadille.site.table import seated
from spadille.table.names import public_name
from spadille.table.settings import DAY

MOST_FOUND = 20
_NAMES = select(*players.c["id", "name", "redraws", "taken_off"])


class Activity(NamedTuple):
    players: int
    tables: int
    seats: int


class Person(NamedTuple):
    id: str
    public_name: str
    name: str
    taken_off: bool
    matches: int
    last_at: float | None


def activity(connection: Connection, first: int, last: int) -> Activity:
    """From one day to another. A table, and its players, count on the day of its latest move."""
    then = tables.c.changed_at >= first * DAY, tables.c.changed_at < (last + 1) * DAY
    begun = *then, tables.c.status != "inviting"
    counts = (
        select(func.count()).where(players.c.id.in_(_seated_at(*begun))),
        select(func.count()).where(*begun),
        select(func.sum(seats_by_day.c.seats)).where(seats_by_day.c.day.between(first, last)),
    )
    return Activity(*(connection.scalar(count) or 0 for count in counts))


def waiting(connection: Connection, now: float) -> int:
    looking = seats.c.state.in_(["waiting", "asked", "ready"]), seats.c.until > now
    return connection.scalars(select(func.count()).where(*looking)).one()


def find(connection: Connection, wanted: str, since: float) -> list[Person]:
    """The players at a table's link, or else those of a name who are listed, waiting or lately seated."""
    if link := re.search(r"/t/(\w+)", wanted):
        query = _NAMES.where(players.c.id.in_(_seated_at(tables.c.id == link[1])))
        return _people(connection, connection.execute(query).all())
    lately = players.c.id.in_(_seated_at(tables.c.changed_at >= since))
    # A public name is worked out from the id, so the database cannot search for one.
    rows = connection.execute(
        _NAMES.where(lately | players.c.listed | players.c.id.in_(select(seats.c.player)))
    )
    name = " ".join(wanted.casefold().split())
    alike = [
        row for row in rows if name in (row.name.casefold(), public_name(row.id, row.redraws).casefold())
    ]
    return sorted(_people(connection, alike), key=lambda one: -(one.last_at or 0))[:MOST_FOUND]


def taken_off(connection: Connection) -> list[Person]:
    return _people(
        connection, connection.execute(_NAMES.where(players.c.taken_off).order_by(players.c.id)).all()
    )


def set_taken_off(connection: Connection, player: str, off: bool) -> None:
    connection.execute(players.update().where(players.c.id == player).values(taken_off=off))


def _seated_at(*where: ColumnElement[bool]) -> CompoundSelect[Any]:
    return union(*(select(seat).where(*where) for seat in (tables.c.host, tables.c.guest)))


def _people(connection: Connection, rows: Iterable[Row[Any]]) -> list[Person]:
    played = select(func.count(), func.max(tables.c.changed_at)).where(tables.c.status != "inviting")
    return [
        Person(
            row.id,
            public_name(row.id, row.redraws),
            row.name,
            row.taken_off,
            *connection.execute(played.where(seated(row.id))).one(),
        )
        for row in rows
    ]
