"""The review of a match, and trying a decision again."""

import asyncio
from contextlib import aclosing, suppress
from functools import partial
from typing import TypeVar
from urllib.parse import urlencode

from fastapi import APIRouter, Request, WebSocket, WebSocketDisconnect
from fastapi.responses import JSONResponse, Response

from spadille.bots.roster import BOTS
from spadille.game.errors import IllegalError, SpadilleError
from spadille.server.guard import caller_of
from spadille.server.slow_work import Slow
from spadille.site.frame.errors import LimitError
from spadille.site.frame.storage.database import StorageError
from spadille.site.frame.visit import Form, ThisVisit, body_of
from spadille.site.review import queries as reviews
from spadille.site.review.work import match_before, playback_of, read_upload, submission
from spadille.table.duties import pause_event
from spadille.table.opening import plan_retry

router = APIRouter()

MAX_UPLOAD = 250_000

T = TypeVar("T")


class NoReviewError(SpadilleError):
    pass


def _found(part: T | None) -> T:
    if part is None:
        raise NoReviewError(
            f"There is no such review. That of an uploaded record is kept for up to {reviews.UPLOAD_DAYS} "
            "days: open the file again on the Coach page."
        )
    return part


@router.post("/t/{table_id}/review")
async def review_table(request: Request, visit: ThisVisit, slow: Slow, table_id: str, form: Form) -> Response:
    with await slow.turn(request):
        table = await visit.server.referee.table(table_id)
        seat, going_on = table.seat_of(visit.player_id), table.status != "over"
        if going_on and not (table.coached and seat == 0):
            raise IllegalError("This match can be reviewed once it is over.")
        new = submission(table.record.public())
        # The whole match's review will replace that of its first hands, so those are kept as an upload is.
        # So is that of a match in which no person moved.
        await visit.server.reviews.add(new, caller_of(request).address, uploaded=going_on or not table.played)
    await visit.server.players.add_to_review(new.id, table.players)
    await visit.server.referee.submit(table_id, pause_event)
    query = {"seat": seat or 0, "hand": form.get("hand"), "table": table_id if going_on else None}
    return visit.redirect(f"/review/{new.id}?{urlencode({k: v for k, v in query.items() if v is not None})}")


@router.post("/review")
async def review_file(request: Request, visit: ThisVisit, slow: Slow) -> Response:
    file = await body_of(request, MAX_UPLOAD)
    with await slow.turn(request):
        new = await slow.process.run(read_upload, file)
        await visit.server.reviews.add(new, caller_of(request).address, uploaded=True)
    await visit.server.players.add_uploader(new.id, (await visit.known_player()).id)
    return visit.json({"address": f"/review/{new.id}"})


@router.get("/review/{review_id}")
async def review_page(visit: ThisVisit, review_id: str) -> Response:
    _found(await visit.server.reviews.peek(review_id))
    days = reviews.UPLOAD_DAYS if await visit.server.reviews.is_upload(review_id) else None
    return visit.page("review/review.html", review_id=review_id, kept_for_days=days)


@router.get("/review/{review_id}/data")
async def review_data(request: Request, visit: ThisVisit, slow: Slow, review_id: str) -> Response:
    progress = _found(await visit.server.reviews.progress(review_id, caller_of(request).address))
    if not progress.finished:
        return JSONResponse(progress._asdict())
    with await slow.turn(request):
        hands, record = (
            await visit.server.reviews.hands(review_id),
            _found(await visit.server.reviews.record(review_id)),
        )
        names = await visit.server.players.names_in_review(visit.player_id, review_id)
        is_secret = await visit.server.shared_deals.is_open_in(review_id)
        return await slow.answer(request, partial(playback_of, record, hands, names, not is_secret))


@router.websocket("/review/{review_id}/progress")
async def review_progress(socket: WebSocket, visit: ThisVisit, review_id: str) -> None:
    """Sends each change, then whether the review is finished. Polling would use up an address's requests."""

    async def tell() -> None:
        # Starlette raises RuntimeError for a socket that has already closed.
        with suppress(WebSocketDisconnect, RuntimeError):
            with suppress(StorageError, LimitError):
                async with aclosing(
                    visit.server.reviews.follow(review_id, caller_of(socket).address)
                ) as changes:
                    async for progress in changes:
                        await socket.send_json(progress._asdict())
                last = await visit.server.reviews.peek(review_id)
                await socket.send_json({"finished": bool(last and last.finished)})
            await socket.close()

    await socket.accept()
    telling = asyncio.create_task(tell())
    try:
        await socket.receive()  # a page sends nothing, so this is its leaving
    finally:
        telling.cancel()


@router.post("/review/{review_id}/retry")
async def retry(request: Request, visit: ThisVisit, slow: Slow, review_id: str, form: Form) -> Response:
    with await slow.turn(request):
        record = _found(await visit.server.reviews.record(review_id))
        match = await slow.process.run(match_before, record, form.get("hand", ""), form.get("move", ""))
    table_id = await visit.server.lobby.open(await visit.known_player(), plan_retry(match, BOTS[-1]))
    return visit.redirect(f"/t/{table_id}")
