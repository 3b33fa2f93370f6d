"""What a bid or a card leads to in each world, when both sides follow the policy."""

import numpy as np

from spadille.bots.thinking.kernels.policy import SCRATCH_SHAPE, roll_out
from spadille.bots.thinking.kernels.position import after, lowest_equal_of
from spadille.bots.thinking.kernels.worlds import BOT, STYLE, Facts, current_position
from spadille.solver.masks import NO_CARD
from spadille.system.arrays import Floats, Masks, Singles
from spadille.system.compiled import kernel


@kernel()
def tricks_after_cards(
    facts: Facts, worlds: Masks, plays: Masks, cards: Masks, payoffs: Floats, policy: Singles
) -> Masks:
    """The bot's tricks at the end of the hand, by world and card. NO_CARD leaves it to the policy."""
    scratch, tricks = np.zeros(SCRATCH_SHAPE, np.float32), np.zeros((len(worlds), len(cards)), np.int64)
    for n in range(len(worlds)):
        position, theirs = current_position(facts, worlds[n], plays), payoffs[worlds[n, STYLE]]
        for option in range(len(cards)):
            start = position if cards[option] == NO_CARD else after(position, cards[option])
            tricks[n, option] = roll_out(start, payoffs[BOT], theirs, policy, scratch)
    return tricks


@kernel()
def lowest_equal(facts: Facts, plays: Masks, card: int) -> int:
    return lowest_equal_of(current_position(facts, np.zeros(3, np.int64), plays), card)
