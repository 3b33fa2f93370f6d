"""A player's progress: their grade, their habits, and their errors over time."""

from fastapi import APIRouter
from fastapi.responses import Response

from spadille.coach.progress import report
from spadille.coach.progress.grade import grade
from spadille.coach.progress.habits import HABITS
from spadille.site.frame.visit import ThisVisit
from spadille.site.progress import charts as progress_charts
from spadille.site.progress.grading import graded, usual_form

router = APIRouter()


@router.get("/progress")
async def progress(visit: ThisVisit, form: str = "") -> Response:
    matches = await visit.server.progress.matches(visit.player_id)
    if form not in report.FORMS:
        form = usual_form(matches)
    counted = graded(matches, form)
    summaries = [summary for _, summary in counted]
    latest, bots = summaries[: report.WINDOW], report.bot_grades()[form]
    return visit.page(
        "progress/progress.html",
        form=form,
        report=report,
        matches=matches,
        counted=[match for match, _ in counted[: report.WINDOW]],
        grade=grade([summary.tally for summary in latest]),
        bots=bots,
        habits=[(HABITS[one.key], one) for one in report.costliest_habits(latest)],
        errors=progress_charts.errors(summaries[::-1], bots),
        bias=report.bid_bias(latest),
        bias_chart=progress_charts.bias(summaries[::-1]),
        luck_chart=progress_charts.luck(summaries[::-1]),
    )
