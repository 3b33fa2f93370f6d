"""Notifications by Web Push, and turning them on and off for one browser."""

from spadille.files.text import parse_json
from spadille.game.fields import as_object, as_text, field, optional
from spadille.server.push.notifier import FIRST_SWEEP, SWEEP_EVERY, Notifier, PushSettings
from spadille.server.push.outbox import MARKS, QUEUE
from spadille.server.push.subscriptions import Subscription
from spadille.site.frame.http import Reply, as_json
from spadille.site.frame.players import Players, SignedOutError
from spadille.site.frame.routes import Routes
from spadille.site.frame.site import Site
from spadille.site.frame.supervisor import Loop
from spadille.site.frame.visit import Visit
from spadille.site.table import Referee

__all__ = ["Notifier", "PushSettings", "install"]

routes = Routes("/notifications")

MAX_BODY = 8_192


def install(site: Site, settings: PushSettings) -> None:
    sweep = site.add(Notifier(site.host.database, site[Referee], settings)).sweep
    site.loops.append(Loop("notifications", sweep, SWEEP_EVERY, FIRST_SWEEP))
    site.queues += [MARKS, QUEUE]
    site.routes += routes
    site.parts.append("push/parts.html")


@routes.get("/key")
async def public_key(visit: Visit) -> Reply:
    return as_json({"key": (await visit[Notifier].keys()).for_browsers})


@routes.post("/on", limit=MAX_BODY)
async def subscribe(visit: Visit) -> Reply:
    """Takes a browser's subscription as JSON, and in `replaces`, the address that it had before."""
    sent, notifier = as_object(parse_json(visit.request.body)), visit[Notifier]
    keys, replaces = field(sent, "keys", as_object), field(sent, "replaces", optional(as_text), None)
    subscription = Subscription(
        field(sent, "endpoint", as_text), field(keys, "p256dh", as_text), field(keys, "auth", as_text)
    )
    await notifier.check(subscription)
    if replaces and replaces != subscription.endpoint:
        await notifier.unsubscribe(replaces)
    await notifier.subscribe((await visit.known_player()).id, subscription)
    # The check can be slow, and the private link may have been replaced meanwhile.
    if not await visit[Players].find(visit.token or ""):
        await notifier.unsubscribe(subscription.endpoint)
        raise SignedOutError
    return as_json({})


@routes.post("/off", limit=MAX_BODY)
async def unsubscribe(visit: Visit) -> Reply:
    sent = as_object(parse_json(visit.request.body))
    await visit[Notifier].unsubscribe(field(sent, "endpoint", as_text))
    return as_json({})
