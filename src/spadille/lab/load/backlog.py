"""Finished matches that have no review yet, to keep a server reviewing while its tables are measured."""

from contextlib import closing
from math import ceil

from sqlalchemy import func, select

from spadille.bots.roster import get_bot
from spadille.game.rules import Rules
from spadille.server.storage import store
from spadille.server.storage.database import Database
from spadille.server.storage.finished import MAX_MATCHES
from spadille.server.storage.players import Players, new_token
from spadille.server.storage.schema.reviews import reviewed_hands
from spadille.server.storage.upgrading import opened, upgrade
from spadille.table.deals import FairDeals
from spadille.table.duties import duty_event
from spadille.table.events import Event, Move
from spadille.table.opening import Person, Plan, new_id, opening_events
from spadille.table.settings import Settings
from spadille.table.table import Table

_LEAST_REVIEW = 1.0
"""Seconds. No Duel is reviewed faster."""
_PLAN = Plan(Settings(Rules.of("duel")), "book")


async def store_backlog(address: str, seconds: float) -> list[str]:
    """Enough for so many seconds. Returns tokens of the players, whose visit to /progress starts the work."""
    matches, tokens = ceil(seconds / _LEAST_REVIEW), []
    with closing(upgrade(Database(address))) as database:
        for stored in range(0, matches, MAX_MATCHES):
            tokens.append(new_token())
            player = await Players(database, lambda: 0).create(tokens[-1])
            for _ in range(min(MAX_MATCHES, matches - stored)):
                await database.run(store.create, *_played_out(Person(player.id, "", newcomer=False)))
    return tokens


def hands_reviewed(address: str) -> int:
    with closing(Database(address)) as database, opened(database) as connection:
        return connection.scalars(select(func.count()).select_from(reviewed_hands)).one()


def _played_out(person: Person) -> tuple[Table, list[Event]]:
    deals, bot = FairDeals(), get_bot("book")
    events = opening_events(_PLAN, person, deals, 0)
    table = Table.of(new_id(), events)
    while table.status != "over":
        if table.turn is None:
            event = duty_event(deals, table, table.changed_at + 60)
        else:
            event = Move(table.changed_at, table.turn, bot(table.match.view()))
        assert event
        events.append(event)
        table = table.after(event)
    return table, events
