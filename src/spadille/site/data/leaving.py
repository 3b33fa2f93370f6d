"""Deleting a player. Their opponents keep their own matches and scores, against a former player.

A feature says what it forgets in the schema, by `GOES` or `STAYS` on each column that holds a player's id.
The rest of this file is for what lies inside JSON: in events, reviews and shared deals.
"""

from contextlib import suppress
from functools import partial
from hashlib import sha256

from sqlalchemy import Connection, Text, cast, exists, select, union

from spadille.game.fields import OTHER, with_seat
from spadille.site.data.download import DAMAGE
from spadille.site.frame.channels import Channels
from spadille.site.frame.players import (
    FORMER_NAME,
    SignedOutError,
    keep_only,
    lock_holder,
    lock_player,
    new_token,
)
from spadille.site.frame.storage import schema
from spadille.site.frame.storage.database import Database
from spadille.site.frame.storage.schema import (
    GOES,
    STAYS,
    attempts,
    events,
    finished,
    players,
    results,
    review_players,
    reviews,
    shared_deals,
    tables,
    uploads,
)
from spadille.site.frame.visit import Visit
from spadille.site.review import delete_if_unopened, submission_of_table
from spadille.site.table import Lobby, NoTableError, Referee, events_after, seated
from spadille.table.events import Event, Open, Resign, Sit
from spadille.table.table import FORMER, Table


async def delete_player(visit: Visit, player: str) -> None:
    """Table by table, so that others' moves go on. The player goes last, so a failure can be retried."""
    database = visit.host.database
    while True:
        rivals = await database.run(_rivals, player)
        # Read first, so that a match that begins meanwhile is ended before it is left.
        seated_at = await database.run(_tables, player)
        for table_id in await database.run(_open_tables, player):
            with suppress(NoTableError, *DAMAGE):
                await _end(visit, table_id, player)
        for table_id in seated_at:
            review_id = await _review_of(visit, table_id)
            counts = await database.run(_leave_table, table_id, player, review_id, database)
            await visit[Referee].rooms.catch_up(counts)
        if await database.run(_leave, visit.token or "", visit.host.now()):
            await visit[Channels].refresh_pages(*rivals)
            return


def refuse_the_deleted(connection: Connection, _: Table, event: Event) -> None:
    """A request that was on its way must not bring a name back. `_leave` takes the same lock."""
    if isinstance(event, Sit) and event.player and not lock_player(connection, event.player):
        raise SignedOutError


def is_stored(connection: Connection, player: str) -> bool:
    return bool(connection.scalar(select(exists().where(players.c.id == player))))


def former_id(player: str) -> str:
    """Each has their own, so that a player's scores against two of them stay apart."""
    return FORMER + sha256(f"former {player}".encode()).hexdigest()[:16]


async def _end(visit: Visit, table_id: str, player: str) -> None:
    """Take back an offer, to the player or from them, or resign a match against a person."""
    table = await visit[Referee].table(table_id)
    if table.status != "inviting" or await visit[Lobby].withdraw(table, why=None):
        await visit[Referee].submit(table_id, partial(_resignation, player))


def _resignation(player: str, table: Table, now: float) -> Event | None:
    seat = table.seat_of(player)
    waits = table.status == "playing" and not (table.bot or table.one_device)
    return Resign(now, seat) if waits and seat is not None else None


async def _review_of(visit: Visit, table_id: str) -> str | None:
    """An older review does not say whose it is, but its id follows from the match."""
    with await visit.host.slow.turn(visit.request), suppress(*DAMAGE):
        stored = (await visit.host.database.run(events_after, {table_id: 0}))[table_id] or []
        return (await visit.host.slow.run(submission_of_table, table_id, stored)).id
    return None


def _rivals(connection: Connection, player: str) -> list[str]:
    return list(connection.scalars(select(results.c.player).where(results.c.rival == player).distinct()))


def _open_tables(connection: Connection, player: str) -> list[str]:
    theirs = seated(player) | (tables.c.invited == player)
    return list(connection.scalars(select(tables.c.id).where(theirs, tables.c.status != "over")))


def _tables(connection: Connection, player: str) -> list[str]:
    return list(connection.scalars(select(tables.c.id).where(seated(player))))


