"""The short and the spoken ways to type a move. Some depend on the moment: "b" is blind, or the big joker."""

from spadille.game.actions import BLIND, KEEP, NIL, PASS, REFUSE, Action, parse_action
from spadille.game.cards import BIG_JOKER, JOKERS, LITTLE_JOKER
from spadille.game.errors import IllegalError, MalformedError
from spadille.game.view import View
from spadille.game.wording import bid_name

_SHORT = {"k": KEEP, "r": REFUSE, "n": NIL}
_SHORT_JOKERS = dict.fromkeys(("b", "big"), BIG_JOKER) | dict.fromkeys(("l", "little", "small"), LITTLE_JOKER)


def read_move(line: str, view: View) -> Action:
    words = " ".join(line.lower().split()).removeprefix("bid ")
    if view.phase == "blind":
        return _blind_choice(words, bid_name(view.rules.blind, blind=True))
    if words == "board" and view.rules.min_bid > 1:
        return str(view.rules.min_bid)
    if view.phase == "play" and view.rules.deck.promoted:
        return _card(words, view)
    return _SHORT.get(words) or parse_action(words)


def _blind_choice(words: str, bid: str) -> Action:
    # "n" is refused, because it may mean "no" or "nil".
    if words in ("b", BLIND, bid):
        return BLIND
    if words in ("p", PASS):
        return PASS
    raise MalformedError(f"The draw has not begun. Type b to bid {bid}, or p to pass.")


def _card(words: str, view: View) -> Action:
    if words == "joker":
        held = [card for card in JOKERS if card in view.hand]
        if len(held) != 1:
            raise IllegalError("Which joker? Type big or little." if held else "You hold no joker.")
        return held[0]
    return (_SHORT | _SHORT_JOKERS).get(words) or parse_action(words)
