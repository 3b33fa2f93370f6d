"""Teaching the draw: a hand is drawn, then again with one choice reversed, and both results are counted."""

import jax
import numpy as np
import optax
from numpy.random import Generator

from spadille.bots.thinking.draw import GAIN, forecasts
from spadille.bots.thinking.inputs import FOR_NIL, FOR_TRICKS
from spadille.bots.thinking.kinds import PAR, RARE, count_hands
from spadille.bots.thinking.small_net import run_net
from spadille.game.tricks import TRICKS
from spadille.lab.training.stocks import Flags, Stocks, any_decks, draw_by, drawn, shuffled, usual_keeps
from spadille.system.arrays import Masks, Singles

_DEALS = 384
_NIL_SHARE = 0.35
_CLOSE = np.array([0.25, 0.5])
"""A choice that gains less than this is close, by plan. Close choices are reversed most often."""


def draw_to_plan(
    stocks: Stocks, sees: Flags, nets: Singles, plans: Masks, flips: Flags
) -> tuple[Flags, Singles, Singles]:
    """The keeps, inputs and gains. `plans` and `flips`, which reverse a choice, are by hand and turn."""
    gains, hands = np.zeros(plans.shape, np.float32), np.arange(len(plans))

    def choose(turn: int, inputs: Singles) -> Flags:
        gains[:, turn] = run_net(nets[:, GAIN], inputs)[plans[:, turn], hands, 0]
        return np.asarray((gains[:, turn] > 0) != flips[:, turn])

    return (*draw_by(stocks, sees, choose), gains)


def draw_lesson(nets: Singles, counts: Singles, rng: Generator) -> tuple[Singles, Flags, Singles]:
    """Offers, whether each was drawn for nil, and how the hand ended after a keep and after a refusal."""
    stocks, sees = shuffled(any_decks(_DEALS, rng), rng), rng.random(_DEALS) < 0.9
    hands, turns = np.arange(2 * _DEALS), np.arange(TRICKS)
    plan = (rng.random((len(hands), 1)) < _NIL_SHARE).astype(int)
    # Each plan must also judge hands that were begun by the other plan, or carelessly.
    start = rng.integers(TRICKS, size=plan.shape) * (rng.random(plan.shape) < 0.35)
    plans = np.where((turns < start) & (rng.random(plan.shape) < 0.6), 1 - plan, plan)
    slips = (turns < start) & (rng.random(plans.shape) < 0.12)
    kept, inputs, gains = draw_to_plan(stocks, sees, nets, plans, slips)
    edges = ((turns >= start) * (0.15 + np.exp(-((gains / _CLOSE[plan]) ** 2)))).cumsum(axis=1)
    turn = (edges > rng.random(plan.shape) * edges[:, -1:]).argmax(axis=1)
    other = draw_to_plan(stocks, sees, nets, plans, slips | (turns == turn[:, None]))[0]
    ends, their_keeps = [], usual_keeps(stocks).sum(axis=2)[:, ::-1]
    for choices in (kept, other):
        count, nil = count_hands(drawn(stocks, choices, sees)._replace(keeps=their_keeps).inputs()[0], counts)
        ends.append(np.where(plan[:, 0] == FOR_NIL, nil.ravel(), count.ravel() - PAR))
    results = np.where(kept.reshape(plans.shape)[hands, turn], ends, ends[::-1]).T
    return inputs.reshape(*plans.shape, -1)[hands, turn], plan[:, 0] == FOR_NIL, results.astype(np.float32)


def draw_loss(nets: jax.Array, inputs: jax.Array, for_nil: jax.Array, results: jax.Array) -> jax.Array:
    forecast = forecasts(inputs, nets)  # type: ignore[arg-type]
    by_count = optax.l2_loss(forecast[FOR_TRICKS], results)
    by_nil = optax.sigmoid_binary_cross_entropy(forecast[FOR_NIL] - RARE, results)
    return jax.numpy.where(for_nil[:, None], by_nil, by_count).sum()
