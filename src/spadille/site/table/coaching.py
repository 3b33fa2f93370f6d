"""The coach at a table: hints, warnings and the tracker."""

from functools import lru_cache, partial

from spadille.game.errors import IllegalError
from spadille.game.fields import Json
from spadille.game.view import View
from spadille.site.frame.http import Reply, as_json
from spadille.site.frame.routes import Routes
from spadille.site.frame.visit import Visit
from spadille.site.table.referee import Referee
from spadille.table.duties import advice_event
from spadille.table.table import Table
from spadille.table.unhurried import may_look, position_for, view_for

routes = Routes()


def _own_view(visit: Visit, table: Table, allowed: bool, aid: str) -> View:
    if (seat := table.seat_of(visit.player_id)) is None:
        raise IllegalError("Only the players of a table can ask its coach.")
    if table.one_device and not may_look(table):
        raise IllegalError("The device is being passed on.")
    if not allowed:
        raise IllegalError(f"This table has no {aid}.")
    return view_for(table, seat)


# These import late, so that the server starts without the compiled code.
# The coach answers one request at a time, so with the cache, identical requests share one answer.
@lru_cache(maxsize=256)
def hint_for(view: View) -> Json:
    from spadille.coach.advice import advise

    return advise(view).to_json()


@lru_cache(maxsize=256)
def _blunders(view: View) -> Json:
    from spadille.coach.advice import blunders

    return {"blunders": blunders(view)}


@lru_cache(maxsize=256)
def _tracked(view: View) -> Json:
    from spadille.coach.odds import chances_held

    known = {
        "mine": view.hand,
        "dead": view.discards,
        "played": view.plays,
        "offer": [view.offer] * bool(view.offer),
    }
    return {
        "known": {card: state for state, cards in known.items() for card in cards},
        "held": chances_held(view),
    }


@routes.get("/t/{table_id}/hint")
async def hint(visit: Visit, table_id: str) -> Reply:
    table = await visit[Referee].table(table_id)
    view = _own_view(visit, table, table.hints, "hints")
    async with visit[Referee].clock_held(table):
        answer = await visit.host.slow.coach(visit.request, hint_for, view)
    position = position_for(table, view.seat)
    await visit[Referee].submit(table_id, partial(advice_event, view.seat, position))
    return as_json(answer | {"position": position})


@routes.get("/t/{table_id}/blunders")
async def blunders(visit: Visit, table_id: str) -> Reply:
    table = await visit[Referee].table(table_id)
    view = _own_view(visit, table, table.coached and table.settings.warnings, "warnings")
    await visit[Referee].submit(table_id, partial(advice_event, view.seat, table.position))
    return as_json(await visit.host.slow.coach(visit.request, _blunders, view) | {"position": table.position})


@routes.get("/t/{table_id}/tracker")
async def tracker(visit: Visit, table_id: str) -> Reply:
    table = await visit[Referee].table(table_id)
    view = _own_view(visit, table, table.settings.tracker, "tracker")
    async with visit[Referee].clock_held(table):
        answer = await visit.host.slow.coach(visit.request, _tracked, view)
    return as_json(answer | {"position": position_for(table, view.seat)})
