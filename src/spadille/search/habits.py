"""How players in general draw and bid. It is loose on purpose: no legal history is impossible."""

import numpy as np

from spadille.search.arrays import Floats, Singles
from spadille.search.features import HAND_FEATURES, describe_hand, guess_holdings
from spadille.search.instinct import ODDS, TABLE
from spadille.search.position import Player
from spadille.search.vectors import light

_SPADES = [0.93, 0.93, 0.94, 0.94, 0.95, 0.95, 0.96, 0.97, 0.98, 0.98, 0.99, 0.99, 0.99]
_SIDE_SUIT = [0.02, 0.02, 0.02, 0.02, 0.02, 0.02, 0.02, 0.03, 0.05, 0.12, 0.6, 0.94, 0.98]
_SPADES_FOR_NIL = [0.8, 0.7, 0.5, 0.3, 0.15, 0.1, 0.05, 0.05, 0.05, 0.05, 0.05, 0.05, 0.05]
_SIDE_SUIT_FOR_NIL = [0.95, 0.95, 0.95, 0.95, 0.9, 0.85, 0.75, 0.6, 0.4, 0.25, 0.15, 0.1, 0.1]
KEEP_CHANCE = np.array([_SPADES + 3 * _SIDE_SUIT, _SPADES_FOR_NIL + 3 * _SIDE_SUIT_FOR_NIL])
"""The chance that each card is kept by a player who draws for tricks (row 0) or for nil (row 1)."""

CAUTION = 0.8
"""How far under their count a player bids, on average."""
SPREAD = 0.7
"""The standard deviation of a bid about that."""
_HEED = 0.2
"""How far a second bidder moves from their own count towards the tricks that the first bid leaves."""


@light
def count_tricks(player: Player, their_keeps: int, counts: Floats, pad: Singles) -> float:
    """The tricks that a fresh hand can expect. `counts` weighs each product of two features."""
    guess_holdings(player.unseen, 13, pad[ODDS])
    describe_hand(player, their_keeps, pad[ODDS], pad[TABLE])
    count = 0.0
    for one in range(HAND_FEATURES):
        for other in range(HAND_FEATURES):
            count += counts[one, other] * pad[TABLE, one] * pad[TABLE, other]
    return count


@light
def usual_bid(count: float, heard: int) -> float:
    """The middle of the bids made on this count, after hearing a bid, a nil or NO_BID."""
    if heard > 0:
        count += _HEED * (13 - CAUTION - heard - count)
    return count - CAUTION


@light
def whole_bid(bid: float) -> int:
    return min(13, max(1, int(bid + 0.5)))
