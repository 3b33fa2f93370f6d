"""Teaching the count of a fresh hand: it is played out for every trick, or as a nil."""

import jax
import numpy as np
import optax
from numpy.random import Generator

from spadille.bots.thinking.inputs import FOR_NIL, FOR_TRICKS
from spadille.bots.thinking.kinds import PAR, RARE, count_hands
from spadille.bots.thinking.small_net import run_net
from spadille.bots.thinking.weights import Weights
from spadille.game.tricks import TRICKS
from spadille.lab.training.draws import draw_to_plan
from spadille.lab.training.drills import for_points
from spadille.lab.training.lines import Deals, play_best
from spadille.lab.training.population import POPULATION
from spadille.lab.training.records import Records
from spadille.lab.training.stocks import any_decks, by_habit, drawn, shuffled
from spadille.system.arrays import Singles

_DEALS = 640


def count_lesson(weights: Weights, records: Records, rng: Generator) -> tuple[Singles, Singles, Singles]:
    """Hands, and by plan what each came to and whether that is to be learned."""
    decks = any_decks(_DEALS, rng)
    stocks, sees = shuffled(decks, rng), rng.random(_DEALS) < 0.9
    chosen, tries_nil = rng.integers(2, size=(_DEALS, 1)) == (0, 1), rng.random((_DEALS, 1)) < 0.35
    for_nil = chosen & (rng.random((_DEALS, 1)) < np.where(tries_nil, 0.9, 0.15))
    # Some turn to nil only late, and some are lucky, which makes hands that are fit for it common enough.
    start = rng.integers(TRICKS, size=(2 * _DEALS, 1)) * (rng.random((2 * _DEALS, 1)) < 0.2)
    plans = (for_nil.reshape(-1, 1) & (np.arange(TRICKS) >= start)).astype(int)
    kept = draw_to_plan(stocks, sees, weights.draw, plans, np.zeros(plans.shape, bool))[0]
    kept = np.where(rng.random((_DEALS, 2, 1)) < POPULATION.careless, by_habit(stocks, for_nil, rng), kept)
    records.note_keeps(decks, stocks, kept, for_nil & (start == 0).reshape(-1, 2), FOR_NIL)
    lucky = (for_nil & (rng.random((_DEALS, 1)) < 0.25))[..., None] & (rng.random(kept.shape) < 0.7)
    by_plan = weights.keeps[0, FOR_NIL]
    hands = drawn(stocks, np.where(lucky, by_plan[stocks.offers] > by_plan[stocks.seconds], kept), sees)
    inputs, nil = hands.inputs()[0], chosen & tries_nil
    counted = count_hands(inputs, weights.counts)[0] - 0.8 + 1.8 * tries_nil
    bids = np.where(nil, 0, counted.round().clip(1, TRICKS)).astype(np.int64)
    deals = Deals.alone(hands, bids, np.zeros(_DEALS, bool), for_points(bids, np.ones(bids.shape, bool)))
    firsts = play_best(deals, (weights.policy, weights.policy))
    tricks = np.stack([firsts, TRICKS - firsts], axis=1)
    # A count is what the hand takes against one that was drawn for tricks.
    results, wanted = [tricks - PAR, tricks == 0], [~tries_nil & ~for_nil[:, ::-1], nil]
    return inputs.reshape(2 * _DEALS, -1), *(
        np.array(one, np.float32).reshape(2, -1) for one in (results, wanted)
    )  # type: ignore[return-value]


def count_loss(nets: jax.Array, inputs: jax.Array, results: jax.Array, wanted: jax.Array) -> jax.Array:
    outputs = run_net(nets, inputs)[..., 0]
    by_count = optax.l2_loss(outputs[FOR_TRICKS], results[FOR_TRICKS])
    by_nil = optax.sigmoid_binary_cross_entropy(outputs[FOR_NIL] - RARE, results[FOR_NIL])
    return wanted[FOR_TRICKS] @ by_count + wanted[FOR_NIL] @ by_nil  # type: ignore[no-any-return]
