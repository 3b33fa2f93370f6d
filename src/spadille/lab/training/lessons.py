"""What each network learns from: a lesson, which is a batch of examples, and a loss.

The policy: each deal is played several times, and the cards of the better lines are favored. This is
REINFORCE with the deal's own mean as the baseline, which removes the luck of the cards. Its gradient is a
weighted sum of gaps between two cards' scores. Most weights are tiny, so a sample of them will do.

The count: a fresh hand is played out for every trick, or as a nil.

The draw: a hand is drawn, then again with one choice reversed, and both results are counted.
"""

import jax
import numpy as np
import optax
from numpy.random import Generator

from spadille.bots.thinking.draw import GAIN, forecasts
from spadille.bots.thinking.inputs import CARD_LAYER, FOR_NIL, FOR_TRICKS, POLICY_SHAPE, SECOND_LAYER, WIDTH
from spadille.bots.thinking.kernels.policy import LEAK
from spadille.bots.thinking.kinds import PAR, RARE, count_hands
from spadille.bots.thinking.weights import Weights, run_net
from spadille.game.tricks import TRICKS
from spadille.lab.training.drills import for_points
from spadille.lab.training.lines import (
    BY_CHANCE,
    BY_POLICY,
    LINE,
    PLAYED,
    REPLYING,
    RIVAL,
    SEAT,
    Deals,
    play_and_note,
    play_best,
)
from spadille.lab.training.population import POPULATION, Observations
from spadille.lab.training.stocks import (
    Flags,
    Stocks,
    any_decks,
    by_habit,
    draw_by,
    drawn,
    shuffled,
    usual_keeps,
)
from spadille.system.arrays import Masks, Singles

CARD_DEALS, _REPLAYS = 256, 4
_GAPS = 2048
"""For leads, and again for replies."""

_COUNT_DEALS = 640

_DRAW_DEALS = 384
_NIL_SHARE = 0.35
_CLOSE = np.array([0.25, 0.5])
"""A choice that gains less than this is close, by plan. Close choices are reversed most often."""


def random_policy(rng: Generator) -> Singles:
    policy = rng.standard_normal(POLICY_SHAPE, np.float32)
    policy[:, :SECOND_LAYER] /= np.sqrt(SECOND_LAYER)
    policy[:, SECOND_LAYER:CARD_LAYER] /= 4 * WIDTH
    policy[:, CARD_LAYER:] /= np.sqrt(RIVAL - PLAYED)
    return policy


def card_lesson(
    deals: Deals, policies: tuple[Singles, Singles], exploration: float, rng: Generator
) -> tuple[tuple[Singles, Singles], Masks]:
    """Pairs of cards with how much the first should gain on the second, and each line's tricks.

    `exploration` pulls towards equal chances, so that every card goes on being tried.
    """
    tricks, notes = play_and_note(deals, policies, _REPLAYS, rng)
    rewards = np.take_along_axis(deals.payoffs, np.stack([tricks, TRICKS - tricks], axis=1), axis=2)
    gains = (rewards - rewards.mean(axis=2, keepdims=True)).swapaxes(1, 2).reshape(-1, 2)
    line, seat, replying, by_policy, by_chance = notes[:, [LINE, SEAT, REPLYING, BY_POLICY, BY_CHANCE]].T
    weights = gains[line.astype(int), seat.astype(int)] * by_policy - exploration * by_chance
    edges = (np.abs(weights) * (replying == np.arange(2)[:, None])).cumsum(axis=1)
    points = (np.arange(_GAPS) + rng.random()) / _GAPS
    chosen = np.array([row.searchsorted(points * row[-1]) for row in edges])
    return (
        notes[chosen, :LINE],
        (np.sign(weights[chosen]) * edges[:, -1:] / _GAPS).astype(np.float32),
    ), tricks


