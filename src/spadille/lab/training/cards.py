"""Training the policy: each deal is played several times, and the better lines are favoured.

This is REINFORCE with the deal's own mean as the baseline, which removes the luck of the cards.
"""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from spadille.bots.thinking.inputs import (
    CARD_FEATURES,
    CARD_LAYER,
    COUNTS_SHAPE,
    HAND_FEATURES,
    POLICY_SHAPE,
    SECOND_LAYER,
    STATE_FEATURES,
    WIDTH,
)
from spadille.bots.thinking.kernels.policy import (
    CARD_EMBEDDINGS,
    CARD_INPUTS,
    CHANCES,
    HIDDEN,
    LEAK,
    ODDS,
    SCRATCH_SHAPE,
    STATE_EMBEDDING,
    STATE_INPUTS,
    card_chances,
)
from spadille.bots.thinking.kernels.position import Position, after, finished, options, own_state
from spadille.bots.thinking.kernels.priors import count_tricks
from spadille.game.tricks import TRICKS
from spadille.lab.training.adam import Adam
from spadille.lab.training.deals import practice_deal
from spadille.solver.bits import count as size
from spadille.solver.bits import lowest
from spadille.solver.masks import NO_CARD
from spadille.system.arrays import Floats, Singles
from spadille.system.compiled import float_helper, kernel

DEALS_A_STEP, REPLAYS = 256, 4
_SIDE, _REPLYING, _OPTIONS, _CHOSEN = range(4)


@float_helper
def _add_outer(gradient: Singles, inputs: Singles, errors: Singles) -> None:
    for row in range(len(gradient)):
        strength = inputs[row]
        if strength != 0:
            for unit in range(WIDTH):
                gradient[row, unit] += strength * errors[unit]


@float_helper
def _slope(output: np.float32) -> np.float32:
    return np.float32(1) if output > 0 else LEAK


@float_helper
def _add_gradient(
    choice: np.ndarray, scratch: Singles, gain: float, exploration: float, net: Singles, gradient: Singles
) -> None:
    """Add the gradient of one decision, whose activations are still in `scratch`."""
    state_error = scratch[ODDS]
    for unit in range(WIDTH):
        state_error[unit] = 0
    for option in range(choice[_OPTIONS]):
        chance, embedding = scratch[CHANCES, option], scratch[CARD_EMBEDDINGS + option]
        # Exploration pulls towards equal chances, so that every card goes on being tried.
        push = np.float32(
            gain * ((option == choice[_CHOSEN]) - chance) + exploration * (1 / choice[_OPTIONS] - chance)
        )
        for unit in range(WIDTH):
            state_error[unit] += push * embedding[unit]
            embedding[unit] = push * scratch[STATE_EMBEDDING, unit] * _slope(embedding[unit])
        _add_outer(gradient[CARD_LAYER:], scratch[CARD_INPUTS + option], embedding)
    _add_outer(gradient[SECOND_LAYER:CARD_LAYER], scratch[HIDDEN], state_error)
    error = scratch[STATE_EMBEDDING]
    for row in range(WIDTH):
        total = np.float32(0)
        for unit in range(WIDTH):
            total += net[SECOND_LAYER + row, unit] * state_error[unit]
        error[row] = total * _slope(scratch[HIDDEN, row])
    _add_outer(gradient[:SECOND_LAYER], scratch[STATE_INPUTS], error)


