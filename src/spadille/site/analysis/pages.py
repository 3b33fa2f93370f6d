"""The analysis board, and the page that sets up a position for it."""

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse, Response

from spadille.coach.analysis import SETUP, Analysis
from spadille.coach.position_address import BOARD, Fields
from spadille.game.errors import SpadilleError
from spadille.server.slow_work import Slow
from spadille.site.analysis import form as analysis_form
from spadille.site.frame.visit import ThisVisit, Visit
from spadille.site.rule_sets.summary import summary_of
from spadille.site.table.coaching import hint_for

router = APIRouter()


@router.get(BOARD)
async def board(request: Request, visit: ThisVisit) -> Response:
    if not (fields := request.query_params):
        return await _setup_page(visit, fields)
    try:
        analysis = Analysis.at(fields)
    except SpadilleError:
        return await _setup_page(visit, fields, 400)
    return visit.page("analysis/analysis.html", rules=analysis.position.view.rules, shown=analysis.to_json())


@router.get(f"{BOARD}/position")
async def position(request: Request) -> Response:
    return JSONResponse(Analysis.at(request.query_params).to_json())


@router.get(f"{BOARD}/advice")
async def advice(request: Request, slow: Slow) -> Response:
    return JSONResponse(await slow.coach(request, hint_for, Analysis.at(request.query_params).decision))


@router.get(SETUP)
async def setup(request: Request, visit: ThisVisit) -> Response:
    return await _setup_page(visit, request.query_params)


@router.get(f"{BOARD}/draft")
async def draft(request: Request) -> Response:
    return JSONResponse(analysis_form.draft_of(analysis_form.fields_in(request.query_params)))


async def _setup_page(visit: Visit, fields: Fields, status: int = 200) -> Response:
    form = analysis_form.form_for(fields)
    return visit.page(
        "analysis/analysis_setup.html",
        status,
        choices=form,
        summary=summary_of(
            {key: text for key, text in form.items() if "clock" not in key}, await visit.own_sets()
        ),
        draft=analysis_form.draft_of(fields),
        places=analysis_form.PLACES,
        bids=analysis_form.BIDS,
    )
