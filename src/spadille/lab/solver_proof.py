"""The computed half of the proof that the cuts in solver/most.py are exact (see solver/README.md).

It works out the most tricks of every position there is, from one card in a hand upwards, without the cuts.
That is with up to 16 spades and up to 13 cards in a side suit, which covers every deck.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spadille.solver.bits import below, highest
from spadille.solver.masks import SUIT_PLACES
from spadille.solver.most import leads_worth_trying
from spadille.solver.packed import (
    SPADE_SUIT,
    after_trick,
    first_lead,
    lead_passed,
    leads_of,
    pattern_of,
    replies_to,
    reply_wins,
    sorted_sides,
    spades_are_free,
)
from spadille.solver.suits import LEADS_FOR_MOST, SUIT_SIZE, Numbers
from spadille.system.compiled import helper, kernel


class Finding(NamedTuple):
    cards: int
    positions: int
    costly_leads: int
    """Positions where being on lead costs two tricks or more."""
    costly_cashes: int
    """Positions where the search leaves out every best lead."""


class _Layer(NamedTuple):
    """The positions with so many cards in a hand. One is a shape, and an owner for each card."""

    shapes: Numbers
    shape_numbers: Numbers
    owners: Numbers
    owner_numbers: NDArray[np.int32]
    tricks: NDArray[np.int8]
    """The leader's, by shape, owners, and whether spades are broken."""


def check_cuts(most_cards: int) -> Iterator[Finding]:
    smaller = _empty_layer(0)
    for cards in range(1, most_cards + 1):
        layer = _empty_layer(cards)
        costly_leads = costly_cashes = 0
        for shape, tricks in zip(layer.shapes, layer.tricks, strict=True):
            costly_cashes += _solve_shape(shape, layer.owners, smaller, tricks)
            # Owners are in rising order, so the list backwards has the hands exchanged.
            off_lead = cards - tricks[::-1]
            costly_leads += int(np.count_nonzero(off_lead > tricks + 1))
        yield Finding(cards, layer.tricks.size, costly_leads, costly_cashes)
        smaller = layer


def _empty_layer(cards: int) -> _Layer:
    lengths = product(range(SUIT_PLACES + 1), *[range(SUIT_SIZE + 1)] * 3)
    shapes = np.array([s for s in lengths if sum(s) == 2 * cards and s[1] >= s[2] >= s[3]], np.int64)
    shape_numbers = np.zeros(32**4, np.int64)
    shape_numbers[shapes @ 32 ** np.arange(4)] = range(len(shapes))
    owners = np.array([bits for bits in range(4**cards) if bits.bit_count() == cards], np.int64)
    owner_numbers = np.zeros(4**cards, np.int32)
    owner_numbers[owners] = range(len(owners))
    tricks = np.zeros((len(shapes), len(owners), 2), np.int8)
    return _Layer(shapes, shape_numbers, owners, owner_numbers, tricks)


@helper
def _look_up(layer: _Layer, position: int, broken: bool) -> int:
    position, shape, owners = sorted_sides(position), 0, 0
    for suit in range(3, -1, -1):
        pattern = pattern_of(position, suit)
        length = highest(pattern)
        shape, owners = shape << 5 | length, owners << length | pattern & below(length)
    tricks: int = layer.tricks[layer.shape_numbers[shape], layer.owner_numbers[owners], int(broken)]
    return tricks


@helper
def _best_of(leads: int, position: int, cards: int, broken: bool, best: int, smaller: _Layer) -> int:
    """The better of `best` and the tricks from these leads, against every reply."""
    while leads:
        suit, place, leads = first_lead(LEADS_FOR_MOST, position, leads)
        replies, worst = replies_to(position, suit), cards
        while replies and worst > best:
            reply = highest(replies)
            replies ^= 1 << reply
            rest = after_trick(position, suit, place, reply >> 4, reply & 15)
            if reply_wins(suit, place, reply >> 4, reply & 15):
                tricks = cards - 1 - _look_up(smaller, lead_passed(rest), broken or reply >> 4 == SPADE_SUIT)
            else:
                tricks = 1 + _look_up(smaller, rest, broken)
            worst = min(worst, tricks)
        best = max(best, worst)
    return best


@kernel()
def _solve_shape(shape: Numbers, all_owners: Numbers, smaller: _Layer, tricks: NDArray[np.int8]) -> int:
    """Fill in `tricks`, and count the positions where the leads left out would have done better."""
    cards, costly_cashes = shape.sum() // 2, 0
    for number, owners in enumerate(all_owners):
        position = 0
        for suit, length in enumerate(shape):
            position |= (1 << length | owners & below(length)) << 16 * suit + (suit > 0)
            owners >>= length
        for state in range(2):
            broken = spades_are_free(position, state == 1)
            tried = leads_worth_trying(position, cards, broken)
            left_out = leads_of(LEADS_FOR_MOST, position, broken) ^ tried
            found = _best_of(tried, position, cards, broken, 0, smaller)
            tricks[number, state] = _best_of(left_out, position, cards, broken, found, smaller)
            costly_cashes += tricks[number, state] > found
    return costly_cashes
