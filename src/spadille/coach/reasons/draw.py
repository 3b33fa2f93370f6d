"""The reason for keeping or refusing an offer. The draw has no outcomes, so it only counts cards."""

from spadille.coach.reasons.claims import (
    Guarded,
    High,
    HigherOut,
    MayBeTrumped,
    NextCard,
    Reason,
    StaysVoid,
    Trump,
)
from spadille.game.cards import ACE, JACK, KING, SPADES, Card, higher, in_suit, rank, suit
from spadille.game.view import View

_LATE = 8
"""With this many cards drawn, an empty suit may well stay empty."""


def high(view: View, card: Card) -> High:
    return High(card, tuple(higher(card, view.discards)), len(higher(card, view.hand)) == ACE - rank(card))


def keep_reason(view: View, offer: Card) -> Reason:
    above, held = len(higher(offer, view.unseen)), tuple(in_suit(view.hand, suit(offer)))
    if not above:
        return (high(view, offer),)
    if suit(offer) == SPADES:
        return (Trump(len(held)),)
    if len(held) >= above or (held and rank(held[0]) >= JACK):
        return HigherOut(offer, above), Guarded(held)
    return HigherOut(offer, above), _next_card(view)


def refuse_reason(view: View, offer: Card) -> Reason:
    above, spades = len(higher(offer, view.unseen)), len(in_suit(view.unseen, SPADES))
    if suit(offer) != SPADES:
        if in_suit(view.hand, SPADES) and not in_suit(view.hand, suit(offer)) and len(view.hand) >= _LATE:
            return (StaysVoid(suit(offer)),)
        if spades and (rank(offer) >= KING or not above):
            return (MayBeTrumped(spades, len(view.unseen)),)
    return (HigherOut(offer, above), _next_card(view)) if above else (_next_card(view),)


def _next_card(view: View) -> NextCard:
    return NextCard(sum(suit(card) == SPADES or rank(card) >= KING for card in view.unseen), len(view.unseen))
