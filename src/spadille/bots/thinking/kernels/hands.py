"""The inputs for counting a fresh hand."""

import numpy as np

from spadille.bots.thinking.inputs import COUNT_FEATURES, WIDTH, CountInput
from spadille.bots.thinking.kernels.features import describe_hand, guess_holdings
from spadille.bots.thinking.kernels.position import NO_BID, PlayerState
from spadille.game.tricks import TRICKS
from spadille.solver.bits import count as size
from spadille.solver.masks import PLACE, SPADE_MASK, SUIT_PLACES
from spadille.system.arrays import Floats, Masks, Singles
from spadille.system.compiled import float_helper, kernel

_ACE, _JACK_OF_SPADES = PLACE["AH"] - SUIT_PLACES, PLACE["JS"]


@float_helper
def _danger(mine: int, out: int) -> float:
    """Each card, from the lowest, can be led under by the unseen cards below it. Lower ones shield it."""
    danger, shields = 0.0, 0
    while mine:
        danger += max(0.0, 0.5 * size(out & (mine & -mine) - 1) - shields)
        mine, shields = mine & mine - 1, shields + 1
    return danger / 3


@float_helper
def _describe_suits(hand: int, unseen: int, out: Singles) -> None:
    shortest, longest = TRICKS, 0
    for suit in range(1, 4):
        mine = hand >> SUIT_PLACES * suit & SPADE_MASK
        shortest, longest = min(shortest, size(mine)), max(longest, size(mine))
        for below in range(3):
            out[CountInput.ACES + below] += (mine >> _ACE - below & 1) * (size(mine) > below) / 2
        danger = _danger(mine, unseen >> SUIT_PLACES * suit)
        out[CountInput.SIDE_DANGER] += danger / 2
        out[CountInput.WORST_DANGER] = max(out[CountInput.WORST_DANGER], danger)
    out[CountInput.SHORTEST], out[CountInput.LONGEST] = shortest / 2, longest / 2 - 2
    out[CountInput.SPADE_DANGER] = _danger(hand & SPADE_MASK, unseen)
    out[CountInput.HIGH_SPADES] = size((hand & SPADE_MASK) >> _JACK_OF_SPADES) / 2


@kernel()
def describe_hands(hands: Masks, unseen: Masks, their_keeps: Masks) -> tuple[Singles, Floats]:
    """Each hand's HandInputs and CountInputs, and a rough count of its tricks."""
    inputs, rough = np.zeros((len(hands), COUNT_FEATURES), np.float32), np.zeros(len(hands))
    odds = np.zeros(WIDTH, np.float32)
    for n in range(len(hands)):
        guess_holdings(unseen[n], TRICKS, odds)
        player = PlayerState(0, hands[n], unseen[n], NO_BID, 0, 0)
        rough[n] = describe_hand(player, their_keeps[n], odds, inputs[n])
        _describe_suits(hands[n], unseen[n], inputs[n])
    return inputs, rough
