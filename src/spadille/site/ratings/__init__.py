"""A rating for each form of the game, and the list of the best players."""

from spadille.game.fields import Json
from spadille.game.rules import PRESETS
from spadille.site.frame.http import Page, Reply, redirect
from spadille.site.frame.routes import Routes
from spadille.site.frame.site import Site
from spadille.site.frame.visit import Visit
from spadille.site.ratings import gates, queries, scale
from spadille.site.ratings.queries import rating_of
from spadille.site.ratings.saved import Saved, restore_ratings, saved_ratings
from spadille.site.ratings.scale import Rating, Result
from spadille.site.table import BatchWriter
from spadille.table.opening import original_id

__all__ = ["Rating", "Result", "Saved", "install", "rating_of", "restore_ratings", "saved_ratings"]

routes = Routes("/players")


def install(site: Site) -> None:
    site[BatchWriter].listeners.append(queries.on_event)
    site.routes += routes
    site.gates.append(gates.refuse_analysis)
    if not site.host.has.people:
        site.gates.append(gates.end_abandoned)
    site.page_values["you/me.html"].append(_on_you)
    site.page_values["home/next_step.html"].append(_on_result)
    site.parts.append("ratings/parts.html")


@routes.get("")
async def players(visit: Visit) -> Reply:
    run, forms = visit.host.database.run, PRESETS if visit.among_strangers else ()
    return Page(
        "ratings/players.html",
        best={form: await run(queries.best, form) for form in forms},
        scale=scale,
        **await run(queries.listing_of, visit.player_id),
    )


@routes.post("")
async def choose_listing(visit: Visit) -> Reply:
    player = await visit.known_player()
    await visit.host.database.run(queries.choose_listing, player.id, visit.form.get("listed") == "true")
    return redirect("/players#listing")


async def _on_you(visit: Visit, _: Json) -> Json:
    histories = await visit.host.database.run(queries.histories_of, visit.player.id) if visit.player else {}
    return {"rating_histories": histories, "lists_players": visit.among_strangers}


async def _on_result(visit: Visit, page: Json) -> Json:
    table, history = page["table"], []
    if table.settings.rated and visit.player:
        history = await visit.host.database.run(queries.history_of, visit.player.id, queries.form_of(table))
    return {"rating_step": next((one for one in history if one.result.match == original_id(table.id)), None)}
