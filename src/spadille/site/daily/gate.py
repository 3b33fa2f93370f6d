"""The gate before every route. It keeps a daily deal's cards, and advice on them, from a first try.

It goes by the cards, so it holds for whatever is made from a daily match: a review, a retry or a shared hand.
A route is covered by naming its path's parameter as in `HOLDERS`. A test walks every route to see to it.
"""

from collections.abc import Awaitable, Callable, Collection, Mapping
from contextlib import suppress

from spadille.coach.analysis import Analysis
from spadille.coach.position_address import names_a_position
from spadille.game.errors import SpadilleError
from spadille.game.view import View
from spadille.site.daily.shared_deals import SharedDeals
from spadille.site.frame.http import ForbiddenError, Page
from spadille.site.frame.storage.database import DamagedError
from spadille.site.frame.visit import Visit
from spadille.site.table import NoTableError, Referee

FOR_PLAYING = frozenset(f"/t/{{table_id}}{rest}" for rest in ("", "/live", "/rules", "/record.json"))
"""All that a player may use of their own daily table before it ends. So no route can give them help."""
_ALIKE = 0.75
"""Positions with this share of their cards in common count as one."""


class SecretError(ForbiddenError):
    """The visitor has yet to finish the daily deal whose cards these are."""

    def __init__(self, day: int) -> None:
        super().__init__("These are the daily deal’s cards. Play it first, and then you can look.")
        self.day = day

    def page(self) -> Page:
        return Page("daily/secret.html", self.status, day=self.day)


async def gate(visit: Visit) -> None:
    for name, key in visit.parameters.items():
        if check := HOLDERS.get(name):
            await check(visit, key)
    if names_a_position(visit.request.query):
        await _check_position(visit)


async def _check_table(visit: Visit, table_id: str) -> None:
    # A table that is missing or damaged has no cards to show, and the route says so in its own way.
    with suppress(NoTableError, DamagedError):
        # Only a table's opening matters here, so the copy in memory will do.
        room = visit[Referee].rooms.get(table_id)
        table = (room and room.table) or await visit[Referee].table(table_id)
        seated = table.seat_of(visit.player_id) is not None
        if table.prearranged and not (seated and visit.route in FOR_PLAYING):
            await _refuse(
                visit, table.given.stocks if table.given else [" ".join(table.match.hands[0].stock)]
            )


async def _check_review(visit: Visit, review_id: str) -> None:
    deals = visit[SharedDeals]
    for secret in await deals.secrets(visit.player_id):
        if await deals.stocks_in_review(review_id, secret.stocks):
            raise SecretError(secret.day)


async def _check_deal(visit: Visit, deal_id: str) -> None:
    if deal := await visit[SharedDeals].find(deal_id):
        await _refuse(visit, deal.stocks)


async def _refuse(visit: Visit, stocks: Collection[str]) -> None:
    for secret in await visit[SharedDeals].secrets(visit.player_id):
        if any(stock in secret.stocks for stock in stocks):
            raise SecretError(secret.day)


async def _check_position(visit: Visit) -> None:
    """It looks only at what the player has been shown, so a refusal tells them nothing new."""
    for secret in await visit[SharedDeals].secrets(visit.player_id):
        if secret.table_id:
            table = await visit[Referee].table(secret.table_id)
            if asks_about(visit.request.query, table.match.view(0)):
                raise SecretError(secret.day)


def asks_about(query: Mapping[str, str], view: View) -> bool:
    """Whether an address of the analysis board has this position, or one much like it."""
    try:
        asked, own = _cards(Analysis.at(query).position.view), _cards(view)
    except SpadilleError:
        return False
    return bool(own) and len(own & asked) >= _ALIKE * max(len(own), len(asked))


def _cards(view: View) -> set[str]:
    return {*view.hand, *view.plays, *([view.offer] if view.offer else [])}


HOLDERS: dict[str, Callable[[Visit, str], Awaitable[None]]] = {
    "table_id": _check_table,
    "review_id": _check_review,
    "deal_id": _check_deal,
}
"""Whatever holds cards, by the name of the parameter that carries its id."""
