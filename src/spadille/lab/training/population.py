"""Whom the learner plays: itself, its earlier selves, and careless and greedy players."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from spadille.bots.thinking.inputs import DRAW_SHAPE, POLICY_SHAPE
from spadille.bots.thinking.style import USUAL_GREED
from spadille.bots.thinking.weights import Weights
from spadille.system.arrays import Singles

_KEPT = 8


class Mix(NamedTuple):
    rivals: float
    """The share of hands in which one seat has other weights than the learner's."""
    careless: float
    """The share of seats that draw by habit."""
    greedy: float
    """The share of seats that take every trick."""
    wild: float
    """The share of bids that are moved at random, so that the result of any bid is learned."""


POPULATION = Mix(rivals=0.25, careless=0.35, greedy=USUAL_GREED, wild=0.12)
HEAD_TO_HEAD = Mix(rivals=1, careless=0, greedy=0, wild=0)


class EarlierSelves:
    """A newcomer replaces one at random, so that a few stay for long."""

    def __init__(self) -> None:
        self._policies = np.zeros((_KEPT, *POLICY_SHAPE), np.float32)
        self._draws = np.zeros((_KEPT, *DRAW_SHAPE), np.float32)

    def add(self, weights: Weights, rng: Generator) -> None:
        place = rng.integers(_KEPT) if self._policies.any() else slice(None)
        self._policies[place], self._draws[place] = weights.policy, weights.draw

    def pick(self, rng: Generator) -> tuple[Singles, Singles]:
        """A policy, and the draw's networks."""
        place = rng.integers(_KEPT)
        return self._policies[place], self._draws[place]

    def saved(self) -> list[np.ndarray]:
        return [self._policies, self._draws]

    def restore(self, saved: list[np.ndarray]) -> None:
        self._policies, self._draws = saved
