"""Teaching the count of a fresh hand: a least-squares fit to the tricks that such hands take."""

import numpy as np
from numpy.random import Generator

from spadille.lab.training.deals import draw, shuffled
from spadille.search.arrays import Floats, Singles
from spadille.search.compiled import kernel
from spadille.search.features import HAND_FEATURES
from spadille.search.habits import count_tricks, usual_bid, whole_bid
from spadille.search.instinct import PAD_SHAPE, TABLE, play_out
from spadille.search.masks import NO_CARD
from spadille.search.position import NO_BID, Player, Position

_HANDS_A_BATCH = 1024
_MOST: Floats = np.arange(14, dtype=np.float64)


@kernel()
def most_by_instinct(
    me: Player, them: Player, leading: bool, weights: Singles, counts: Floats, pad: Singles
) -> int:
    """My tricks when both bid as usual and play for every trick."""
    my_bid = whole_bid(usual_bid(count_tricks(me, them.keeps, counts, pad), NO_BID))
    their_bid = whole_bid(usual_bid(count_tricks(them, me.keeps, counts, pad), NO_BID))
    me = Player(0, me.hand, me.unseen, my_bid, 0, me.keeps)
    them = Player(1, them.hand, them.unseen, their_bid, 0, them.keeps)
    start = Position(me, them, NO_CARD, False) if leading else Position(them, me, NO_CARD, False)
    return play_out(start, _MOST, _MOST, weights, pad)


@kernel()
def _hands(weights: Singles, counts: Floats, rng: Generator) -> tuple[Floats, Floats]:
    """Some hands' features, and their tricks."""
    features, tricks = np.zeros((_HANDS_A_BATCH, HAND_FEATURES)), np.zeros(_HANDS_A_BATCH)
    pad = np.zeros(PAD_SHAPE, np.float32)
    for n in range(_HANDS_A_BATCH):
        stock = shuffled(rng)
        me, them = draw(0, stock[:26], False, rng), draw(1, stock[26:], False, rng)
        tricks[n] = most_by_instinct(me, them, n % 2 == 0, weights, counts, pad)
        count_tricks(me, them.keeps, counts, pad)
        for feature in range(HAND_FEATURES):
            features[n, feature] = pad[TABLE, feature]
    return features, tricks


def learn_counts(batches: int, weights: Singles, rough: Floats, rng: Generator) -> Floats:
    """What each product of two features is worth, in tricks."""
    pairs = np.triu_indices(HAND_FEATURES)
    # Starting from the identity keeps the weights of rare products small.
    moments, sums = np.eye(len(pairs[0])), np.zeros(len(pairs[0]))
    for _ in range(batches):
        features, tricks = _hands(weights, rough, rng)
        products = features[:, pairs[0]] * features[:, pairs[1]]
        moments += products.T @ products
        sums += tricks @ products
    counts = np.zeros_like(rough)
    counts[pairs] = np.linalg.solve(moments, sums)
    return counts
