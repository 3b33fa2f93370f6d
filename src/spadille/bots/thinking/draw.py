"""The draw: a small network gives the tricks gained by keeping an offer. It needs no compiler."""

import numpy as np
from numpy.typing import NDArray

from spadille.bots.thinking.learned import learned
from spadille.game.actions import KEEP
from spadille.game.view import View
from spadille.search.masks import PLACE

UNSEEN, HELD, DEAD = range(3)
OFFER_FEATURES = 36


def tricks_gained_by_keeping(view: View) -> float:
    assert view.offer
    places = np.zeros(len(PLACE), np.int8)
    places[[PLACE[card] for card in view.hand]] = HELD
    places[[PLACE[card] for card in view.discards]] = DEAD
    theirs, features = view.draws[view.opponent], np.zeros(OFFER_FEATURES, np.float32)
    describe_offer(places, PLACE[view.offer], theirs.count(KEEP), len(theirs), features)
    net = learned("draw")
    return float(np.maximum(0, features @ net[:-1]) @ net[-1])


def describe_offer(
    places: NDArray[np.int8], offer: int, their_keeps: int, their_turns: int, out: NDArray[np.float32]
) -> None:
    """Fill in the OFFER_FEATURES. Training compiles this same function, so it keeps to plain loops."""
    suit, height = divmod(offer, 13)
    for feature in range(OFFER_FEATURES):
        out[feature] = 0
    turn = unseen = length = higher = 0
    shortest, longest = 13, 0
    for other_suit in range(4):
        held = 0
        for rank in range(13):
            place = places[13 * other_suit + rank]
            held += int(place == HELD)
            if place == UNSEEN and 13 * other_suit + rank != offer:
                unseen += 1
                out[0] += other_suit == 0
                out[1] += other_suit > 0 and rank >= 11
                higher += int(other_suit == suit and rank > height)
                out[2] += (other_suit == suit and rank < height) / 6
            elif place == HELD and other_suit == suit:
                out[3 if rank > height else 4] += 0.5
                out[5] += abs(rank - height) == 1
                out[6] += rank >= 11
        turn += held
        if other_suit == 0:
            out[7] = held / 3
        if other_suit == suit:
            length = held
        elif other_suit > 0:
            shortest, longest = min(shortest, held), max(longest, held)
    # What a refusal would bring: the share of spades, and of aces and kings, among the unseen cards.
    out[0] = 8 * (out[0] / unseen - 0.25)
    out[1] = 8 * (out[1] / unseen - 0.12)
    out[7] -= turn / 8
    out[8] = 1
    out[9] = suit == 0
    out[10] = turn / 6 - 1
    out[11] = (their_keeps - 0.42 * their_turns) / 2
    out[12] = shortest - turn / 6
    out[13] = (longest - turn / 3) / 2
    out[14] = (length - turn / 5) / 2
    out[15] = turn / 6 * (length == 0)
    out[16] = turn / 6 * (length == 1)
    out[17] = higher / 6
    out[18] = (suit == 0) * height / 6
    out[19 + min(length, 4)] = 1
    out[24 + min(higher, 5)] = 1
    out[30 + max(0, height - 7)] = suit > 0
