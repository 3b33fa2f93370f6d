"""The reason for keeping or refusing an offer: the plan that its outcomes show, or else a count of cards."""

from collections.abc import Mapping, Sequence
from math import fsum

from spadille.bots.thinking.worths import Outcome, mean_chance
from spadille.coach.reasons.claims import (
    FewerTricks,
    ForNil,
    Guarded,
    High,
    HigherOut,
    MayBeTrumped,
    NextCard,
    NilPlan,
    Promoted,
    Reason,
    StaysVoid,
    Trump,
)
from spadille.coach.reasons.stakes import DOOMED, WORTH_A_WORD, share
from spadille.game.actions import KEEP, REFUSE, Action
from spadille.game.cards import JACK, KING, SPADES, TEN, Card
from spadille.game.tricks import TRICKS
from spadille.game.view import View

_LATE = 8
"""With this many cards drawn, an empty suit may well stay empty."""
_FEWER, _FEWER_IF_ODD = 0.25, 0.05
"""A choice that takes this much of a trick less than the other, on average, is not made for tricks."""
_POSSIBLE, _LIKELY = 0.15, 0.5


def high(view: View, card: Card) -> High:
    deck = view.rules.deck
    all_held = deck.higher(card, view.hand) == deck.higher(card, deck.cards)
    return High(card, tuple(deck.higher(card, view.discards)), all_held)


def draw_reason(view: View, choice: Action, outcomes: Mapping[Action, Sequence[Outcome]]) -> Reason:
    """`outcomes` has those of both choices."""
    assert view.offer
    deck, offer, keep = view.rules.deck, view.offer, choice == KEEP
    lower = len(deck.in_suit(view.unseen, deck.suit_of[offer])) - len(deck.higher(offer, view.unseen))
    if view.bids[view.seat] == 0:
        return (ForNil(offer, lower, True, keep),)
    mine, other = outcomes[choice], outcomes[REFUSE if keep else KEEP]
    shed = _tricks(other) - _tricks(mine)
    fewer = view.rules.bidding and shed >= (_FEWER_IF_ODD if is_odd(view, keep) else _FEWER)
    ducks, nil = _fewer_tricks(view, mine, other) if fewer else None, share(mine, lambda one: one.bid == 0)
    # A nil that is bid only to fail is no plan for the draw.
    meant = share(mine, lambda one: one.bid == one.tricks == 0) >= DOOMED * nil
    if meant and nil >= (_POSSIBLE if ducks and (not ducks.bags or _nil_pays_most(mine)) else _LIKELY):
        return NilPlan(nil), ForNil(offer, lower, False, keep)
    return (ducks,) if ducks else (_keep if keep else _refuse)(view, offer)


def is_odd(view: View, keep: bool) -> bool:
    """Whether nobody who wanted tricks would choose so."""
    assert view.offer
    deck, offer = view.rules.deck, view.offer
    if deck.suit_of[offer] == SPADES:
        return not keep
    return keep and deck.rank_of[offer] < TEN and len(deck.higher(offer, view.unseen)) > 2


def _nil_pays_most(outcomes: Sequence[Outcome]) -> bool:
    by_nil = fsum(one.weight * one.chance for one in outcomes if one.bid == one.tricks == 0)
    return by_nil > mean_chance(outcomes) / 2


def _tricks(outcomes: Sequence[Outcome]) -> float:
    return fsum(one.weight * one.tricks for one in outcomes)


def _fewer_tricks(view: View, chosen: Sequence[Outcome], other: Sequence[Outcome]) -> FewerTricks:
    def i_pay(one: Outcome) -> int:
        return view.tally(view.seat, one.bid or 0, one.tricks).penalty

    def they_pay(one: Outcome) -> int:
        return view.tally(view.opponent, one.their_bid or 0, TRICKS - one.tricks).penalty

    dodged, given = (
        share(other, i_pay) - share(chosen, i_pay),
        share(chosen, they_pay) - share(other, they_pay),
    )
    if max(dodged, given) < WORTH_A_WORD:
        return FewerTricks(None)
    return FewerTricks("mine" if dodged > given else "theirs")


def _keep(view: View, offer: Card) -> Reason:
    deck = view.rules.deck
    above, held = len(deck.higher(offer, view.unseen)), tuple(deck.in_suit(view.hand, deck.suit_of[offer]))
    if not above:
        return (high(view, offer),)
    if offer in deck.promoted:
        return Promoted(offer, deck.promoted.index(offer) + 1), HigherOut(offer, above)
    if deck.suit_of[offer] == SPADES:
        return (Trump(len(held)),)
    if len(held) >= above or (held and deck.rank_of[held[0]] >= JACK):
        return Guarded(held), HigherOut(offer, above)
    return _next_card(view, worth_taking=False), HigherOut(offer, above)


def _refuse(view: View, offer: Card) -> Reason:
    deck = view.rules.deck
    above, spades = len(deck.higher(offer, view.unseen)), len(deck.in_suit(view.unseen, SPADES))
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


def _next_card(view: View, worth_taking: bool) -> NextCard:
    deck = view.rules.deck
    good = sum(deck.suit_of[card] == SPADES or deck.rank_of[card] >= KING for card in view.unseen)
    return NextCard(good, len(view.unseen), worth_taking)
