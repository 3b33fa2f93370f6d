"""The pages away from a table: home, past matches, the rules and the private link."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import JSONResponse, PlainTextResponse, Response

from spadille.bots.roster import BOTS
from spadille.game.errors import IllegalError, MalformedError
from spadille.game.rule_sets import built_in_sets
from spadille.game.rules import Rules
from spadille.site.daily.pages import offset_of
from spadille.site.frame.errors import LimitError
from spadille.site.frame.links import qr_code
from spadille.site.frame.templating import manifest
from spadille.site.frame.visit import STATIC, Form, ThisVisit, Visit
from spadille.site.rule_sets import form as match_form
from spadille.site.rule_sets.summary import summary_of

router = APIRouter()

_RECENT = 5
_PAGE = 50


@router.get("/")
async def home(visit: ThisVisit) -> Response:
    return await _home(visit, match_form.choices_in(visit.player.choices if visit.player else {}))


@router.post("/tables")
async def new_table(visit: ThisVisit, form: Form) -> Response:
    choices = match_form.choices_in(form)
    try:
        plan = match_form.plan_for(form)
        player = replace(await visit.known_player(), choices=choices)
        table_id = await visit.server.lobby.open(player, plan)
    except (MalformedError, IllegalError, LimitError) as error:
        return await _home(visit, choices, str(error), 429 if isinstance(error, LimitError) else 400)
    if "once" not in form:
        await visit.server.players.save(player)
    return visit.redirect(f"/t/{table_id}")


async def _home(visit: Visit, choices: dict[str, str], error: str = "", status: int = 200) -> Response:
    players, player = visit.server.players, visit.player
    finished = await players.finished(player.id, 0, _RECENT + 1) if player else []
    unfinished = await players.unfinished(player.id) if player else []
    offers = await visit.server.rivalries.offers(visit.player_id)
    challenges = {challenge.id for challenge in offers.challenges}
    return visit.page(
        "home/home.html",
        status,
        choices=choices,
        summary=summary_of(choices, await visit.own_sets()),
        bots=BOTS,
        error=error,
        now=visit.server.referee.now(),
        offers=offers,
        today=await visit.server.shared_deals.today(visit.player_id, offset_of(visit)),
        shared=await visit.server.shared_deals.shared_by(visit.player_id, 0, _RECENT),
        unfinished=[match for match in unfinished if match.id not in challenges],
        finished=finished[:_RECENT],
        more=len(finished) > _RECENT,
        rivals=await visit.server.rivalries.listed(visit.player_id, 0, _RECENT),
    )


@router.get("/matches")
async def past_matches(visit: ThisVisit, page: Annotated[int, Query(ge=1, le=10**6)] = 1) -> Response:
    players, player = visit.server.players, visit.player
    finished = await players.finished(player.id, (page - 1) * _PAGE, _PAGE + 1) if player else []
    return visit.page("home/matches.html", finished=finished[:_PAGE], page=page, more=len(finished) > _PAGE)


@router.get("/rules")
async def rules(visit: ThisVisit) -> Response:
    duel, honeymoon = Rules.of("duel"), Rules.of("honeymoon")
    return visit.page(
        "learn/rules.html", duel=duel, honeymoon=honeymoon, sets=built_in_sets("duel"), table=None
    )


@router.get("/me")
async def me(visit: ThisVisit, saved: str = "") -> Response:
    # The token rides in the fragment, which reaches no server, proxy or log.
    link, reach = visit.link(f"/me#{visit.token}")
    qr = qr_code(link) if visit.player else None
    return visit.page("you/me.html", saved=saved, link=link, reach=reach, qr=qr)


@router.post("/me/name")
async def rename(visit: ThisVisit, form: Form) -> Response:
    await visit.named(form)
    return visit.redirect("/me?saved=name")


@router.post("/me/public-name")
async def redraw_name(visit: ThisVisit) -> Response:
    await visit.server.players.redraw_name((await visit.known_player()).id)
    return visit.redirect("/me")


@router.post("/me")
async def become(visit: ThisVisit, form: Form) -> Response:
    token = form.get("link", "").strip().rpartition("#")[2]
    if not (player := await visit.server.players.find(token)):
        raise MalformedError("That is not a private link of this server. Copy the whole link, and try again.")
    visit.token, visit.player = token, player
    return visit.redirect("/")


@router.get("/healthz")
async def health(visit: ThisVisit) -> Response:
    await visit.server.health.check()
    return PlainTextResponse("ok")


@router.get("/manifest.webmanifest")
async def site_manifest() -> Response:
    return JSONResponse(manifest(STATIC, "/"), media_type="application/manifest+json")
