"""What is checked before a page, for a player with a rated match in play."""

from contextlib import suppress

from spadille.coach.position_address import names_a_position
from spadille.site.daily import asks_about
from spadille.site.frame.http import ForbiddenError
from spadille.site.frame.storage.database import DamagedError
from spadille.site.frame.visit import Visit
from spadille.site.ratings import queries
from spadille.site.table import NoTableError, Referee
from spadille.table.duties import abandonment
from spadille.table.table import Table
from spadille.table.unhurried import view_for


async def refuse_analysis(visit: Visit) -> None:
    """It looks only at what the player has been shown, so a refusal tells them nothing new."""
    if not names_a_position(visit.request.query):
        return
    for table in await _in_play(visit):
        view = view_for(table, table.players.index(visit.player_id))
        if table.match.hand and asks_about(visit.request.query, view):
            raise ForbiddenError(
                "These are your cards in a rated match. Finish the hand, and then you can look."
            )


async def end_abandoned(visit: Visit) -> None:
    """The app does a table's duties only while it is open, and an abandoned one never is."""
    if visit.route in ("/", "/me", "/tables"):
        for table in await _in_play(visit):
            await visit[Referee].submit(table.id, abandonment)


async def _in_play(visit: Visit) -> list[Table]:
    found = []
    for row in await visit.host.database.run(queries.in_play, visit.player.id) if visit.player else ():
        with suppress(NoTableError, DamagedError):
            found.append(await visit[Referee].table(row.id))
    return found
