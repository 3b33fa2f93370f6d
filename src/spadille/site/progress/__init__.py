"""A player's progress: their grade, their habits, and their errors over time."""

from spadille.coach.progress import report
from spadille.coach.progress.grade import Losses, grade
from spadille.coach.progress.habits import HABITS
from spadille.game.fields import Json
from spadille.site.frame.http import Page, Reply
from spadille.site.frame.routes import Routes
from spadille.site.frame.site import Site
from spadille.site.frame.visit import Visit
from spadille.site.progress import charts as progress_charts
from spadille.site.progress import queries
from spadille.site.progress.grading import PlayerProgress, graded, usual_form
from spadille.site.puzzles import Puzzles
from spadille.site.review import ReviewQueue
from spadille.site.table import BatchWriter

routes = Routes()


def install(site: Site) -> None:
    host, reviews = site.host, site[ReviewQueue]
    reviews.when_idle.append(
        site.add(PlayerProgress(host.database, reviews, site[Puzzles], host.review_after)).step
    )
    site[BatchWriter].listeners.append(queries.add_table)
    site.queues.append(queries.QUEUE)
    site.routes += routes
    for page in ("you/me.html", "you/matches.html"):
        site.page_values[page].append(_on_you)
    site.page_values["home/next_step.html"].append(_on_result)
    site.parts.append("progress/parts.html")


@routes.get("/progress")
async def progress(visit: Visit) -> Reply:
    matches = await visit[PlayerProgress].matches(visit.player_id)
    if (form := visit.asked("form")) not in report.FORMS:
        form = usual_form(matches)
    counted = graded(matches, form)
    summaries = [summary for _, summary in counted]
    latest, bots = summaries[: report.WINDOW], report.bot_grades()[form]
    return Page(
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


async def _on_result(visit: Visit, page: Json) -> Json:
    """The result of a loss names the costliest move, so its review does not wait."""
    if not page["won"]:
        await visit[PlayerProgress].matches(visit.player_id)
    return {}


async def _on_you(visit: Visit, _: Json) -> Json:
    matches = await visit[PlayerProgress].matches(visit.player_id)
    form = usual_form(matches)
    tallies = [summary.tally for _, summary in graded(matches, form)[: report.WINDOW]]
    return {"matches": matches, "form": form, "grade": grade(tallies), "few": Losses.total(tallies).few}
