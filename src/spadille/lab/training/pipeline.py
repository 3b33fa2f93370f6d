"""All of training, from random weights to those that the bots play with."""

from collections.abc import Callable

from numpy.random import default_rng

from spadille.bots.thinking.weights import Weights
from spadille.lab.training.cards import learn_cards
from spadille.lab.training.continuations import sample_continuations
from spadille.lab.training.counting import learn_counts
from spadille.lab.training.draws import learn_draw


def learn(card_steps: int, draw_steps: int, seed: int, advance: Callable[[], None]) -> Weights:
    """`advance` is called after each step."""
    policy, rough = learn_cards(card_steps, default_rng([seed, 0]), advance)
    counts = learn_counts(1 + card_steps // 100, policy, rough, default_rng([seed, 3]))
    draw = learn_draw(draw_steps, policy, counts, default_rng([seed, 1]), advance)
    return Weights(policy, counts, draw, sample_continuations(policy, counts, default_rng([seed, 2])))