@kernel()
def _sample_line(
    position: Position,
    payoffs: Floats,
    policy: Singles,
    scratches: Singles,
    choices: np.ndarray,
    rng: Generator,
) -> tuple[int, int]:
    """Play a deal by sampling the policy, and record each decision. Returns how many, and the tricks."""
    decisions = 0
    while not finished(position):
        cards = options(position)
        if cards & cards - 1:
            side, count, scratch = position.mover.side, size(cards), scratches[decisions]
            card_chances(position, cards, payoffs[side], policy, scratch, 1.0)
            chosen, uniform = 0, rng.random() - scratch[CHANCES, 0]
            while uniform > 0 and chosen < count - 1:
                chosen, cards = chosen + 1, cards & cards - 1
                uniform -= scratch[CHANCES, chosen]
            choice = choices[decisions]
            choice[_SIDE], choice[_REPLYING] = side, position.led != NO_CARD
            choice[_OPTIONS], choice[_CHOSEN] = count, chosen
            decisions += 1
        position = after(position, lowest(cards))
    return decisions, own_state(position).taken


@kernel()
def _play_batch(
    policy: Singles, counts: Floats, exploration: float, gradient: Singles, hands: Floats, rng: Generator
) -> None:
    """Play a batch. A row of `hands` gets the features of a hand with an ordinary bid, then its tricks."""
    scratches = np.zeros((REPLAYS, 2 * TRICKS, *SCRATCH_SHAPE), np.float32)
    choices = np.zeros((REPLAYS, 2 * TRICKS, 4), np.int64)
    decisions = np.zeros(REPLAYS, np.int64)
    payoffs, rewards = np.zeros((2, TRICKS + 1)), np.zeros((2, REPLAYS))
    for deal in range(DEALS_A_STEP):
        position = practice_deal(counts, payoffs, scratches[0, 0], rng)
        for line in range(REPLAYS):
            decisions[line], tricks = _sample_line(
                position, payoffs, policy, scratches[line], choices[line], rng
            )
            rewards[0, line] = payoffs[0, tricks] / 100
            rewards[1, line] = payoffs[1, TRICKS - tricks] / 100
        means = rewards[0].mean(), rewards[1].mean()
        for line in range(REPLAYS):
            for decision in range(decisions[line]):
                choice = choices[line, decision]
                gain, net = rewards[choice[_SIDE], line] - means[choice[_SIDE]], choice[_REPLYING]
                _add_gradient(
                    choice, scratches[line, decision], gain, exploration, policy[net], gradient[net]
                )
        mover, other = (position.other, position.mover) if deal % 2 else (position.mover, position.other)
        if min(mover.bid, other.bid) > 0:
            count_tricks(mover, other.keeps, counts, scratches[0, 0])
            for feature in range(HAND_FEATURES):
                hands[deal, feature] = scratches[0, 0, STATE_INPUTS, feature]
            hands[deal, -1] = TRICKS - tricks if deal % 2 else tricks


def learn_cards(steps: int, rng: Generator, advance: Callable[[], None]) -> tuple[Singles, Floats]:
    """The policy's weights, and a rough way to count a hand's tricks."""
    policy = rng.standard_normal(POLICY_SHAPE).astype(np.float32)
    policy[:, :SECOND_LAYER] /= np.sqrt(STATE_FEATURES)
    policy[:, SECOND_LAYER:CARD_LAYER] /= 4 * WIDTH
    policy[:, CARD_LAYER:] /= np.sqrt(CARD_FEATURES)
    # The first feature is always 1, so the first row alone is a linear model, which is enough for bids here.
    counts: Floats = np.zeros(COUNTS_SHAPE)
    counts[0, 0] = 6.5
    adam, moments = Adam(policy), np.zeros((HAND_FEATURES + 1, HAND_FEATURES + 1))
    for step in range(steps):
        to_go = 1 - step / steps
        gradient, hands = np.zeros_like(policy), np.zeros((DEALS_A_STEP, HAND_FEATURES + 1))
        _play_batch(policy, counts, 0.0005 + 0.003 * to_go, gradient, hands, rng)
        adam.step(gradient, 0.005 * to_go)
        moments = 0.998 * moments + hands.T @ hands
        counts[0] = np.linalg.solve(moments[:-1, :-1] + np.eye(HAND_FEATURES), moments[:-1, -1])
        advance()
    return policy, counts
