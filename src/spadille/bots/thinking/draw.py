"""The draw: a small network gives the tricks gained by keeping an offer. It needs no compiler."""

import numpy as np
from numpy.typing import NDArray

from spadille.bots.thinking.inputs import OFFER_FEATURES, OfferInput
from spadille.bots.thinking.weights import Weights
from spadille.game.actions import KEEP
from spadille.game.cards import RANKS, SUITS
from spadille.game.view import View
from spadille.solver.masks import PLACE, PLACES, SUIT_PLACES, bit_layout

UNSEEN, HELD, DEAD = range(3)
_TWOS = tuple(PLACE["2" + suit] for suit in SUITS)
_NINE, _KING = RANKS.index("9"), RANKS.index("K")
"""Their heights above the two. A longer spade suit reaches below 0."""


def tricks_gained_by_keeping(view: View, weights: Weights) -> float:
    assert view.offer
    place_of, places = bit_layout(view.rules.deck).place, np.full(PLACES, DEAD, np.int8)
    places[list(place_of.values())] = UNSEEN
    places[[place_of[card] for card in view.hand]] = HELD
    places[[place_of[card] for card in view.discards]] = DEAD
    theirs, features = view.draws[view.opponent], np.zeros(OFFER_FEATURES, np.float32)
    describe_offer(places, place_of[view.offer], theirs.count(KEEP), len(theirs), features)
    net = weights.draw
    return float(np.maximum(0, features @ net[:-1]) @ net[-1])


def describe_offer(
    places: NDArray[np.int8], offer: int, their_keeps: int, their_turns: int, out: NDArray[np.float32]
) -> None:
    """Fill in each OfferInput. Training compiles this same function, so it keeps to plain loops."""
    suit = offer // SUIT_PLACES
    height = offer - _TWOS[suit]
    for feature in range(OFFER_FEATURES):
        out[feature] = 0
    turn = unseen = length = higher = 0
    shortest, longest = SUIT_PLACES, 0
    for other_suit in range(4):
        held = 0
        for card in range(SUIT_PLACES * other_suit, SUIT_PLACES * (other_suit + 1)):
            place, rank = places[card], card - _TWOS[other_suit]
            held += int(place == HELD)
            if place == UNSEEN and card != offer:
                unseen += 1
                out[OfferInput.UNSEEN_SPADES] += other_suit == 0
                out[OfferInput.UNSEEN_ACES_AND_KINGS] += other_suit > 0 and rank >= _KING
                higher += int(other_suit == suit and rank > height)
                out[OfferInput.UNSEEN_LOWER] += (other_suit == suit and rank < height) / 6
            elif place == HELD and other_suit == suit:
                out[OfferInput.HELD_HIGHER if rank > height else OfferInput.HELD_LOWER] += 0.5
                out[OfferInput.HELD_NEIGHBOURS] += abs(rank - height) == 1
                out[OfferInput.HELD_ACE_AND_KING] += rank >= _KING
        turn += held
        if other_suit == 0:
            out[OfferInput.HELD_SPADES] = held / 3
        if other_suit == suit:
            length = held
        elif other_suit > 0:
            shortest, longest = min(shortest, held), max(longest, held)
    # What a refusal would bring: the share of spades, and of aces and kings, among the unseen cards.
    out[OfferInput.UNSEEN_SPADES] = 8 * (out[OfferInput.UNSEEN_SPADES] / unseen - 0.25)
    out[OfferInput.UNSEEN_ACES_AND_KINGS] = 8 * (out[OfferInput.UNSEEN_ACES_AND_KINGS] / unseen - 0.12)
    out[OfferInput.HELD_SPADES] -= turn / 8
    out[OfferInput.BIAS] = 1
    out[OfferInput.SPADE] = suit == 0
    out[OfferInput.TURN] = turn / 6 - 1
    out[OfferInput.THEIR_EXTRA_KEEPS] = (their_keeps - 0.42 * their_turns) / 2
    out[OfferInput.SHORTEST_OTHER_SUIT] = shortest - turn / 6
    out[OfferInput.LONGEST_OTHER_SUIT] = (longest - turn / 3) / 2
    out[OfferInput.LENGTH] = (length - turn / 5) / 2
    out[OfferInput.LATE_VOID] = turn / 6 * (length == 0)
    out[OfferInput.LATE_SINGLETON] = turn / 6 * (length == 1)
    out[OfferInput.UNSEEN_HIGHER] = higher / 6
    out[OfferInput.SPADE_RANK] = (suit == 0) * height / 6
    out[OfferInput.LENGTH_0 + min(length, 4)] = 1
    out[OfferInput.HIGHER_0 + min(higher, 5)] = 1
    out[OfferInput.SIDE_NINE_OR_LESS + max(0, height - _NINE)] = suit > 0
