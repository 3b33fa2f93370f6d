"""The daily deal. All that it gains from other people is in with_people.py."""

from spadille.game.fields import Json
from spadille.site.daily import comparison, pages, queries, with_people
from spadille.site.daily.gate import asks_about
from spadille.site.daily.queries import add as add_deal
from spadille.site.daily.queries import add_target, delete_untried
from spadille.site.daily.queries import attempt as attempt_at
from spadille.site.daily.queries import find as find_deal
from spadille.site.daily.queries import target as target_of
from spadille.site.daily.shared_deals import SharedDeals
from spadille.site.frame.site import Site
from spadille.site.frame.visit import Visit
from spadille.site.table import BatchWriter, Lobby

__all__ = [
    "add_deal",
    "add_target",
    "asks_about",
    "attempt_at",
    "delete_untried",
    "find_deal",
    "install",
    "target_of",
]


def install(site: Site) -> None:
    host = site.host
    deals = site.add(SharedDeals(host.database, site[Lobby], host.bots, host.now))
    site[BatchWriter].listeners.append(queries.add_attempt)
    site.when_stopping.append(deals.close)
    site.routes += pages.routes
    site.page_values["home/home.html"].append(_on_home)
    site.parts.append("daily/parts.html")
    site.templates.share(comparison=comparison)
    if host.has.people:
        with_people.install(site)


async def _on_home(visit: Visit, _: Json) -> Json:
    return {"today": await visit[SharedDeals].today(visit.player_id, pages.offset_of(visit))}
