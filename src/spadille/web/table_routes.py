"""The pages of one table. Its address is the invitation, the seat and the watchers' link at once."""

from contextlib import suppress

from fastapi import APIRouter
from fastapi.responses import Response

from spadille.files.records import record_text
from spadille.table import lobby
from spadille.table.referee import NoTableError
from spadille.web.addresses import sharing_command
from spadille.web.links import qr_code
from spadille.web.site import Form, ThisVisit

router = APIRouter(prefix="/t/{table_id}")


@router.get("")
async def table_page(visit: ThisVisit, table_id: str) -> Response:
    table = await visit.referee.table(table_id)
    link, reach = visit.link(f"/t/{table.id}")
    values = {"table": table, "link": link, "reach": reach}
    if table.status != "inviting":
        return visit.page("table.html", 200, local=visit.addresses.local, **values)
    if table.seat_of(visit.player_id) is None:
        return visit.page("invited.html", table=table, may_accept=lobby.may_accept(table, visit.player_id))
    return visit.page("inviting.html", 200, qr=qr_code(link), command=sharing_command(), **values)


@router.get("/rules")
async def table_rules(visit: ThisVisit, table_id: str) -> Response:
    return visit.page("rules.html", table=await visit.referee.table(table_id))


@router.get("/record.json")
async def record(visit: ThisVisit, table_id: str) -> Response:
    table = await visit.referee.table(table_id)
    download = {"Content-Disposition": f'attachment; filename="spadille-{table.id}.json"'}
    return Response(record_text(table.record.public()), headers=download, media_type="application/json")


@router.post("/accept")
async def accept(visit: ThisVisit, table_id: str, form: Form) -> Response:
    if lobby.may_accept(await visit.referee.table(table_id), visit.player_id):
        await lobby.accept(visit.referee, table_id, await visit.named(form.get("name", "")))
    return visit.redirect(f"/t/{table_id}")


@router.post("/name")
async def rename_host(visit: ThisVisit, table_id: str, form: Form) -> Response:
    await lobby.rename_host(visit.referee, table_id, await visit.named(form.get("name", "")))
    return visit.redirect(f"/t/{table_id}")


@router.post("/cancel")
async def cancel(visit: ThisVisit, table_id: str) -> Response:
    with suppress(NoTableError):  # a second tap finds it gone
        await lobby.cancel(visit.referee, table_id, visit.player_id)
    return visit.redirect("/")


@router.post("/rematch")
async def rematch(visit: ThisVisit, table_id: str) -> Response:
    return visit.redirect(f"/t/{await lobby.rematch(visit.referee, table_id, await visit.known_player())}")
