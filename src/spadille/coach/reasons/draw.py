"""The reason for keeping or refusing an offer. The draw has no outcomes, so it only counts cards."""

from spadille.bots.thinking.draw import is_for_nil
from spadille.bots.thinking.weights import shipped_weights
from spadille.coach.reasons.claims import (
    ForNil,
    Guarded,
    High,
    HigherOut,
    MayBeTrumped,
    NextCard,
    Promoted,
    Reason,
    StaysVoid,
    Trump,
)
from spadille.game.actions import KEEP, REFUSE
from spadille.game.cards import JACK, KING, SPADES, Card
from spadille.game.view import View

_LATE = 8
"""With this many cards drawn, an empty suit may well stay empty."""


def high(view: View, card: Card) -> High:
    deck = view.rules.deck
    all_held = deck.higher(card, view.hand) == deck.higher(card, deck.cards)
    return High(card, tuple(deck.higher(card, view.discards)), all_held)


def keep_reason(view: View, offer: Card) -> Reason:
    deck = view.rules.deck
    above, held = len(deck.higher(offer, view.unseen)), tuple(deck.in_suit(view.hand, deck.suit_of[offer]))
    if for_nil := _for_nil(view, offer, keep=True):
        return for_nil
    if not above:
        return (high(view, offer),)
    if offer in deck.promoted:
        return Promoted(offer, deck.promoted.index(offer) + 1), HigherOut(offer, above)
    if deck.suit_of[offer] == SPADES:
        return (Trump(len(held)),)
    if len(held) >= above or (held and deck.rank_of[held[0]] >= JACK):
        return Guarded(held), HigherOut(offer, above)
    return _next_card(view, worth_taking=False), HigherOut(offer, above)


def refuse_reason(view: View, offer: Card) -> Reason:
    deck = view.rules.deck
    above, spades = len(deck.higher(offer, view.unseen)), len(deck.in_suit(view.unseen, SPADES))
    if for_nil := _for_nil(view, offer, keep=False):
        return for_nil
    if deck.suit_of[offer] != SPADES:
        if (
            deck.in_suit(view.hand, SPADES)
            and not deck.in_suit(view.hand, deck.suit_of[offer])
            and len(view.hand) >= _LATE
        ):
            return (StaysVoid(deck.suit_of[offer]),)
        if spades and (deck.rank_of[offer] >= KING or not above):
            return (MayBeTrumped(spades, len(view.unseen)),)
    next_card = _next_card(view, worth_taking=True)
    return (next_card, HigherOut(offer, above)) if above else (next_card,)


def _for_nil(view: View, offer: Card, *, keep: bool) -> Reason:
    """After a blind nil, or if `expert` makes this choice with a nil in mind."""
    deck, bid = view.rules.deck, view.bids[view.seat]
    may_bid = bid is None and view.rules.bidding and view.rules.nil
    if bid != 0 and not (may_bid and is_for_nil(view, KEEP if keep else REFUSE, shipped_weights())):
        return ()
    lower = len(deck.in_suit(view.unseen, deck.suit_of[offer])) - len(deck.higher(offer, view.unseen))
    return (ForNil(offer, lower, bid == 0, keep),)


def _next_card(view: View, worth_taking: bool) -> NextCard:
    deck = view.rules.deck
    good = sum(deck.suit_of[card] == SPADES or deck.rank_of[card] >= KING for card in view.unseen)
    return NextCard(good, len(view.unseen), worth_taking)
