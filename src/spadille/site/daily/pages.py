"""The daily deal's page."""

import re
from datetime import date

from spadille.game.fields import Json
from spadille.site.daily import comparison
from spadille.site.daily.comparison import Comparison
from spadille.site.daily.shared_deals import SharedDeals
from spadille.site.frame.http import NotFoundError, Page, Reply, redirect
from spadille.site.frame.routes import Routes
from spadille.site.frame.visit import Visit
from spadille.site.table import Referee
from spadille.table.settings import DAY
from spadille.table.shared_deal import (
    MAX_OFFSET,
    MIN_OFFSET,
    SharedDeal,
    closes_at,
    daily_id,
    day_of,
)

routes = Routes()

OFFSET_COOKIE = "spadille_offset"
_TARGET_WAIT = 3.0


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
    day = day_of(now + offset) if day is None else day
    if not 0 < day <= day_of(now + MAX_OFFSET):
        raise NotFoundError
    values = await standing(visit, await shared_deals.find(daily_id(day)))
    today = await shared_deals.today(visit.player_id, offset)
    values |= {"day": day, "today": today, "now": now, "link": visit.link("/daily")[0]}
    values |= {"begins_at": day * DAY - offset, "closes_at": closes_at(day)}
    values["ends_at"] = values["begins_at"] + DAY
    return Page("daily/daily.html", weeks=comparison.weeks_around(day), **values)


@routes.post("/daily")
async def start_daily(visit: Visit) -> Reply:
    table_id = await visit[SharedDeals].start_daily(await visit.known_player(), offset_of(visit))
    return redirect(f"/t/{table_id}")


async def standing(visit: Visit, deal: SharedDeal | None) -> Json:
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
    waiting = bool(attempt and attempt.over and not compared)
    return {"attempt": attempt, "compared": compared, "waiting": waiting}
