"""Whose match a review is of, and what each reader may call them."""

from sqlalchemy import Connection, exists, select, union

from spadille.game.fields import Pair
from spadille.site.frame.players import names_of
from spadille.site.frame.storage.schema import finished, review_players, reviews, tables
from spadille.table.unhurried import NAMELESS

UPLOADER = -1
"""In place of a seat, since nobody knows who sat where in a file."""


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
    names = names_of(connection, reader, seats.values())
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
