"""The queries for seats. A player has one row at most, so they are never paired with themselves or twice."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, func, select, union

from spadille.site.frame.http import ForbiddenError, LimitError
from spadille.site.frame.storage.database import RaceError
from spadille.site.frame.storage.schema import hidden_rivals, players, seats, seats_by_day, tables, walkouts
from spadille.site.pairing import walkouts as walking_out
from spadille.site.pairing.matching import LOOKING, Change, Hidden, Seat
from spadille.site.ratings import rating_of
from spadille.site.table import seated
from spadille.table.settings import DAY

HERE_FOR = 10.0
"""How long a server vouches for an open page. If the server dies, its players stop counting after this."""
BETWEEN_PAGES = 3.0
OPEN_FOR_DAYS = 7
MAX_SEATS = 5_000
"""Of each kind: for now, and across days."""
PLAYING_FOR = 150.0
"""A match with no move for this long is not being played. By then, one who was left in it can end it."""
DAYS_COUNTED = 31

_COLUMNS = seats.c[Seat._fields]
_STILL = [
    seats.c[name].is_not_distinct_from(bindparam(f"old_{name}")) for name in ("since", "state", "offer")
]


class Crowd(NamedTuple):
    """The others on the site. Bots, and those who are playing one, are never counted."""

    waiting: dict[tuple[str, bool], int]
    """By form, and whether the match is across days."""
    playing: int

    def count(self, days: bool, form: str | None = None) -> int:
        return sum(n for kind, n in self.waiting.items() if kind[1] == days and form in (None, kind[0]))


def seat_of(connection: Connection, player: str) -> Seat | None:
    row = connection.execute(select(*_COLUMNS).where(seats.c.player == player)).first()
    return Seat(*row) if row else None


def live_table(connection: Connection, player: str, now: float) -> str | None:
    """Where the player is in the middle of a timed match against a person."""
    query = select(tables.c.id).where(seated(player), tables.c.live, *_going_on(now))
    table_id: str | None = connection.scalar(query.limit(1))
    return table_id


def timed_by_a_bot(connection: Connection, player: str) -> Sequence[str]:
    """The player's matches against a bot in which something is about to happen."""
    running = tables.c.status == "playing", tables.c.bot.is_not(None), tables.c.due_at.is_not(None)
    return connection.scalars(select(tables.c.id).where(tables.c.host == player, *running)).all()


def crowd(connection: Connection, reader: str | None, now: float) -> Crowd:
    here = seats.c.state.in_(LOOKING), seats.c.since <= now, seats.c.until > now, seats.c.player != reader
    kind = seats.c.form, seats.c.days
    waiting = connection.execute(select(*kind, func.count()).where(*here).group_by(*kind)).all()
    in_one_sitting = tables.c.live | tables.c.runs_out_at.is_(None)
    people = tables.c.host != tables.c.guest, in_one_sitting, *_going_on(now)
    playing = union(select(tables.c.host).where(*people), select(tables.c.guest).where(*people))
    return Crowd(
        {(form, days): count for form, days, count in waiting},
        connection.scalars(select(func.count()).select_from(playing.subquery())).one(),
    )


def _going_on(now: float) -> tuple[ColumnElement[bool], ...]:
    return tables.c.status == "playing", tables.c.changed_at > now - PLAYING_FOR


def take(connection: Connection, player: str, form: str, days: bool, now: float) -> bool:
    """Returns whether the player was not looking before. Asking again for the same keeps their place."""
    mine = seats.c.player == player
    row = connection.execute(select(*_COLUMNS).where(mine).with_for_update()).first()
    old = Seat(*row) if row and Seat(*row).is_looking(now) else None
    if (old and (old.form, old.days) == (form, days)) or live_table(connection, player, now):
        return False
    if connection.scalar(select(players.c.taken_off).where(players.c.id == player)):
        raise ForbiddenError(
            "This site’s host has taken you out of pairing. You can still play bots and friends."
        )
    if connection.scalars(select(func.count()).where(seats.c.days == days)).one() >= MAX_SEATS:
        raise LimitError(
            f"This server has reached its limit of {MAX_SEATS:,} waiting seats. Try again later."
        )
    since = now + walking_out.wait_after(walking_out.count(connection, player, now))
    until = now + (OPEN_FOR_DAYS * DAY if days else HERE_FOR)
    seat = Seat(player, form, days, rating_of(connection, player, form), since, until)
    connection.execute(seats.update().where(mine) if row else seats.insert(), seat._asdict())
    return not old


