"""Asking for an opponent, the page to wait on, and the socket that every page has meanwhile."""

import asyncio
from contextlib import suppress

from spadille.files.text import parse_json
from spadille.game.errors import SpadilleError
from spadille.game.fields import Json, as_object, as_text, field, one_of
from spadille.site.frame.http import GoneError, NotFoundError, Page, Reply, Socket, redirect
from spadille.site.frame.routes import Routes
from spadille.site.frame.storage.database import StorageError
from spadille.site.frame.visit import Visit
from spadille.site.pairing import queries, walkouts
from spadille.site.pairing.matching import LOOKING, Seat
from spadille.site.pairing.pairer import DAYS_A_MOVE, Pairer
from spadille.site.table import NoTableError, Referee
from spadille.table.duties import pause_event

routes = Routes("/opponent")

MAX_PAGES = 10
_FORMS = one_of("duel", "honeymoon")


async def on_every_page(visit: Visit, _: Json) -> Json:
    seat = None
    if visit.player and visit.among_strangers:
        with suppress(StorageError):  # this may be the page that says so
            seat = await visit.host.database.run(queries.seat_of, visit.player.id)
    return {
        "pairs_strangers": visit.among_strangers,
        "my_seat": seat if seat and seat.is_looking(visit.host.now()) else None,
    }


async def on_home(visit: Visit, _: Json) -> Json:
    return {"crowd": await _crowd(visit)} if visit.among_strangers else {}


@routes.get("")
async def waiting_page(visit: Visit) -> Reply:
    _check_public(visit)
    run, now, player = visit.host.database.run, visit.host.now(), visit.player_id or ""
    seat = await run(queries.seat_of, player)
    if seat and seat.days and seat.state == "seated":
        return redirect(f"/t/{seat.offer}")
    if not (seat and seat.days) and (table_id := await run(queries.live_table, player, now)):
        return redirect(f"/t/{table_id}")
    if not (seat and (seat.is_looking(now) or seat.state == "missed")):
        return redirect("/")
    return Page(
        "pairing/opponent.html",
        crowd=await _crowd(visit),
        walkouts=await run(walkouts.count, player, now) if seat.since > now else 0,
        now=now,
        days_a_move=DAYS_A_MOVE,
        is_waiting_page=True,
    )


@routes.post("")
async def find_opponent(visit: Visit) -> Reply:
    _check_public(visit)
    form = field(visit.form, "form", _FORMS, "duel")
    await visit[Pairer].take_seat((await visit.known_player()).id, form, days="days" in visit.form)
    return redirect("/opponent")


@routes.post("/stop")
async def stop(visit: Visit) -> Reply:
    await visit.host.database.run(queries.give_up, visit.player_id or "")
    # If the table has opened first, that page leads to it.
    return redirect("/opponent")


@routes.socket("/live")
async def live(visit: Visit, socket: Socket) -> None:
    """Tells a page of its player's seat. While one is open, the player is waiting."""
    pairer, player = visit[Pairer], visit.player_id
    if not player or pairer.pages_of(player) >= MAX_PAGES:
        await socket.send({"type": "closed", "reason": "This page is not kept live."})
        await socket.close()
        return
    news = _News(visit, socket)
    sending = asyncio.create_task(news.send())
    try:
        with pairer.watching(player, news.hear):
            while True:
                try:
                    await _take_answer(visit, player, await socket.receive())
                    await socket.send({"type": "pong"})
                except StorageError:
                    await socket.close(1011)  # the page comes back, and answers again
                    return
                except SpadilleError as error:
                    await socket.send({"type": "refused", "reason": str(error)})
    finally:
        news.end()
        await sending


async def _take_answer(visit: Visit, player: str, text: str | None) -> None:
    message = as_object(parse_json(text or ""))
    if field(message, "type", one_of("ping", "yes")) == "yes":
        await visit.host.database.run(queries.say_yes, player, field(message, "offer", as_text))


class _News:
    """Sends one page each change of its seat. A page that is slow gets only the latest."""

    def __init__(self, visit: Visit, socket: Socket) -> None:
        self._visit, self._socket = visit, socket
        self._seat: Seat | None = None
        self._heard: tuple[object, ...] | None = None
        self._changed, self._ended = asyncio.Event(), False

    def hear(self, seat: Seat | None) -> None:
        if (heard := (seat.state, seat.offer, seat.form, seat.days) if seat else ()) != self._heard:
            self._seat, self._heard = seat, heard
            self._changed.set()

    def end(self) -> None:
        """The sender is never cancelled: a pause could then be committed, and not sent to its table."""
        self._ended = True
        self._changed.set()

    async def send(self) -> None:
        with suppress(GoneError):
            while await self._changed.wait() and not self._ended:
                self._changed.clear()
                seat = self._seat
                await self._socket.send(self._message(seat))
                if not seat or seat.state not in LOOKING:
                    await self._socket.send({"type": "closed", "reason": "You are not waiting."})
                    await self._socket.close()
                    return
                if seat.state == "asked":
                    await self._pause_bots(seat.player)

    def _message(self, seat: Seat | None) -> Json:
        if not seat:
            return {"type": "seat", "state": "gone"}
        left = max(0.0, (seat.answer_by or 0) - self._visit.host.now())
        return {"type": "seat", "state": seat.state, "form": seat.form, "offer": seat.offer, "left": left}

    async def _pause_bots(self, player: str) -> None:
        """The question covers the board, so it must cost no move."""
        with suppress(NoTableError, StorageError):
            for table_id in await self._visit.host.database.run(queries.timed_by_a_bot, player):
                await self._visit[Referee].submit(table_id, pause_event)


async def _crowd(visit: Visit) -> queries.Crowd:
    return await visit.host.database.run(queries.crowd, visit.player_id, visit.host.now())


def _check_public(visit: Visit) -> None:
    if not visit.among_strangers:
        raise NotFoundError("Only this computer can reach this site, so there is nobody to find.")
