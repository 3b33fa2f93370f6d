"""The open-hand solver: what best play brings when both hands are seen.

But for `solve`, every function can be called from Python or from another kernel, and takes a position as

    mine, theirs  the mover's cards and the opponent's, as masks (see masks.py)
    led           the card that the opponent has led and no longer holds, or NO_CARD
    broken        whether a spade may be led freely (a spade in `led` breaks them by itself)

`payoff[t]`, a contiguous float64 array, is what the mover gets for taking t more tricks, the one in
progress included. Entries past the number of the mover's cards are ignored, so `by_total[taken:]` will do.
`table` comes from `new_table`. Keep it across samples and payoffs: it saves work and never changes an answer.
Nothing here checks that a position is possible.

Importing this module compiles the search and `card_values`. The other questions compile when first asked.
"""

from typing import NamedTuple

import numpy as np
from numba import boolean, float64, int64

from spadille.game.cards import Card
from spadille.solver.bits import below, count, lowest, mirrored
from spadille.solver.forcing import prove
from spadille.solver.masks import NO_CARD, PLACES, bit_layout
from spadille.solver.packed import bound, bounds_of, position_of, quick_tricks
from spadille.solver.problem import Problem
from spadille.solver.suits import FOLLOWER_HIGH_TAKES
from spadille.solver.transpositions import TranspositionTable, new_table
from spadille.solver.tricks import is_spade, legal_cards, suit_of, wins
from spadille.system.arrays import Floats
from spadille.system.compiled import helper, kernel

_POSITION = (int64, int64, int64, boolean)


@helper
def _with_led(theirs: int, led: int) -> int:
    return theirs if led == NO_CARD else theirs | 1 << led


@helper
def _equals_a_lower(card: int, mine: int, theirs: int, led: int) -> bool:
    """Is the next live card down in the suit the mover's too? The card on the table counts as live."""
    lower = below(card) & suit_of(card)
    return mine & lower > _with_led(theirs, led) & lower


@kernel(int64(*_POSITION, int64, int64, int64[::1]))
def _prove(
    mine: int, theirs: int, led: int, broken: bool, card: int, wanted: int, table: TranspositionTable
) -> int:
    """A proof (see forcing.py) of whether the mover can force `wanted` with `card` (NO_CARD: with any)."""
    cards, entries = count(mine), table.ctypes
    if led == NO_CARD and card == NO_CARD:
        return prove(position_of(mine, theirs), cards, broken, wanted, entries)

    # 1. Once the mover has led, ask the opposite question of the opponent.
    leading = led == NO_CARD
    if leading:
        mine, theirs, led, card, wanted = theirs, mine ^ 1 << card, card, NO_CARD, mirrored(~wanted, cards)

    # 2. Finish the trick with each reply, until one will do.
    replies, proof = legal_cards(mine, led, broken) if card == NO_CARD else 1 << card, 0
    while replies:
        reply = lowest(replies)
        replies ^= 1 << reply
        if card == NO_CARD and _equals_a_lower(reply, mine, theirs, led):
            continue
        rest, now_broken = mine ^ 1 << reply, broken or is_spade(min(led, reply))
        if wins(reply, led):
            result = prove(position_of(rest, theirs), cards - 1, now_broken, wanted >> 1, entries) << 1
        else:
            position, unwanted = position_of(theirs, rest), mirrored(~wanted, cards - 1)
            result = mirrored(prove(position, cards - 1, now_broken, unwanted, entries), cards - 1)
        if result & wanted:
            proof = result
            break
        proof |= result
    return mirrored(proof, cards) if leading else proof


@kernel(int64(*_POSITION))
def _likely_tricks(mine: int, theirs: int, led: int, broken: bool) -> int:
    bounds = bounds_of(position_of(mine, _with_led(theirs, led)))
    return (quick_tricks(bounds, broken) + count(mine) - bound(bounds, FOLLOWER_HIGH_TAKES) + 1) // 2


