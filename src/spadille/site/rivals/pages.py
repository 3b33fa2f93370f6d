"""The list of rivals, a rivalry's page, and what its two players can send each other."""

import asyncio
import re
from contextlib import suppress

from spadille.game.errors import IllegalError, MalformedError, quote
from spadille.game.fields import OTHER
from spadille.site.frame.channels import Channels
from spadille.site.frame.http import GoneError, LimitError, Page, Reply, Socket, as_json, redirect
from spadille.site.frame.players import Player
from spadille.site.frame.routes import Routes
from spadille.site.frame.visit import Visit
from spadille.site.pad import MAX_PAD, pad_result
from spadille.site.rivals.proposals import MAX_TALLY, UnseenError, state_of
from spadille.site.rivals.queries import Rival
from spadille.site.rivals.rivalries import NoRivalError, Rivalries
from spadille.site.rivals.showing import address, plot, replacing, series
from spadille.site.rule_sets import match_form, summary_for
from spadille.site.table import Matches, Referee
from spadille.table.names import shown_names
from spadille.table.opening import plan_rematch

routes = Routes()

_RIVALS_A_PAGE = 50
_MATCHES_A_PAGE = 20
MAX_LIVE_PAGES = 10


async def _pair_at(visit: Visit, rivalry: str) -> tuple[Player, Rival]:
    """The visitor, and the rival in an address. To anybody but its two players, a rivalry is not there."""
    if player := visit.player:
        first, _, second = rivalry.partition("-")
        other = second if first == player.id else first
        if address(player.id, other) == f"/rivals/{rivalry}" and (
            rival := await visit[Rivalries].find(player.id, other)
        ):
            return player, rival
    raise NoRivalError


@routes.get("/rivals")
async def rivals(visit: Visit) -> Reply:
    rivalries, player = visit[Rivalries], visit.player_id
    page, hidden = visit.page_number, visit.asked("hidden") in ("1", "true")
    found = await rivalries.listed(player, (page - 1) * _RIVALS_A_PAGE, _RIVALS_A_PAGE + 1, hidden=hidden)
    return Page(
        "rivals/rivals.html",
        rivals=found[:_RIVALS_A_PAGE],
        page=page,
        more=len(found) > _RIVALS_A_PAGE,
        hidden=hidden,
        any_hidden=await rivalries.any_hidden(player),
    )


@routes.get("/rivals/{rivalry}")
async def rivalry_page(visit: Visit, rivalry: str) -> Reply:
    return await _page(visit, *await _pair_at(visit, rivalry), visit.page_number)


async def _page(
    visit: Visit, me: Player, rival: Rival, page: int = 1, error: str = "", status: int = 200
) -> Reply:
    rivalries, player = visit[Rivalries], me.id
    history, last = await rivalries.history(player, rival), await rivalries.last_table(player, rival)
    past = await rivalries.past(player, rival, (page - 1) * _MATCHES_A_PAGE, _MATCHES_A_PAGE + 1)
    offers, paper = await rivalries.offers(player, rival.id), await rivalries.paper(player, rival)
    return Page(
        "rivals/rival.html",
        status,
        rival=rival,
        history=history,
        plot=plot(history.points),
        last=last,
        unfinished=[one for one in await visit[Matches].unfinished(player) if one.rival == rival.id],
        now=visit.host.now(),
        offers=offers,
        past=past[:_MATCHES_A_PAGE],
        page=page,
        more=len(past) > _MATCHES_A_PAGE,
        paper=paper,
        paper_seen=state_of(paper.sides if paper else None, offers.tally),
        typed=visit.form if status == 400 else None,
        error=error,
    )


@routes.post("/rivals/{rivalry}/challenge")
async def challenge(visit: Visit, rivalry: str) -> Reply:
    """With the last rules, unless the form has others."""
    player, rival = await _pair_at(visit, rivalry)
    choices = match_form.choices_in(visit.form)
    try:
        settings = match_form.settings_for(choices) if visit.form else None
        table_id = await visit[Rivalries].challenge(player, rival, settings)
    except (MalformedError, IllegalError, LimitError) as error:
        if not visit.form:
            raise
        return await _rules_page(visit, rival, choices, str(error))
    return redirect(f"/t/{table_id}") if table_id else _back_to(visit, rival)


@routes.get("/rivals/{rivalry}/challenge")
async def other_rules(visit: Visit, rivalry: str) -> Reply:
    player, rival = await _pair_at(visit, rivalry)
    last = await visit[Rivalries].last_table(player.id, rival)
    settings = plan_rematch(last, last.players.index(player.id)).settings
    return await _rules_page(
        visit, rival, match_form.choices_in(player.choices | match_form.choices_for(settings))
    )


async def _rules_page(visit: Visit, rival: Rival, choices: dict[str, str], error: str = "") -> Reply:
    summary = await summary_for(visit, choices)
    status = 400 if error else 200
    return Page("rivals/rival_rules.html", status, rival=rival, choices=choices, summary=summary, error=error)


@routes.post("/rivals/{rivalry}/hide")
async def hide(visit: Visit, rivalry: str) -> Reply:
    player, rival = await _pair_at(visit, rivalry)
    await visit[Rivalries].hide(player.id, rival, "show" not in visit.form)
    return _back_to(visit, rival)


