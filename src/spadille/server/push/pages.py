"""Turning notifications on and off, for one browser."""

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse, Response

from spadille.files.text import parse_json
from spadille.game.fields import as_object, as_text, field, optional
from spadille.server.push.subscriptions import Subscription
from spadille.site.frame.visit import ThisVisit, body_of

router = APIRouter(prefix="/notifications")

MAX_BODY = 8_192


@router.get("/key")
async def public_key(visit: ThisVisit) -> Response:
    return JSONResponse({"key": (await visit.server.notifier.keys()).for_browsers})


@router.post("/on")
async def subscribe(request: Request, visit: ThisVisit) -> Response:
    """Takes a browser's subscription as JSON, and in `replaces`, the address that it had before."""
    sent, notifier = as_object(parse_json(await body_of(request, MAX_BODY))), visit.server.notifier
    keys, replaces = field(sent, "keys", as_object), field(sent, "replaces", optional(as_text), None)
    subscription = Subscription(
        field(sent, "endpoint", as_text), field(keys, "p256dh", as_text), field(keys, "auth", as_text)
    )
    await notifier.check(subscription)
    if replaces and replaces != subscription.endpoint:
        await notifier.unsubscribe(replaces)
    await notifier.subscribe((await visit.known_player()).id, subscription)
    return visit.json({})


@router.post("/off")
async def unsubscribe(request: Request, visit: ThisVisit) -> Response:
    sent = as_object(parse_json(await body_of(request, MAX_BODY)))
    await visit.server.notifier.unsubscribe(field(sent, "endpoint", as_text))
    return JSONResponse({})
