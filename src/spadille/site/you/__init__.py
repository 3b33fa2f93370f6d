"""The You page: a player's record, past matches and names, and the private link to another browser."""

from spadille.game.errors import MalformedError
from spadille.site.frame.http import Page, Reply, redirect
from spadille.site.frame.players import Players
from spadille.site.frame.routes import Routes
from spadille.site.frame.site import Site
from spadille.site.frame.visit import Visit
from spadille.site.table import Matches, named

routes = Routes()

_LISTED = 3
_PAGE = 50


def install(site: Site) -> None:
    site.routes += routes


@routes.get("/me")
async def me(visit: Visit) -> Page:
    matches, player = visit[Matches], visit.player_id
    finished = await matches.finished(player, 0, _LISTED + 1) if player else []
    record = await matches.record(player)
    # The token rides in the fragment, which reaches no server, proxy or log.
    link, reach = visit.link(f"/me#{visit.token}")
    return Page(
        "you/me.html",
        won=sum(won for won, _ in record.values()),
        lost=sum(lost for _, lost in record.values()),
        most_listed=_LISTED,
        finished=finished[:_LISTED],
        more=len(finished) > _LISTED,
        saved=visit.asked("saved"),
        link=link,
        reach=reach,
    )


@routes.get("/matches")
async def past_matches(visit: Visit) -> Reply:
    player, page = visit.player, visit.page_number
    finished = await visit[Matches].finished(player.id, (page - 1) * _PAGE, _PAGE + 1) if player else []
    return Page("you/matches.html", finished=finished[:_PAGE], page=page, more=len(finished) > _PAGE)


@routes.post("/me/name")
async def rename(visit: Visit) -> Reply:
    await named(visit, await me(visit))
    return redirect("/me?saved=name#name")


@routes.post("/me/public-name")
async def redraw_name(visit: Visit) -> Reply:
    await visit[Players].redraw_name((await visit.known_player()).id)
    return redirect("/me")


@routes.post("/me")
async def become(visit: Visit) -> Reply:
    token = visit.form.get("link", "").strip().rpartition("#")[2]
    if not (player := await visit[Players].find(token)):
        raise MalformedError("That is not a private link of this server. Copy the whole link, and try again.")
    visit.token, visit.player = token, player
    return redirect("/")
