"""Worlds: guesses at all that the thinker cannot see, and how well each explains what the opponent did."""

from typing import NamedTuple

import numpy as np

from spadille.search.arrays import Floats, Masks, Singles
from spadille.search.bits import count as size
from spadille.search.compiled import kernel
from spadille.search.habits import count_tricks, usual_bid
from spadille.search.instinct import CHANCES, PAD_SHAPE, weigh
from spadille.search.masks import NO_CARD
from spadille.search.position import NO_BID, Player, Position, after, options, stand_in
from spadille.search.vectors import light

# A world is a row: the opponent's 13 cards, the cards that they did not see in the draw, and their temper.
HAND, UNSEEN, TEMPER = range(3)
# A temper is a row of the payoffs, each by its player's own tricks. The thinker's is the last.
SHREWD, GREEDY, THINKER = range(3)
"""A shrewd opponent plays for the match. A greedy one takes every trick, whatever the bags."""

_SHARP_BID, _ROUGH_BID = 0.5, 1.0
"""The standard deviation of a bid about the usual one: for a good counter, and for anyone else."""
_FALSE_BID = 0.03
"""The share of bids that say nothing of the hand."""
_ODD_CARD = 0.12
"""The share of cards that are played for no reason that instinct knows."""
_SHARPNESS = 0.4
"""Other players follow instinct less closely than it follows itself."""


class Facts(NamedTuple):
    """What the thinker knows of the hand as it stood before the first lead."""

    me: Player
    their_bid: int
    their_keeps: int
    leading: bool
    broken: bool


@light
def opening(facts: Facts, world: Masks) -> Position:
    them = Player(1, world[HAND], world[UNSEEN], facts.their_bid, 0, facts.their_keeps)
    mover, other = (facts.me, them) if facts.leading else (them, facts.me)
    return Position(mover, other, NO_CARD, facts.broken)


@light
def present(facts: Facts, world: Masks, plays: Masks) -> Position:
    position = opening(facts, world)
    for card in plays:
        position = after(position, card)
    return position


@kernel()
def their_counts(facts: Facts, worlds: Masks, counts: Floats) -> Floats:
    """The tricks that the opponent would count in each world."""
    pad, counted = np.zeros(PAD_SHAPE, np.float32), np.zeros(len(worlds))
    for n in range(len(worlds)):
        them = Player(1, worlds[n, HAND], worlds[n, UNSEEN], NO_BID, 0, facts.their_keeps)
        counted[n] = count_tricks(them, facts.me.keeps, counts, pad)
    return counted


@light
def _bell(miss: float, spread: float) -> float:
    return float(np.exp(-((miss / spread) ** 2) / 2) / (2.5 * spread))


@kernel()
def bid_likelihoods(facts: Facts, counted: Floats) -> Floats:
    likelihoods = np.zeros(len(counted))
    for n in range(len(counted)):
        if facts.their_bid == 0:
            fit = 1 / (1 + np.exp(counted[n] - 3))
        else:
            usual = usual_bid(counted[n], facts.me.bid if facts.leading else NO_BID)
            miss = facts.their_bid - min(13.0, max(1.0, usual))
            fit = 0.6 * _bell(miss + 0.15, _SHARP_BID) + 0.4 * _bell(miss, _ROUGH_BID)
        likelihoods[n] = (1 - _FALSE_BID) * fit + _FALSE_BID / 14
    return likelihoods


@kernel()
def card_likelihoods(facts: Facts, worlds: Masks, plays: Masks, payoffs: Floats, weights: Singles) -> Floats:
    """The chance, in each world, that the opponent would have chosen the cards that they did."""
    pad, likelihoods = np.zeros(PAD_SHAPE, np.float32), np.ones(len(worlds))
    for n in range(len(worlds)):
        position = opening(facts, worlds[n])
        for card in plays:
            cards = options(position)
            if position.mover.side and cards & cards - 1:
                weigh(position, cards, payoffs[worlds[n, TEMPER]], weights, pad, _SHARPNESS)
                chance = pad[CHANCES, size(cards & (1 << stand_in(position, card)) - 1)]
                likelihoods[n] *= (1 - _ODD_CARD) * chance + _ODD_CARD / size(cards)
            position = after(position, card)
    return likelihoods
