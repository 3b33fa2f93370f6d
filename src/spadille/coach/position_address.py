"""A position as the address of the analysis board. Its fields are the options of `spadille advise`."""

import re
from collections.abc import Mapping
from dataclasses import asdict
from difflib import get_close_matches
from urllib.parse import urlencode

from spadille.coach.typed_position import typed_position
from spadille.files.house_rules import typed
from spadille.game.actions import BLIND, KEEP, PASS
from spadille.game.errors import MalformedError, at, quote
from spadille.game.fields import Json, as_flag, between, by_seat, unexpected
from spadille.game.hand import may_bid_blind
from spadille.game.notation import format_hand
from spadille.game.rules import RULE_READERS, Rules
from spadille.game.tricks import TRICKS
from spadille.game.view import View
from spadille.game.view_reader import read_view
from spadille.game.wording import bid_name

Fields = Mapping[str, str]

BOARD = "/analysis"
MAX_FIELD = 500
_TEXTS = "hand", "offer", "discards", "my-draw", "their-draw", "bids", "plays", "scores", "bags"
_POSITION_KEYS = (*_TEXTS, "second", "hand-number")
_KEYS = (*_POSITION_KEYS, "earlier", "rules", *RULE_READERS, "moves")
_EARLIER_HAND = re.compile(r"(1[0-3]|\d)\.(1[0-3]|\d)\.((?:\w\w)*)")


def names_a_position(fields: Fields) -> bool:
    return bool(fields.keys() & {*_POSITION_KEYS, "moves"})


def analysis_address(view: View) -> str:
    """Where the board shows this view, from either seat. It holds nothing that the seat does not know."""
    return address_of(fields_of(view) | {"earlier": _earlier_text(view) if view.rules.bidding else ""})


def _earlier_text(view: View) -> str:
    return ",".join(
        f"{bids[view.seat]}.{bids[view.opponent]}.{''.join(plays)}" for _, bids, plays in view.earlier
    )


def _earlier_hands(text: str, first: int) -> list[Json]:
    """`first` is the first seat of the hand that follows them. The seats take turns at that."""
    hands, parts = [], text.split(",")
    for number, part in enumerate(parts):
        if not (found := _EARLIER_HAND.fullmatch(part.strip())):
            raise unexpected("your bid, theirs and the cards played, as in 5.6.AH2HKH3H", part)
        bids, plays = [int(found[1]), int(found[2])], re.findall("..", found[3])
        hands.append({"first": (first + len(parts) - number) % 2, "bids": bids, "plays": plays})
    return hands


def address_of(fields: Fields, path: str = BOARD) -> str:
    # The board needs some field to tell the very first position from a visit with none.
    filled = {key: text for key, text in fields.items() if text} or {"rules": "duel"}
    return f"{path}?{urlencode(filled, safe=',')}"


def fields_of(view: View) -> dict[str, str]:
    """What the default would give is left empty. Within the draw, it is taken to be the seat's turn."""
    me, them = view.seat, view.opponent
    bids = ["-" if bid is None else bid_name(bid) for bid in view.bids]
    behind = may_bid_blind(view.rules, view.scores)
    if view.blind is not None:
        bids[view.blind] = BLIND
    elif behind is not None and view.phase == "draw":
        bids[behind] = PASS
    turns = min(TRICKS, len(view.draws[me]) + (view.first == them)) * (view.phase != "blind")
    theirs = "".join(choice[0] for choice in view.draws[them])
    return {
        "hand": format_hand(view.hand) if view.hand else "",
        "offer": view.offer or "",
        "discards": format_hand(view.discards) if view.discards else "",
        "my-draw": str(view.draws[me].count(KEEP)) if view.draws[me] else "",
        "their-draw": theirs.ljust(turns, "r"),
        "bids": "" if bids == ["-", "-"] else f"{bids[me]},{bids[them]}",
        "plays": ",".join(view.plays),
        "second": "yes" if view.first == them else "",
        **{
            key: ",".join(map(str, by_seat(me, *pair))) if any(pair) else ""
            for key, pair in (("scores", view.scores), ("bags", view.bags))
        },
        "hand-number": str(view.hand_number) if view.rules.bidding and view.hand_number > 1 else "",
    } | rule_fields(view.rules)


def rule_fields(rules: Rules) -> dict[str, str]:
    usual = asdict(Rules.of(rules.form))
    changed = {key: str(value).lower() for key, value in asdict(rules).items() if value != usual[key]}
    return ({} if rules.bidding else {"rules": "honeymoon"}) | changed


def rules_in(fields: Fields) -> Rules:
    changes = {key: typed(text) for key, text in fields.items() if key in RULE_READERS and text}
    return Rules.of(fields.get("rules") or "duel", **changes)


def position_in(fields: Fields) -> View:
    """The player is seat 0, and it may be either seat's turn. Raises with the contradiction."""
    for key, text in fields.items():
        if len(text) > MAX_FIELD:
            raise MalformedError(f"{quote(key)} is over {MAX_FIELD} characters long.")
        # Other sites add fields of their own to a link, so only what looks like a slip is refused.
        if key not in _KEYS and (nearest := get_close_matches(key[:40].lower(), _KEYS, 1, 0.75)):
            raise MalformedError(f'The address has no field {quote(key)}. Did you mean "{nearest[0]}"?')
    with at("second"):
        second = as_flag(typed(fields.get("second") or "no"))
    with at("hand number"):
        number = between(1, 1_000)(typed(fields.get("hand-number") or "1"))
    texts = {key.replace("-", "_"): fields[key] for key in _TEXTS if fields.get(key)}
    view = typed_position(rules_in(fields), second=second, hand_number=number, **texts)
    if not fields.get("earlier"):
        return view
    with at("earlier"):
        earlier = _earlier_hands(fields["earlier"], view.first)
    return read_view(view.to_json() | {"earlier": earlier})
