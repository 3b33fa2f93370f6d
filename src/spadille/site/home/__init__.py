"""The Play tab: starting a match, those in progress, and the next step after one."""

from dataclasses import replace

from spadille.game.errors import IllegalError, MalformedError
from spadille.site.frame.http import Answer, LimitError, Page, Reply, redirect
from spadille.site.frame.players import Players
from spadille.site.frame.routes import Routes
from spadille.site.frame.site import Site
from spadille.site.frame.visit import Visit
from spadille.site.home.ladder import FIRST_MATCH, ladder_of
from spadille.site.rule_sets import match_form, summary_for
from spadille.site.table import Lobby, Matches, Referee
from spadille.table.settings import clean_name

routes = Routes()

# The field that sets a match's length. Then its value and the minutes, for a standard match and a short one.
# tests/site/home/minutes_bench.py measures them.
LENGTHS = {
    "duel": {"field": "duel.target", "minutes": [("300", 15), ("150", 7)]},
    "honeymoon": {"field": "honeymoon.best_of", "minutes": [("3", 5), ("1", 2)]},
}


def install(site: Site) -> None:
    site.routes += routes
    site.parts.append("home/parts.html")
    site.templates.share(first_match_fields=FIRST_MATCH)


@routes.get("/")
async def home(visit: Visit) -> Reply:
    return await _home(visit)


@routes.post("/tables")
async def new_table(visit: Visit) -> Reply:
    try:
        plan = match_form.plan_for(visit.form)
        if not (plan.bot or plan.pair or visit.host.has.people):
            raise IllegalError("That opponent needs a server.")
        name = clean_name(visit.form.get("name", "")) if "friend" in visit.form else ""
        player = await visit.known_player()
        if name:
            player = await visit[Lobby].rename(player, name)
        table_id = await visit[Lobby].open(player, plan)
    except (MalformedError, IllegalError, LimitError) as error:
        return await _home(visit, str(error), 429 if isinstance(error, LimitError) else 400)
    if "once" not in visit.form:
        await visit[Players].save(replace(player, choices=(await ladder_of(visit)).chosen_after(visit.form)))
    return redirect(f"/t/{table_id}")


async def _home(visit: Visit, error: str = "", status: int = 200) -> Reply:
    ladder = await ladder_of(visit)
    choices = match_form.choices_in(visit.form) if error else ladder.usual
    return Page(
        "home/home.html",
        status,
        choices=choices,
        summary=await summary_for(visit, choices),
        lengths=LENGTHS,
        ladder=ladder,
        typed_name=visit.form.get("name", ""),
        error=error,
        now=visit.host.now(),
        unfinished=await visit[Matches].unfinished(visit.player.id) if visit.player else [],
    )


@routes.get("/t/{table_id}/next-step")
async def next_step(visit: Visit, table_id: str) -> Reply:
    """A part of a match's result, which static/next-step.js puts in its place."""
    table = await visit[Referee].table(table_id)
    seat, winner = table.seat_of(visit.player_id), table.match.winner
    if seat is None or winner is None or table.prearranged or table.one_device:
        return Answer(kind="text/html")
    ladder, settings = await ladder_of(visit), replace(table.settings, head_start=(0, 0))
    untimed = bool(table.bot and settings.rules.bidding and not settings.clock)
    return Page(
        "home/next_step.html",
        table=table,
        won=winner == seat,
        next_bot=ladder.next_after(table.bot) if table.bot and winner == seat else None,
        offers_clock=untimed and "duel.clock" not in ladder.chosen,
        fields=match_form.choices_for(settings),
        usual={key: ladder.usual[key] for key in ("bot", "duel.clock")},
    )