def give_up(connection: Connection, player: str) -> None:
    """Too late once the table has opened, and the player's pages must still learn of that."""
    connection.execute(seats.delete().where(seats.c.player == player, seats.c.state != "seated"))


def say_yes(connection: Connection, player: str, offer: str) -> None:
    connection.execute(
        seats.update().filter_by(player=player, offer=offer, state="asked").values(state="ready")
    )


def vouch(connection: Connection, ids: Collection[str], until: float) -> None:
    """A row that is locked is left for the next time."""
    theirs = select(seats.c.player).where(seats.c.player.in_(ids), ~seats.c.days, seats.c.state.in_(LOOKING))
    unlocked = connection.scalars(theirs.with_for_update(skip_locked=True)).all()
    connection.execute(seats.update().where(seats.c.player.in_(unlocked), ~seats.c.days).values(until=until))


def everybody(connection: Connection, now: float) -> tuple[list[Seat], set[str], Hidden]:
    """What `changes_for` takes."""
    rows = connection.execute(select(players.c.taken_off, *_COLUMNS).join_from(seats, players)).all()
    if not rows:
        return [], set(), ()
    found = [Seat(*row[1:]) for row in rows]
    live = connection.execute(select(tables.c.host, tables.c.guest).where(tables.c.live, *_going_on(now)))
    busy = {player for pair in live for player in pair} & {seat.player for seat in found if not seat.days}
    both = (column.in_(select(seats.c.player)) for column in (hidden_rivals.c.player, hidden_rivals.c.rival))
    hidden = connection.execute(select(hidden_rivals.c.player, hidden_rivals.c.rival).where(*both))
    return found, busy | {row.player for row in rows if row.taken_off}, {(a, b) for a, b in hidden}


def make(connection: Connection, changes: Sequence[Change]) -> list[Change]:
    """Returns those that were made. Every server works out the same ones, and the first to lock them wins."""
    ids = [seat.player for change in changes for seat in change.before]
    # The players are locked too, so that nobody is seated while their data is being deleted.
    query = select(*_COLUMNS).join_from(seats, players).where(seats.c.player.in_(ids))
    locked = {
        Seat(*row)._replace(until=0) for row in connection.execute(query.with_for_update(skip_locked=True))
    }
    made = [one for one in changes if all(seat._replace(until=0) in locked for seat in one.before)]
    if gone := [seat.player for change in made if not change.after for seat in change.before]:
        connection.execute(seats.delete().where(seats.c.player.in_(gone)))
    rows = [
        {f"old_{name}": getattr(old, name) for name in ("player", "since", "state", "offer")}
        | {name: getattr(new, name) for name in ("state", "offer", "answer_by")}
        for change in made
        for old, new in zip(change.before, change.after, strict=False)
    ]
    # SQLite locks no rows, so the update checks again.
    update = seats.update().where(seats.c.player == bindparam("old_player"), *_STILL)
    if rows and connection.execute(update, rows).rowcount != len(rows):
        raise RaceError("Another server has changed the seats.")
    return made


def count_seats(connection: Connection, more: int, now: float) -> None:
    today = seats_by_day.update().where(seats_by_day.c.day == int(now // DAY))
    if not connection.execute(today.values(seats=seats_by_day.c.seats + more)).rowcount:
        connection.execute(seats_by_day.insert().values(day=int(now // DAY), seats=more))


def forget_old(connection: Connection, now: float) -> None:
    connection.execute(walkouts.delete().where(walkouts.c.at <= now - walking_out.REMEMBERED_FOR))
    connection.execute(seats_by_day.delete().where(seats_by_day.c.day < int(now // DAY) - DAYS_COUNTED))