def card_loss(policy: jax.Array, pairs: jax.Array, weights: jax.Array) -> jax.Array:
    """The network is that of kernels/policy.py."""

    def layer(inputs: jax.Array, rows: jax.Array) -> jax.Array:
        return jax.nn.leaky_relu(inputs @ rows, LEAK)

    state = layer(pairs[..., :PLAYED], policy[:, :SECOND_LAYER]) @ policy[:, SECOND_LAYER:CARD_LAYER]
    played, rival = (
        layer(card, policy[:, CARD_LAYER:]) for card in (pairs[..., PLAYED:RIVAL], pairs[..., RIVAL:])
    )
    return -(weights[..., None] * state * (played - rival)).sum()


def count_lesson(weights: Weights, seen: Observations, rng: Generator) -> tuple[Singles, Singles, Singles]:
    """Hands, and by plan what each came to and whether that is to be learned."""
    decks = any_decks(_COUNT_DEALS, rng)
    stocks, sees = shuffled(decks, rng), rng.random(_COUNT_DEALS) < 0.9
    chosen, tries_nil = (
        rng.integers(2, size=(_COUNT_DEALS, 1)) == (0, 1),
        rng.random((_COUNT_DEALS, 1)) < 0.35,
    )
    for_nil = chosen & (rng.random((_COUNT_DEALS, 1)) < np.where(tries_nil, 0.9, 0.15))
    # Some turn to nil only late, and some are lucky, which makes hands that are fit for it common enough.
    start = rng.integers(TRICKS, size=(2 * _COUNT_DEALS, 1)) * (rng.random((2 * _COUNT_DEALS, 1)) < 0.2)
    plans = (for_nil.reshape(-1, 1) & (np.arange(TRICKS) >= start)).astype(int)
    kept = draw_to_plan(stocks, sees, weights.draw, plans, np.zeros(plans.shape, bool))[0]
    kept = np.where(
        rng.random((_COUNT_DEALS, 2, 1)) < POPULATION.careless, by_habit(stocks, for_nil, rng), kept
    )
    seen.note_keeps(decks, stocks, kept, for_nil & (start == 0).reshape(-1, 2), FOR_NIL)
    lucky = (for_nil & (rng.random((_COUNT_DEALS, 1)) < 0.25))[..., None] & (rng.random(kept.shape) < 0.7)
    by_plan = weights.keeps[0, FOR_NIL]
    hands = drawn(stocks, np.where(lucky, by_plan[stocks.offers] > by_plan[stocks.seconds], kept), sees)
    inputs, nil = hands.inputs()[0], chosen & tries_nil
    counted = count_hands(inputs, weights.counts)[0] - 0.8 + 1.8 * tries_nil
    bids = np.where(nil, 0, counted.round().clip(1, TRICKS)).astype(np.int64)
    deals = Deals.alone(
        hands, bids, np.zeros(_COUNT_DEALS, bool), for_points(bids, np.ones(bids.shape, bool))
    )
    firsts = play_best(deals, (weights.policy, weights.policy))
    tricks = np.stack([firsts, TRICKS - firsts], axis=1)
    # A count is what the hand takes against one that was drawn for tricks.
    results, wanted = [tricks - PAR, tricks == 0], [~tries_nil & ~for_nil[:, ::-1], nil]
    return inputs.reshape(2 * _COUNT_DEALS, -1), *(
        np.array(one, np.float32).reshape(2, -1) for one in (results, wanted)
    )  # type: ignore[return-value]


def count_loss(nets: jax.Array, inputs: jax.Array, results: jax.Array, wanted: jax.Array) -> jax.Array:
    outputs = run_net(nets, inputs)[..., 0]
    by_count = optax.l2_loss(outputs[FOR_TRICKS], results[FOR_TRICKS])
    by_nil = optax.sigmoid_binary_cross_entropy(outputs[FOR_NIL] - RARE, results[FOR_NIL])
    return wanted[FOR_TRICKS] @ by_count + wanted[FOR_NIL] @ by_nil  # type: ignore[no-any-return]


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
    stocks, sees = shuffled(any_decks(_DRAW_DEALS, rng), rng), rng.random(_DRAW_DEALS) < 0.9
    hands, turns = np.arange(2 * _DRAW_DEALS), np.arange(TRICKS)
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
