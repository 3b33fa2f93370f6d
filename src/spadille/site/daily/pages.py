"""The daily deal, and "Try my deal" links."""

import re
from dataclasses import replace
from datetime import date

from spadille.files.house_rules import typed
from spadille.game.errors import at
from spadille.game.fields import Json, as_seat, as_whole
from spadille.game.record import Record
from spadille.site.daily import comparison
from spadille.site.daily.comparison import Comparison
from spadille.site.daily.queries import Ranking
from spadille.site.daily.shared_deals import NoDealError, SharedDeals
from spadille.site.frame.http import NotFoundError, Page, Reply, as_json, redirect
from spadille.site.frame.players import Players
from spadille.site.frame.routes import Routes
from spadille.site.frame.visit import Visit
from spadille.site.review import ReviewQueue
from spadille.site.table import Referee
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

routes = Routes()

OFFSET_COOKIE = "spadille_offset"
_TARGET_WAIT = 3.0
_PAGE = 50


def offset_of(visit: Visit) -> int:
    """The seconds by which the visitor is ahead of UTC, as static/own-date.js tells it in minutes."""
    minutes = visit.request.cookies.get(OFFSET_COOKIE, "")
    return min(max(60 * int(minutes), MIN_OFFSET), MAX_OFFSET) if re.fullmatch(r"-?\d{1,4}", minutes) else 0


@routes.get("/daily")
async def daily(visit: Visit) -> Reply:
    return await _daily_page(visit, None)


@routes.get("/daily/{when}")
async def past_daily(visit: Visit, when: str) -> Reply:
    try:
        day = comparison.day_number(date.fromisoformat(when))
    except ValueError:
        raise NotFoundError from None
    return await _daily_page(visit, day)


async def _daily_page(visit: Visit, day: int | None) -> Reply:
    shared_deals, now, offset = visit[SharedDeals], visit.host.now(), offset_of(visit)
    today = await shared_deals.today(visit.player_id, offset)
    day = today.day if day is None else day
    if not 0 < day <= day_of(now + MAX_OFFSET):
        raise NotFoundError
    values = await _standing(visit, await shared_deals.find(daily_id(day)))
    values |= {"day": day, "today": today, "now": now, "link": visit.link("/daily")[0]}
    values |= {"begins_at": day * DAY - offset, "closes_at": closes_at(day)}
    values["ends_at"] = values["begins_at"] + DAY
    has_day_before = bool(await shared_deals.find(daily_id(day - 1)))
    return Page("daily/daily.html", has_day_before=has_day_before, **values)


@routes.post("/daily")
async def start_daily(visit: Visit) -> Reply:
    table_id = await visit[SharedDeals].start_daily(await visit.known_player(), offset_of(visit))
    return redirect(f"/t/{table_id}")


@routes.post("/daily/public-name")
async def redraw_name(visit: Visit) -> Reply:
    await visit[Players].redraw_name((await visit.known_player()).id)
    return redirect("/daily#public-name")


@routes.get("/deals")
async def shared_hands(visit: Visit) -> Reply:
    page = visit.page_number
    shared = await visit[SharedDeals].shared_by(visit.player_id, (page - 1) * _PAGE, _PAGE + 1)
    return Page("daily/deals.html", shared=shared[:_PAGE], page=page, more=len(shared) > _PAGE)


@routes.get("/deal/{deal_id}")
async def shared_deal(visit: Visit, deal_id: str) -> Reply:
    """Its owner sees one of the results beside the shared hand: the one named, or else the best."""
    deal, reader = await _shared(visit, deal_id), visit.player_id
    target = await visit[SharedDeals].target(deal, "", wait=0)
    played_by = deal.player or deal.owner or ""
    assert target
    values, bot = await _standing(visit, deal), bot_in(target)
    values |= {"sharer": bot or await visit[Players].name_for(reader, played_by), "shown": None}
    values |= {"owned": deal.owner == reader, "own_hand": played_by == reader and not bot}
    if values["owned"] and (entries := values["entries"]):
        shown = next((entry for entry in entries if entry.table_id == visit.asked("result")), entries[0])
        tried = await visit[Referee].table(shown.table_id)
        values |= {"shown": shown, "compared": Comparison(tried.match, target.match)}
    values |= {"address": f"/deal/{deal.id}", "settings": deal.settings, "bot": deal.bot}
    values["rules"] = whole_match(deal.settings.rules)
    return Page("daily/deal.html", link=visit.link(values["address"])[0], **values)


@routes.post("/deal/{deal_id}")
async def start_shared(visit: Visit, deal_id: str) -> Reply:
    deal = await _shared(visit, deal_id)
    return redirect(f"/t/{await visit[SharedDeals].start(deal, await visit.known_player())}")


@routes.post("/t/{table_id}/deal")
async def share_from_table(visit: Visit, table_id: str) -> Reply:
    table, owner = await visit[Referee].table(table_id), await visit.known_player()
    hand, seat = _hand_and_seat(visit.form)
    deal, target = shared_hand(table.record, hand, seat, owner.id)
    return await _share(visit, replace(deal, player=table.players[seat]), target)


@routes.post("/review/{review_id}/deal")
async def share_from_review(visit: Visit, review_id: str) -> Reply:
    hand, seat = _hand_and_seat(visit.form)
    with await visit.host.slow.turn(visit.request):
        if not (record := await visit[ReviewQueue].record(review_id)):
            raise NotFoundError
        deal, target = await visit.host.slow.run(
            shared_hand_in, record, hand, seat, (await visit.known_player()).id
        )
    seats = await visit[ReviewQueue].seats(review_id)
    return await _share(visit, replace(deal, player=seats.get(seat)), target)


def _hand_and_seat(form: dict[str, str]) -> tuple[int, int]:
    with at("hand"):
        hand = as_whole(typed(form.get("hand", "")))
    with at("seat"):
        return hand, as_seat(typed(form.get("seat", "")))


async def _share(visit: Visit, deal: SharedDeal, target: Record) -> Reply:
    await visit[SharedDeals].share(deal, target)
    link, reach = visit.link(address := f"/deal/{deal.id}")
    return as_json({"address": address, "link": link, "reach": reach})


async def _shared(visit: Visit, deal_id: str) -> SharedDeal:
    deal = await visit[SharedDeals].find(deal_id)
    if not deal or deal.day is not None:  # a day's deal can be begun only on its day
        raise NoDealError
    return deal


async def _standing(visit: Visit, deal: SharedDeal | None) -> Json:
    """What a page may show. A template gets no cards until the visitor's try has ended."""
    deals, player = visit[SharedDeals], visit.player_id
    attempt, compared = await deals.attempt(deal.id, player) if deal else None, None
    if (
        deal
        and attempt
        and attempt.over
        and (target := await deals.target(deal, attempt.target, _TARGET_WAIT))
    ):
        compared = Comparison((await visit[Referee].table(attempt.table_id)).match, target.match)
    results = await deals.results(deal, player) if deal else Ranking([], 0)
    waiting = bool(attempt and attempt.over and not compared)
    return {"attempt": attempt, "compared": compared, "waiting": waiting, **results._asdict()}
