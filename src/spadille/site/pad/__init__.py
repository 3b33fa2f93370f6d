"""The score pad, for a match with real cards. The browser keeps its lines, and sends them to be scored."""

from functools import partial

from spadille.site.frame.http import Page, Reply
from spadille.site.frame.routes import Routes
from spadille.site.frame.site import Site
from spadille.site.frame.visit import Visit
from spadille.site.pad.scoring import pad_result, scored_pad
from spadille.site.rule_sets import match_form, summary_for

__all__ = ["MAX_PAD", "install", "pad_result"]

MAX_PAD = 100_000

routes = Routes("/pad")


def install(site: Site) -> None:
    site.routes += routes


@routes.get("")
async def pad(visit: Visit) -> Reply:
    return Page("pad/pad.html", choices=match_form.DEFAULTS, summary=await summary_for(visit, {}))


@routes.post("", limit=MAX_PAD)
async def score(visit: Visit) -> Reply:
    with await visit.host.slow.turn(visit.request):
        return await visit.host.slow.answer(visit.request, partial(scored_pad, visit.request.body))
