"""Teaching instinct to play the cards: each deal is played several times, and the better lines are favoured.

This is REINFORCE with the deal's own mean as the baseline, which takes the luck of the cards out.
"""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from spadille.lab.training.adam import Adam
from spadille.lab.training.deals import practice_deal
from spadille.search.arrays import Floats, Singles
from spadille.search.bits import count as size
from spadille.search.bits import lowest
from spadille.search.compiled import kernel
from spadille.search.features import CARD_FEATURES, HAND_FEATURES, TABLE_FEATURES
from spadille.search.habits import count_tricks
from spadille.search.instinct import (
    CHANCES,
    FEATURES,
    HIDDEN,
    LEAK,
    ODDS,
    PAD_SHAPE,
    TABLE,
    TASTE,
    TO_TASTE,
    TO_TRAITS,
    TRAITS,
    WEIGHTS_SHAPE,
    weigh,
)
from spadille.search.masks import NO_CARD
from spadille.search.position import Position, after, finished, options, thinker
from spadille.search.vectors import WIDTH, light

DEALS_A_STEP, REPLAYS = 256, 4
_SIDE, _REPLYING, _OPTIONS, _CHOSEN = range(4)


@light
def _add_outer(gradient: Singles, inputs: Singles, errors: Singles) -> None:
    for row in range(len(gradient)):
        strength = inputs[row]
        if strength != 0:
            for unit in range(WIDTH):
                gradient[row, unit] += strength * errors[unit]


@light
def _slope(output: np.float32) -> np.float32:
    return np.float32(1) if output > 0 else LEAK


@light
def _learn(
    note: np.ndarray, pad: Singles, gain: float, curiosity: float, net: Singles, gradient: Singles
) -> None:
    """Add the gradient of one decision, whose working is still in `pad`."""
    taste_error = pad[ODDS]
    for unit in range(WIDTH):
        taste_error[unit] = 0
    for option in range(note[_OPTIONS]):
        chance, traits = pad[CHANCES, option], pad[TRAITS + option]
        # Curiosity pulls towards every card alike, so that none is ever given up for good.
        push = np.float32(
            gain * ((option == note[_CHOSEN]) - chance) + curiosity * (1 / note[_OPTIONS] - chance)
        )
        for unit in range(WIDTH):
            taste_error[unit] += push * traits[unit]
            traits[unit] = push * pad[TASTE, unit] * _slope(traits[unit])
        _add_outer(gradient[TO_TRAITS:], pad[FEATURES + option], traits)
    _add_outer(gradient[TO_TASTE:TO_TRAITS], pad[HIDDEN], taste_error)
    error = pad[TASTE]
    for row in range(WIDTH):
        total = np.float32(0)
        for unit in range(WIDTH):
            total += net[TO_TASTE + row, unit] * taste_error[unit]
        error[row] = total * _slope(pad[HIDDEN, row])
    _add_outer(gradient[:TO_TASTE], pad[TABLE], error)


@kernel()
def _try_a_line(
    position: Position, payoffs: Floats, weights: Singles, pads: Singles, notes: np.ndarray, rng: Generator
) -> tuple[int, int]:
    """Play a deal by chance, with a pad and a note for each decision. Returns how many, and the tricks."""
    decisions = 0
    while not finished(position):
        cards = options(position)
        if cards & cards - 1:
            side, count, pad = position.mover.side, size(cards), pads[decisions]
            weigh(position, cards, payoffs[side], weights, pad, 1.0)
            chosen, luck = 0, rng.random() - pad[CHANCES, 0]
            while luck > 0 and chosen < count - 1:
                chosen, cards = chosen + 1, cards & cards - 1
                luck -= pad[CHANCES, chosen]
            note = notes[decisions]
            note[_SIDE], note[_REPLYING] = side, position.led != NO_CARD
            note[_OPTIONS], note[_CHOSEN] = count, chosen
            decisions += 1
        position = after(position, lowest(cards))
    return decisions, thinker(position).taken


@kernel()
def _practise(
    weights: Singles, counts: Floats, curiosity: float, gradient: Singles, hands: Floats, rng: Generator
) -> None:
    """Play a batch. A row of `hands` gets the features of a hand with an ordinary bid, then its tricks."""
    pads = np.zeros((REPLAYS, 26, *PAD_SHAPE), np.float32)
    notes = np.zeros((REPLAYS, 26, 4), np.int64)
    payoffs, decisions, rewards = np.zeros((2, 14)), np.zeros(REPLAYS, np.int64), np.zeros((2, REPLAYS))
    for deal in range(DEALS_A_STEP):
        position = practice_deal(counts, payoffs, pads[0, 0], rng)
        for line in range(REPLAYS):
            decisions[line], tricks = _try_a_line(position, payoffs, weights, pads[line], notes[line], rng)
            rewards[0, line], rewards[1, line] = payoffs[0, tricks] / 100, payoffs[1, 13 - tricks] / 100
        means = rewards[0].mean(), rewards[1].mean()
        for line in range(REPLAYS):
            for decision in range(decisions[line]):
                note = notes[line, decision]
                gain, net = rewards[note[_SIDE], line] - means[note[_SIDE]], note[_REPLYING]
                _learn(note, pads[line, decision], gain, curiosity, weights[net], gradient[net])
        mover, other = (position.other, position.mover) if deal % 2 else (position.mover, position.other)
        if min(mover.bid, other.bid) > 0:
            count_tricks(mover, other.keeps, counts, pads[0, 0])
            for feature in range(HAND_FEATURES):
                hands[deal, feature] = pads[0, 0, TABLE, feature]
            hands[deal, -1] = 13 - tricks if deal % 2 else tricks


def learn_cards(steps: int, rng: Generator, advance: Callable[[], None]) -> tuple[Singles, Floats]:
    """Instinct's weights, and a rough way to count a hand's tricks."""
    weights = rng.standard_normal(WEIGHTS_SHAPE).astype(np.float32)
    weights[:, :TO_TASTE] /= np.sqrt(TABLE_FEATURES)
    weights[:, TO_TASTE:TO_TRAITS] /= 4 * WIDTH
    weights[:, TO_TRAITS:] /= np.sqrt(CARD_FEATURES)
    # The first feature is always 1, so the first row alone makes a plain sum: enough to bid on in practice.
    counts: Floats = np.zeros((HAND_FEATURES, HAND_FEATURES))
    counts[0, 0] = 6.5
    adam, moments = Adam(weights), np.zeros((HAND_FEATURES + 1, HAND_FEATURES + 1))
    for step in range(steps):
        to_go = 1 - step / steps
        gradient, hands = np.zeros_like(weights), np.zeros((DEALS_A_STEP, HAND_FEATURES + 1))
        _practise(weights, counts, 0.0005 + 0.003 * to_go, gradient, hands, rng)
        adam.climb(gradient, 0.005 * to_go)
        moments = 0.998 * moments + hands.T @ hands
        counts[0] = np.linalg.solve(moments[:-1, :-1] + np.eye(HAND_FEATURES), moments[:-1, -1])
        advance()
    return weights, counts
