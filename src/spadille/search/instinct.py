"""Instinct: a small network that picks a card in about a microsecond, from what its player knows.

The table's features pass through two layers and become a taste; each card's features pass through one and
become its traits. A card's score is the product. Leads and replies have weights of their own.
"""

import numpy as np

from spadille.search.arrays import Floats, Singles
from spadille.search.bits import count as size
from spadille.search.bits import lowest
from spadille.search.features import (
    CARD_FEATURES,
    TABLE_FEATURES,
    describe_card,
    describe_table,
    guess_holdings,
)
from spadille.search.masks import NO_CARD
from spadille.search.position import Position, after, finished, options, thinker
from spadille.search.vectors import WIDTH, layer, light

# The rows of one set of weights.
TO_TASTE = TABLE_FEATURES
TO_TRAITS = TO_TASTE + WIDTH
WEIGHTS_SHAPE = (2, TO_TRAITS + CARD_FEATURES, WIDTH)

# The rows of a pad, which holds the working of one decision. FEATURES and TRAITS have a row for each option.
ODDS, TABLE, HIDDEN, TASTE, CHANCES, FEATURES, TRAITS = 0, 1, 2, 3, 4, 5, 18
PAD_SHAPE = (31, WIDTH)

LEAK = np.float32(0.1)
"""The slope of a unit below zero. Without one, half the units die in training."""


@light
def _rectify(row: Singles) -> None:
    for unit in range(WIDTH):
        row[unit] = max(row[unit], LEAK * row[unit])


@light
def _score(position: Position, cards: int, payoff: Floats, weights: Singles, pad: Singles) -> None:
    net = weights[int(position.led != NO_CARD)]
    their_cards = size(position.mover.hand) - (position.led != NO_CARD)
    guess_holdings(position.mover.unseen, their_cards, pad[ODDS])
    describe_table(position, payoff, pad[ODDS], pad[TABLE])
    layer(pad[TABLE], net[:TO_TASTE], pad[HIDDEN])
    _rectify(pad[HIDDEN])
    layer(pad[HIDDEN], net[TO_TASTE:TO_TRAITS], pad[TASTE])
    for option in range(size(cards)):
        describe_card(position, lowest(cards), pad[ODDS], pad[FEATURES + option])
        layer(pad[FEATURES + option], net[TO_TRAITS:], pad[TRAITS + option])
        _rectify(pad[TRAITS + option])
        score = np.float32(0)
        for unit in range(WIDTH):
            score += pad[TASTE, unit] * pad[TRAITS + option, unit]
        pad[CHANCES, option] = score
        cards &= cards - 1


@light
def weigh(
    position: Position, cards: int, payoff: Floats, weights: Singles, pad: Singles, sharpness: float
) -> None:
    """Put the chance of playing each of `cards`, lowest first, in `pad[CHANCES]`."""
    _score(position, cards, payoff, weights, pad)
    chances, top, total = pad[CHANCES], pad[CHANCES, 0], 0.0
    for option in range(size(cards)):
        top = max(top, chances[option])
    for option in range(size(cards)):
        chances[option] = np.exp(max(-30.0, sharpness * (chances[option] - top)))
        total += chances[option]
    for option in range(size(cards)):
        chances[option] /= total


@light
def favourite(position: Position, payoff: Floats, weights: Singles, pad: Singles) -> int:
    """The card that instinct plays."""
    cards = options(position)
    best: int = lowest(cards)
    if cards & cards - 1:
        _score(position, cards, payoff, weights, pad)
        top = pad[CHANCES, 0]
        for option in range(1, size(cards)):
            cards &= cards - 1
            if pad[CHANCES, option] > top:
                best, top = lowest(cards), pad[CHANCES, option]
    return best


@light
def play_out(position: Position, mine: Floats, theirs: Floats, weights: Singles, pad: Singles) -> int:
    """The thinker's tricks at the end, if both play by instinct, each for their own payoffs."""
    while not finished(position):
        position = after(position, favourite(position, theirs if position.mover.side else mine, weights, pad))
    return thinker(position).taken
