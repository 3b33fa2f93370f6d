"""What a seat can do on its turn. An action is "blind", "pass", "keep", "refuse", a bid or a card."""

from spadille.game.cards import EVERY_CARD, show
from spadille.game.errors import MalformedError, quote
from spadille.game.notation import parse_card

Action = str

KEEP, REFUSE, NIL = "keep", "refuse", "0"
CHOICES = (KEEP, REFUSE)
BLIND, PASS = "blind", "pass"
BLIND_CHOICES = (BLIND, PASS)
BIDS = tuple(str(bid) for bid in range(14))

_SPELLINGS = {action: action for action in (*BLIND_CHOICES, *CHOICES, *BIDS, *EVERY_CARD)} | {"nil": NIL}


def parse_action(text: str | int) -> Action:
    """Read an action as people type it: "Keep", "nil", "7", "10d"."""
    word = str(text).strip()
    if action := _SPELLINGS.get(word) or _SPELLINGS.get(word.lower()):
        return action
    if word.removeprefix("-").isdecimal():
        if bid := _SPELLINGS.get(word.lstrip("0") or NIL):
            return bid
        raise MalformedError(f"{quote(text)} is not a bid. A hand has 13 tricks.")
    try:
        return parse_card(word)
    except MalformedError:
        raise MalformedError(
            f"{quote(text)} is not a move. A move is keep, refuse, a bid such as 6, or a card such as QH."
        ) from None


def show_action(action: Action) -> str:
    """An action as people read it."""
    if action == NIL:
        return "nil"
    return show(action) if action in EVERY_CARD else action
