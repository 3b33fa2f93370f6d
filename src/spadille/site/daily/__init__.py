"""Cards that many play: the daily deal, and "Try my deal" links."""

from spadille.game.fields import Json
from spadille.site.daily import comparison, pages, queries
from spadille.site.daily.gate import gate
from spadille.site.daily.queries import delete_untried
from spadille.site.daily.shared_deals import SharedDeals
from spadille.site.frame.site import Site
from spadille.site.frame.visit import Visit
from spadille.site.review import ReviewQueue
from spadille.site.table import BatchWriter, Lobby

__all__ = ["delete_untried", "install"]


def install(site: Site) -> None:
    host = site.host
    deals = site.add(SharedDeals(host.database, site[Lobby], host.deals, host.bots, host.now))
    site[BatchWriter].listeners.append(queries.add_attempt)
    site[ReviewQueue].keeping_secret.append(deals.is_open_in)
    site.when_stopping.append(deals.close)
    site.gates.append(gate)
    site.routes += pages.routes
    site.page_values["home/home.html"].append(_on_home)
    site.parts.append("daily/parts.html")
    site.templates.share(comparison=comparison)


async def _on_home(visit: Visit, page: Json) -> Json:
    deals, player = visit[SharedDeals], visit.player_id
    return {
        "today": await deals.today(player, pages.offset_of(visit)),
        "shared": await deals.shared_by(player, 0, page["most_listed"]),
    }
