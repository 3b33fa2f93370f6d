"""Training the count of a fresh hand: a least-squares fit to the tricks that such hands take."""

import numpy as np
from numpy.random import Generator

from spadille.bots.thinking.inputs import HAND_FEATURES
from spadille.bots.thinking.kernels.policy import SCRATCH_SHAPE, STATE_INPUTS, roll_out
from spadille.bots.thinking.kernels.position import NO_BID, PlayerState, Position
from spadille.bots.thinking.kernels.priors import count_tricks, usual_bid, whole_bid
from spadille.game.tricks import TRICKS
from spadille.lab.training.deals import BID_RANGE, draw, shuffled
from spadille.solver.masks import NO_CARD
from spadille.system.arrays import Floats, Singles
from spadille.system.compiled import kernel

_HANDS_A_BATCH = 1024
_MOST: Floats = np.arange(TRICKS + 1, dtype=np.float64)


@kernel()
def most_by_policy(
    me: PlayerState, them: PlayerState, leading: bool, policy: Singles, counts: Floats, scratch: Singles
) -> int:
    """My tricks when both bid as usual and play for every trick."""
    my_bid = whole_bid(usual_bid(count_tricks(me, them.keeps, counts, scratch), NO_BID), BID_RANGE)
    their_bid = whole_bid(usual_bid(count_tricks(them, me.keeps, counts, scratch), NO_BID), BID_RANGE)
    me = PlayerState(0, me.hand, me.unseen, my_bid, 0, me.keeps)
    them = PlayerState(1, them.hand, them.unseen, their_bid, 0, them.keeps)
    start = Position(me, them, NO_CARD, False) if leading else Position(them, me, NO_CARD, False)
    return roll_out(start, _MOST, _MOST, policy, scratch)


@kernel()
def _hands(policy: Singles, counts: Floats, rng: Generator) -> tuple[Floats, Floats]:
    """Some hands' features, and their tricks."""
    features, tricks = np.zeros((_HANDS_A_BATCH, HAND_FEATURES)), np.zeros(_HANDS_A_BATCH)
    scratch = np.zeros(SCRATCH_SHAPE, np.float32)
    for n in range(_HANDS_A_BATCH):
        stock = shuffled(rng)
        me, them = draw(0, stock, False, rng), draw(1, stock[2 * TRICKS :], False, rng)
        tricks[n] = most_by_policy(me, them, n % 2 == 0, policy, counts, scratch)
        count_tricks(me, them.keeps, counts, scratch)
        for feature in range(HAND_FEATURES):
            features[n, feature] = scratch[STATE_INPUTS, feature]
    return features, tricks


def learn_counts(batches: int, policy: Singles, rough: Floats, rng: Generator) -> Floats:
    """What each product of two features is worth, in tricks."""
    pairs = np.triu_indices(HAND_FEATURES)
    # Starting from the identity keeps the weights of rare products small (ridge regression).
    moments, sums = np.eye(len(pairs[0])), np.zeros(len(pairs[0]))
    for _ in range(batches):
        features, tricks = _hands(policy, rough, rng)
        products = features[:, pairs[0]] * features[:, pairs[1]]
        moments += products.T @ products
        sums += tricks @ products
    counts = np.zeros_like(rough)
    counts[pairs] = np.linalg.solve(moments, sums)
    return counts
