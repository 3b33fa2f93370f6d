"""Opponents that are `strong` in all but one ploy. In the arena: `spadille.lab.ploys:always_nil`."""

from spadille.bots.bot import bid_for
from spadille.bots.roster import get_bot
from spadille.game.actions import KEEP, NIL, REFUSE, Action
from spadille.game.cards import SPADES
from spadille.game.tricks import TRICKS, beats
from spadille.game.view import View

_strong = get_bot("strong", 0)


def _if_legal(view: View, action: Action) -> Action:
    return action if action in view.legal else _strong(view)


def always_nil(view: View) -> Action:
    return _if_legal(view, NIL)


def draws_for_nil(view: View) -> Action:
    if not view.offer:
        return always_nil(view)
    deck = view.rules.deck
    return KEEP if deck.rank_of[view.offer] <= (4 if deck.suit_of[view.offer] == SPADES else 9) else REFUSE


def always_thirteen(view: View) -> Action:
    return _if_legal(view, str(TRICKS))


def always_lowest(view: View) -> Action:
    return _if_legal(view, str(view.rules.min_bid))


def refuses_all(view: View) -> Action:
    return _if_legal(view, REFUSE)


def keeps_all(view: View) -> Action:
    return _if_legal(view, KEEP)


def feeds_bags(view: View) -> Action:
    """Bids two lower, and ducks once the bid is made."""
    usual, bid, deck = _strong(view), view.bids[view.seat], view.rules.deck
    if view.phase == "bid" and usual != NIL:
        return bid_for(view.rules, int(usual) - 2)
    if view.phase != "play" or not bid or view.tricks[view.seat] < bid:
        return usual
    losers = [card for card in view.legal if view.led and not beats(card, view.led, deck)]
    return max(losers, key=deck.dearness) if losers else min(view.legal, key=deck.dearness)
