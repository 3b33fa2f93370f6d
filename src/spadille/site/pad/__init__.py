"""The score pad, for a match with real cards. The browser keeps its lines, and sends them to be scored."""

from collections.abc import Mapping
from dataclasses import asdict
from functools import partial
from typing import Any

from spadille.coach.score_pad import score_lines
from spadille.files.text import parse_json
from spadille.game.actions import BIDS
from spadille.game.errors import IllegalError
from spadille.game.fields import OTHER, Json, Pair, as_list, as_object, as_seat, as_text, field
from spadille.game.hand import bid_objection
from spadille.game.rules import Rules
from spadille.game.wording import bid_name, listed_title, terms
from spadille.site.frame.http import Page, Reply
from spadille.site.frame.routes import Routes
from spadille.site.frame.site import Site
from spadille.site.frame.visit import Visit
from spadille.site.rule_sets import match_form, summary_for
from spadille.table.results import Side, side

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


def scored_pad(body: bytes) -> Json:
    sent = as_object(parse_json(body))
    rules = _rules_of(sent)
    rows = [asdict(row) for row in score_lines(rules, field(sent, "lines", as_list))]
    return {
        "rows": rows,
        "bidding": rules.bidding,
        "terms": terms(rules),
        "objections": [bid_objection(rules, bid) for bid in BIDS],
        "blind": {"bid": rules.blind, "name": bid_name(rules.blind, blind=True)},
    }


def pad_result(body: bytes) -> tuple[str, str, Pair[Side]]:
    """A finished match on a pad: the id of its first line, its title, and its sides, the sender's first."""
    sent = as_object(parse_json(body))
    rules, lines, sender = _rules_of(sent), field(sent, "lines", as_list), field(sent, "seat", as_seat)
    rows = score_lines(rules, lines)
    if not rows or rows[-1].winner is None:
        raise IllegalError("Only a finished match can be added to a rivalry.")
    counted = [as_object(line) for line, row in zip(lines, rows, strict=True) if row.counts]
    hands = [line for line in counted if rules.bidding and "points" not in line]

    def of(seat: int) -> Side:
        played = [(hand["bids"][seat], hand["tricks"][seat]) for hand in hands]
        return side(rules, rows[-1].winner == seat, rows[-1].standing.scores[seat], played)

    return field(counted[0], "id", as_text), listed_title(rules), (of(sender), of(OTHER[sender]))


def _rules_of(pad: Mapping[str, Any]) -> Rules:
    choices = {key: as_text(value) for key, value in field(pad, "choices", as_object).items()}
    return match_form.rules_for(match_form.choices_in(choices))
