"""The worth of keeping an offer and of refusing it. It needs no compiler.

Small networks foresee the finished hand after each choice, under two plans: its count if the rest is drawn
for tricks, and its chance of a nil if the rest is drawn for that. The bidding game says what such hands are
worth at this score, and a choice is worth the better of its plans.
"""

import numpy as np

from spadille.bots.thinking.bid_game import values_of
from spadille.bots.thinking.inputs import FOR_NIL, FOR_TRICKS, KIND_COUNTS, KIND_NILS, OFFER_FEATURES
from spadille.bots.thinking.kinds import PAR, RARE
from spadille.bots.thinking.offers import describe_offer
from spadille.bots.thinking.small_net import chance_of, run_net, softmax
from spadille.bots.thinking.trials import Worth
from spadille.bots.thinking.weights import Weights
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
_TILT = 1e-5
"""Where all hands are worth the same, a trick or a surer nil still decides."""
_NOISE = 0.005
"""As a share of the gap between the best kind of hand and the worst."""


def draw_worths(view: View, weights: Weights) -> dict[Action, Worth]:
    worths, noise = _by_plan(view, weights).max(axis=0), _NOISE * float(np.ptp(values_of(view, weights)))
    return {choice: Worth(worth, noise) for choice, worth in zip(CHOICES, worths.tolist(), strict=True)}


def is_for_nil(view: View, choice: Action, weights: Weights) -> bool:
    """Whether a nil is the better plan after this choice."""
    return bool(_by_plan(view, weights)[:, CHOICES.index(choice)].argmax() == FOR_NIL)


def _by_plan(view: View, weights: Weights) -> Floats:
    assert view.offer
    layout, theirs = bit_layout(view.rules.deck), view.draws[view.opponent]
    hand, unseen = layout.mask_of(view.hand), layout.mask_of(view.unseen)
    inputs = np.zeros((1, OFFER_FEATURES), np.float32)
    describe_offer(hand, unseen, layout.place[view.offer], theirs.count(KEEP), len(theirs), inputs[0])
    return plan_worths(inputs, len(view.hand), values_of(view, weights)[None], weights.draw)[:, 0]


def forecasts(inputs: Singles, nets: Singles) -> Singles:
    """By plan, offer and choice: the finished hand's count above par, or its log odds of a nil."""
    outputs = run_net(nets, inputs)
    return outputs[:, LEVEL] + outputs[:, GAIN] * np.array([0.5, -0.5], np.float32)  # type: ignore[no-any-return]


def plan_worths(inputs: Singles, turn: int, values: Floats, nets: Singles) -> Floats:
    """By plan, offer and choice. `values` has a row for each offer, with the worth of each kind of hand."""
    forecast, to_come = forecasts(inputs, nets).astype(np.float64), TRICKS - 1 - turn
    count, nil = PAR + forecast[FOR_TRICKS], chance_of(forecast[FOR_NIL] - RARE)
    by_count, by_nil = values[:, None, : len(KIND_COUNTS)], values[:, None, len(KIND_COUNTS) :]
    spread = np.hypot(_COUNT_DOUBT, _COUNTS_VARY * np.sqrt(to_come / TRICKS))

    def with_count(middle: Floats) -> Floats:
        return np.asarray(
            (softmax(-0.5 * ((middle[..., None] - KIND_COUNTS) / spread) ** 2) * by_count).sum(axis=-1)
        )

    # A nil's chance will either stay as it is or be settled by the cards to come. Row 0 is a nil given up.
    place, settled = np.interp(nil, (0, *KIND_NILS), range(len(KIND_NILS) + 1)), 0.5 * to_come / TRICKS
    shares = (1 - settled) * (1 - np.abs(place[..., None] - np.arange(len(KIND_NILS) + 1))).clip(min=0)
    shares[..., 0] += settled * (1 - nil)
    shares[..., -1] += settled * nil
    for_nil = shares[..., 0] * with_count(count - _COST_OF_NIL * to_come) + (shares[..., 1:] * by_nil).sum(
        axis=-1
    )
    tilts = np.array([count / TRICKS, nil / 2]).clip(0, 1)
    return np.asarray((1 - _TILT) * np.array([with_count(count), for_nil]) + _TILT * tilts).clip(0, 1)
