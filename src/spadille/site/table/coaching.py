"""The coach at a table: hints, warnings, the verdict on a retry and the tracker."""

from functools import partial

from spadille.coach.questions import blunders_in, hint_for, tracked_in, verdicts_in
from spadille.game.errors import IllegalError
from spadille.game.view import View
from spadille.site.frame.http import Reply, as_json
from spadille.site.frame.routes import Routes
from spadille.site.frame.visit import Visit
from spadille.site.table.referee import Referee
from spadille.table.duties import advice_event
from spadille.table.table import Table
from spadille.table.unhurried import may_look, position_for, view_for

__all__ = ["hint_for", "routes"]

routes = Routes()


def _own_view(visit: Visit, table: Table, allowed: bool, aid: str) -> View:
    if (seat := table.seat_of(visit.player_id)) is None:
        raise IllegalError("Only the players of a table can ask its coach.")
    if table.one_device and not may_look(table):
        raise IllegalError("The device is being passed on.")
    if not allowed:
        raise IllegalError(f"This table has no {aid}.")
    return view_for(table, seat)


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
    return as_json(
        await visit.host.slow.coach(visit.request, blunders_in, view) | {"position": table.position}
    )


@routes.get("/t/{table_id}/verdicts")
async def verdicts(visit: Visit, table_id: str) -> Reply:
    """At the move that is being tried again, what the coach will say of each choice. Elsewhere, nothing."""
    table, was = await visit[Referee].table(table_id), visit.asked("was") or ""
    view = _own_view(visit, table, table.coached and table.prearranged, "move to try again")
    if (
        table.match.results
        or was not in view.legal
        or len(table.match.hands[0].actions) != table.assists.start
    ):
        return as_json({})
    return as_json(await visit.host.slow.coach(visit.request, partial(verdicts_in, was), view))


@routes.get("/t/{table_id}/tracker")
async def tracker(visit: Visit, table_id: str) -> Reply:
    table = await visit[Referee].table(table_id)
    view = _own_view(visit, table, table.settings.tracker, "tracker")
    async with visit[Referee].clock_held(table):
        answer = await visit.host.slow.coach(visit.request, tracked_in, view)
    return as_json(answer | {"position": position_for(table, view.seat)})
