"""The game's scoring as arrays, for kernels and NumPy. Every number comes from `tally`."""

from collections.abc import Callable

import numpy as np

from spadille.game.rules import Rules
from spadille.game.scoring import Tally, tally
from spadille.game.tricks import TRICKS
from spadille.system.arrays import Floats


def score_table(rules: Rules, part: Callable[[Tally], float]) -> Floats:
    """One part of a hand's tally, by bid and tricks taken, for a seat that began with no bags."""
    counts = range(TRICKS + 1)
    return np.array([[part(tally(rules, bid, tricks, 0)) for tricks in counts] for bid in counts], np.float64)
