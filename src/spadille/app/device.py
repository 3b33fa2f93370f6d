"""What the app adds to the site's pages: what this device keeps, and what it lacks."""

from dataclasses import replace

from sqlalchemy import Connection, select

from spadille.app.database import BrowserDatabase
from spadille.game.fields import Json
from spadille.site.frame.http import NotFoundError, Reply, as_json
from spadille.site.frame.routes import Routes
from spadille.site.frame.site import Site
from spadille.site.frame.storage.database import DamagedError
from spadille.site.frame.storage.schema import (
    answers,
    attempts,
    events,
    finished,
    reviewed_hands,
    reviews,
    tables,
    uploads,
)
from spadille.site.frame.visit import Visit
from spadille.site.table import NoTableError, Referee
from spadille.table.events import Answer, Mark

NO_PAGE = "/needs-a-server"
_DELETABLE = (tables.c.status == "over") & tables.c.id.not_in(select(attempts.c.table_id))
"""A daily deal's match stays, since it holds the streak and the day's one try."""

routes = Routes()


class NoMatchError(NotFoundError):
    def __init__(self) -> None:
        super().__init__("This browser has no such match. A match stays in the browser where it was begun.")


def install(site: Site) -> None:
    site.routes += routes
    site.gates.append(_find_match)
    site.parts.append("app/parts.html")
    site.page_values["home/home.html"].append(_on_home)
    site.page_values["you/me.html"].append(_on_you)


@routes.get(NO_PAGE)
async def no_page(visit: Visit) -> Reply:
    raise NotFoundError(
        "The app has no page at this address. Playing people on other devices needs a server."
    )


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


async def _on_you(visit: Visit, _: Json) -> Json:
    return {"unreadable": sum(key.startswith("match/") for key in visit[BrowserDatabase].left_alone)}


def _delete_finished(connection: Connection) -> None:
    # An answer does not name its table, but it has the time of its event.
    answered_at = (
        select(events.c.at).join(tables).where(_DELETABLE, events.c.kind.in_([Answer.kind, Mark.kind]))
    )
    connection.execute(answers.delete().where(answers.c.at.in_(answered_at)))
    connection.execute(tables.delete().where(_DELETABLE))
    kept = select(uploads.c.review_id).union(
        select(finished.c.review_id).where(finished.c.review_id.is_not(None))
    )
    connection.execute(reviewed_hands.delete().where(reviewed_hands.c.review_id.not_in(kept)))
    connection.execute(reviews.delete().where(reviews.c.id.not_in(kept)))
