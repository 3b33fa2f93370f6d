"""The continuations that match equity averages over: hands of a good player against typical opponents."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from spadille.bots.thinking.inputs import CONTINUATIONS, CONTINUATIONS_SHAPE, HORIZON
from spadille.bots.thinking.kernels.policy import SCRATCH_SHAPE, roll_out
from spadille.bots.thinking.kernels.position import Position
from spadille.game.tricks import TRICKS
from spadille.lab.training.deals import CONTRACTS, OVERTRICKS, draw, shuffled, with_bid
from spadille.solver.masks import NO_CARD
from spadille.system.arrays import Floats, Singles
from spadille.system.compiled import kernel

_GREEDY_SHARE = 0.8
_BAG_COST = 8
"""What a bag costs, in points, over a match."""
_POINTS = CONTRACTS - _BAG_COST * OVERTRICKS


@kernel()
def sample_continuations(policy: Singles, counts: Floats, rng: Generator) -> NDArray[np.int8]:
    """By hand and continuation: the player's bid, the opponent's bid, and the player's tricks."""
    hands, scratch = np.zeros(CONTINUATIONS_SHAPE, np.int8), np.zeros(SCRATCH_SHAPE, np.float32)
    mine, theirs = np.zeros(TRICKS + 1), np.zeros(TRICKS + 1)
    for continuation in range(CONTINUATIONS):
        greedy = continuation < _GREEDY_SHARE * CONTINUATIONS
        for hand in range(HORIZON):
            stock = shuffled(rng)
            me, them = draw(0, stock, False, rng), draw(1, stock[2 * TRICKS :], False, rng)
            them = with_bid(them, me, counts, 0.4 * rng.standard_normal(), scratch)
            # A low bid leaves a greedy opponent more bags to collect.
            me = with_bid(me, them, counts, 0.4 * rng.standard_normal() - greedy, scratch)
            for tricks in range(TRICKS + 1):
                mine[tricks] = _POINTS[me.bid, tricks] - _POINTS[them.bid, TRICKS - tricks]
                theirs[TRICKS - tricks] = TRICKS - tricks if greedy else -mine[tricks]
            start = (
                Position(me, them, NO_CARD, False)
                if (continuation + hand) % 2
                else Position(them, me, NO_CARD, False)
            )
            hands[hand, continuation, 0], hands[hand, continuation, 1] = me.bid, them.bid
            hands[hand, continuation, 2] = roll_out(start, mine, theirs, policy, scratch)
    return hands
