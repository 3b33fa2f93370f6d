"""Training the draw: a hand is played out, then again with one choice reversed, and the gain is fitted."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from spadille.bots.thinking.draw import DEAD, HELD, UNSEEN, describe_offer
from spadille.bots.thinking.inputs import DRAW_SHAPE, OFFER_FEATURES, WIDTH
from spadille.bots.thinking.kernels.dense import dense_layer
from spadille.bots.thinking.kernels.policy import HIDDEN, SCRATCH_SHAPE
from spadille.bots.thinking.kernels.position import NO_BID, PlayerState
from spadille.game.tricks import TRICKS
from spadille.lab.training.adam import Adam
from spadille.lab.training.counting import most_by_policy
from spadille.lab.training.deals import draw, shuffled
from spadille.solver.masks import ALL_CARDS, PLACES, by_place
from spadille.system.arrays import Floats, Masks, Singles
from spadille.system.compiled import float_helper, kernel

CHOICES_A_STEP = 1024
_NO_TURN = -1
_ROUGH_WORTH = np.array(
    by_place([0.9] * 8 + [1.0, 1.1, 1.2, 1.3, 1.4], [0.0] * 8 + [0.1, 0.15, 0.3, 0.5, 0.75])
)
"""In tricks. It is a control variate for the luck of the second card, so it need not be right."""

_describe_offer = float_helper(describe_offer)


@kernel()
def draw_by_net(
    stock: Masks,
    their_keeps: int,
    net: Singles,
    reverse: int,
    features: Singles,
    gains: Floats,
    scratch: Singles,
) -> PlayerState:
    """A whole draw, with the choice on turn `reverse` reversed. Notes each turn's features and gain."""
    places = np.empty(PLACES, np.int8)
    for card in range(PLACES):
        places[card] = UNSEEN if ALL_CARDS >> card & 1 else DEAD
    hand = seen = keeps = 0
    for turn in range(TRICKS):
        offer, second = stock[2 * turn], stock[2 * turn + 1]
        _describe_offer(places, offer, (their_keeps * turn + 6) // TRICKS, turn, features[turn])
        dense_layer(features[turn], net[:-1], scratch[HIDDEN])
        gains[turn] = 0
        for unit in range(WIDTH):
            gains[turn] += max(0, scratch[HIDDEN, unit]) * net[-1, unit]
        kept = (gains[turn] > 0) != (turn == reverse)
        places[offer], places[second] = (HELD, DEAD) if kept else (DEAD, HELD)
        hand |= 1 << (offer if kept else second)
        seen |= 1 << offer | 1 << second
        keeps += kept
    return PlayerState(0, hand, ALL_CARDS & ~seen, NO_BID, 0, keeps)


@kernel()
def _experiment(net: Singles, policy: Singles, counts: Floats, rng: Generator) -> tuple[Singles, Singles]:
    """Some offers' features, and the tricks that keeping each one gained."""
    offers = np.zeros((CHOICES_A_STEP, OFFER_FEATURES), np.float32)
    results = np.zeros(CHOICES_A_STEP, np.float32)
    features, gains = np.zeros((2, TRICKS, OFFER_FEATURES), np.float32), np.zeros((2, TRICKS))
    scratch, found = np.zeros(SCRATCH_SHAPE, np.float32), 0
    while found < CHOICES_A_STEP:
        stock, leading = shuffled(rng), rng.random() < 0.5
        them = draw(1, stock[2 * TRICKS :], False, rng)
        me = draw_by_net(stock, them.keeps, net, _NO_TURN, features[0], gains[0], scratch)
        usual = most_by_policy(me, them, leading, policy, counts, scratch)
        for turn in range(TRICKS):
            # Close choices are sampled most often.
            if found < CHOICES_A_STEP and rng.random() < 0.03 + np.exp(-((gains[0, turn] / 0.2) ** 2)):
                me = draw_by_net(stock, them.keeps, net, turn, features[1], gains[1], scratch)
                gain = (usual - most_by_policy(me, them, leading, policy, counts, scratch)) * (
                    1 if gains[0, turn] > 0 else -1
                )
                luck = _ROUGH_WORTH[stock[2 * turn + 1]] - _ROUGH_WORTH[stock[2 * turn + 1 :]].mean()
                for feature in range(OFFER_FEATURES):
                    offers[found, feature] = features[0, turn, feature]
                results[found] = gain + luck
                found += 1
    return offers, results


def learn_draw(
    steps: int, policy: Singles, counts: Floats, rng: Generator, advance: Callable[[], None]
) -> Singles:
    net = (rng.standard_normal(DRAW_SHAPE) / 8).astype(np.float32)
    net[-1] /= 8
    adam = Adam(net)
    for step in range(steps):
        offers, results = _experiment(net, policy, counts, rng)
        hidden = np.maximum(0, offers @ net[:-1])
        errors = results - hidden @ net[-1]
        gradient = np.vstack([offers.T @ (np.outer(errors, net[-1]) * (hidden > 0)), errors @ hidden])
        adam.step(gradient, 0.006 * (1 - step / steps))
        advance()
    return net
