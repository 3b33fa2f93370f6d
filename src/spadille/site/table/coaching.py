"""The coach: hints and the tracker at a table, the practice record, and the score pad."""

from functools import lru_cache, partial

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse, Response

from spadille.coach.progress import report
from spadille.coach.progress.grade import grade
from spadille.game.errors import IllegalError
from spadille.game.fields import Json
from spadille.game.view import View
from spadille.server.slow_work import Slow
from spadille.site.frame.visit import ThisVisit, Visit, body_of
from spadille.site.learn.practice import practice_record
from spadille.site.pad import scoring as jobs
from spadille.site.progress.grading import graded, usual_form
from spadille.site.rule_sets import form as match_form
from spadille.site.rule_sets.summary import summary_of
from spadille.table.drawing import position_for, view_for
from spadille.table.duties import hint_event
from spadille.table.one_device import may_look
from spadille.table.table import Table

router = APIRouter()

MAX_PAD = 100_000
_RIVALS = 50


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
    from spadille.coach.blunders import blunders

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


@router.get("/t/{table_id}/hint")
async def hint(request: Request, visit: ThisVisit, slow: Slow, table_id: str) -> Response:
    table = await visit.server.referee.table(table_id)
    view = _own_view(visit, table, table.hints, "hints")
    async with visit.server.referee.clock_held(table):
        answer = await slow.coach(request, hint_for, view)
    await visit.server.referee.submit(table_id, partial(hint_event, view.seat))
    return JSONResponse(answer | {"position": position_for(table, view.seat)})


@router.get("/t/{table_id}/blunders")
async def blunders(request: Request, visit: ThisVisit, slow: Slow, table_id: str) -> Response:
    table = await visit.server.referee.table(table_id)
    view = _own_view(visit, table, table.coached and table.settings.warnings, "warnings")
    return JSONResponse(await slow.coach(request, _blunders, view) | {"position": table.position})


@router.get("/t/{table_id}/tracker")
async def tracker(request: Request, visit: ThisVisit, slow: Slow, table_id: str) -> Response:
    table = await visit.server.referee.table(table_id)
    view = _own_view(visit, table, table.settings.tracker, "tracker")
    async with visit.server.referee.clock_held(table):
        answer = await slow.coach(request, _tracked, view)
    return JSONResponse(answer | {"position": position_for(table, view.seat)})


@router.get("/coach")
async def coach(visit: ThisVisit) -> Response:
    answers = await visit.server.players.practice(visit.player.id) if visit.player else []
    matches = await visit.server.progress.matches(visit.player_id)
    form = usual_form(matches)
    return visit.page(
        "learn/coach.html",
        **practice_record(answers),
        matches=matches,
        form=form,
        bots=report.bot_grades()[form],
        grade=grade([summary.tally for _, summary in graded(matches, form)[: report.WINDOW]]),
    )


@router.get("/pad")
async def pad(visit: ThisVisit) -> Response:
    summary = summary_of({}, await visit.own_sets())
    rivals = await visit.server.rivalries.listed(visit.player_id, 0, _RIVALS, people=True)
    return visit.page("pad/pad.html", choices=match_form.DEFAULTS, summary=summary, rivals=rivals)


@router.post("/pad")
async def score_pad(request: Request, slow: Slow) -> Response:
    body = await body_of(request, MAX_PAD)
    with await slow.turn(request):
        return await slow.answer(request, partial(jobs.scored_pad, body))
