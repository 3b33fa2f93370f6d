"""The list of rivals, a rivalry's page, and what its two players can send each other."""

import re
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import Response

from spadille.game.errors import IllegalError, MalformedError, quote
from spadille.server.slow_work import Slow
from spadille.site.frame.errors import LimitError
from spadille.site.frame.visit import Form, ThisVisit, Visit, body_of
from spadille.site.pad import scoring as jobs
from spadille.site.rivals import showing as rivalry_plot
from spadille.site.rivals.proposals import MAX_TALLY, UnseenError, state_of
from spadille.site.rivals.queries import Rival
from spadille.site.rivals.rivalries import NoRivalError
from spadille.site.rivals.showing import address, back_or, replacing, series
from spadille.site.rule_sets import form as match_form
from spadille.site.rule_sets.summary import summary_of
from spadille.site.table.coaching import MAX_PAD
from spadille.table.characters import shown_names
from spadille.table.opening import plan_rematch

router = APIRouter()

_RIVALS_A_PAGE = 50
_MATCHES_A_PAGE = 20

Page = Annotated[int, Query(ge=1, le=10**6)]


async def rival_at(visit: ThisVisit, rivalry: str) -> Rival:
    """The rival in an address. To anybody but its two players, a rivalry is not there."""
    if player := visit.player_id:
        first, _, second = rivalry.partition("-")
        other = second if first == player else first
        if address(player, other) == f"/rivals/{rivalry}" and (
            rival := await visit.server.rivalries.find(player, other)
        ):
            return rival
    raise NoRivalError


ThisRival = Annotated[Rival, Depends(rival_at)]


@router.get("/rivals")
async def rivals(visit: ThisVisit, page: Page = 1, hidden: bool = False) -> Response:
    rivalries, player = visit.server.rivalries, visit.player_id
    found = await rivalries.listed(player, (page - 1) * _RIVALS_A_PAGE, _RIVALS_A_PAGE + 1, hidden=hidden)
    return visit.page(
        "rivals/rivals.html",
        rivals=found[:_RIVALS_A_PAGE],
        page=page,
        more=len(found) > _RIVALS_A_PAGE,
        hidden=hidden,
        any_hidden=await rivalries.any_hidden(player),
        offers=await rivalries.offers(player),
    )


@router.get("/rivals/{rivalry}")
async def rivalry_page(visit: ThisVisit, rival: ThisRival, page: Page = 1) -> Response:
    return await _page(visit, rival, page)


async def _page(
    visit: Visit,
    rival: Rival,
    page: int = 1,
    typed: dict[str, str] | None = None,
    error: str = "",
    status: int = 200,
) -> Response:
    rivalries, player = visit.server.rivalries, (await visit.known_player()).id
    history, last = await rivalries.history(player, rival), await rivalries.last_table(player, rival)
    past = await rivalries.past(player, rival, (page - 1) * _MATCHES_A_PAGE, _MATCHES_A_PAGE + 1)
    offers, paper = await rivalries.offers(player, rival.id), await rivalries.paper(player, rival)
    return visit.page(
        "rivals/rival.html",
        status,
        rival=rival,
        history=history,
        plot=rivalry_plot.plot(history.points),
        last=last,
        unfinished=[one for one in await visit.server.players.unfinished(player) if one.rival == rival.id],
        now=visit.server.referee.now(),
        offers=offers,
        past=past[:_MATCHES_A_PAGE],
        page=page,
        more=len(past) > _MATCHES_A_PAGE,
        paper=paper,
        paper_seen=state_of(paper.sides if paper else None, offers.tally),
        typed=typed,
        error=error,
    )


@router.post("/rivals/{rivalry}/challenge")
async def challenge(visit: ThisVisit, rival: ThisRival, form: Form) -> Response:
    """With the last rules, unless the form has others."""
    choices = match_form.choices_in(form)
    try:
        settings = match_form.settings_for(choices) if form else None
        table_id = await visit.server.rivalries.challenge(await visit.known_player(), rival, settings)
    except (MalformedError, IllegalError, LimitError) as error:
        if not form:
            raise
        return await _rules_page(visit, rival, choices, str(error))
    return visit.redirect(f"/t/{table_id}") if table_id else _back_to(visit, rival)


@router.get("/rivals/{rivalry}/challenge")
async def other_rules(visit: ThisVisit, rival: ThisRival) -> Response:
    player = await visit.known_player()
    last = await visit.server.rivalries.last_table(player.id, rival)
    settings = plan_rematch(last, last.players.index(player.id)).settings
    return await _rules_page(
        visit, rival, match_form.choices_in(player.choices | match_form.choices_for(settings))
    )


