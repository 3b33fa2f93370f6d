"""The home page, starting a match from it, and past matches."""

from collections.abc import Sequence
from dataclasses import replace

from spadille.bots.roster import BOTS
from spadille.game.errors import IllegalError, MalformedError
from spadille.site.frame.http import LimitError, Page, Reply, redirect
from spadille.site.frame.players import Players
from spadille.site.frame.routes import Routes
from spadille.site.frame.site import Site
from spadille.site.frame.visit import Visit
from spadille.site.rule_sets import match_form, summary_for
from spadille.site.table import Lobby, Matches
from spadille.table.opening import Plan

routes = Routes()

_PAGE = 50


def install(site: Site) -> None:
    site.routes += routes


@routes.get("/")
async def home(visit: Visit) -> Reply:
    return await _home(visit, match_form.choices_in(visit.player.choices if visit.player else {}))


@routes.post("/tables")
async def new_table(visit: Visit) -> Reply:
    choices = match_form.choices_in(visit.form)
    try:
        plan = _plan(visit)
        player = replace(await visit.known_player(), choices=choices)
        table_id = await visit[Lobby].open(player, plan)
    except (MalformedError, IllegalError, LimitError) as error:
        return await _home(visit, choices, str(error), 429 if isinstance(error, LimitError) else 400)
    if "once" not in visit.form:
        await visit[Players].save(player)
    return redirect(f"/t/{table_id}")


def _plan(visit: Visit) -> Plan:
    plan, has = match_form.plan_for(visit.form), visit.host.has
    if plan.bot not in _bots(visit) if plan.bot else not (plan.pair or has.people):
        raise IllegalError("That opponent needs a server.")
    if has.engine:
        return plan
    return plan._replace(settings=replace(plan.settings, tracker=False, hints=False, warnings=False))


def _bots(visit: Visit) -> Sequence[str]:
    return BOTS if visit.host.has.engine else BOTS[:-1]


async def _home(visit: Visit, choices: dict[str, str], error: str = "", status: int = 200) -> Reply:
    matches, player = visit[Matches], visit.player
    return Page(
        "home/home.html",
        status,
        choices=choices,
        summary=await summary_for(visit, choices),
        bots=_bots(visit),
        error=error,
        now=visit.host.now(),
        most_listed=0,
        unfinished=await matches.unfinished(player.id) if player else [],
    )


@routes.get("/matches")
async def past_matches(visit: Visit) -> Reply:
    player, page = visit.player, visit.page_number
    finished = await visit[Matches].finished(player.id, (page - 1) * _PAGE, _PAGE + 1) if player else []
    return Page("home/matches.html", finished=finished[:_PAGE], page=page, more=len(finished) > _PAGE)