def _leave_table(
    connection: Connection, table_id: str, player: str, review_id: str | None, database: Database
) -> dict[str, int]:
    """It is deleted unless another person has a seat. Returns how many events it now has."""
    this = tables.c.id == table_id
    if not (row := connection.execute(select(tables).where(this, seated(player)).with_for_update()).first()):
        return {}
    seat, other = (0, row.guest) if row.host == player else (1, row.host)
    is_shared = bool(other) and other != player and not other.startswith(FORMER)
    graded = select(finished.c.review_id).where(finished.c.table_id == table_id)
    for review in filter(None, {review_id, *connection.scalars(graded)}):
        if is_shared:
            _hand_over(connection, review, OTHER[seat], other)
        _leave_review(connection, review, player, {0, 1} if other == player else {seat})
    if is_shared:
        _rename_seat(connection, table_id, seat, player)
        # Servers that have the table in memory learn the new name as they learn of any event.
        sit = Sit(row.changed_at, seat, FORMER_NAME, former_id(player))
        added = {"table_id": table_id, "number": row.events + 1, "kind": sit.kind, "data": sit.data}
        connection.execute(events.insert().values(at=sit.at, seat=seat, **added))
        column = ("host", "guest")[seat]
        renamed = {column: sit.player, f"{column}_name": sit.name, "events": row.events + 1}
        connection.execute(tables.update().where(this).values(renamed))
    else:
        connection.execute(tables.delete().where(this))
    database.notify(connection, "events", counts := {table_id: row.events + 1 if is_shared else 0})
    return counts


def _rename_seat(connection: Connection, table_id: str, seat: int, player: str) -> None:
    here, former = events.c.table_id == table_id, former_id(player)
    for row in connection.execute(select(events).where(here, events.c.kind.in_([Open.kind, Sit.kind]))).all():
        if row.kind == Sit.kind and row.seat == seat:
            data = row.data | {"name": FORMER_NAME, "player": former}
        elif (follows := row.data.get("follows")) and follows[1] == player:
            data = row.data | {"follows": [follows[0], former]}
        else:
            continue
        connection.execute(events.update().where(here, events.c.number == row.number).values(data=data))


def _hand_over(connection: Connection, review_id: str, seat: int, opponent: str) -> None:
    """Once a name in it has changed, its id will not lead to it when the opponent leaves too."""
    row = {"review_id": review_id, "seat": seat, "player": opponent}
    is_known = connection.execute(select(review_players).filter_by(**row)).first()
    if not is_known and connection.scalar(select(reviews.c.id).where(reviews.c.id == review_id)):
        connection.execute(review_players.insert(), row)


def _leave_review(connection: Connection, review_id: str, player: str, seats: set[int]) -> None:
    """It is deleted, unless it is somebody else's too. Then the player's seats lose their name."""
    this = reviews.c.id == review_id
    others = (
        select(kept.c.seat).where(kept.c.review_id == review_id, kept.c.player != player)
        for kept in (review_players, finished)
    )
    # Two people who play a shared deal alike, under one name, have one review and the same seat in it.
    claimed = set(connection.scalars(union(*others)))
    if not claimed:
        connection.execute(uploads.delete().where(uploads.c.review_id == review_id))
        connection.execute(reviews.update().where(this).values(unopened=True))
        delete_if_unopened(connection, review_id)
    elif record := connection.scalar(select(reviews.c.record).where(this).with_for_update()):
        for seat in seats - claimed:
            record["players"] = with_seat(record["players"], seat, FORMER_NAME)
        connection.execute(reviews.update().where(this).values(record=record))


def _leave(connection: Connection, token: str, now: float) -> bool:
    """False if the player has sat down somewhere meanwhile."""
    player = lock_holder(connection, token)
    if _tables(connection, player):
        return False
    _leave_other_reviews(connection, player)
    _leave_deals(connection, player)
    keep_only(connection, player, new_token(), now)
    for table in reversed(schema.metadata.sorted_tables):
        for column in table.columns:
            if column.info == GOES:
                connection.execute(table.delete().where(column == player))
            elif column.info == STAYS:
                connection.execute(table.update().where(column == player).values({column: former_id(player)}))
    return True


def _leave_other_reviews(connection: Connection, player: str) -> None:
    """Those of uploads, of matches that were still going on, and those handed over by an opponent."""
    is_upload = exists().where(uploads.c.review_id == review_players.c.review_id)
    query = select(review_players.c.review_id, review_players.c.seat, is_upload)
    for review_id, seat, uploaded in connection.execute(query.where(review_players.c.player == player)).all():
        # An upload that is kept for good is the record of a match here, which may be other people's.
        if (seats := {seat} & {0, 1}) or uploaded:
            _leave_review(connection, review_id, player, seats)


def _leave_deals(connection: Connection, player: str) -> None:
    """A shared hand stays if others have tried it, since their results are compared with it."""
    untried = ~exists().where(attempts.c.deal == shared_deals.c.id)
    connection.execute(shared_deals.delete().where(shared_deals.c.owner == player, untried))
    played = select(shared_deals).where(
        shared_deals.c.day.is_(None), cast(shared_deals.c.setup, Text).contains(player)
    )
    for row in connection.execute(played).all():
        if row.setup.get("player") == player:
            setup = row.setup | {"player": former_id(player)}
            connection.execute(shared_deals.update().where(shared_deals.c.id == row.id).values(setup=setup))
