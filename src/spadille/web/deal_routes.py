"""The daily deal, and "Try my deal" links."""

from datetime import date

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import Response

from spadille.files.house_rules import typed
from spadille.game.errors import at
from spadille.game.fields import Json, as_seat, as_whole
from spadille.game.record import Record
from spadille.server.shared_deals import NoDealError
from spadille.server.storage.shared_deals import Results
from spadille.table.opening import whole_match
from spadille.table.shared_deal import DAYS_OPEN, SharedDeal, daily_id, shared_hand, shared_hand_in
from spadille.web import comparison
from spadille.web.comparison import Comparison
from spadille.web.site import Form, ThisVisit, Visit
from spadille.web.slow_work import Slow

router = APIRouter()

_TARGET_WAIT = 3.0


@router.get("/daily")
async def daily(visit: ThisVisit) -> Response:
    return await _daily_page(visit, None)


@router.get("/daily/{when}")
async def past_daily(visit: ThisVisit, when: date) -> Response:
    return await _daily_page(visit, comparison.day_number(when))


async def _daily_page(visit: Visit, day: int | None) -> Response:
    shared_deals = visit.server.shared_deals
    today = await shared_deals.today(visit.player_id)
    day = today.day if day is None else day
    if not 0 < day <= today.day:
        raise HTTPException(404)
    deal = await shared_deals.find(daily_id(day))
    values = await _standing(visit, deal)
    values |= {"day": day, "today": today, "now": visit.server.referee.now(), "link": visit.link("/daily")[0]}
    values |= {"days_open": DAYS_OPEN, "closed": today.day >= day + DAYS_OPEN}
    has_day_before = bool(await shared_deals.find(daily_id(day - 1)))
    return visit.page("daily.html", has_day_before=has_day_before, **values)


@router.post("/daily")
async def start_daily(visit: ThisVisit) -> Response:
    return visit.redirect(f"/t/{await visit.server.shared_deals.start_daily(await visit.known_player())}")


@router.post("/daily/name")
async def name_on_list(visit: ThisVisit, form: Form) -> Response:
    await visit.named(form)
    return visit.redirect("/daily")


@router.get("/deal/{deal_id}")
async def shared_deal(visit: ThisVisit, deal_id: str) -> Response:
    deal = await _shared(visit, deal_id)
    target = await visit.server.shared_deals.target(deal, "", wait=0)
    values = await _standing(visit, deal)
    values |= {"sharer": target and target.players[0], "owned": deal.owner == visit.player_id}
    values |= {"address": f"/deal/{deal.id}", "settings": deal.settings, "bot": deal.bot}
    values["rules"] = whole_match(deal.settings.rules)
    return visit.page("deal.html", link=visit.link(values["address"])[0], **values)


@router.post("/deal/{deal_id}")
async def start_shared(visit: ThisVisit, deal_id: str, form: Form) -> Response:
    deal = await _shared(visit, deal_id)
    return visit.redirect(f"/t/{await visit.server.shared_deals.start(deal, await visit.named(form))}")


@router.post("/t/{table_id}/deal")
async def share_from_table(visit: ThisVisit, table_id: str, form: Form) -> Response:
    table, owner = await visit.server.referee.table(table_id), await visit.known_player()
    return await _share(visit, *shared_hand(table.record, *_hand_and_seat(form), owner.id))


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
    return await _share(visit, deal, target)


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
