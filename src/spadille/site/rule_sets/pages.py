"""Choosing rules: the summary that follows the form, and a player's own sets."""

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse, Response

from spadille.site.frame.visit import Form, ThisVisit
from spadille.site.rule_sets import form as match_form
from spadille.site.rule_sets.own_sets import new_set
from spadille.site.rule_sets.summary import summary_of

router = APIRouter(prefix="/sets")


@router.get("")
async def summary(request: Request, visit: ThisVisit) -> Response:
    return JSONResponse(summary_of(request.query_params, await visit.own_sets()))


@router.post("")
async def save(visit: ThisVisit, form: Form) -> Response:
    new = new_set(form.get("name", ""), match_form.rules_for(match_form.choices_in(form)))
    player = await visit.known_player()
    await visit.server.rule_sets.save(player.id, new, replace="replace" in form)
    return visit.json({"name": new.name})


@router.post("/delete")
async def delete(visit: ThisVisit, form: Form) -> Response:
    if visit.player:
        await visit.server.rule_sets.delete(visit.player.id, form.get("name", ""))
    return JSONResponse({})
