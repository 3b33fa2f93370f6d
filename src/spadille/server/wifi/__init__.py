"""Share on my Wi-Fi: the host's key, the switch, and its page."""

import re
from dataclasses import replace

from spadille.game.fields import Json
from spadille.server.addresses import Addresses, sharing_command
from spadille.server.wifi.sharing import HOST_COOKIE, Wifi
from spadille.site.frame.http import ForbiddenError, Page, Reply, redirect
from spadille.site.frame.routes import Routes
from spadille.site.frame.site import EVERY_PAGE, Site
from spadille.site.frame.visit import Visit

__all__ = ["Wifi", "install"]

routes = Routes()


def install(site: Site, addresses: Addresses, host_key: str | None) -> None:
    wifi = site.add(Wifi(addresses.port, host_key))

    async def on_every_page(visit: Visit, _: Json) -> Json:
        return {"is_host": wifi.is_host(visit.request), "local": addresses.local}

    async def on_invitation(_: Visit, page: Json) -> Json:
        return {"sharing": wifi.sharing() if page["is_host"] else None, "has_host": wifi.has_host}

    site.routes += routes
    site.page_values[EVERY_PAGE].append(on_every_page)
    site.page_values["table/inviting.html"].append(on_invitation)
    site.parts.append("wifi/parts.html")
    site.templates.share(sharing_command=sharing_command)


@routes.get("/host/{key}")
async def arrive(visit: Visit, key: str) -> Reply:
    """The address that `spadille` prints. The redirect takes the key out of the address bar."""
    cookies = {HOST_COOKIE: key} if visit[Wifi].is_host(visit.request, key) else {}
    return replace(redirect("/"), cookies=cookies)


@routes.get("/wifi")
async def wifi_page(visit: Visit) -> Reply:
    _require_host(visit)
    table_id = _table_id(visit.asked("table"))
    link, _ = visit.link(f"/t/{table_id}" if table_id else "/")
    values = {"sharing": visit[Wifi].sharing(), "table_id": table_id}
    return Page("wifi/wifi.html", 200, link=link, **values)


@routes.post("/wifi")
async def switch(visit: Visit) -> Reply:
    """The form names the address that it wants, or none, so a repeat changes nothing."""
    _require_host(visit)
    if address := visit.form.get("address"):
        await visit[Wifi].share(address)
    else:
        await visit[Wifi].stop(tell_guests=True)
    if not (table_id := _table_id(visit.form.get("table", ""))):
        return redirect("/wifi")
    return redirect(f"/t/{table_id}" if "invitation" in visit.form else f"/wifi?table={table_id}")


def _require_host(visit: Visit) -> None:
    if not visit[Wifi].is_host(visit.request):
        raise ForbiddenError(
            "Only whoever started Spadille can share it. On that computer, open the address that it printed.",
        )


def _table_id(text: str) -> str:
    """Empty unless it is safe in an address."""
    return text if re.fullmatch(r"[\w-]{1,64}", text, re.ASCII) else ""
