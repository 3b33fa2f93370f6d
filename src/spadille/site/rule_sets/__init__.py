"""Choosing rules: the picker that other features put on their pages, and a player's own sets."""

from collections.abc import Mapping

from spadille.game.fields import Json
from spadille.site.frame.http import Reply, as_json
from spadille.site.frame.routes import Routes
from spadille.site.frame.site import Site
from spadille.site.frame.visit import Visit
from spadille.site.rule_sets import form as match_form
from spadille.site.rule_sets.own_sets import MAX_SETS, RuleSets, key_of, new_set, save_set, sets_of
from spadille.site.rule_sets.summary import summary_of
from spadille.table.settings import ABANDONED_DAYS

__all__ = ["MAX_SETS", "install", "key_of", "match_form", "new_set", "save_set", "sets_of", "summary_for"]


routes = Routes("/sets")


def install(site: Site) -> None:
    site.add(RuleSets(site.host.database))
    site.routes += routes
    site.templates.share(match_form=match_form, max_sets=MAX_SETS, abandoned_days=ABANDONED_DAYS)


async def summary_for(visit: Visit, sent: Mapping[str, str]) -> Json:
    """What the picker shows of these choices, with the visitor's own sets."""
    return summary_of(sent, await visit[RuleSets].of(visit.player_id))


@routes.get("")
async def summary(visit: Visit) -> Reply:
    return as_json(await summary_for(visit, visit.request.query))


@routes.post("")
async def save(visit: Visit) -> Reply:
    new = new_set(visit.form.get("name", ""), match_form.rules_for(match_form.choices_in(visit.form)))
    player = await visit.known_player()
    await visit[RuleSets].save(player.id, new, replace="replace" in visit.form)
    return as_json({"name": new.name})


@routes.post("/delete")
async def delete(visit: Visit) -> Reply:
    if visit.player:
        await visit[RuleSets].delete(visit.player.id, visit.form.get("name", ""))
    return as_json({})
