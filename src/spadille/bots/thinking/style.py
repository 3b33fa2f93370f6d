"""What kind of player the opponent is. A view has no earlier hands, but the bags show how they went."""

from functools import lru_cache

import numpy as np

from spadille.bots.thinking.inputs import FOR_MATCH, GREEDY
from spadille.bots.thinking.weights import Weights
from spadille.game.fields import Pair
from spadille.game.tricks import TRICKS

USUAL_GREED = 3 / 8
"""The share of players who are greedy: they bid their cards whatever the score, and take every trick."""
_STEPS = 8
"""A share is rounded to eighths, so that work on it can be kept. It is never 0 or 1."""
_UNEXPLAINED = 0.1
"""The share of matches whose bags say nothing."""


@lru_cache(maxsize=1024)
def greed(bags: Pair[int], bag_limit: int, played: int, weights: Weights) -> float:
    """The chance that the opponent is greedy, after so many hands. `bags` has the player's first."""
    if not bag_limit:
        return USUAL_GREED
    fits = {
        style: _fit(bags, bag_limit, played, weights.continuations[style]) for style in (FOR_MATCH, GREEDY)
    }
    chance = 1 / (1 + (1 - USUAL_GREED) * fits[FOR_MATCH] / (USUAL_GREED * fits[GREEDY]))
    return min(_STEPS - 1, max(1, round(chance * _STEPS))) / _STEPS


def _fit(bags: Pair[int], limit: int, played: int, hands: np.ndarray) -> float:
    """The chance of these bags after so many hands like these."""
    my_bid, their_bid, tricks = hands.reshape(-1, 3).T.astype(int)
    one_hand = np.zeros((limit, limit))
    overtricks = np.array([tricks - my_bid, TRICKS - tricks - their_bid]).clip(min=0)
    np.add.at(one_hand, tuple(overtricks % limit), 1 / len(tricks))
    # Bags start again at the limit, so their sum over hands is a circular convolution.
    all_hands = np.fft.ifft2(np.fft.fft2(one_hand) ** played).real
    return float((1 - _UNEXPLAINED) * all_hands[bags[0] % limit, bags[1] % limit] + _UNEXPLAINED / limit**2)
