"""What the networks foresee of an offer. It needs no compiler.

Small networks foresee the finished hand after each choice, under two plans: its count if the rest is drawn
for tricks, and its chance of a nil if the rest is drawn for that. Given what each kind of hand is worth at
this score, a choice is worth the better of its plans.
"""

from functools import cache

import numpy as np

from spadille.bots.thinking.bid_game import values_of
from spadille.bots.thinking.inputs import (
    FOR_NIL,
    FOR_TRICKS,
    KIND_COUNTS,
    KIND_NILS,
    OFFER_FEATURES,
)
from spadille.bots.thinking.kinds import PAR, RARE
from spadille.bots.thinking.offer_inputs import describe_offer
from spadille.bots.thinking.weights import Weights, chance_of, run_net, softmax
from spadille.bots.thinking.worths import Worth
from spadille.game.actions import CHOICES, KEEP, Action
from spadille.game.tricks import TRICKS
from spadille.game.view import View
from spadille.solver.masks import bit_layout
from spadille.system.arrays import Floats, Singles

LEVEL, GAIN = range(2)

_COUNTS_VARY, _COUNT_DOUBT = 1.35, 0.35
"""Standard deviations of a count about its forecast: from a whole draw, and at its end."""
_COST_OF_NIL = 0.25
"""The tricks that each turn of drawing for nil gives up."""
_COUNT_STEP = 0.125
_TILT = 1e-5
"""A tiny weight on the count and on the nil's chance, which breaks the tie in a decided match."""


def usual_values(view: View, weights: Weights) -> Floats:
    """The bidding game's, which are the same for both plans."""
    return np.array([values_of(view, weights)] * 2)


def draw_worths(view: View, values: Floats, weights: Weights) -> dict[Action, Worth]:
    """`values` has the worth of each kind of hand, by the plan that it was drawn for."""
    worths = _by_plan(view, values, weights).max(axis=0)
    return {choice: Worth(worth, 0.0) for choice, worth in zip(CHOICES, worths.tolist(), strict=True)}


def _by_plan(view: View, values: Floats, weights: Weights) -> Floats:
    assert view.offer
    layout, theirs = bit_layout(view.rules.deck), view.draws[view.opponent]
    hand, unseen = layout.mask_of(view.hand), layout.mask_of(view.unseen)
    inputs = np.zeros((1, OFFER_FEATURES), np.float32)
    describe_offer(hand, unseen, layout.place[view.offer], theirs.count(KEEP), len(theirs), inputs[0])
    return plan_worths(inputs, len(view.hand), values[:, None], weights.draw)[:, 0]


def forecasts(inputs: Singles, nets: Singles) -> Singles:
    """By plan, offer and choice: the finished hand's count above par, or its log odds of a nil."""
    outputs = run_net(nets, inputs)
    return outputs[:, LEVEL] + outputs[:, GAIN] * np.array([0.5, -0.5], np.float32)  # type: ignore[no-any-return]


def plan_worths(inputs: Singles, turn: int, values: Floats, nets: Singles) -> Floats:
    """By plan, offer and choice. `values` is by the plan that a hand was drawn for, offer and kind."""
    forecast, to_come = forecasts(inputs, nets).astype(np.float64), TRICKS - 1 - turn
    count, nil = PAR + forecast[FOR_TRICKS], chance_of(forecast[FOR_NIL] - RARE)
    by_count = values[..., : len(KIND_COUNTS)] @ _kinds_by_count(to_come)
    by_nil = np.pad(values[FOR_NIL, :, len(KIND_COUNTS) :], ((0, 0), (1, 0)))

    def with_count(middle: Floats) -> Floats:
        """The more tricks a hand gives up, the more it is like one of its count that was drawn for nil."""
        high, low = _between(by_count, middle / _COUNT_STEP)
        given_up = (np.maximum(count[:, :1], count[:, 1:]) - middle) / (_COST_OF_NIL * TRICKS)
        return np.asarray(high + np.minimum(given_up, 1) * (low - high))

    # The cards to come either leave the nil's chance as it is, or settle it one way or the other.
    place, settled = np.interp(nil, (0, *KIND_NILS), range(len(KIND_NILS) + 1)), 0.5 * to_come / TRICKS
    no_nil = (1 - settled) * np.maximum(0, 1 - place) + settled * (1 - nil)
    with_nil = (1 - settled) * _between(by_nil, place) + settled * nil * by_nil[:, -1:]
    for_nil = no_nil * with_count(count - _COST_OF_NIL * to_come) + with_nil
    tilts = np.array([count / TRICKS, nil / 2]).clip(0, 1)
    return np.asarray((1 - _TILT) * np.array([with_count(count), for_nil]) + _TILT * tilts)


@cache
def _kinds_by_count(to_come: int) -> Floats:
    """How often a hand ends as each kind, by kind and by its forecast in steps."""
    spread = np.hypot(_COUNT_DOUBT, _COUNTS_VARY * np.sqrt(to_come / TRICKS))
    return softmax(-0.5 * ((np.arange(0, TRICKS, _COUNT_STEP)[:, None] - KIND_COUNTS) / spread) ** 2).T


def _between(tables: Floats, places: Floats) -> Floats:
    """Reads between the entries of each offer's table. One table may serve for every offer."""
    offers, size = tables.shape[-2:]
    places = places.clip(0, size - 1.000001)
    below, flat = places.astype(int), tables.reshape(*tables.shape[:-2], -1)
    low, high = (flat.take(below + up + size * np.arange(offers)[:, None], axis=-1) for up in (0, 1))
    return np.asarray(low + (places - below) * (high - low))
