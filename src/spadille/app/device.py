"""The pages that only the app has: what this device keeps, and what needs a server."""

from collections import Counter
from dataclasses import replace

from sqlalchemy import Connection, select

from spadille.app.database import BrowserDatabase
from spadille.bots.roster import BOTS
from spadille.game.fields import Json
from spadille.site.frame.http import NotFoundError, Page, Reply, as_json
from spadille.site.frame.routes import Routes
from spadille.site.frame.site import EVERY_PAGE, Site
from spadille.site.frame.storage.database import DamagedError
from spadille.site.frame.storage.schema import answers, events, tables
from spadille.site.frame.visit import Visit
from spadille.site.table import NoTableError, Referee
from spadille.table.events import Answer, Mark

NEEDS_SERVER = "/needs-a-server"
_OVER = tables.c.status == "over"

routes = Routes()


class NeedsServerError(NotFoundError):
    def __init__(self) -> None:
        super().__init__("That needs a server.")

    def page(self) -> Page:
        return Page("app/needs_server.html", self.status)


class NoMatchError(NotFoundError):
    def __init__(self) -> None:
        super().__init__("This browser has no such match. A match stays in the browser where it was begun.")


def install(site: Site) -> None:
    site.routes += routes
    site.gates.append(_find_match)
    site.parts.append("app/parts.html")
    site.page_values["home/home.html"].append(_on_home)
    site.page_values[EVERY_PAGE].append(_on_every_page)


@routes.get(NEEDS_SERVER)
async def needs_server(visit: Visit) -> Reply:
    raise NeedsServerError


@routes.get("/me")
async def me(visit: Visit) -> Reply:
    kept = await visit.host.database.run(_kept)
    unreadable = sum(key.startswith("match/") for key in visit[BrowserDatabase].left_alone)
    return Page("app/me.html", unreadable=unreadable, **kept)


@routes.post("/matches/delete")
async def delete_finished(visit: Visit) -> Reply:
    await visit.host.database.run(_delete_finished)
    return as_json({})


async def _find_match(visit: Visit) -> None:
    """The site's own words for a table that is missing or damaged are about a server."""
    try:
        if table_id := visit.parameters.get("table_id"):
            await visit[Referee].table(table_id)
    except NoTableError:
        raise NoMatchError from None
    except DamagedError:
        raise DamagedError(
            "This match cannot be read, and has been left as it is. A newer version of the app may have "
            "stored it: close every tab of the app, and open it again."
        ) from None


async def _on_home(_: Visit, page: Json) -> Json:
    """A bot moves as soon as its table is open."""
    return {"unfinished": [replace(match, my_turn=True) for match in page["unfinished"]]}


async def _on_every_page(_visit: Visit, _page: Json) -> Json:
    """static/open.js gives a page that refuses a form its address."""
    return {"answers_form": False}


def _kept(connection: Connection) -> Json:
    rows = connection.execute(select(_OVER.label("over"), tables.c.bot, tables.c.winner)).all()
    over, results = Counter(row.over for row in rows), Counter((row.bot, row.winner) for row in rows)
    record = {bot: (results[bot, 0], results[bot, 1]) for bot in BOTS if results[bot, 0] or results[bot, 1]}
    return {"finished": over[True], "unfinished": over[False], "record": record}


def _delete_finished(connection: Connection) -> None:
    # An answer does not name its table, but it has the time of its event.
    answered_at = select(events.c.at).join(tables).where(_OVER, events.c.kind.in_([Answer.kind, Mark.kind]))
    connection.execute(answers.delete().where(answers.c.at.in_(answered_at)))
    connection.execute(tables.delete().where(_OVER))
