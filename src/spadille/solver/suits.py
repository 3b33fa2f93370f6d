"""What one suit is worth and how to lead it, worked out for every suit of up to 13 cards.

Only the order of the live cards matters. So a suit is a bit for each, lowest first, set where the leader
holds it, under one more set bit that marks the end: the leader's A Q against K 3 is 0b1_1010.
In the arrays here a row is a suit and a column is a place in it. solver/README.md proves the bounds.
"""

import numpy as np
from numpy.typing import NDArray

from spadille.game.cards import RANKS

SUIT_SIZE = len(RANKS)
"""The longest suit in these tables. Each card more would double them, so packed.py sees to longer spades."""

Cards = NDArray[np.bool_]
Numbers = NDArray[np.int64]

# Bit offsets of the trick counts in a word of bounds. The words of the four suits add up.
# LEADER_LOW_GIVES is the tricks that the leader can force on the follower by playing low, and so on.
LEADER_HIGH_TAKES, FOLLOWER_HIGH_TAKES = 0, 4
LEADER_LOW_TAKES, LEADER_LOW_GIVES = 8, 12
FOLLOWER_LOW_TAKES, FOLLOWER_LOW_GIVES = 16, 20
LEADER_CASHES = 24
# For spades only: the follower has none, or the leader can draw them all.
NO_RUFF, DRAWS_TRUMPS = 28, 29

TOP_PRIORITY = 14


def _from_top(cards: Cards) -> NDArray[np.int8]:
    """How many of the cards are at each place or above."""
    return cards[:, ::-1].cumsum(axis=1, dtype=np.int8)[:, ::-1]


def _from_bottom(cards: Cards) -> NDArray[np.int8]:
    return cards.cumsum(axis=1, dtype=np.int8)


def _count(cards: Cards) -> NDArray[np.int8]:
    return _from_bottom(cards)[:, -1:]


def _sure(cards: Cards, against: Cards) -> NDArray[np.int8]:
    """How many cards win however they are paired: each higher card of the other side stops only one."""
    surplus: NDArray[np.int8] = (_from_top(cards) - _from_top(against)).max(axis=1, keepdims=True, initial=0)
    return surplus


def _word(fields: dict[int, NDArray[np.int8] | Cards]) -> NDArray[np.int32]:
    word: NDArray[np.int32] = np.sum([v.astype(np.int32) << at for at, v in fields.items()], 0, np.int32)
    return word.ravel()


_SUITS = np.arange(2 << SUIT_SIZE, dtype=np.int16)[:, None] >> np.arange(SUIT_SIZE, dtype=np.int16)
_MINE = (_SUITS > 1) & (_SUITS & 1 == 1)
_THEIRS = (_SUITS > 1) & ~_MINE
_MASTERS = _MINE & (_from_top(_THEIRS) == 0)
_VOID = _count(_THEIRS) == 0
_RUNS = _count(_MASTERS) >= _count(_THEIRS)


def _side_bounds() -> NDArray[np.int32]:
    rounds = np.minimum(_count(_MINE), _count(_THEIRS))
    my_high, their_high = (cards & (_from_top(cards) <= rounds) for cards in (_MINE, _THEIRS))
    my_low, their_low = (cards & (_from_bottom(cards) <= rounds) for cards in (_MINE, _THEIRS))
    return _word(
        {
            LEADER_HIGH_TAKES: _sure(my_high, _THEIRS),
            FOLLOWER_HIGH_TAKES: _sure(their_high, _MINE),
            LEADER_LOW_TAKES: _sure(my_low, _THEIRS),
            LEADER_LOW_GIVES: _sure(their_low, my_low),
            FOLLOWER_LOW_TAKES: _sure(their_low, _MINE),
            FOLLOWER_LOW_GIVES: _sure(my_low, their_low),
            LEADER_CASHES: np.where(_RUNS, _count(_MINE), _count(_MASTERS)),
        }
    )


def _spade_bounds() -> NDArray[np.int32]:
    mine = (LEADER_HIGH_TAKES, LEADER_LOW_TAKES, FOLLOWER_LOW_GIVES, LEADER_CASHES)
    theirs = (FOLLOWER_HIGH_TAKES, FOLLOWER_LOW_TAKES, LEADER_LOW_GIVES)
    return _word(
        dict.fromkeys(mine, _sure(_MINE, _THEIRS))
        | dict.fromkeys(theirs, _sure(_THEIRS, _MINE))
        | {NO_RUFF: _VOID, DRAWS_TRUMPS: _RUNS}
    )


SIDE_BOUNDS = _side_bounds()
SPADE_BOUNDS = _spade_bounds()

# Touching cards are equal, so the lowest of each sequence stands for it.
_LEADS = _MINE & (np.pad(_MINE, ((0, 0), (1, 0)))[:, :-1] == 0)
_SEQUENCE = np.pad(_MINE, ((0, 0), (0, 1)))[:, 1:]
_HIGHEST = _from_top(_LEADS) == 1
_LOWEST = _from_bottom(_LEADS) == 1
_LOSER = ~_VOID & (_from_bottom(_THEIRS) == 0)
_SINGLETON = _count(_THEIRS) == 1
_LONGER = _count(_MINE) > _count(_THEIRS)
_UNEVEN = _count(_MINE) != _count(_THEIRS)


def _in_order(merit: Numbers) -> Numbers:
    """Give the leads of each suit distinct priorities, as near to their merit as can be.

    Two words a suit, with four bits for each priority: whether a lead has it, and that lead's place.
    """
    turn = np.arange((SUIT_SIZE + 1) // 2)  # The most sequences that a suit can have.
    places = np.argsort(np.where(_LEADS, -merit, 99), axis=1, kind="stable")[:, turn]
    priority = np.minimum.accumulate(np.take_along_axis(merit, places, axis=1) + turn, axis=1)
    priority = np.clip(priority, _count(_LEADS) - 1, TOP_PRIORITY) - turn
    real = turn < _count(_LEADS)
    return np.stack([(word << 4 * priority).sum(axis=1, where=real) for word in (1, places)], axis=1)


# The order never changes an answer. The weights are those that gave the fewest nodes on random deals.
# For the most tricks, the top priority marks a master in a suit that runs and that the follower still holds.
LEADS_FOR_MOST = _in_order(
    np.where(
        _MASTERS & _RUNS & ~_VOID,
        TOP_PRIORITY,
        4 + 3 * _HIGHEST + 2 * _LONGER + 2 * _SINGLETON + _LOSER + _SEQUENCE - 5 * _VOID,
    )
)
LEADS_FOR_ANY = _in_order(
    5 + 4 * (_MASTERS & ~_VOID) + 4 * _HIGHEST + 2 * _LOWEST + 2 * _SEQUENCE + 2 * _SINGLETON
    + 2 * (_RUNS & ~_VOID) - 2 * _LOSER - 2 * _UNEVEN - 6 * _VOID
)  # fmt: skip
