"""The likely futures from which match equity is worked out: hands between a good player and the field."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from spadille.lab.training.deals import draw, shuffled, with_bid
from spadille.search.arrays import Floats, Singles
from spadille.search.compiled import kernel
from spadille.search.instinct import PAD_SHAPE, play_out
from spadille.search.masks import NO_CARD
from spadille.search.position import Position

HORIZON, FUTURES = 10, 2048
_GREEDY_SHARE = 0.8
_BAG = 8.0
"""What a bag costs, in points, over a match."""


@kernel()
def _points(bid: int, tricks: int) -> float:
    return 10.0 * bid - _BAG * (tricks - bid) if tricks >= bid else -10.0 * bid


@kernel()
def likely_futures(weights: Singles, counts: Floats, rng: Generator) -> NDArray[np.int8]:
    """By hand and future: the player's bid, the opponent's bid, and the player's tricks."""
    hands, pad = np.zeros((HORIZON, FUTURES, 3), np.int8), np.zeros(PAD_SHAPE, np.float32)
    mine, theirs = np.zeros(14), np.zeros(14)
    for future in range(FUTURES):
        greedy = future < _GREEDY_SHARE * FUTURES
        for hand in range(HORIZON):
            stock = shuffled(rng)
            me, them = draw(0, stock[:26], False, rng), draw(1, stock[26:], False, rng)
            them = with_bid(them, me, counts, 0.4 * rng.standard_normal(), pad)
            # A low bid leaves a greedy opponent more bags to collect.
            me = with_bid(me, them, counts, 0.4 * rng.standard_normal() - greedy, pad)
            for tricks in range(14):
                mine[tricks] = _points(me.bid, tricks) - _points(them.bid, 13 - tricks)
                theirs[13 - tricks] = 13 - tricks if greedy else -mine[tricks]
            start = (
                Position(me, them, NO_CARD, False)
                if (future + hand) % 2
                else Position(them, me, NO_CARD, False)
            )
            hands[hand, future, 0], hands[hand, future, 1] = me.bid, them.bid
            hands[hand, future, 2] = play_out(start, mine, theirs, weights, pad)
    return hands
