"""The pages of one table. Its address is the invitation, the seat and the watchers' link at once."""

from contextlib import suppress

from fastapi import APIRouter
from fastapi.responses import Response

from spadille.files.records import record_text
from spadille.server.addresses import sharing_command
from spadille.site.frame.errors import NoTableError
from spadille.site.frame.links import qr_code
from spadille.site.frame.visit import Form, ThisVisit
from spadille.site.rivals.showing import back_or
from spadille.table.opening import may_accept

router = APIRouter(prefix="/t/{table_id}")


@router.get("")
async def table_page(visit: ThisVisit, table_id: str, saved: str = "") -> Response:
    table = await visit.server.lobby.with_current_offer(table_id)
    table = await visit.server.players.table_for(visit.player_id, table)
    link, reach = visit.link(f"/t/{table.id}")
    values = {"table": table, "link": link, "reach": reach, "rival": None, "saved": saved}
    if table.status != "inviting":
        return visit.page("table/table.html", 200, local=visit.addresses.local, **values)
    if table.seat_of(visit.player_id) is None:
        return visit.page("table/invited.html", table=table, may_accept=may_accept(table, visit.player_id))
    values |= {"sharing": visit.wifi.sharing() if visit.is_host else None, "has_host": visit.wifi.has_host}
    if table.follows and visit.player_id and table.follows.opponent:
        values["rival"] = await visit.server.rivalries.find(visit.player_id, table.follows.opponent)
    return visit.page("table/inviting.html", 200, qr=qr_code(link), command=sharing_command(), **values)


@router.get("/rules")
async def table_rules(visit: ThisVisit, table_id: str) -> Response:
    table = await visit.server.players.table_for(visit.player_id, await visit.server.referee.table(table_id))
    return visit.page("learn/rules.html", table=table)


@router.get("/record.json")
async def record(visit: ThisVisit, table_id: str) -> Response:
    table = await visit.server.players.table_for(visit.player_id, await visit.server.referee.table(table_id))
    download = {"Content-Disposition": f'attachment; filename="spadille-{table.id}.json"'}
    return Response(record_text(table.record.public()), headers=download, media_type="application/json")


@router.post("/accept")
async def accept(visit: ThisVisit, table_id: str, form: Form) -> Response:
    table = await visit.server.referee.table(table_id)
    if may_accept(table, visit.player_id):
        table = await visit.server.lobby.accept(table_id, await visit.named(form))
    if table.seat_of(visit.player_id) is None and table.status != "inviting":
        return visit.page("table/too_late.html", 409, table=table, tried="accept")
    return visit.redirect(f"/t/{table_id}")


@router.post("/name")
async def rename_host(visit: ThisVisit, table_id: str, form: Form) -> Response:
    await visit.named(form)
    return visit.redirect(f"/t/{table_id}?saved=name#name")


@router.post("/cancel")
async def cancel(visit: ThisVisit, table_id: str, form: Form) -> Response:
    with suppress(NoTableError):  # a second tap finds it gone
        if begun := await visit.server.lobby.cancel(table_id, visit.player_id):
            return visit.page("table/too_late.html", 409, table=begun, tried="cancel")
    return visit.redirect(back_or("/", form))


@router.post("/rematch")
async def rematch(visit: ThisVisit, table_id: str, form: Form) -> Response:
    if next_id := await visit.server.lobby.rematch(table_id, await visit.known_player(), form.get("offer")):
        return visit.redirect(f"/t/{next_id}")
    return visit.page(
        "table/too_late.html", 409, table=await visit.server.referee.table(table_id), tried="rematch"
    )


@router.post("/decline")
async def decline(visit: ThisVisit, table_id: str, form: Form) -> Response:
    await visit.server.lobby.decline(table_id, visit.player_id, form.get("offer", ""))
    return visit.redirect(back_or(f"/t/{table_id}", form))
