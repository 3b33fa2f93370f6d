"""The lesson: a fixed hand that a newcomer plays, one sentence at a time."""

from spadille.site.frame.http import Page, Reply
from spadille.site.frame.routes import Routes
from spadille.site.frame.site import Site
from spadille.site.frame.visit import Visit
from spadille.site.lesson.script import RULES, lesson

routes = Routes()


def install(site: Site) -> None:
    site.routes += routes


@routes.get("/lesson")
async def page(_: Visit) -> Reply:
    played = lesson()
    return Page("lesson/lesson.html", rules=RULES, steps=played.steps, result=played.match.results[0])
