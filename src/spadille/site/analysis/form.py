"""The form that sets up a position. It is a draft: it keeps what was entered, however impossible."""

from contextlib import suppress

from spadille.coach.analysis import SETUP, contradiction, in_words
from spadille.coach.position_address import MAX_FIELD, Fields, address_of, position_in, rule_fields, rules_in
from spadille.coach.stepping import Position
from spadille.game.cards import STANDARD_DECK, Card
from spadille.game.errors import SpadilleError
from spadille.game.fields import Json
from spadille.game.notation import format_hand, parse_cards, words
from spadille.game.rules import PRESETS, RULE_READERS
from spadille.game.tricks import played_by
from spadille.site.rule_sets import match_form

PLACES = {"hand": "Hand", "offer": "Offer", "discards": "Discards", "plays": "Played"}
BIDS = {"-": "Not yet", "nil": "Nil", **{str(bid): str(bid) for bid in range(1, 14)}}
BIDS |= {"blind": "Blind", "pass": "Not blind"}

_SINGLE = (*PLACES, "my-draw", "their-draw", "second", "hand-number")
_PAIRS = {"bids": "-", "scores": "0", "bags": "0"}
"""Each has a field for either player, and this is what an empty one means."""
_DUEL_ONLY = "bids", "bags", "hand-number"


def form_for(fields: Fields) -> dict[str, str]:
    """The form's values for an address."""
    form = {key: fields.get(key, "") for key in _SINGLE}
    for key in _PAIRS:
        mine, *theirs = [*words(fields.get(key, ""))] or [""]
        form |= {f"{key}0": mine, f"{key}1": " ".join(theirs)}
    game = name if (name := fields.get("rules", "").lower()) in PRESETS else "duel"
    chosen = {"form": game} | {f"{game}.{key}": fields[key] for key in RULE_READERS if key in fields}
    with suppress(SpadilleError):
        rules = rules_in(fields)
        chosen = {"form": rules.form.lower()} | match_form.fields_of(rules)
        view = position_in(fields)
        # A count of keeps stays possible while cards are added and removed.
        form["their-draw"] = form["their-draw"] and str(view.draws[1].count("keep"))
        form["second"] = "yes" * view.first
    return form | match_form.choices_in(chosen)


def fields_in(form: Fields) -> dict[str, str]:
    """The address's fields for the form's values."""
    rules = match_form.rules_for(match_form.choices_in(form))
    fields = {key: form.get(key, "").strip() for key in _SINGLE}
    for key in PLACES:
        if cards := _cards(fields[key]):
            fields[key] = format_hand(cards) if key in ("hand", "discards") else ",".join(cards)
    for key, empty in _PAIRS.items():
        pair = [form.get(f"{key}{seat}", "").strip() or empty for seat in (0, 1)]
        fields[key] = "" if pair == [empty, empty] else ",".join(pair)
    unused = () if rules.bidding else _DUEL_ONLY
    return {key: text for key, text in fields.items() if key not in unused} | rule_fields(rules)


def draft_of(fields: Fields) -> Json:
    """As `Draft`, in static/types.d.ts."""
    deck, own, problem, turn = STANDARD_DECK, [], None, ""
    try:
        deck = rules_in(fields).deck
        view = position_in(fields)
        own, turn = played_by(0, view.history), in_words(Position(view))
    except SpadilleError as error:
        problem = contradiction(error)
    return {
        "address": address_of(fields),
        "setup": address_of(fields, SETUP),
        "deck": deck.to_json(),
        "cards": {key: _cards(fields.get(key, "")) for key in PLACES},
        "own": own,
        "problem": problem,
        "words": turn,
    }


def _cards(text: str) -> tuple[Card, ...] | None:
    with suppress(SpadilleError):
        return parse_cards(text) if len(text) <= MAX_FIELD else None
    return None
