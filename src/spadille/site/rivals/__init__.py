"""Rivals: the running score between two players, their challenges, and results from real cards."""

from spadille.game.fields import Json
from spadille.site.frame.channels import Channels
from spadille.site.frame.site import Site
from spadille.site.frame.visit import Visit
from spadille.site.rivals import pages, queries, showing
from spadille.site.rivals.rivalries import Rivalries
from spadille.site.table import BatchWriter, Lobby

_ON_THE_PAD = 50


def install(site: Site) -> None:
    lobby = site[Lobby]
    lobby.challenges = site.add(Rivalries(site.host.database, lobby, site[Channels], site.host.now))
    site[BatchWriter].listeners.append(queries.add_table)
    site.routes += pages.routes
    site.page_values["home/home.html"].append(_on_home)
    site.page_values["you/me.html"].append(_on_you)
    site.page_values["pad/pad.html"].append(_on_pad)
    site.page_values["table/inviting.html"].append(_on_invitation)
    site.parts.append("rivals/parts.html")
    site.templates.share(rivalry_address=showing.address)


async def _on_home(visit: Visit, page: Json) -> Json:
    offers = await visit[Rivalries].offers(visit.player_id)
    challenges = {challenge.id for challenge in offers.challenges}
    return {
        "offers": offers,
        # A challenge has a card of its own.
        "unfinished": [match for match in page["unfinished"] if match.id not in challenges],
    }


async def _on_you(visit: Visit, page: Json) -> Json:
    rivalries, player = visit[Rivalries], visit.player_id
    listed = await rivalries.listed(player, 0, page["most_listed"])
    return {"rivals": listed, "any_hidden": await rivalries.any_hidden(player)}


async def _on_pad(visit: Visit, _: Json) -> Json:
    return {"rivals": await visit[Rivalries].listed(visit.player_id, 0, _ON_THE_PAD, people=True)}


async def _on_invitation(visit: Visit, page: Json) -> Json:
    player, follows = visit.player_id, page["table"].follows
    return {
        "rival": player
        and follows
        and follows.opponent
        and await visit[Rivalries].find(player, follows.opponent)
    }
