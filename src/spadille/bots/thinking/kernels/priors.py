"""Priors on how players draw and bid. No chance here is zero, so every legal history stays possible."""

import numpy as np

from spadille.bots.thinking.inputs import HAND_FEATURES
from spadille.bots.thinking.kernels.features import describe_hand, guess_holdings
from spadille.bots.thinking.kernels.policy import ODDS, STATE_INPUTS
from spadille.bots.thinking.kernels.position import PlayerState
from spadille.game.tricks import TRICKS
from spadille.solver.masks import by_place
from spadille.system.arrays import Floats, Singles
from spadille.system.compiled import float_helper

_TRUMPS = [0.93, 0.93, 0.94, 0.94, 0.95, 0.95, 0.96, 0.97, 0.98, 0.98, 0.99, 0.99, 0.99]
_SIDE_SUIT = [0.02, 0.02, 0.02, 0.02, 0.02, 0.02, 0.02, 0.03, 0.05, 0.12, 0.6, 0.94, 0.98]
_TRUMPS_FOR_NIL = [0.8, 0.7, 0.5, 0.3, 0.15, 0.1, 0.05, 0.05, 0.05, 0.05, 0.05, 0.05, 0.05]
_SIDE_SUIT_FOR_NIL = [0.95, 0.95, 0.95, 0.95, 0.9, 0.85, 0.75, 0.6, 0.4, 0.25, 0.15, 0.1, 0.1]
KEEP_CHANCE = np.array([by_place(_TRUMPS, _SIDE_SUIT), by_place(_TRUMPS_FOR_NIL, _SIDE_SUIT_FOR_NIL)])
"""The chance that each card is kept by a player who draws for tricks (row 0) or for nil (row 1)."""

CAUTION = 0.8
"""How far under their count a player bids, on average."""
SPREAD = 0.7
"""The standard deviation of a bid about that."""
_FIRST_BID_WEIGHT = 0.2
"""How far a second bidder moves from their own count towards the tricks that the first bid leaves."""


@float_helper
def count_tricks(player: PlayerState, their_keeps: int, counts: Floats, scratch: Singles) -> float:
    """The tricks that a fresh hand can expect. `counts` weighs each product of two features."""
    guess_holdings(player.unseen, TRICKS, scratch[ODDS])
    describe_hand(player, their_keeps, scratch[ODDS], scratch[STATE_INPUTS])
    count = 0.0
    for one in range(HAND_FEATURES):
        for other in range(HAND_FEATURES):
            count += counts[one, other] * scratch[STATE_INPUTS, one] * scratch[STATE_INPUTS, other]
    return count


@float_helper
def usual_bid(count: float, heard: int) -> float:
    """The mean bid on this count. `heard` is the opponent's bid, or NO_BID."""
    if heard > 0:
        count += _FIRST_BID_WEIGHT * (TRICKS - CAUTION - heard - count)
    return count - CAUTION


@float_helper
def whole_bid(bid: float, bid_range: tuple[int, int]) -> int:
    return min(bid_range[1], max(bid_range[0], int(bid + 0.5)))
