"""Worlds are guesses at all that the bot cannot see. How well does each fit the play, and how does it end?"""

from typing import NamedTuple

import numpy as np

from spadille.bots.thinking.kernels.policy import (
    CHANCES,
    MEMORY,
    SCRATCH_SHAPE,
    best_card,
    card_chances,
    roll_out,
)
from spadille.bots.thinking.kernels.position import (
    NO_BID,
    PlayerState,
    Position,
    after,
    lowest_equal_of,
    options,
)
from spadille.game.actions import KEEP
from spadille.game.view import View
from spadille.solver.bits import count as size
from spadille.solver.masks import NO_CARD, bit_layout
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


def facts_of(view: View) -> Facts:
    layout = bit_layout(view.rules.deck)
    hand = layout.mask_of(view.hand) | played_mask(view, view.seat)
    my_bid, their_bid = (view.bids[seat] for seat in (view.seat, view.opponent))
    unseen = layout.all_cards & ~hand & ~layout.mask_of(view.discards)
    return Facts(
        PlayerState(
            0, hand, unseen, NO_BID if my_bid is None else my_bid, 0, view.draws[view.seat].count(KEEP)
        ),
        NO_BID if their_bid is None else their_bid,
        view.draws[view.opponent].count(KEEP),
        view.first == view.seat,
        not view.rules.break_spades,
    )


def plays_of(view: View) -> Masks:
    place = bit_layout(view.rules.deck).place
    return np.array([place[card] for card in view.plays], np.int64)


def played_mask(view: View, seat: int) -> int:
    return bit_layout(view.rules.deck).mask_of(view.played_by(seat))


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


@kernel()
def tricks_after_cards(
    facts: Facts, worlds: Masks, plays: Masks, cards: Masks, payoffs: Floats, policy: Singles
) -> Masks:
    """The bot's tricks at the end of the hand, by world and card."""
    scratch, tricks = np.zeros(SCRATCH_SHAPE, np.float32), np.zeros((len(worlds), len(cards)), np.int64)
    known = np.zeros(MEMORY, np.int64)
    for n in range(len(worlds)):
        position = current_position(facts, worlds[n], plays)
        for option in range(len(cards)):
            start = after(position, cards[option])
            tricks[n, option] = roll_out(start, payoffs, (BOT, worlds[n, STYLE]), policy, scratch, known)
    return tricks


@kernel()
def lowest_equal(facts: Facts, plays: Masks, card: int) -> int:
    return lowest_equal_of(current_position(facts, np.zeros(3, np.int64), plays), card)
