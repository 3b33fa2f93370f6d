"""The daily deal, and "Try my deal" links."""

import re
from dataclasses import replace
from datetime import date
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request
from fastapi.responses import Response

from spadille.files.house_rules import typed
from spadille.game.errors import at
from spadille.game.fields import Json, as_seat, as_whole
from spadille.game.record import Record
from spadille.server.slow_work import Slow
from spadille.site.daily import comparison
from spadille.site.daily.comparison import Comparison
from spadille.site.daily.queries import Results
from spadille.site.daily.shared_deals import NoDealError
from spadille.site.frame.visit import Form, ThisVisit, Visit
from spadille.table.opening import whole_match
from spadille.table.settings import DAY
from spadille.table.shared_deal import (
    MAX_OFFSET,
    MIN_OFFSET,
    SharedDeal,
    bot_in,
    closes_at,
    daily_id,
    day_of,
    shared_hand,
    shared_hand_in,
)

router = APIRouter()

OFFSET_COOKIE = "spadille_offset"
_TARGET_WAIT = 3.0
_PAGE = 50


def offset_of(visit: Visit) -> int:
    """The seconds by which the visitor is ahead of UTC, as static/js/own-date.js tells it in minutes."""
    minutes = visit.connection.cookies.get(OFFSET_COOKIE, "")
    return min(max(60 * int(minutes), MIN_OFFSET), MAX_OFFSET) if re.fullmatch(r"-?\d{1,4}", minutes) else 0


@router.get("/daily")
async def daily(visit: ThisVisit) -> Response:
    return await _daily_page(visit, None)


@router.get("/daily/{when}")
async def past_daily(visit: ThisVisit, when: date) -> Response:
    return await _daily_page(visit, comparison.day_number(when))


async def _daily_page(visit: Visit, day: int | None) -> Response:
    shared_deals, now, offset = visit.server.shared_deals, visit.server.referee.now(), offset_of(visit)
    today = await shared_deals.today(visit.player_id, offset)
    day = today.day if day is None else day
    if not 0 < day <= day_of(now + MAX_OFFSET):
        raise HTTPException(404)
    values = await _standing(visit, await shared_deals.find(daily_id(day)))
    values |= {"day": day, "today": today, "now": now, "link": visit.link("/daily")[0]}
    values |= {"begins_at": day * DAY - offset, "closes_at": closes_at(day)}
    values["ends_at"] = values["begins_at"] + DAY
    has_day_before = bool(await shared_deals.find(daily_id(day - 1)))
    return visit.page("daily/daily.html", has_day_before=has_day_before, **values)


@router.post("/daily")
async def start_daily(visit: ThisVisit) -> Response:
    table_id = await visit.server.shared_deals.start_daily(await visit.known_player(), offset_of(visit))
    return visit.redirect(f"/t/{table_id}")


@router.post("/daily/public-name")
async def redraw_name(visit: ThisVisit) -> Response:
    await visit.server.players.redraw_name((await visit.known_player()).id)
    return visit.redirect("/daily#public-name")


@router.get("/deals")
async def shared_hands(visit: ThisVisit, page: Annotated[int, Query(ge=1, le=10**6)] = 1) -> Response:
    shared = await visit.server.shared_deals.shared_by(visit.player_id, (page - 1) * _PAGE, _PAGE + 1)
    return visit.page("daily/deals.html", shared=shared[:_PAGE], page=page, more=len(shared) > _PAGE)


@router.get("/deal/{deal_id}")
async def shared_deal(visit: ThisVisit, deal_id: str, result: str = "") -> Response:
    """Its owner sees one of the results beside the shared hand: the one named, or else the best."""
    deal, reader = await _shared(visit, deal_id), visit.player_id
    target = await visit.server.shared_deals.target(deal, "", wait=0)
    played_by = deal.player or deal.owner or ""
    assert target
    values, bot = await _standing(visit, deal), bot_in(target)
    values |= {"sharer": bot or await visit.server.players.name_for(reader, played_by), "shown": None}
    values |= {"owned": deal.owner == reader, "own_hand": played_by == reader and not bot}
    if values["owned"] and (entries := values["entries"]):
        shown = next((entry for entry in entries if entry.table_id == result), entries[0])
        tried = await visit.server.referee.table(shown.table_id)
        values |= {"shown": shown, "compared": Comparison(tried.match, target.match)}
    values |= {"address": f"/deal/{deal.id}", "settings": deal.settings, "bot": deal.bot}
    values["rules"] = whole_match(deal.settings.rules)
    return visit.page("daily/deal.html", link=visit.link(values["address"])[0], **values)


@router.post("/deal/{deal_id}")
async def start_shared(visit: ThisVisit, deal_id: str) -> Response:
    deal = await _shared(visit, deal_id)
    return visit.redirect(f"/t/{await visit.server.shared_deals.start(deal, await visit.known_player())}")


@router.post("/t/{table_id}/deal")
async def share_from_table(visit: ThisVisit, table_id: str, form: Form) -> Response:
    table, owner = await visit.server.referee.table(table_id), await visit.known_player()
    hand, seat = _hand_and_seat(form)
    deal, target = shared_hand(table.record, hand, seat, owner.id)
    return await _share(visit, replace(deal, player=table.players[seat]), target)


@router.post("/review/{review_id}/deal")
async def share_from_review(
    request: Request, visit: ThisVisit, slow: Slow, review_id: str, form: Form
) -> Response:
    hand, seat = _hand_and_seat(form)
    with await slow.turn(request):
        if not (record := await visit.server.reviews.record(review_id)):
            raise HTTPException(404)
        deal, target = await slow.process.run(
            shared_hand_in, record, hand, seat, (await visit.known_player()).id
        )
    seats = await visit.server.players.seats_in_review(review_id)
    return await _share(visit, replace(deal, player=seats.get(seat)), target)


def _hand_and_seat(form: dict[str, str]) -> tuple[int, int]:
    with at("hand"):
        hand = as_whole(typed(form.get("hand", "")))
    with at("seat"):
        return hand, as_seat(typed(form.get("seat", "")))


async def _share(visit: Visit, deal: SharedDeal, target: Record) -> Response:
    await visit.server.shared_deals.share(deal, target)
    link, reach = visit.link(address := f"/deal/{deal.id}")
    return visit.json({"address": address, "link": link, "reach": reach})


async def _shared(visit: Visit, deal_id: str) -> SharedDeal:
    deal = await visit.server.shared_deals.find(deal_id)
    if not deal or deal.day is not None:  # a day's deal can be begun only on its day
        raise NoDealError
    return deal


async def _standing(visit: Visit, deal: SharedDeal | None) -> Json:
    """What a page may show. A template gets no cards until the visitor's try has ended."""
    deals, player = visit.server.shared_deals, visit.player_id
    attempt, compared = await deals.attempt(deal.id, player) if deal else None, None
    if (
        deal
        and attempt
        and attempt.over
        and (target := await deals.target(deal, attempt.target, _TARGET_WAIT))
    ):
        compared = Comparison((await visit.server.referee.table(attempt.table_id)).match, target.match)
    results = await deals.results(deal, player) if deal else Results([], 0)
    waiting = bool(attempt and attempt.over and not compared)
    return {"attempt": attempt, "compared": compared, "waiting": waiting, **results._asdict()}
