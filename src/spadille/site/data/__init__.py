"""A player's data: downloading it, restoring it, taking it back from an intruder, and deleting it."""

from functools import partial

from spadille.game.errors import IllegalError
from spadille.site.data import file, private_link
from spadille.site.data.download import download
from spadille.site.data.leaving import delete_player, is_stored, refuse_the_deleted
from spadille.site.data.restore import restore
from spadille.site.frame.http import Page, Reply, as_json
from spadille.site.frame.players import SignedOutError
from spadille.site.frame.routes import Routes
from spadille.site.frame.site import Site
from spadille.site.frame.visit import Visit
from spadille.site.table import BatchWriter

routes, on_a_server = Routes(), Routes("/me")
in_the_app = Routes("/me")
"""A server cannot trust a file, since anybody can write results into one."""


def install(site: Site) -> None:
    site.routes += routes + (on_a_server if site.host.has.people else in_the_app)
    if site.host.has.people:
        site[BatchWriter].listeners.append(refuse_the_deleted)
    site.parts.append("data/parts.html")
    site.templates.share(max_data_bytes=file.MAX_BYTES)


routes.get("/me/data")(download)


@routes.get("/privacy")
async def privacy(visit: Visit) -> Reply:
    return Page("data/privacy.html", deleted=visit.asked("deleted") and not visit.player)


@in_the_app.post("/data/pads", limit=file.MAX_BYTES)
async def pads(visit: Visit) -> Reply:
    return await visit.host.slow.answer(visit.request, partial(file.pads_in, visit.request.body))


@in_the_app.post("/data", limit=file.MAX_BYTES)
async def restore_file(visit: Visit) -> Reply:
    host, player = visit.host, await visit.known_player()
    contents = await host.slow.run(file.read, visit.request.body)
    return as_json(await host.database.run(restore, contents, player.id, visit[BatchWriter], host.deals))


@on_a_server.post("/new-link")
async def new_link(visit: Visit) -> Reply:
    _check_page(visit)
    visit.token = await visit.host.database.run(private_link.next_token, visit.token or "", visit.host.now())
    return as_json({"receipt": private_link.receipt_for(visit.token)})


@on_a_server.post("/sign-out-others")
async def sign_out_others(visit: Visit) -> Reply:
    receipt = visit.form.get("receipt", "")
    await visit.host.database.run(private_link.sign_out_others, visit.token or "", receipt, visit.host.now())
    return as_json({})


@on_a_server.post("/delete")
async def delete(visit: Visit) -> Reply:
    player = visit.form.get("player", "")
    # A second tap finds the player gone. A browser that was only signed out must not be told the same.
    if await visit.host.database.run(is_stored, player):
        _check_page(visit)
        await delete_player(visit, player)
        visit.player = None
    return as_json({})


def _check_page(visit: Visit) -> None:
    if not visit.player:
        raise SignedOutError
    if visit.form.get("player") != visit.player.id:
        raise IllegalError("This browser has become another player, so nothing was changed. Reload the page.")
