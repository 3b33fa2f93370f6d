"""The review of a match, and trying a decision again."""

import asyncio

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import JSONResponse, Response

from spadille.coach.playback import playback
from spadille.files.house_rules import typed
from spadille.files.text import decode, parse_json
from spadille.game.errors import IllegalError, at
from spadille.game.fields import between
from spadille.game.record import Record
from spadille.table import lobby
from spadille.table.reviewer import Review, Reviewer
from spadille.web.site import Form, ThisVisit, body_of

router = APIRouter()

MAX_UPLOAD = 250_000


def _reviewer(request: Request) -> Reviewer:
    reviewer: Reviewer = request.app.state.reviewer
    return reviewer


async def _review(request: Request, review_id: str) -> Review:
    if not (review := await _reviewer(request).progress(review_id)):
        raise HTTPException(404)
    return review


@router.post("/t/{table_id}/review")
async def review_table(request: Request, visit: ThisVisit, table_id: str) -> Response:
    table = await visit.referee.table(table_id)
    if table.status != "over":
        raise IllegalError("A match can be reviewed once it is over.")
    review_id = await _reviewer(request).ask(table.record)
    return visit.redirect(f"/review/{review_id}?seat={table.seat_of(visit.player_id) or 0}")


@router.post("/review")
async def review_file(request: Request) -> Response:
    raw = await body_of(request, MAX_UPLOAD)
    record = await asyncio.to_thread(lambda: Record.from_json(parse_json(decode(raw))))
    return JSONResponse({"address": f"/review/{await _reviewer(request).ask(record)}"})


@router.get("/review/{review_id}")
async def review_page(request: Request, visit: ThisVisit, review_id: str) -> Response:
    await _review(request, review_id)
    return visit.page("review.html", review_id=review_id)


@router.get("/review/{review_id}/data")
async def review_data(request: Request, review_id: str) -> Response:
    review = await _review(request, review_id)
    if not review.finished:
        return JSONResponse({"done": len(review.done), "of": review.hands})
    return await asyncio.to_thread(
        lambda: JSONResponse(playback(Record.from_json(review.record), review.decisions))
    )


@router.post("/review/{review_id}/retry")
async def retry(request: Request, visit: ThisVisit, review_id: str, form: Form) -> Response:
    review = await _review(request, review_id)
    match = (await asyncio.to_thread(Record.from_json, review.record)).match
    with at("hand"):
        hand = between(1, review.hands)(typed(form.get("hand", "")))
    with at("move"):
        move = between(1, len(match.hands[hand - 1].actions))(typed(form.get("move", "")))
    table_id = await lobby.open_retry(
        visit.referee, await visit.known_player(), match.rewound(hand, move - 1)
    )
    return visit.redirect(f"/t/{table_id}")
