"""The policy: a small network that picks a card in about a microsecond, from what its player knows.

The state's inputs pass through two layers and each card's through one. A card's score is the dot product
of the two embeddings. Leads and replies have separate weights.
"""

import numpy as np

from spadille.bots.thinking.inputs import CARD_LAYER, SECOND_LAYER, WIDTH
from spadille.bots.thinking.kernels.dense import dense_layer
from spadille.bots.thinking.kernels.features import describe_card, describe_state, guess_holdings
from spadille.bots.thinking.kernels.position import Position, after, finished, options, own_state
from spadille.solver.bits import count as size
from spadille.solver.bits import lowest
from spadille.solver.masks import NO_CARD, PLACES
from spadille.system.arrays import Floats, Masks, Singles
from spadille.system.compiled import float_helper

# The rows of a scratch array, for one decision. CARD_INPUTS and CARD_EMBEDDINGS have a row for each option.
ODDS, SUITS, STATE_INPUTS, HIDDEN, STATE_EMBEDDING, CHANCES, CARD_INPUTS, CARD_EMBEDDINGS = *range(7), 19
SCRATCH_SHAPE = (32, WIDTH)

MEMORY = 1 << 13
"""How many decisions the play-outs remember. Many come again, in another world or after another card."""
_MIXERS = 0x2545F4914F6CDD1D, 0x5851F42D4C957F2D, 0x369DEA0F31A53F85
_CARD_BITS = PLACES - 1

LEAK = np.float32(0.1)
"""The slope of a unit below zero. Without one, half the units die in training."""


@float_helper
def _rectify(row: Singles) -> None:
    for unit in range(WIDTH):
        row[unit] = max(row[unit], LEAK * row[unit])


@float_helper
def _score(position: Position, cards: int, payoff: Floats, policy: Singles, scratch: Singles) -> None:
    net = policy[int(position.led != NO_CARD)]
    their_cards = size(position.mover.hand) - (position.led != NO_CARD)
    guess_holdings(position.mover.unseen, their_cards, scratch[ODDS])
    describe_state(position, payoff, scratch[ODDS], scratch[SUITS], scratch[STATE_INPUTS])
    dense_layer(scratch[STATE_INPUTS], net[:SECOND_LAYER], scratch[HIDDEN])
    _rectify(scratch[HIDDEN])
    dense_layer(scratch[HIDDEN], net[SECOND_LAYER:CARD_LAYER], scratch[STATE_EMBEDDING])
    for option in range(size(cards)):
        describe_card(position, lowest(cards), scratch[ODDS], scratch[SUITS], scratch[CARD_INPUTS + option])
        dense_layer(scratch[CARD_INPUTS + option], net[CARD_LAYER:], scratch[CARD_EMBEDDINGS + option])
        _rectify(scratch[CARD_EMBEDDINGS + option])
        score = np.float32(0)
        for unit in range(WIDTH):
            score += scratch[STATE_EMBEDDING, unit] * scratch[CARD_EMBEDDINGS + option, unit]
        scratch[CHANCES, option] = score
        cards &= cards - 1


@float_helper
def card_chances(
    position: Position,
    cards: int,
    payoff: Floats,
    policy: Singles,
    scratch: Singles,
    inverse_temperature: float,
) -> None:
    """Put the chance of playing each of `cards`, lowest first, in `scratch[CHANCES]`."""
    _score(position, cards, payoff, policy, scratch)
    chances, top, total = scratch[CHANCES], scratch[CHANCES, 0], 0.0
    for option in range(size(cards)):
        top = max(top, chances[option])
    for option in range(size(cards)):
        chances[option] = np.exp(max(-30.0, inverse_temperature * (chances[option] - top)))
        total += chances[option]
    for option in range(size(cards)):
        chances[option] /= total


@float_helper
def best_card(position: Position, payoff: Floats, policy: Singles, scratch: Singles) -> int:
    """The card with the highest score."""
    cards = options(position)
    best: int = lowest(cards)
    if cards & cards - 1:
        _score(position, cards, payoff, policy, scratch)
        top = scratch[CHANCES, 0]
        for option in range(1, size(cards)):
            cards &= cards - 1
            if scratch[CHANCES, option] > top:
                best, top = lowest(cards), scratch[CHANCES, option]
    return best


@float_helper
def _key(position: Position, aim: int) -> int:
    """A hash of all that the policy reads. `aim` stands for the bids and the payoffs."""
    mover, other, led, broken = position
    rest = ((((aim * 16 + mover.taken) * 64 + other.keeps) * 128 + led) * 2 + broken) * _MIXERS[0]
    key = (rest ^ rest >> 32 ^ mover.hand) * _MIXERS[1]
    key = (key ^ key >> 32 ^ mover.unseen) * _MIXERS[2]
    return (key ^ key >> 32) & ~_CARD_BITS


@float_helper
def roll_out(
    position: Position,
    payoffs: Floats,
    aims: tuple[int, int],
    policy: Singles,
    scratch: Singles,
    known: Masks,
) -> int:
    """The bot's tricks at the end, if both follow the policy. `aims` has each side's row of `payoffs`."""
    while not finished(position):
        aim = aims[1] if position.mover.side else aims[0]
        key = _key(position, aim)
        slot = key >> 40 & MEMORY - 1
        if known[slot] & ~_CARD_BITS != key:
            known[slot] = key | best_card(position, payoffs[aim], policy, scratch)
        position = after(position, known[slot] & _CARD_BITS)
    return own_state(position).taken
