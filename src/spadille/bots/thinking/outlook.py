"""What each kind of hand is worth at this score, measured once a hand by playing out whole futures.

The bidding game takes the tricks to fall as they usually do. So it misses what a hand can do when the bags or
the end of the match change how it is played.
"""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.random import default_rng
from numpy.typing import NDArray

from spadille.bots.thinking.belief import chance_of_nil_draw
from spadille.bots.thinking.bid_game import values_of
from spadille.bots.thinking.draw import GAIN
from spadille.bots.thinking.futures import LIKENESS, played, with_bids
from spadille.bots.thinking.weights import Weights, run_net
from spadille.game.actions import KEEP, REFUSE
from spadille.game.fields import by_seat
from spadille.game.view import View
from spadille.system.arrays import Floats, Masks, Singles

_FUTURES, _FOR_BIDS = 700, 100
"""For each plan: those that measure the kinds, and those that choose their bids."""
_NIL_DRAW = (KEEP,) * 10 + (REFUSE,) * 3
"""A typical draw for a nil."""


def measured_values(view: View, weights: Weights) -> Floats:
    """The seat's chance of the match, by the plan that a hand was drawn for and its kind."""
    theirs = _NIL_DRAW if view.blind != view.opponent and chance_of_nil_draw(view, weights) > 0.5 else ()
    fresh = replace(view, hand=(), discards=(), offer=None, draws=by_seat(view.seat, (), theirs), legal=())
    return _measured(fresh, weights)


@lru_cache(maxsize=4096)
def _measured(view: View, weights: Weights) -> Floats:
    def by_each_plan(inputs: Singles, _: int) -> NDArray[np.bool_]:
        return np.asarray(run_net(weights.draw[:, GAIN], inputs)[..., 0] > 0)

    futures, bids = with_bids(view, by_each_plan, _FUTURES, _FOR_BIDS, default_rng(0), weights)
    values = values_of(view, weights)
    misses = played(view, futures, bids, weights).chances - values[futures.kinds]
    by_plan = zip(futures.kinds.reshape(2, -1), misses.reshape(2, -1), strict=True)
    high, low = (values + _by_kind(*one) for one in by_plan)
    # A low draw seldom ends strong, and its gain must not tempt a strong hand to throw tricks away.
    return np.array([high, low.clip(max=high.max())])


def _by_kind(kinds: Masks, misses: Floats) -> Floats:
    """A kind differs from the rest only by what noise cannot explain, or luck could turn the draw."""
    alike = LIKENESS[:, kinds]
    seen = 1 + alike.sum(axis=1)
    own, noise = (
        alike @ (misses - misses.mean()) / seen,
        misses.std() * np.sqrt(1 + (alike**2).sum(axis=1)) / seen,
    )
    return np.asarray(misses.mean() + own - own.clip(-noise, noise))
