"""Jobs for the background process. This imports no web framework, so that the process starts quickly."""

import gzip
import json
from collections.abc import Callable
from dataclasses import asdict

from spadille.coach.score_pad import score_lines
from spadille.files.text import parse_json
from spadille.game.actions import BIDS
from spadille.game.fields import Json, as_list, as_object, as_text, field
from spadille.game.hand import bid_objection
from spadille.game.wording import bid_name, terms
from spadille.web import match_form


def scored_pad(body: bytes) -> Json:
    sent = as_object(parse_json(body))
    choices = {key: as_text(value) for key, value in field(sent, "choices", as_object).items()}
    rules = match_form.rules_for(match_form.choices_in(choices))
    rows = [asdict(row) for row in score_lines(rules, field(sent, "lines", as_list))]
    return {
        "rows": rows,
        "bidding": rules.bidding,
        "terms": terms(rules),
        "objections": [bid_objection(rules, bid) for bid in BIDS],
        "blind": {"bid": rules.blind, "name": bid_name(rules.blind, blind=True)},
    }


def encoded(job: Callable[[], Json], zipped: bool) -> bytes:
    body = json.dumps(job(), separators=(",", ":")).encode()
    return gzip.compress(body, 6) if zipped else body
