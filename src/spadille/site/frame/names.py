"""Who may read which name. Each query runs inside a transaction of `Database.run`."""

from collections.abc import Collection

from sqlalchemy import Connection, exists, select, union

from spadille.game.fields import Pair
from spadille.site.frame.storage.schema import (
    finished,
    hidden_rivals,
    players,
    review_players,
    reviews,
    tables,
)
from spadille.table.names import public_name
from spadille.table.one_device import NAMELESS

UPLOADER = -1
"""In place of a seat, since nobody knows who sat where in a file."""


def of_players(connection: Connection, reader: str | None, ids: Collection[str]) -> dict[str, str]:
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


def at_table(connection: Connection, reader: str | None, table_id: str) -> dict[str, str]:
    """What a watcher calls a table's players. It is empty for a player, who reads the table's own names."""
    seats = connection.execute(select(tables.c.host, tables.c.guest).where(tables.c.id == table_id)).first()
    ids = [player for player in seats or () if player]
    return {} if reader in ids else of_players(connection, reader, ids)


def add_to_review(connection: Connection, review_id: str, seats: dict[int, str]) -> None:
    """Raises `RaceError` if they are being added twice at once."""
    new = set(seats.items()) - _in_review(connection, review_id)
    if rows := [{"review_id": review_id, "seat": seat, "player": player} for seat, player in new]:
        connection.execute(review_players.insert(), rows)


def seats_in_review(connection: Connection, review_id: str) -> dict[int, str]:
    """The players' ids, as far as they are known."""
    return dict(_in_review(connection, review_id))


def _in_review(connection: Connection, review_id: str) -> set[tuple[int, str]]:
    queries = (
        select(source.c.seat, source.c.player).where(source.c.review_id == review_id)
        for source in (review_players, finished)
    )
    return {(seat, player) for seat, player in connection.execute(union(*queries))}


def in_review(connection: Connection, reader: str | None, review_id: str) -> Pair[str] | None:
    """What the reader calls a review's players, or None if they may read the record's own names."""
    known = _in_review(connection, review_id)
    if reader and (reader in {player for _, player in known} or _sat_under(connection, reader, review_id)):
        return None
    seats = dict(known)
    if seats.get(0) == seats.get(1):
        return NAMELESS
    names = of_players(connection, reader, seats.values())
    first, second = (names[seats[seat]] if seat in seats else NAMELESS[seat] for seat in (0, 1))
    return first, second


def _sat_under(connection: Connection, reader: str, review_id: str) -> bool:
    """An older review does not say whose it is, but a table with the same two names has shown them."""
    # PostgreSQL's JSON operators refuse a record that has a NUL anywhere, so it is read whole.
    record = connection.scalar(select(reviews.c.record).where(reviews.c.id == review_id))
    if not (names := record and record.get("players")):
        return False
    seated = (tables.c.host == reader) | (tables.c.guest == reader)
    same = exists().where(seated, tables.c.host_name == names[0], tables.c.guest_name == names[1])
    return bool(connection.scalar(select(same)))
