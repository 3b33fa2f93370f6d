"""Storing and reading ratings. Each query runs inside a transaction of `Database.run`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, exists, select

from spadille.game.errors import IllegalError
from spadille.game.fields import OTHER, Json
from spadille.game.rules import PRESETS
from spadille.site.frame.players import lock_player
from spadille.site.frame.storage.schema import players, ratings, tables
from spadille.site.ratings.scale import Rating, Result, Step, bot_rating, is_listable, next_step, rating_after
from spadille.site.table import seated
from spadille.table.events import Event, Sit
from spadille.table.names import public_name, shown_name
from spadille.table.opening import original_id
from spadille.table.table import FORMER, Table

MOST_LISTED = 50


class Listed(NamedTuple):
    id: str
    name: str
    points: float


def form_of(table: Table) -> str:
    return table.settings.rules.form.lower()


def on_event(connection: Connection, table: Table, event: Event) -> None:
    """It runs in the event's own transaction, so a match is rated if and only if its end is stored."""
    if not table.settings.rated:
        return
    if table.match.winner is not None:
        _rate(connection, table)
    elif isinstance(event, Sit) and event.bot and not table.position:
        _refuse_a_second(connection, table)


def _refuse_a_second(connection: Connection, table: Table) -> None:
    """With many open at once, a player could finish the wins and string out the losses."""
    lock_player(connection, player := table.players[0] or "")
    for row in in_play(connection, player):
        if row.bot and row.id != table.id:
            raise IllegalError(
                f"Finish or resign your rated match against {shown_name(row.guest_name, row.bot)} first. "
                "It is on the Play tab."
            )


def _rate(connection: Connection, table: Table) -> None:
    """If another server rates one of these players meanwhile, the write loses its race, and is made again."""
    form, match = form_of(table), original_id(table.id)
    people = {seat: one for seat, one in enumerate(table.players) if one and not one.startswith(FORMER)}
    if connection.scalar(
        select(exists().where(ratings.c.player.in_(people.values()), ratings.c.match == match))
    ):
        return
    histories = {seat: history_of(connection, player, form) for seat, player in people.items()}
    before = {seat: rating_after(histories.get(seat, ())) for seat in (0, 1)}
    # Servers that write rows in the same order cannot deadlock.
    for seat, player in sorted(people.items(), key=lambda item: item[1]):
        history, other = histories[seat], OTHER[seat]
        against = bot_rating(form, table.bot) if table.bot else before[other]
        # A file's results are put in order by their times, and two servers' clocks may differ.
        at = max(table.moved_at, history[-1].result.at if history else 0)
        opponent = table.bot or table.players[other] or ""
        result = Result(match, at, table.match.winner == seat, opponent, against, table.paired)
        add(connection, player, form, history, result)


def add(connection: Connection, player: str, form: str, history: list[Step], result: Result) -> None:
    """Add the result to the player's history, and store it."""
    history.append(step := next_step(history, result))
    last = ratings.c.player == player, ratings.c.form == form, ratings.c.number == len(history) - 1
    connection.execute(ratings.update().where(*last).values(listable=None))
    row = result._asdict() | step.after._asdict()
    row["opponent_points"], row["opponent_deviation"] = row.pop("against")
    listable = step.after.points if is_listable(history) else None
    connection.execute(
        ratings.insert(), row | {"player": player, "form": form, "number": len(history), "listable": listable}
    )


def history_of(connection: Connection, player: str, form: str) -> list[Step]:
    """The oldest first."""
    query = select(ratings).where(ratings.c.player == player, ratings.c.form == form)
    history: list[Step] = []
    for row in connection.execute(query.order_by(ratings.c.number)):
        against = Rating(row.opponent_points, row.opponent_deviation)
        result = Result(row.match, row.at, row.won, row.opponent, against, row.paired)
        history.append(Step(result, rating_after(history), Rating(row.points, row.deviation)))
    return history


def histories_of(connection: Connection, player: str) -> dict[str, list[Step]]:
    """For each form in which the player has had a rated match."""
    return {form: history for form in PRESETS if (history := history_of(connection, player, form))}


def rating_of(connection: Connection, player: str, form: str) -> float:
    query = select(ratings.c.points).where(ratings.c.player == player, ratings.c.form == form)
    points = connection.scalar(query.order_by(ratings.c.number.desc()).limit(1))
    return Rating().points if points is None else float(points)


def in_play(connection: Connection, player: str) -> Sequence[Row[Any, Any, Any]]:
    """The player's rated matches that are going on."""
    query = select(tables.c.id, tables.c.bot, tables.c.guest_name)
    return connection.execute(query.where(seated(player), tables.c.status == "playing", tables.c.rated)).all()


def best(connection: Connection, form: str) -> list[Listed]:
    query = (
        select(players.c.id, players.c.redraws, ratings.c.listable)
        .join(ratings, ratings.c.player == players.c.id)
        .where(
            ratings.c.form == form, ratings.c.listable.is_not(None), players.c.listed, ~players.c.taken_off
        )
        .order_by(ratings.c.listable.desc(), players.c.id)
        .limit(MOST_LISTED)
    )
    rows = connection.execute(query)
    return [Listed(player, public_name(player, redraws), points) for player, redraws, points in rows]


def listing_of(connection: Connection, player: str | None) -> Json:
    """Whether the player has chosen to be listed, and whether the host has taken them off."""
    row = connection.execute(select(*players.c["listed", "taken_off"]).where(players.c.id == player)).first()
    return row._asdict() if row else {"listed": False, "taken_off": False}


def choose_listing(connection: Connection, player: str, listed: bool) -> None:
    connection.execute(players.update().where(players.c.id == player).values(listed=listed))