async def _rules_page(visit: Visit, rival: Rival, choices: dict[str, str], error: str = "") -> Response:
    summary = summary_of(choices, await visit.own_sets())
    status = 400 if error else 200
    return visit.page(
        "rivals/rival_rules.html", status, rival=rival, choices=choices, summary=summary, error=error
    )


@router.post("/rivals/{rivalry}/hide")
async def hide(visit: ThisVisit, rival: ThisRival, form: Form) -> Response:
    await visit.server.rivalries.hide((await visit.known_player()).id, rival, "show" not in form)
    return _back_to(visit, rival)


@router.post("/rivals/{rivalry}/paper")
async def propose_paper(visit: ThisVisit, rival: ThisRival, form: Form) -> Response:
    player = await visit.known_player()
    try:
        won, lost = _wins(form.get("won", ""), "Your wins"), _wins(form.get("lost", ""), "Their wins")
        if not (won or lost or form.get("seen")):
            raise MalformedError("Enter how many matches each of you won.")
        await visit.server.rivalries.propose_paper(player.id, rival, won, lost, form.get("seen", ""))
    except UnseenError:
        error = f"The tally has changed since you saw it, so your {won:,}–{lost:,} was not sent."
        return await _page(visit, rival, error=error, status=409)
    except (MalformedError, IllegalError, LimitError) as refusal:
        return await _page(visit, rival, typed=form, error=str(refusal), status=400)
    return _back_to(visit, rival)


@router.post("/rivals/{rivalry}/pad")
async def propose_pad(
    request: Request, visit: ThisVisit, rival: ThisRival, slow: Slow, seen: str = ""
) -> Response:
    body, player = await body_of(request, MAX_PAD), await visit.known_player()
    with await slow.turn(request):
        key, title, sides = await slow.process.run(jobs.pad_result, body)
    try:
        waits = await visit.server.rivalries.propose_pad(player.id, rival, key, title, sides, seen)
    except UnseenError as unseen:
        counted, waiting = unseen.counted, unseen.waiting
        return visit.json({"replaces": replacing(counted, waiting), "seen": state_of(counted, waiting)})
    return visit.json({"waits": waits})


@router.post("/rivals/{rivalry}/remove")
async def propose_removal(visit: ThisVisit, rival: ThisRival, form: Form) -> Response:
    player = await visit.known_player()
    try:
        await visit.server.rivalries.propose_removal(
            player.id, rival, form.get("id", ""), form.get("seen", "")
        )
    except UnseenError:
        return visit.page("rivals/result_changed.html", 409, rival=rival, how="changed")
    return _back_to(visit, rival)


@router.post("/rivals/{rivalry}/dismiss")
async def dismiss(visit: ThisVisit, rival: ThisRival, form: Form) -> Response:
    """The player has read that something of theirs was declined."""
    player = await visit.known_player()
    await visit.server.rivalries.dismiss(player.id, rival, form.get("id", ""))
    return visit.redirect(back_or(address(player.id, rival.id), form))


@router.post("/rivals/{rivalry}/answer")
async def answer(visit: ThisVisit, rival: ThisRival, form: Form) -> Response:
    """Agree to a result, decline it or withdraw it."""
    player, agrees = await visit.known_player(), "agree" in form
    result_id, version = form.get("id", ""), form.get("version", "")
    if not await visit.server.rivalries.answer(player.id, rival, result_id, version, agrees):
        how = "withdrawn, declined or changed" if agrees else "agreed or changed"
        return visit.page("rivals/result_changed.html", 409, rival=rival, how=how)
    return _back_to(visit, rival) if agrees else visit.redirect(back_or(address(player.id, rival.id), form))


@router.get("/t/{table_id}/series")
async def series_at(visit: ThisVisit, table_id: str) -> Response:
    """The running score of the table's players. A watcher is told nothing."""
    table, player = await visit.server.referee.table(table_id), visit.player_id
    if player and (seat := table.seat_of(player)) is not None and not table.retry:
        other = table.players[1 - seat] or table.bot or ""
        if (rival := await visit.server.rivalries.find(player, other)) and rival.won + rival.lost:
            words = series(rival, shown_names(table.record)[1 - seat])
            return visit.json(
                {"score": [rival.won, rival.lost], "words": words, "page": address(player, other)}
            )
    return visit.json({})


def _back_to(visit: Visit, rival: Rival) -> Response:
    return visit.redirect(address(visit.player_id or "", rival.id))


def _wins(text: str, label: str) -> int:
    digits = re.sub(r"[,. ](?=\d{3}$)", "", text.strip()) or "0"
    if not (digits.isdecimal() and len(digits) < 10 and int(digits) <= MAX_TALLY):
        raise MalformedError(
            f"{label}: expected a whole number up to {MAX_TALLY:,}, but found {quote(text)}."
        )
    return int(digits)
