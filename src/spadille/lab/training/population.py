"""Whom the learner plays: itself, its earlier selves, and careless and greedy players."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from spadille.bots.thinking.inputs import DRAW_SHAPE, KEEPS_SHAPE, MEETINGS_SHAPE, POLICY_SHAPE
from spadille.bots.thinking.kinds import COUNTS, PAR
from spadille.bots.thinking.style import USUAL_GREED
from spadille.bots.thinking.weights import Weights
from spadille.lab.training.stocks import HABITS, Flags, Stocks
from spadille.system.arrays import Floats, Masks, Singles

_KEPT = 8

_FADING = 0.6
_IMAGINED = 20
"""So many offers to a careless player are added to what was seen, so that no chance is zero."""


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


class Observations:
    """What the players were seen to do, which becomes `expert`'s belief about an opponent."""

    def __init__(self) -> None:
        self.offered, self.kept, self.met = (
            np.zeros(KEEPS_SHAPE),
            np.zeros(KEEPS_SHAPE),
            np.zeros(MEETINGS_SHAPE),
        )

    def note_keeps(self, decks: Masks, stocks: Stocks, kept: Flags, players: Flags, plan: int) -> None:
        """`players` picks, by deal and seat, those who drew by this plan."""
        cells = decks[players.nonzero()[0], None], stocks.offers[players]
        np.add.at(self.offered[:, plan], cells, 1)
        np.add.at(self.kept[:, plan], cells, kept[players])

    def note_meetings(self, kinds: Masks, blind_nils: Flags) -> None:
        for seats in (slice(None), slice(None, None, -1)):
            pairs, (mine, theirs) = kinds[:, seats], blind_nils[:, seats].T
            np.add.at(self.met, (mine.astype(int), *pairs.T), ~theirs)

    def fade(self) -> None:
        """Earlier players count for less."""
        for counts in (self.offered, self.kept, self.met):
            counts *= _FADING

    def keep_chances(self) -> Floats:
        return np.asarray((self.kept + _IMAGINED * HABITS) / (self.offered + _IMAGINED)).clip(0.02, 0.99)

    def meetings(self) -> Floats:
        # Even the rarest kind is given a few opponents, whose counts make up the rest of the tricks.
        met = self.met + 0.3 * np.exp(-0.5 * ((COUNTS[:, None] + COUNTS - 2 * PAR) / 1.5) ** 2)
        return np.asarray(met / met.sum(axis=(1, 2), keepdims=True))

    def saved(self) -> list[np.ndarray]:
        return [self.offered, self.kept, self.met]

    def restore(self, saved: list[np.ndarray]) -> None:
        self.offered, self.kept, self.met = saved
