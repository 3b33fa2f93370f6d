"""Tables in motion: opening one, its page and its socket, storing each event, and doing what is due."""

from spadille.site.frame.channels import Channels
from spadille.site.frame.players import Players
from spadille.site.frame.site import Site
from spadille.site.frame.supervisor import Loop
from spadille.site.table import coaching, invitations, live, pages, phrases, store
from spadille.site.table.coaching import hint_for
from spadille.site.table.invitations import named
from spadille.site.table.lobby import DECLINED, LAPSED, Lobby
from spadille.site.table.matches import Listing, Matches, listing_of, seated
from spadille.site.table.referee import Referee, TableQueue
from spadille.site.table.rooms import NoTableError, Presence, Rooms
from spadille.site.table.scheduler import Scheduler
from spadille.site.table.store import create as store_table
from spadille.site.table.store import events_after, try_writing
from spadille.site.table.writer import BatchWriter

__all__ = [
    "DECLINED",
    "LAPSED",
    "BatchWriter",
    "Listing",
    "Lobby",
    "Matches",
    "NoTableError",
    "Presence",
    "Referee",
    "Scheduler",
    "TableQueue",
    "events_after",
    "hint_for",
    "install",
    "listing_of",
    "named",
    "seated",
    "store_table",
    "try_writing",
]


def install(site: Site) -> None:
    host, database = site.host, site.host.database
    rooms, writer = Rooms(database, site.add(Presence()), host.now), site.add(BatchWriter(database))
    referee, matches = site.add(Referee(rooms, writer, host.uptime, host.now)), site.add(Matches(database))
    lobby = site.add(
        Lobby(database, referee, site[Players], matches, host.deals, site[Channels], host.has.people)
    )
    scheduler = site.add(Scheduler(host, referee, lobby))
    site.loops.append(Loop("duties", scheduler.start_next))
    site.queues.append(store.DUTIES)
    site.when_stopping.append(scheduler.close)
    site.routes += pages.routes + invitations.routes + live.routes + coaching.routes
    site.templates.share(phrases=phrases)