@routes.post("/rivals/{rivalry}/paper")
async def propose_paper(visit: Visit, rivalry: str) -> Reply:
    player, rival = await _pair_at(visit, rivalry)
    try:
        won, lost = (
            _wins(visit.form.get("won", ""), "Your wins"),
            _wins(visit.form.get("lost", ""), "Their wins"),
        )
        if not (won or lost or visit.form.get("seen")):
            raise MalformedError("Enter how many matches each of you won.")
        await visit[Rivalries].propose_paper(player.id, rival, won, lost, visit.form.get("seen", ""))
    except UnseenError:
        error = f"The tally has changed since you saw it, so your {won:,}–{lost:,} was not sent."
        return await _page(visit, player, rival, error=error, status=409)
    except (MalformedError, IllegalError, LimitError) as refusal:
        return await _page(visit, player, rival, error=str(refusal), status=400)
    return _back_to(visit, rival)


@routes.post("/rivals/{rivalry}/pad", limit=MAX_PAD)
async def propose_pad(visit: Visit, rivalry: str) -> Reply:
    player, rival = await _pair_at(visit, rivalry)
    with await visit.host.slow.turn(visit.request):
        key, title, sides = await visit.host.slow.run(pad_result, visit.request.body)
    try:
        waits = await visit[Rivalries].propose_pad(player.id, rival, key, title, sides, visit.asked("seen"))
    except UnseenError as unseen:
        counted, waiting = unseen.counted, unseen.waiting
        return as_json({"replaces": replacing(counted, waiting), "seen": state_of(counted, waiting)})
    return as_json({"waits": waits})


@routes.post("/rivals/{rivalry}/remove")
async def propose_removal(visit: Visit, rivalry: str) -> Reply:
    player, rival = await _pair_at(visit, rivalry)
    try:
        await visit[Rivalries].propose_removal(
            player.id, rival, visit.form.get("id", ""), visit.form.get("seen", "")
        )
    except UnseenError:
        return Page("rivals/result_changed.html", 409, rival=rival, how="changed")
    return _back_to(visit, rival)


@routes.post("/rivals/{rivalry}/dismiss")
async def dismiss(visit: Visit, rivalry: str) -> Reply:
    """The player has read that something of theirs was declined."""
    player, rival = await _pair_at(visit, rivalry)
    await visit[Rivalries].dismiss(player.id, rival, visit.form.get("id", ""))
    return redirect(visit.back_or(address(player.id, rival.id)))


@routes.post("/rivals/{rivalry}/answer")
async def answer(visit: Visit, rivalry: str) -> Reply:
    """Agree to a result, decline it or withdraw it."""
    player, rival = await _pair_at(visit, rivalry)
    agrees = "agree" in visit.form
    result_id, version = visit.form.get("id", ""), visit.form.get("version", "")
    if not await visit[Rivalries].answer(player.id, rival, result_id, version, agrees):
        how = "withdrawn, declined or changed" if agrees else "agreed or changed"
        return Page("rivals/result_changed.html", 409, rival=rival, how=how)
    return _back_to(visit, rival) if agrees else redirect(visit.back_or(address(player.id, rival.id)))


@routes.get("/t/{table_id}/series")
async def series_at(visit: Visit, table_id: str) -> Reply:
    """The running score of the table's players. A watcher is told nothing."""
    table, player = await visit[Referee].table(table_id), visit.player_id
    if player and (seat := table.seat_of(player)) is not None and not table.prearranged:
        other = table.players[OTHER[seat]] or table.bot or ""
        if (rival := await visit[Rivalries].find(player, other)) and rival.won + rival.lost:
            words = series(rival, shown_names(table.record)[OTHER[seat]])
            return as_json({"score": [rival.won, rival.lost], "words": words, "page": address(player, other)})
    return as_json({})


def _back_to(visit: Visit, rival: Rival) -> Reply:
    return redirect(address(visit.player_id or "", rival.id))


def _wins(text: str, label: str) -> int:
    digits = re.sub(r"[,. ](?=\d{3}$)", "", text.strip()) or "0"
    if not (digits.isdecimal() and len(digits) < 10 and int(digits) <= MAX_TALLY):
        raise MalformedError(
            f"{label}: expected a whole number up to {MAX_TALLY:,}, but found {quote(text)}."
        )
    return int(digits)


@routes.socket("/live")
async def live_offers(visit: Visit, socket: Socket) -> None:
    """Tells a page when its player's challenges, or results to agree, have changed."""
    channels, player, changed = visit[Channels], visit.player_id, asyncio.Event()

    async def send_changes() -> None:
        with suppress(GoneError):
            while await changed.wait():
                changed.clear()
                await socket.send({"type": "changed"})

    if not player or channels.count(player) >= MAX_LIVE_PAGES:
        # Such a page still looks for changes now and then.
        await socket.send({"type": "closed", "reason": "This page is not kept live."})
        await socket.close()
        return
    with channels.listening(player, lambda _: changed.set()):
        changed.set()  # something may have happened since the page was made
        sending = asyncio.create_task(send_changes())
        try:
            while True:
                await socket.receive()
                await socket.send({"type": "pong"})
        finally:
            sending.cancel()
