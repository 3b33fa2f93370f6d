"""Find an opponent: seats that wait, pairing them by rating, and asking both players before a table opens."""

from spadille.site.frame.site import EVERY_PAGE, Site
from spadille.site.frame.supervisor import Loop
from spadille.site.pairing import pages, queries, walkouts
from spadille.site.pairing.pairer import Pairer
from spadille.site.table import BatchWriter, Lobby


def install(site: Site) -> None:
    host = site.host
    site.loops += [
        Loop("pairing", site.add(Pairer(host, site[Lobby])).step, pause=0.5),
        Loop("pairing's clean-up", lambda: host.database.run(queries.forget_old, host.now()), 600, 60),
    ]
    site[BatchWriter].listeners.append(walkouts.note)
    site.when_left.append(lambda player: host.database.run(queries.give_up, player))
    site.routes += pages.routes
    site.page_values[EVERY_PAGE].append(pages.on_every_page)
    site.page_values["home/home.html"].append(pages.on_home)
    site.parts.append("pairing/parts.html")
