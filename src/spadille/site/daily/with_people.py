"""What deals gain on a host that others can reach: a day's list, its secrecy, and "Try my deal" links."""

from dataclasses import replace

from spadille.files.house_rules import typed
from spadille.game.errors import at
from spadille.game.fields import Json, as_seat, as_whole
from spadille.game.record import Record
from spadille.site.daily.comparison import Comparison
from spadille.site.daily.gate import gate
from spadille.site.daily.pages import standing
from spadille.site.daily.queries import Ranking
from spadille.site.daily.shared_deals import NoDealError, SharedDeals
from spadille.site.frame.http import NotFoundError, Page, Reply, as_json, redirect
from spadille.site.frame.players import Players
from spadille.site.frame.routes import Routes
from spadille.site.frame.site import Site
from spadille.site.frame.visit import Visit
from spadille.site.review import ReviewQueue
from spadille.site.table import Referee
from spadille.table.opening import whole_match
from spadille.table.shared_deal import SharedDeal, bot_in, daily_id, shared_hand, shared_hand_in

routes = Routes()

_PAGE = 50


def install(site: Site) -> None:
    # Where scores are listed, nobody may be able to work the cards out.
    site[SharedDeals].cards_of = lambda _day: site.host.deals
    site[ReviewQueue].keeping_secret.append(site[SharedDeals].is_open_in)
    site.gates.append(gate)
    site.routes += routes
    site.page_values["daily/daily.html"].append(_on_daily)
    site.page_values["you/me.html"].append(_on_you)
    site.parts.append("daily/with_people.html")


async def _on_daily(visit: Visit, page: Json) -> Json:
    deal = await visit[SharedDeals].find(daily_id(page["day"]))
    return (await visit[SharedDeals].results(deal, visit.player_id) if deal else Ranking([], 0))._asdict()


async def _on_you(visit: Visit, page: Json) -> Json:
    return {"shared": await visit[SharedDeals].shared_by(visit.player_id, 0, page["most_listed"])}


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
    values, bot = await standing(visit, deal), bot_in(target)
    values |= (await visit[SharedDeals].results(deal, reader))._asdict()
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
