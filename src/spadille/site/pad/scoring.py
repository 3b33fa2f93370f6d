"""Scoring what a pad has sent."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from spadille.coach.score_pad import score_lines
from spadille.files.text import parse_json
from spadille.game.actions import BIDS
from spadille.game.errors import IllegalError
from spadille.game.fields import Json, Pair, as_list, as_object, as_seat, as_text, field
from spadille.game.hand import bid_objection
from spadille.game.rules import Rules
from spadille.game.wording import bid_name, listed_title, terms
from spadille.site.rule_sets import match_form
from spadille.table.results import Side, side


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

    return field(counted[0], "id", as_text), listed_title(rules), (of(sender), of(1 - sender))


def _rules_of(pad: Mapping[str, Any]) -> Rules:
    choices = {key: as_text(value) for key, value in field(pad, "choices", as_object).items()}
    return match_form.rules_for(match_form.choices_in(choices))
