"""Teaching the policy: each deal is played several times, and the cards of the better lines are favoured.

This is REINFORCE with the deal's own mean as the baseline, which removes the luck of the cards. Its gradient
is a weighted sum of gaps between two cards' scores. Most weights are tiny, so a sample of them will do.
"""

import jax
import numpy as np
from numpy.random import Generator

from spadille.bots.thinking.inputs import CARD_LAYER, POLICY_SHAPE, SECOND_LAYER, WIDTH
from spadille.bots.thinking.kernels.policy import LEAK
from spadille.game.tricks import TRICKS
from spadille.lab.training.lines import (
    BY_CHANCE,
    BY_POLICY,
    LINE,
    PLAYED,
    REPLYING,
    RIVAL,
    SEAT,
    Deals,
    play_and_note,
)
from spadille.system.arrays import Masks, Singles

DEALS, _REPLAYS = 256, 4
_GAPS = 2048
"""For leads, and again for replies."""


def random_policy(rng: Generator) -> Singles:
    policy = rng.standard_normal(POLICY_SHAPE, np.float32)
    policy[:, :SECOND_LAYER] /= np.sqrt(SECOND_LAYER)
    policy[:, SECOND_LAYER:CARD_LAYER] /= 4 * WIDTH
    policy[:, CARD_LAYER:] /= np.sqrt(RIVAL - PLAYED)
    return policy


def card_lesson(
    deals: Deals, policies: tuple[Singles, Singles], exploration: float, rng: Generator
) -> tuple[tuple[Singles, Singles], Masks]:
    """Pairs of cards with how much the first should gain on the second, and each line's tricks.

    `exploration` pulls towards equal chances, so that every card goes on being tried.
    """
    tricks, notes = play_and_note(deals, policies, _REPLAYS, rng)
    rewards = np.take_along_axis(deals.payoffs, np.stack([tricks, TRICKS - tricks], axis=1), axis=2)
    gains = (rewards - rewards.mean(axis=2, keepdims=True)).swapaxes(1, 2).reshape(-1, 2)
    line, seat, replying, by_policy, by_chance = notes[:, [LINE, SEAT, REPLYING, BY_POLICY, BY_CHANCE]].T
    weights = gains[line.astype(int), seat.astype(int)] * by_policy - exploration * by_chance
    edges = (np.abs(weights) * (replying == np.arange(2)[:, None])).cumsum(axis=1)
    points = (np.arange(_GAPS) + rng.random()) / _GAPS
    chosen = np.array([row.searchsorted(points * row[-1]) for row in edges])
    return (
        notes[chosen, :LINE],
        (np.sign(weights[chosen]) * edges[:, -1:] / _GAPS).astype(np.float32),
    ), tricks


def card_loss(policy: jax.Array, pairs: jax.Array, weights: jax.Array) -> jax.Array:
    """The network is that of kernels/policy.py."""

    def layer(inputs: jax.Array, rows: jax.Array) -> jax.Array:
        return jax.nn.leaky_relu(inputs @ rows, LEAK)

    state = layer(pairs[..., :PLAYED], policy[:, :SECOND_LAYER]) @ policy[:, SECOND_LAYER:CARD_LAYER]
    played, rival = (
        layer(card, policy[:, CARD_LAYER:]) for card in (pairs[..., PLAYED:RIVAL], pairs[..., RIVAL:])
    )
    return -(weights[..., None] * state * (played - rival)).sum()
