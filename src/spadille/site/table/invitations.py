"""An invitation's page, the answers to it, and the name that a player gives."""

from contextlib import suppress

from spadille.game.errors import MalformedError
from spadille.site.frame.http import Page, RefusedError, Reply, redirect
from spadille.site.frame.players import Player
from spadille.site.frame.routes import Routes
from spadille.site.frame.visit import Visit
from spadille.site.table.lobby import Lobby
from spadille.site.table.matches import Matches
from spadille.site.table.referee import Referee
from spadille.site.table.rooms import NoTableError
from spadille.table.opening import may_accept
from spadille.table.settings import clean_name
from spadille.table.table import Table

routes = Routes("/t/{table_id}")


class RefusedNameError(RefusedError):
    """It shows the form's own page again, with what was typed and the reason."""

    def __init__(self, reason: str, typed: str, form: Page) -> None:
        super().__init__(reason)
        self._typed, self._form = typed, form

    def page(self) -> Page:
        return Page(self._form.template, self.status, **self._form.values, refused=(self._typed, str(self)))


async def named(visit: Visit, form: Page) -> Player:
    """The visitor, under the name that they sent from that page, if any. An empty name removes theirs."""
    try:
        name = clean_name(typed := visit.form.get("name", ""))
    except MalformedError as error:
        raise RefusedNameError(str(error), typed, form) from None
    visit.player = await visit.known_player()
    if "name" in visit.form:
        visit.player = await visit[Lobby].rename(visit.player, name)
    return visit.player


def invitation_page(visit: Visit, table: Table) -> Page:
    """`table` has only the names that the visitor may see."""
    if table.seat_of(visit.player_id) is None:
        return Page("table/invited.html", table=table, may_accept=may_accept(table, visit.player_id))
    link, reach = visit.link(f"/t/{table.id}")
    return Page("table/inviting.html", table=table, link=link, reach=reach)


@routes.post("/accept")
async def accept(visit: Visit, table_id: str) -> Reply:
    table = await visit[Referee].table(table_id)
    if may_accept(table, visit.player_id):
        form = invitation_page(visit, await visit[Matches].table_for(visit.player_id, table))
        table = await visit[Lobby].accept(table_id, await named(visit, form))
    if table.seat_of(visit.player_id) is None and table.status != "inviting":
        return Page("table/too_late.html", 409, table=table, tried="accept")
    return redirect(f"/t/{table_id}")


@routes.post("/cancel")
async def cancel(visit: Visit, table_id: str) -> Reply:
    with suppress(NoTableError):  # a second tap finds it gone
        if begun := await visit[Lobby].cancel(table_id, visit.player_id):
            return Page("table/too_late.html", 409, table=begun, tried="cancel")
    return redirect(visit.back_or("/"))


@routes.post("/rematch")
async def rematch(visit: Visit, table_id: str) -> Reply:
    player, offer = await visit.known_player(), visit.form.get("offer")
    if next_id := await visit[Lobby].rematch(table_id, player, offer, has_read="read" in visit.form):
        return redirect(f"/t/{next_id}")
    return Page("table/too_late.html", 409, table=await visit[Referee].table(table_id), tried="rematch")


@routes.post("/decline")
async def decline(visit: Visit, table_id: str) -> Reply:
    await visit[Lobby].decline(table_id, visit.player_id, visit.form.get("offer", ""))
    return redirect(visit.back_or(f"/t/{table_id}"))
