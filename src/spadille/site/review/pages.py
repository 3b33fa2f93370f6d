"""The review of a match, and trying a decision again."""

import asyncio
from contextlib import aclosing, suppress
from functools import partial
from typing import TypeVar
from urllib.parse import urlencode

from spadille.bots.roster import BOTS
from spadille.files.house_rules import typed
from spadille.game.errors import IllegalError, at
from spadille.game.fields import between
from spadille.site.frame.http import (
    GoneError,
    LimitError,
    NotFoundError,
    Page,
    Reply,
    Socket,
    as_json,
    redirect,
)
from spadille.site.frame.routes import Routes
from spadille.site.frame.storage.database import StorageError
from spadille.site.frame.visit import Visit
from spadille.site.review import queries as reviews
from spadille.site.review.queue import ReviewQueue
from spadille.site.review.work import (
    MAX_HANDS,
    Submission,
    match_before,
    playback_of,
    read_upload,
    submission,
)
from spadille.site.table import Lobby, Referee
from spadille.table.duties import pause_event
from spadille.table.opening import plan_retry
from spadille.table.table import Table

routes = Routes()

MAX_UPLOAD = 250_000

T = TypeVar("T")


def _found(part: T | None) -> T:
    if part is None:
        raise NotFoundError(
            f"We can’t find that review. One made from a file is kept for up to {reviews.UPLOAD_DAYS} days, "
            "and you can open the file again on the You tab."
        )
    return part


async def _queue(visit: Visit, table: Table, new: Submission) -> None:
    # The whole match's review will replace that of its first hands, so those are kept as an upload is.
    # So is that of a match in which no person moved.
    uploaded = table.status != "over" or not table.played
    await visit[ReviewQueue].add(new, visit.request.caller.address, uploaded=uploaded)
    await visit[ReviewQueue].add_players(new.id, table.players)


@routes.post("/t/{table_id}/review")
async def review_table(visit: Visit, table_id: str) -> Reply:
    with await visit.host.slow.turn(visit.request):
        table = await visit[Referee].table(table_id)
        seat, going_on = table.seat_of(visit.player_id), table.status != "over"
        if going_on and not (table.coached and seat == 0):
            raise IllegalError("You can review this match once it is over.")
        new = submission(table.record_to_review)
        await _queue(visit, table, new)
    await visit[Referee].submit(table_id, pause_event)
    query = {"seat": seat or 0, "hand": visit.form.get("hand"), "worst": visit.form.get("worst")}
    query["table"] = table_id if going_on else None
    return redirect(f"/review/{new.id}?{urlencode({k: v for k, v in query.items() if v is not None})}")


@routes.get("/t/{table_id}/review")
async def worst_mistake(visit: Visit, table_id: str) -> Reply:
    """A sentence for a match's result: null until its review is ready, and empty if it has no mistake."""
    table, queue = await visit[Referee].table(table_id), visit[ReviewQueue]
    seat, words = table.seat_of(visit.player_id), None
    if seat is not None and table.status == "over" and table.played:
        with await visit.host.slow.turn(visit.request):
            new = submission(table.record_to_review)
            if not ((progress := await queue.peek(new.id)) and progress.finished):
                # Somebody is waiting, so it cannot be left to the background.
                await _queue(visit, table, new)
            else:
                stored = _found(await queue.record(new.id)), await queue.hands(new.id)
                no_hands = range(progress.hands + 1, progress.hands + 1)
                shown = await visit.host.slow.run(
                    partial(playback_of, *stored, numbers=no_hands, reader=seat)
                )
                words = next((one["words"] for one in shown["seats"][seat]["mistakes"]), "")
    return as_json({"mistake": words})


@routes.post("/review", limit=MAX_UPLOAD)
async def review_file(visit: Visit) -> Reply:
    file = visit.request.body
    with await visit.host.slow.turn(visit.request):
        new = await visit.host.slow.run(read_upload, file)
        await visit[ReviewQueue].add(new, visit.request.caller.address, uploaded=True)
    await visit[ReviewQueue].add_uploader(new.id, (await visit.known_player()).id)
    return as_json({"address": f"/review/{new.id}"})


@routes.get("/review/{review_id}")
async def review_page(visit: Visit, review_id: str) -> Reply:
    _found(await visit[ReviewQueue].peek(review_id))
    days = reviews.UPLOAD_DAYS if await visit[ReviewQueue].is_upload(review_id) else None
    return Page("review/review.html", review_id=review_id, kept_for_days=days)


@routes.get("/review/{review_id}/data")
async def review_data(visit: Visit, review_id: str) -> Reply:
    """The hands that are reviewed so far, after those that the page says it has."""
    queue = visit[ReviewQueue]
    with at("have"):
        have = between(0, MAX_HANDS)(typed(visit.asked("have") or "0"))
    _found(await queue.progress(review_id, visit.request.caller.address))
    with await visit.host.slow.turn(visit.request):
        hands, record = await queue.hands(review_id), _found(await queue.record(review_id))
        names, seats = await queue.names_for(visit.player_id, review_id), await queue.seats(review_id)
        own = [seat for seat in (0, 1) if visit.player and seats.get(seat) == visit.player.id]
        reader = own[0] if len(own) == 1 else None  # two on one device go by their names
        is_secret = any([await check(review_id) for check in queue.keeping_secret])
        numbers = range(have + 1, len(hands) + 1)
        shown = partial(playback_of, record, hands, names, not is_secret, numbers=numbers, reader=reader)
        return await visit.host.slow.answer(visit.request, shown)


@routes.socket("/review/{review_id}/progress")
async def review_progress(visit: Visit, socket: Socket, review_id: str) -> None:
    """Sends each change, then whether the review is finished. Polling would use up an address's requests."""

    async def tell() -> None:
        with suppress(GoneError):
            with suppress(StorageError, LimitError):
                async with aclosing(
                    visit[ReviewQueue].follow(review_id, visit.request.caller.address)
                ) as changes:
                    async for progress in changes:
                        await socket.send(progress._asdict())
                last = await visit[ReviewQueue].peek(review_id)
                await socket.send({"finished": bool(last and last.finished)})
            await socket.close()

    telling = asyncio.create_task(tell())
    try:
        await socket.receive()  # a page sends nothing, so this is its leaving
    finally:
        telling.cancel()


@routes.post("/review/{review_id}/retry")
async def retry(visit: Visit, review_id: str) -> Reply:
    with await visit.host.slow.turn(visit.request):
        record = _found(await visit[ReviewQueue].record(review_id))
        match, was = await visit.host.slow.run(
            match_before, record, visit.form.get("hand", ""), visit.form.get("move", "")
        )
    table_id = await visit[Lobby].open(await visit.known_player(), plan_retry(match, BOTS[-1]))
    return redirect(f"/t/{table_id}?was={was}")
