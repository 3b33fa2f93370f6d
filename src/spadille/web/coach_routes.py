"""The coach: hints and the tracker at a table, the practice record, and the score pad."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse, Response

from spadille.coach.quiz import TOPICS
from spadille.coach.score_pad import score_lines
from spadille.files.text import parse_json
from spadille.game.errors import IllegalError
from spadille.game.fields import Json, as_list, as_object, as_text, field
from spadille.game.view import View
from spadille.game.wording import house_rules, title
from spadille.table import players
from spadille.table.table import Table
from spadille.web import match_form
from spadille.web.site import ThisVisit, Visit, body_of

router = APIRouter()

MAX_PAD = 100_000
_ROUND = 10
# One thread, so that however many ask, bots still get a core.
_coach = ThreadPoolExecutor(1, "coach")


def _own_view(visit: Visit, table: Table, allowed: bool, aid: str) -> View:
    if (seat := table.seat_of(visit.player_id)) is None:
        raise IllegalError("Only the players of a table can ask its coach.")
    if not allowed:
        raise IllegalError(f"This table has no {aid}.")
    return table.match.view(seat)


# These two import late, so that the server starts without the compiled code.
def _hint(view: View) -> Json:
    from spadille.coach.advice import advise

    return advise(view).to_json()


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
async def hint(visit: ThisVisit, table_id: str) -> Response:
    table = await visit.referee.table(table_id)
    answer = await asyncio.wrap_future(_coach.submit(_hint, _own_view(visit, table, table.hints, "hints")))
    return JSONResponse(answer | {"position": table.position})


@router.get("/t/{table_id}/tracker")
async def tracker(visit: ThisVisit, table_id: str) -> Response:
    table = await visit.referee.table(table_id)
    view = _own_view(visit, table, table.settings.tracker, "tracker")
    return JSONResponse(
        await asyncio.wrap_future(_coach.submit(_tracked, view)) | {"position": table.position}
    )


@router.get("/coach")
async def coach(visit: ThisVisit) -> Response:
    answers = await visit.referee.database.run(players.practice, visit.player.id) if visit.player else []
    marks = [right for _, right in answers]
    by_topic = {name: [right for asked, right in answers if asked == topic] for topic, name in TOPICS.items()}
    rounds = [marks[start : start + _ROUND] for start in range(0, len(marks), _ROUND)]
    return visit.page("coach.html", marks=marks, by_topic=by_topic, rounds=rounds[-20:])


@router.get("/pad")
async def pad(visit: ThisVisit) -> Response:
    defaults = match_form.DEFAULTS
    return visit.page("pad.html", choices=defaults, defaults=defaults, labels=match_form.LABELS)


@router.post("/pad")
async def score_pad(request: Request) -> Response:
    sent = as_object(parse_json(await body_of(request, MAX_PAD)))
    choices = {key: as_text(value) for key, value in field(sent, "choices", as_object).items()}
    rules = match_form.settings_for(match_form.choices_in(choices)).rules
    rows = [asdict(row) for row in score_lines(rules, field(sent, "lines", as_list))]
    return JSONResponse(
        {"rows": rows, "bidding": rules.bidding, "terms": [title(rules), *house_rules(rules)]}
    )
