"""Worlds: guesses at all that the bot cannot see, and how well each explains what the opponent did."""

from typing import NamedTuple

import numpy as np

from spadille.bots.thinking.kernels.policy import CHANCES, SCRATCH_SHAPE, best_card, card_chances
from spadille.bots.thinking.kernels.position import (
    PlayerState,
    Position,
    after,
    lowest_equal_of,
    options,
)
from spadille.solver.bits import count as size
from spadille.solver.masks import NO_CARD
from spadille.system.arrays import Floats, Masks, Singles
from spadille.system.compiled import float_helper, kernel

# A world is a row: the opponent's 13 cards, the cards that they did not see in the draw, and their style.
HAND, UNSEEN, STYLE = range(3)
# The rows of the payoffs: one for each style of opponent, then the bot's. Each is by its player's own tricks.
BOT = 2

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


@kernel()
def card_by_policy(facts: Facts, plays: Masks, payoff: Floats, policy: Singles) -> int:
    # The policy never looks at the other hand, so any world will do.
    position = current_position(facts, np.zeros(3, np.int64), plays)
    return best_card(position, payoff, policy, np.zeros(SCRATCH_SHAPE, np.float32))
