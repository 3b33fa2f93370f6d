"""Gathering a player's file."""

from dataclasses import replace
from functools import partial

from sqlalchemy import Connection, select

from spadille.coach.puzzles.student import Student
from spadille.game.fields import Json
from spadille.game.record import Record
from spadille.site.daily import target_of
from spadille.site.data.file import file_json
from spadille.site.data.saved_match import SavedMatch
from spadille.site.frame.http import Answer
from spadille.site.frame.storage.database import DamagedError
from spadille.site.frame.storage.schema import tables
from spadille.site.frame.visit import Visit
from spadille.site.puzzles import Puzzles
from spadille.site.ratings import saved_ratings
from spadille.site.rule_sets import sets_of
from spadille.site.table import events_after, seated
from spadille.table.events import Event, Given

DAMAGE = ValueError, LookupError, TypeError, AttributeError, AssertionError, DamagedError
"""What reading a table raises if its stored events are damaged."""


async def download(visit: Visit) -> Answer:
    """One match that is damaged does not keep the player from the rest. The file names it."""
    host, player = visit.host, visit.player_id or ""
    # Whoever has the app has its whole database, so only a server has secrets to keep.
    whole = not host.has.people
    matches, unreadable = [], []
    for table_id in await host.database.run(_table_ids, player):
        # A turn for each match, so that a long history keeps no other visitor waiting.
        with await host.slow.turn(visit.request):
            try:
                events, target = await host.database.run(_stored, table_id)
                matches.append(await host.slow.run(_saved, table_id, events, target, player, whole))
            except DAMAGE:
                unreadable.append(table_id)
    sets = list((await host.database.run(sets_of, player)).values())
    student = await visit[Puzzles].student(player) if player else Student()
    file = file_json(matches, sets, student) | ({"unreadable": unreadable} if unreadable else {})
    with await host.slow.turn(visit.request):
        if ratings := await host.database.run(saved_ratings, player):
            file["ratings"] = ratings
        return await host.slow.answer(visit.request, partial(dict, file))


def _table_ids(connection: Connection, player: str) -> list[str]:
    query = select(tables.c.id).where(seated(player), tables.c.status != "inviting")
    return list(connection.scalars(query.order_by(tables.c.changed_at, tables.c.id)))


def _stored(connection: Connection, table_id: str) -> tuple[list[Event], Record | None]:
    events = events_after(connection, {table_id: 0})[table_id] or []
    given = next((event for event in events if isinstance(event, Given)), None)
    return events, target_of(connection, given.deal, given.target) if given else None


def _saved(table_id: str, events: list[Event], target: Record | None, player: str, whole: bool) -> Json:
    saved = SavedMatch.of(table_id, events, player, whole=whole)
    return replace(saved, deal=saved.deal and saved.deal._replace(target=target)).to_json()
