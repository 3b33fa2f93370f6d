"""The analysis board, and the page that sets up a position for it."""

from spadille.coach.analysis import SETUP, Analysis
from spadille.coach.position_address import BOARD, Fields
from spadille.game.errors import SpadilleError
from spadille.site.analysis import form as analysis_form
from spadille.site.frame.http import Page, Reply, as_json
from spadille.site.frame.routes import Routes
from spadille.site.frame.site import Site
from spadille.site.frame.visit import Visit
from spadille.site.rule_sets import summary_for
from spadille.site.table import hint_for

routes = Routes()


def install(site: Site) -> None:
    site.routes += routes


@routes.get(BOARD)
async def board(visit: Visit) -> Reply:
    if not (fields := visit.request.query):
        return await _setup_page(visit, fields)
    try:
        analysis = Analysis.at(fields)
    except SpadilleError:
        return await _setup_page(visit, fields, 400)
    return Page("analysis/analysis.html", rules=analysis.position.view.rules, shown=analysis.to_json())


@routes.get(f"{BOARD}/position")
async def position(visit: Visit) -> Reply:
    return as_json(Analysis.at(visit.request.query).to_json())


@routes.get(f"{BOARD}/advice")
async def advice(visit: Visit) -> Reply:
    return as_json(
        await visit.host.slow.coach(visit.request, hint_for, Analysis.at(visit.request.query).decision)
    )


@routes.get(SETUP)
async def setup(visit: Visit) -> Reply:
    return await _setup_page(visit, visit.request.query)


@routes.get(f"{BOARD}/draft")
async def draft(visit: Visit) -> Reply:
    return as_json(analysis_form.draft_of(analysis_form.fields_in(visit.request.query)))


async def _setup_page(visit: Visit, fields: Fields, status: int = 200) -> Reply:
    form = analysis_form.form_for(fields)
    return Page(
        "analysis/analysis_setup.html",
        status,
        choices=form,
        summary=await summary_for(visit, {key: text for key, text in form.items() if "clock" not in key}),
        draft=analysis_form.draft_of(fields),
        places=analysis_form.PLACES,
        bids=analysis_form.BIDS,
    )
