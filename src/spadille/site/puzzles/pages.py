"""The puzzle page, what it shows now, and its requests."""

from fastapi import APIRouter, Request
from fastapi.responses import Response

from spadille.coach.puzzles.screen import screen
from spadille.coach.puzzles.starting_set import starting_set
from spadille.coach.puzzles.student import Student
from spadille.game.rules import Rules
from spadille.server.slow_work import Slow
from spadille.site.frame.visit import Form, ThisVisit

router = APIRouter(prefix="/puzzles")


@router.get("")
async def page(visit: ThisVisit) -> Response:
    return visit.page("puzzles/puzzles.html", rules=Rules.of("duel"))


@router.get("/now")
async def shown(visit: ThisVisit) -> Response:
    puzzles = visit.server.puzzles
    return visit.json(screen(await puzzles.student(visit.player_id), puzzles.now()))


@router.post("/now")
async def act(request: Request, visit: ThisVisit, slow: Slow, form: Form) -> Response:
    puzzles = visit.server.puzzles

    async def grant(student: Student) -> Student:
        if not student.needs_search(form):
            return student.granted(form, starting_set(), puzzles.now())
        with await slow.turn(request):
            return await slow.process.run(student.granted, form, (), puzzles.now())

    old, new = await puzzles.change((await visit.known_player()).id, grant)
    return visit.json(screen(new, puzzles.now(), old))
