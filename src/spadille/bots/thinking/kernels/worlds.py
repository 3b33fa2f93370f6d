"""Worlds: guesses at all that the bot cannot see, and how well each explains what the opponent did."""

from typing import NamedTuple

import numpy as np

from spadille.bots.thinking.kernels.policy import CHANCES, SCRATCH_SHAPE, card_chances
from spadille.bots.thinking.kernels.position import (
    NO_BID,
    PlayerState,
    Position,
    after,
    lowest_equal_of,
    options,
)
from spadille.bots.thinking.kernels.priors import count_tricks, usual_bid
from spadille.game.tricks import TRICKS
from spadille.solver.bits import count as size
from spadille.solver.masks import NO_CARD
from spadille.system.arrays import Floats, Masks, Singles
from spadille.system.compiled import float_helper, kernel

# A world is a row: the opponent's 13 cards, the cards that they did not see in the draw, and their style.
HAND, UNSEEN, STYLE = range(3)
# The rows of the payoffs: one for each style of opponent, then the bot's. Each is by its player's own tricks.
FOR_MATCH, GREEDY, BOT = range(3)
"""An opponent either plays for the match, or is greedy and takes every trick, whatever the bags."""

_SHARP_BID, _ROUGH_BID = 0.5, 1.0
"""The standard deviation of a bid about the usual one: for a good counter, and for anyone else."""
_FALSE_BID = 0.03
"""The share of bids that say nothing of the hand."""
_RANDOM_CARD = 0.12
"""The share of cards that are taken to be played at random."""
_INVERSE_TEMPERATURE = 0.4
"""Below 1, because other players follow the policy only loosely."""


class Facts(NamedTuple):
    """What the bot knows of the hand as it stood before the first lead."""

    me: PlayerState
    their_bid: int
    their_keeps: int
    leading: bool
    broken: bool


@float_helper
def start_position(facts: Facts, world: Masks) -> Position:
    them = PlayerState(1, world[HAND], world[UNSEEN], facts.their_bid, 0, facts.their_keeps)
    mover, other = (facts.me, them) if facts.leading else (them, facts.me)
    return Position(mover, other, NO_CARD, facts.broken)


@float_helper
def current_position(facts: Facts, world: Masks, plays: Masks) -> Position:
    position = start_position(facts, world)
    for card in plays:
        position = after(position, card)
    return position


@kernel()
def their_counts(facts: Facts, worlds: Masks, counts: Floats) -> Floats:
    """The tricks that the opponent would count in each world."""
    scratch, counted = np.zeros(SCRATCH_SHAPE, np.float32), np.zeros(len(worlds))
    for n in range(len(worlds)):
        them = PlayerState(1, worlds[n, HAND], worlds[n, UNSEEN], NO_BID, 0, facts.their_keeps)
        counted[n] = count_tricks(them, facts.me.keeps, counts, scratch)
    return counted


@float_helper
def _normal_density(miss: float, spread: float) -> float:
    return float(np.exp(-((miss / spread) ** 2) / 2) / (2.5 * spread))


@kernel()
def bid_likelihoods(bid: int, heard: int, counted: Floats, bid_range: tuple[int, int]) -> Floats:
    """The chance of the opponent's bid, for each count of their tricks. `heard` is as in `usual_bid`."""
    likelihoods = np.zeros(len(counted))
    for n in range(len(counted)):
        if bid == 0:
            fit = 1 / (1 + np.exp(counted[n] - 3))
        else:
            usual = usual_bid(counted[n], heard)
            miss = bid - min(bid_range[1], max(bid_range[0], usual))
            fit = 0.6 * _normal_density(miss + 0.15, _SHARP_BID) + 0.4 * _normal_density(miss, _ROUGH_BID)
        likelihoods[n] = (1 - _FALSE_BID) * fit + _FALSE_BID / (TRICKS + 1)
    return likelihoods


@kernel()
def card_likelihoods(facts: Facts, worlds: Masks, plays: Masks, payoffs: Floats, policy: Singles) -> Floats:
    """The chance, in each world, that the opponent would have chosen the cards that they did."""
    scratch, likelihoods = np.zeros(SCRATCH_SHAPE, np.float32), np.ones(len(worlds))
    for n in range(len(worlds)):
        position = start_position(facts, worlds[n])
        for card in plays:
            cards = options(position)
            if position.mover.side and cards & cards - 1:
                card_chances(
                    position, cards, payoffs[worlds[n, STYLE]], policy, scratch, _INVERSE_TEMPERATURE
                )
                chance = scratch[CHANCES, size(cards & (1 << lowest_equal_of(position, card)) - 1)]
                likelihoods[n] *= (1 - _RANDOM_CARD) * chance + _RANDOM_CARD / size(cards)
            position = after(position, card)
    return likelihoods
