"""What a bid or a card leads to in each world: when both sides follow the policy, and with hands open."""

import numpy as np

from spadille.bots.thinking.kernels.policy import SCRATCH_SHAPE, best_card, roll_out
from spadille.bots.thinking.kernels.position import PlayerState, after, lowest_equal_of
from spadille.bots.thinking.kernels.priors import count_tricks
from spadille.bots.thinking.kernels.worlds import BOT, STYLE, Facts, current_position, start_position
from spadille.solver.masks import PLACES
from spadille.solver.search import TranspositionTable, card_values
from spadille.system.arrays import Floats, Masks, Singles
from spadille.system.compiled import kernel


@kernel()
def tricks_after_cards(
    facts: Facts, worlds: Masks, plays: Masks, cards: Masks, payoffs: Floats, policy: Singles
) -> Masks:
    """The bot's tricks at the end of the hand, by world and card."""
    scratch, tricks = np.zeros(SCRATCH_SHAPE, np.float32), np.zeros((len(worlds), len(cards)), np.int64)
    for n in range(len(worlds)):
        position, theirs = current_position(facts, worlds[n], plays), payoffs[worlds[n, STYLE]]
        for option in range(len(cards)):
            tricks[n, option] = roll_out(
                after(position, cards[option]), payoffs[BOT], theirs, policy, scratch
            )
    return tricks


@kernel()
def tricks_after_bid(
    facts: Facts, worlds: Masks, bid: int, their_bids: Masks, payoffs: Floats, policy: Singles
) -> Masks:
    """The bot's tricks in each world. There is a set of payoffs for each bid of the opponent's."""
    scratch, tricks = np.zeros(SCRATCH_SHAPE, np.float32), np.zeros(len(worlds), np.int64)
    me = PlayerState(0, facts.me.hand, facts.me.unseen, bid, 0, facts.me.keeps)
    for n in range(len(worlds)):
        start = start_position(
            Facts(me, their_bids[n], facts.their_keeps, facts.leading, facts.broken), worlds[n]
        )
        stakes = payoffs[their_bids[n]]
        tricks[n] = roll_out(start, stakes[BOT], stakes[worlds[n, STYLE]], policy, scratch)
    return tricks


@kernel()
def open_hand_worths(
    facts: Facts, worlds: Masks, plays: Masks, cards: Masks, payoff: Floats, table: TranspositionTable
) -> Floats:
    """The bot's payoff by world and card, if both hands are then shown and played perfectly."""
    worths, by_place = np.zeros((len(worlds), len(cards))), np.zeros(PLACES)
    for n in range(len(worlds)):
        mover, other, led, broken = current_position(facts, worlds[n], plays)
        card_values(mover.hand, other.hand, led, broken, payoff[mover.taken :], table, by_place)
        for option in range(len(cards)):
            worths[n, option] = by_place[cards[option]]
    return worths


@kernel()
def my_count(facts: Facts, counts: Floats) -> float:
    return count_tricks(facts.me, facts.their_keeps, counts, np.zeros(SCRATCH_SHAPE, np.float32))


@kernel()
def card_by_policy(facts: Facts, plays: Masks, payoff: Floats, policy: Singles) -> int:
    # The policy never looks at the other hand, so any world will do.
    position = current_position(facts, np.zeros(3, np.int64), plays)
    return best_card(position, payoff, policy, np.zeros(SCRATCH_SHAPE, np.float32))


@kernel()
def lowest_equal(facts: Facts, plays: Masks, card: int) -> int:
    return lowest_equal_of(current_position(facts, np.zeros(3, np.int64), plays), card)
