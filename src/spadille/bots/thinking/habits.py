"""How a player bids who counts their cards and ignores the score."""

from functools import lru_cache

import numpy as np

from spadille.bots.bot import bid_range
from spadille.bots.thinking.kinds import COUNTS, NILS
from spadille.game.rules import Rules
from spadille.game.tricks import TRICKS
from spadille.system.arrays import Floats

_CAUTION, _CAUTION_WITHOUT_PENALTY = 0.8, 0.4
"""How far under their count a player bids, on average."""
_SHARP, _ROUGH = 0.5, 1.0
"""The standard deviation of a bid about that: for a good counter, and for anyone else."""
_FIRST_BID_WEIGHT = 0.2
"""How far a second bidder moves from their own count towards the tricks that the first bid leaves."""


def count_after(count: float, heard: int | None) -> float:
    """A count, once the other bid is heard. A nil says nothing of it."""
    return count + _FIRST_BID_WEIGHT * (TRICKS - _CAUTION - heard - count) if heard else count


@lru_cache(maxsize=64)
def habitual_bids(rules: Rules) -> Floats:
    """The chance of each bid, by the bid heard and the kind of hand. Row 0 also serves if none was heard."""
    (lowest, highest), bids = bid_range(rules), np.arange(TRICKS + 1)
    counts = np.array([[count_after(count, heard) for count in COUNTS] for heard in range(TRICKS + 1)])
    usual = counts - (_CAUTION if rules.set_penalty else _CAUTION_WITHOUT_PENALTY)
    miss = bids - usual.clip(lowest, 10 if rules.ten_for_200 else highest)[..., None]
    chances = (0.6 * _bell(miss + 0.15, _SHARP) + 0.4 * _bell(miss, _ROUGH)) * (bids >= lowest)
    nil = NILS * bool(rules.nil)
    chances *= (1 - nil[:, None]) / chances.sum(axis=-1, keepdims=True)
    chances[..., 0] = nil
    return np.asarray(chances)


def _bell(miss: Floats, spread: float) -> Floats:
    return np.exp(-0.5 * (miss / spread) ** 2) / spread
