"""What a bid or a card leads to in each world: when both sides play by instinct, and with hands open."""

import numpy as np

from spadille.search.arrays import Floats, Masks, Singles
from spadille.search.compiled import kernel
from spadille.search.habits import count_tricks
from spadille.search.instinct import PAD_SHAPE, favourite, play_out
from spadille.search.position import Player, after, stand_in
from spadille.search.solver import Table, card_values
from spadille.search.worlds import TEMPER, THINKER, Facts, opening, present


@kernel()
def tricks_after_cards(
    facts: Facts, worlds: Masks, plays: Masks, cards: Masks, payoffs: Floats, weights: Singles
) -> Masks:
    """The thinker's tricks at the end of the hand, by world and card."""
    pad, tricks = np.zeros(PAD_SHAPE, np.float32), np.zeros((len(worlds), len(cards)), np.int64)
    for n in range(len(worlds)):
        position, theirs = present(facts, worlds[n], plays), payoffs[worlds[n, TEMPER]]
        for option in range(len(cards)):
            tricks[n, option] = play_out(
                after(position, cards[option]), payoffs[THINKER], theirs, weights, pad
            )
    return tricks


@kernel()
def tricks_after_bid(
    facts: Facts, worlds: Masks, bid: int, their_bids: Masks, payoffs: Floats, weights: Singles
) -> Masks:
    """The thinker's tricks in each world. There is a set of payoffs for each bid of the opponent's."""
    pad, tricks = np.zeros(PAD_SHAPE, np.float32), np.zeros(len(worlds), np.int64)
    me = Player(0, facts.me.hand, facts.me.unseen, bid, 0, facts.me.keeps)
    for n in range(len(worlds)):
        start = opening(Facts(me, their_bids[n], facts.their_keeps, facts.leading, facts.broken), worlds[n])
        stakes = payoffs[their_bids[n]]
        tricks[n] = play_out(start, stakes[THINKER], stakes[worlds[n, TEMPER]], weights, pad)
    return tricks


@kernel()
def open_hand_worths(
    facts: Facts, worlds: Masks, plays: Masks, cards: Masks, payoff: Floats, table: Table
) -> Floats:
    """The thinker's payoff by world and card, if both hands are then shown and played perfectly."""
    worths, by_place = np.zeros((len(worlds), len(cards))), np.zeros(52)
    for n in range(len(worlds)):
        mover, other, led, broken = present(facts, worlds[n], plays)
        card_values(mover.hand, other.hand, led, broken, payoff[mover.taken :], table, by_place)
        for option in range(len(cards)):
            worths[n, option] = by_place[cards[option]]
    return worths


@kernel()
def my_count(facts: Facts, counts: Floats) -> float:
    return count_tricks(facts.me, facts.their_keeps, counts, np.zeros(PAD_SHAPE, np.float32))


@kernel()
def card_by_instinct(facts: Facts, plays: Masks, payoff: Floats, weights: Singles) -> int:
    # Instinct never looks at the other hand, so any world will do.
    position = present(facts, np.zeros(3, np.int64), plays)
    return favourite(position, payoff, weights, np.zeros(PAD_SHAPE, np.float32))


@kernel()
def lowest_equal(facts: Facts, plays: Masks, card: int) -> int:
    return stand_in(present(facts, np.zeros(3, np.int64), plays), card)
