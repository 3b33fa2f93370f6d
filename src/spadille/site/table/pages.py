"""The pages of one table. Its address is the invitation, the seat and the watchers' link at once."""

from spadille.files.records import record_text
from spadille.site.frame.http import Answer, Page, Reply
from spadille.site.frame.routes import Routes
from spadille.site.frame.visit import Visit
from spadille.site.table.invitations import invitation_page
from spadille.site.table.lobby import Lobby
from spadille.site.table.matches import Matches
from spadille.site.table.referee import Referee

routes = Routes("/t/{table_id}")


@routes.get("")
async def table_page(visit: Visit, table_id: str) -> Reply:
    table = await visit[Lobby].with_current_offer(table_id)
    table = await visit[Matches].table_for(visit.player_id, table)
    if table.status == "inviting":
        return invitation_page(visit, table)
    link, reach = visit.link(f"/t/{table.id}")
    return Page("table/table.html", table=table, link=link, reach=reach)


@routes.get("/rules")
async def table_rules(visit: Visit, table_id: str) -> Reply:
    table = await visit[Matches].table_for(visit.player_id, await visit[Referee].table(table_id))
    return Page("table/rules.html", table=table)


@routes.get("/record.json")
async def record(visit: Visit, table_id: str) -> Reply:
    table = await visit[Matches].table_for(visit.player_id, await visit[Referee].table(table_id))
    download = {"Content-Disposition": f'attachment; filename="spadille-{table.id}.json"'}
    return Answer(record_text(table.record.public()).encode(), "application/json", headers=download)
