"""The pages of one table. Its address is the invitation, the seat and the watchers' link at once."""

from contextlib import suppress

from spadille.files.records import record_text
from spadille.site.frame.http import Answer, Page, Reply, redirect
from spadille.site.frame.players import Player
from spadille.site.frame.routes import Routes
from spadille.site.frame.visit import Visit
from spadille.site.table.lobby import Lobby
from spadille.site.table.matches import Matches
from spadille.site.table.referee import Referee
from spadille.site.table.rooms import NoTableError
from spadille.table.opening import may_accept
from spadille.table.settings import clean_name

routes = Routes("/t/{table_id}")


async def named(visit: Visit) -> Player:
    """The visitor, under the name in the form, if it has that field. An empty name removes theirs."""
    name = clean_name(visit.form["name"]) if "name" in visit.form else None
    visit.player = await visit.known_player()
    if name is not None:
        visit.player = await visit[Lobby].rename(visit.player, name)
    return visit.player


@routes.get("")
async def table_page(visit: Visit, table_id: str) -> Reply:
    table = await visit[Lobby].with_current_offer(table_id)
    table = await visit[Matches].table_for(visit.player_id, table)
    link, reach = visit.link(f"/t/{table.id}")
    values = {"table": table, "link": link, "reach": reach, "saved": visit.asked("saved")}
    if table.status != "inviting":
        return Page("table/table.html", **values)
    if table.seat_of(visit.player_id) is None:
        return Page("table/invited.html", table=table, may_accept=may_accept(table, visit.player_id))
    return Page("table/inviting.html", **values)


@routes.get("/rules")
async def table_rules(visit: Visit, table_id: str) -> Reply:
    table = await visit[Matches].table_for(visit.player_id, await visit[Referee].table(table_id))
    return Page("table/rules.html", table=table)


@routes.get("/record.json")
async def record(visit: Visit, table_id: str) -> Reply:
    table = await visit[Matches].table_for(visit.player_id, await visit[Referee].table(table_id))
    download = {"Content-Disposition": f'attachment; filename="spadille-{table.id}.json"'}
    return Answer(record_text(table.record.public()).encode(), "application/json", headers=download)


@routes.post("/accept")
async def accept(visit: Visit, table_id: str) -> Reply:
    table = await visit[Referee].table(table_id)
    if may_accept(table, visit.player_id):
        table = await visit[Lobby].accept(table_id, await named(visit))
    if table.seat_of(visit.player_id) is None and table.status != "inviting":
        return Page("table/too_late.html", 409, table=table, tried="accept")
    return redirect(f"/t/{table_id}")


@routes.post("/name")
async def rename_host(visit: Visit, table_id: str) -> Reply:
    await named(visit)
    return redirect(f"/t/{table_id}?saved=name#name")


@routes.post("/cancel")
async def cancel(visit: Visit, table_id: str) -> Reply:
    with suppress(NoTableError):  # a second tap finds it gone
        if begun := await visit[Lobby].cancel(table_id, visit.player_id):
            return Page("table/too_late.html", 409, table=begun, tried="cancel")
    return redirect(visit.back_or("/"))


@routes.post("/rematch")
async def rematch(visit: Visit, table_id: str) -> Reply:
    if next_id := await visit[Lobby].rematch(table_id, await visit.known_player(), visit.form.get("offer")):
        return redirect(f"/t/{next_id}")
    return Page("table/too_late.html", 409, table=await visit[Referee].table(table_id), tried="rematch")


@routes.post("/decline")
async def decline(visit: Visit, table_id: str) -> Reply:
    await visit[Lobby].decline(table_id, visit.player_id, visit.form.get("offer", ""))
    return redirect(visit.back_or(f"/t/{table_id}"))