@kernel(float64(*_POSITION, int64, float64[::1], float64, int64[::1]))
def _narrow_value(
    mine: int,
    theirs: int,
    led: int,
    broken: bool,
    card: int,
    payoff: Floats,
    guess: float,
    table: TranspositionTable,
) -> float:
    """The value, found as in MTD(f): ask for `guess` or better, and narrow the range with each proof."""
    counts = range(count(mine) + 1)
    low, high = -np.inf, np.inf
    while low < high:
        wanted = 0
        for tricks in counts:
            wanted |= (payoff[tricks] >= guess) << tricks
        proof = _prove(mine, theirs, led, broken, card, wanted, table)
        worst, best = np.inf, -np.inf
        for tricks in counts:
            if proof >> tricks & 1:
                worst, best = min(worst, payoff[tricks]), max(best, payoff[tricks])
        if proof & wanted:
            low, guess = worst, np.inf
            for tricks in counts:
                if low < payoff[tricks] < guess:
                    guess = payoff[tricks]
        else:
            high = guess = best
    return low


@kernel()
def value(mine: int, theirs: int, led: int, broken: bool, payoff: Floats, table: TranspositionTable) -> float:
    """The mover's payoff after best play by both."""
    guess = payoff[_likely_tricks(mine, theirs, led, broken)]
    return _narrow_value(mine, theirs, led, broken, NO_CARD, payoff, guess, table)


@kernel(int64(*_POSITION, float64[::1], int64[::1], float64[::1]))
def card_values(
    mine: int, theirs: int, led: int, broken: bool, payoff: Floats, table: TranspositionTable, out: Floats
) -> int:
    """Set `out[card]` to the value of each legal card. Returns the mask of those cards."""
    legal = legal_cards(mine, led, broken)
    last = payoff[_likely_tricks(mine, theirs, led, broken)]
    cards = legal
    while cards:
        card = lowest(cards)
        cards ^= 1 << card
        if not _equals_a_lower(card, mine, theirs, led):
            last = _narrow_value(mine, theirs, led, broken, card, payoff, last, table)
        out[card] = last
    return legal


@kernel()
def can_force(mine: int, theirs: int, led: int, broken: bool, wanted: int, table: TranspositionTable) -> bool:
    """Can the mover be sure to end on a number of tricks t for which bit t of `wanted` is set?"""
    return _prove(mine, theirs, led, broken, NO_CARD, wanted, table) & wanted != 0


@kernel()
def most_tricks(mine: int, theirs: int, led: int, broken: bool, table: TranspositionTable) -> int:
    """The mover's tricks when both want as many as they can get."""
    low, high, goal = 0, count(mine), _likely_tricks(mine, theirs, led, broken)
    while low < high:
        if can_force(mine, theirs, led, broken, -1 << goal, table):
            low, goal = goal, goal + 1
        else:
            high = goal = goal - 1
    return low


class Solution(NamedTuple):
    value: float
    """The result of best play, in tricks or payoff."""
    cards: dict[Card, float]
    """The same after each legal card."""


def solve(problem: Problem, table: TranspositionTable | None = None) -> Solution:
    """For callers that have cards, not masks. Pass one table to many calls to save time."""
    results = range(len(problem.mine) + 1) if isinstance(problem.goal, str) else problem.goal
    # Only the order of the payoffs matters. Solving for their ranks keeps any number exact.
    worst_first: list[float] = sorted(set(results), reverse=problem.goal == "fewest")
    layout, ranks = bit_layout(problem.deck), np.zeros(PLACES)
    legal = card_values(
        layout.mask_of(problem.mine),
        layout.mask_of(problem.theirs),
        layout.place[problem.led] if problem.led else NO_CARD,
        problem.broken,
        np.array([worst_first.index(result) for result in results], np.float64),
        new_table() if table is None else table,
        ranks,
    )
    legal_cards = problem.deck.sort(layout.cards_of(legal))
    cards = {card: worst_first[int(ranks[layout.place[card]])] for card in legal_cards}
    return Solution(worst_first[int(ranks.max())], cards)
