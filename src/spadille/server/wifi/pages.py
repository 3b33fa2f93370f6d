"""Share on my Wi-Fi: the host's key, the switch, and its page."""

import re

from fastapi import APIRouter, HTTPException
from fastapi.responses import Response

from spadille.server.addresses import sharing_command
from spadille.server.wifi.sharing import HOST_COOKIE
from spadille.site.frame.links import qr_code
from spadille.site.frame.visit import COOKIE_LASTS, Form, ThisVisit, Visit

router = APIRouter()


@router.get("/host/{key}")
async def arrive(visit: ThisVisit, key: str) -> Response:
    """The address that `spadille` prints. The redirect takes the key out of the address bar."""
    response = visit.redirect("/")
    if visit.wifi.is_host(visit.connection, key):
        response.set_cookie(HOST_COOKIE, key, max_age=COOKIE_LASTS, httponly=True)
    return response


@router.get("/wifi")
async def wifi_page(visit: ThisVisit, table: str = "") -> Response:
    _require_host(visit)
    table_id = _table_id(table)
    link, _ = visit.link(f"/t/{table_id}" if table_id else "/")
    values = {"sharing": visit.wifi.sharing(), "command": sharing_command(), "table_id": table_id}
    return visit.page("wifi/wifi.html", 200, link=link, qr=qr_code(link), **values)


@router.get("/wifi/version")
async def version(visit: ThisVisit) -> Response:
    _require_host(visit)
    return visit.json({"version": visit.wifi.sharing().version})


@router.post("/wifi")
async def switch(visit: ThisVisit, form: Form) -> Response:
    """The form names the address that it wants, or none, so a repeat changes nothing."""
    _require_host(visit)
    if address := form.get("address"):
        await visit.wifi.share(address)
    else:
        await visit.wifi.stop(tell_guests=True)
    if not (table_id := _table_id(form.get("table", ""))):
        return visit.redirect("/wifi")
    return visit.redirect(f"/t/{table_id}" if "invitation" in form else f"/wifi?table={table_id}")


def _require_host(visit: Visit) -> None:
    if not visit.is_host:
        raise HTTPException(
            403,
            "Only whoever started Spadille can share it. On that computer, open the address that it printed.",
        )


def _table_id(text: str) -> str:
    """Empty unless it is safe in an address."""
    return text if re.fullmatch(r"[\w-]{1,64}", text, re.ASCII) else ""
