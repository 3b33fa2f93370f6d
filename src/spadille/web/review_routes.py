"""The review of a match, and trying a decision again."""

import asyncio
from contextlib import aclosing, suppress
from functools import partial
from typing import Annotated, TypeVar

from fastapi import APIRouter, Depends, Request, WebSocket, WebSocketDisconnect
from fastapi.responses import JSONResponse, Response
from starlette.requests import HTTPConnection

from spadille.game.errors import IllegalError, SpadilleError
from spadille.table import lobby
from spadille.table.review_jobs import match_before, playback_of, read_upload, submission
from spadille.table.review_queue import ReviewQueue
from spadille.table.storage import reviews
from spadille.table.storage.database import StorageError
from spadille.web.guard import caller_of
from spadille.web.site import Form, ThisVisit, body_of
from spadille.web.slow_work import Slow

router = APIRouter()

MAX_UPLOAD = 250_000

T = TypeVar("T")


class NoReviewError(SpadilleError):
    pass


async def _queue(connection: HTTPConnection) -> ReviewQueue:
    queue: ReviewQueue = connection.app.state.review_queue
    return queue


Queue = Annotated[ReviewQueue, Depends(_queue)]


def _found(part: T | None) -> T:
    if part is None:
        raise NoReviewError(
            f"There is no such review. That of an uploaded record is kept for up to {reviews.UPLOAD_DAYS} "
            "days: open the file again on the Coach page."
        )
    return part


@router.post("/t/{table_id}/review")
async def review_table(
    request: Request, visit: ThisVisit, queue: Queue, slow: Slow, table_id: str
) -> Response:
    with await slow.turn(request):
        table = await visit.referee.table(table_id)
        if table.status != "over":
            raise IllegalError("A match can be reviewed once it is over.")
        new = submission(table.record.public())
        await queue.add(new, caller_of(request).address, uploaded=False)
    return visit.redirect(f"/review/{new.id}?seat={table.seat_of(visit.player_id) or 0}")


@router.post("/review")
async def review_file(request: Request, queue: Queue, slow: Slow) -> Response:
    file = await body_of(request, MAX_UPLOAD)
    with await slow.turn(request):
        new = await slow.process.run(read_upload, file)
        await queue.add(new, caller_of(request).address, uploaded=True)
    return JSONResponse({"address": f"/review/{new.id}"})


@router.get("/review/{review_id}")
async def review_page(visit: ThisVisit, review_id: str) -> Response:
    run = visit.referee.database.run
    _found(await run(reviews.progress, review_id))
    days = reviews.UPLOAD_DAYS if await run(reviews.is_upload, review_id) else None
    return visit.page("review.html", review_id=review_id, kept_for_days=days)


@router.get("/review/{review_id}/data")
async def review_data(
    request: Request, visit: ThisVisit, queue: Queue, slow: Slow, review_id: str
) -> Response:
    run = visit.referee.database.run
    progress = _found(await queue.progress(review_id, caller_of(request).address))
    if not progress.finished:
        return JSONResponse(progress._asdict())
    with await slow.turn(request):
        hands, record = await run(reviews.hands, review_id), _found(await run(reviews.record, review_id))
        return await slow.answer(request, partial(playback_of, record, hands))


@router.websocket("/review/{review_id}/progress")
async def review_progress(socket: WebSocket, visit: ThisVisit, queue: Queue, review_id: str) -> None:
    """Sends each change, then whether the review is finished. Polling would use up an address's requests."""

    async def tell() -> None:
        # Starlette raises RuntimeError for a socket that has already closed.
        with suppress(WebSocketDisconnect, RuntimeError):
            with suppress(StorageError, lobby.LimitError):
                async with aclosing(queue.follow(review_id, caller_of(socket).address)) as changes:
                    async for progress in changes:
                        await socket.send_json(progress._asdict())
                last = await visit.referee.database.run(reviews.progress, review_id)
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
        record = _found(await visit.referee.database.run(reviews.record, review_id))
        match = await slow.process.run(match_before, record, form.get("hand", ""), form.get("move", ""))
    return visit.redirect(f"/t/{await lobby.open_retry(visit.referee, await visit.known_player(), match)}")
