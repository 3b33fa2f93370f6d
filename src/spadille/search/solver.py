"""The open-hand solver: what best play brings when both hands are seen.

Every function can be called from Python or from another kernel, and takes a position as

    mine, theirs  the mover's cards and the opponent's, as masks (see masks.py)
    led           the card that the opponent has led and no longer holds, or NO_CARD
    broken        whether a spade may be led freely (a spade in `led` breaks them by itself)

`payoff[t]`, a contiguous float64 array, is what the mover gets for taking t more tricks, the one in
progress included. Entries past the number of the mover's cards are ignored, so `by_total[taken:]` will do.
`table` comes from `new_table`. Keep it across samples and payoffs: it saves work and never changes an answer.
Nothing here checks that a position is possible.
"""

import numpy as np
from numba import boolean, float64, int64
from numpy.typing import NDArray

from spadille.search.compiled import kernel
from spadille.search.masks import NO_CARD

Table = NDArray[np.int64]
Floats = NDArray[np.float64]

_SPADES = 0x1FFF


def new_table(megabytes: int = 16) -> Table:
    """An empty table of at most that size, for one thread at a time."""
    return np.zeros((1 << megabytes.bit_length() - 1) << 17, np.int64)


def nodes(table: Table) -> int:
    """How many positions have been searched with this table."""
    return int(table[0])


@kernel(int64(int64))
def _count(cards: int) -> int:
    count = 0
    while cards:
        cards &= cards - 1
        count += 1
    return count


@kernel(int64(int64, int64, boolean))
def legal_cards(mine: int, led: int, broken: bool) -> int:
    """The mask of the cards that the mover may play."""
    allowed = mine & _SPADES << led // 13 * 13 if led != NO_CARD else mine if broken else mine & ~_SPADES
    return allowed if allowed else mine


@kernel(int64(int64, int64))
def _mirrored(wanted: int, cards: int) -> int:
    mirrored = 0
    for tricks in range(cards + 1):
        mirrored |= (~wanted >> tricks & 1) << cards - tricks
    return mirrored


@kernel(boolean(int64, int64, int64, boolean, int64, int64, int64[::1]))
def _forces(mine: int, theirs: int, led: int, broken: bool, choices: int, wanted: int, table: Table) -> bool:
    cards = _count(mine)
    wanted &= (2 << cards) - 1
    if wanted == 0 or wanted == (2 << cards) - 1:
        return wanted != 0
    live = mine | theirs | (0 if led == NO_CARD else 1 << led)
    key = slot = 0
    if led == NO_CARD and choices == -1:
        table[0] += 1
        for card in range(52):
            if card % 13 == 0:
                key = key << 1 | 1
                key = key << 4 | _count(live >> card & _SPADES)
            if live >> card & 1:
                key = key << 1 | mine >> card & 1
        key = (key << 1 | broken) << 14 | wanted
        slot = 1 + (key * 0x1E3779B97F4A7C15 >> 24 & 0xFFFFFFFFFF) % (len(table) - 1)
        if table[slot] >> 1 == key:
            return bool(table[slot] & 1)
    legal = legal_cards(mine, led, broken) & choices
    made = repeat = False
    for card in range(51, -1, -1):
        if card % 13 == 12:
            repeat = False
        if not live >> card & 1:
            continue
        skip, repeat = repeat, legal >> card & 1 == 1
        if skip or not repeat:
            continue
        rest, now = mine ^ 1 << card, broken or card < 13 or 0 <= led < 13
        if led == NO_CARD:
            made = not _forces(theirs, rest, card, now, int64(-1), _mirrored(wanted, cards), table)
        elif card > led if card // 13 == led // 13 else card < 13:
            made = _forces(rest, theirs, int64(NO_CARD), now, int64(-1), wanted >> 1, table)
        else:
            made = not _forces(
                theirs, rest, int64(NO_CARD), now, int64(-1), _mirrored(wanted, cards - 1), table
            )
        if made:
            break
    if slot:
        table[slot] = key << 1 | made
    return made


@kernel(float64(int64, int64, int64, boolean, int64, float64[::1], int64[::1]))
def _best(
    mine: int, theirs: int, led: int, broken: bool, choices: int, payoff: Floats, table: Table
) -> float:
    cards, best = _count(mine), -np.inf
    for tricks in range(cards + 1):
        if payoff[tricks] > best:
            wanted = 0
            for other in range(cards + 1):
                wanted |= (payoff[other] >= payoff[tricks]) << other
            if _forces(mine, theirs, led, broken, choices, wanted, table):
                best = payoff[tricks]
    return best


@kernel(float64(int64, int64, int64, boolean, float64[::1], int64[::1]))
def value(mine: int, theirs: int, led: int, broken: bool, payoff: Floats, table: Table) -> float:
    """The mover's payoff after best play by both."""
    return _best(mine, theirs, led, broken, -1, payoff, table)


@kernel(int64(int64, int64, int64, boolean, float64[::1], int64[::1], float64[::1]))
def card_values(
    mine: int, theirs: int, led: int, broken: bool, payoff: Floats, table: Table, out: Floats
) -> int:
    """Set `out[card]`, of 52, to the value of each legal card. Returns the mask of those cards."""
    legal = legal_cards(mine, led, broken)
    for card in range(52):
        if legal >> card & 1:
            out[card] = _best(mine, theirs, led, broken, 1 << card, payoff, table)
    return legal


@kernel(boolean(int64, int64, int64, boolean, int64, int64[::1]))
def can_force(mine: int, theirs: int, led: int, broken: bool, wanted: int, table: Table) -> bool:
    """Can the mover be sure to end on a number of tricks t for which bit t of `wanted` is set?"""
    return _forces(mine, theirs, led, broken, -1, wanted, table)


@kernel(int64(int64, int64, int64, boolean, int64[::1]))
def most_tricks(mine: int, theirs: int, led: int, broken: bool, table: Table) -> int:
    """The mover's tricks when both want as many as they can get."""
    tricks = 0
    while can_force(mine, theirs, led, broken, -2 << tricks, table):
        tricks += 1
    return tricks
