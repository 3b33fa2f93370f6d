"""Puzzles: the page, what it shows now, and its requests."""

from spadille.coach.puzzles.puzzle import starting_set
from spadille.coach.puzzles.student import Student
from spadille.game.rules import Rules
from spadille.site.frame.http import Page, Reply, as_json
from spadille.site.frame.routes import Routes
from spadille.site.frame.site import Site
from spadille.site.frame.visit import Visit
from spadille.site.puzzles.students import Puzzles

__all__ = ["Puzzles", "install"]

routes = Routes("/puzzles")


def install(site: Site) -> None:
    site.add(Puzzles(site.host.database, site.host.now))
    site.routes += routes


@routes.get("")
async def page(visit: Visit) -> Reply:
    return Page("puzzles/puzzles.html", rules=Rules.of("duel"), first_rating=Student().rating)


@routes.get("/now")
async def shown(visit: Visit) -> Reply:
    puzzles = visit[Puzzles]
    return _screen(puzzles, await puzzles.student(visit.player_id))


@routes.post("/now")
async def act(visit: Visit) -> Reply:
    puzzles = visit[Puzzles]

    async def grant(student: Student) -> Student:
        if not student.needs_search(visit.form):
            return student.granted(visit.form, starting_set(), puzzles.now())
        with await visit.host.slow.turn(visit.request):
            return await visit.host.slow.run(student.granted, visit.form, (), puzzles.now())

    old, new = await puzzles.change((await visit.known_player()).id, grant)
    return _screen(puzzles, new, old)


def _screen(puzzles: Puzzles, student: Student, before: Student | None = None) -> Reply:
    # Imported late, so that the app starts sooner.
    from spadille.coach.puzzles.screen import screen

    return as_json(screen(student, puzzles.now(), before))
