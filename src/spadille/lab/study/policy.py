"""`strong`'s policy network, made to choose among some of the legal cards."""

from collections.abc import Sequence

import numpy as np

from spadille.bots.thinking.belief import payoffs_of
from spadille.bots.thinking.facts import facts_of, plays_of
from spadille.bots.thinking.kernels.policy import CHANCES, SCRATCH_SHAPE, card_chances
from spadille.bots.thinking.kernels.position import lowest_equal_of
from spadille.bots.thinking.kernels.worlds import BOT, Facts, current_position
from spadille.bots.thinking.weights import shipped_weights
from spadille.game.cards import Card
from spadille.game.tricks import TRICKS
from spadille.game.view import View
from spadille.solver.bits import count, lowest
from spadille.solver.masks import bit_layout
from spadille.system.arrays import Floats, Masks, Singles
from spadille.system.compiled import kernel

_EVERY_TRICK = np.arange(TRICKS + 1.0)


def best_of(view: View, cards: Sequence[Card]) -> Card:
    """In a Duel it plays for every trick, and in Honeymoon for the seventh."""
    if len(cards) == 1:
        return cards[0]
    layout, weights = bit_layout(view.rules.deck), shipped_weights()
    payoff = _EVERY_TRICK if view.rules.bidding else payoffs_of(view, view.bids, weights)[BOT]
    return layout.cards[_best(facts_of(view), plays_of(view), layout.mask_of(cards), payoff, weights.policy)]


@kernel()
def _best(facts: Facts, plays: Masks, cards: int, payoff: Floats, policy: Singles) -> int:
    position, scratch = (
        current_position(facts, np.zeros(3, np.int64), plays),
        np.zeros(SCRATCH_SHAPE, np.float32),
    )
    # The network has only ever been shown the lowest of a run of equals.
    options = 0
    while cards:
        options |= 1 << lowest_equal_of(position, lowest(cards))
        cards &= cards - 1
    card_chances(position, options, payoff, policy, scratch, 1.0)
    for _ in range(np.argmax(scratch[CHANCES, : count(options)])):
        options &= options - 1
    return lowest(options)
