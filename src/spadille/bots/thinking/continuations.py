"""The chance of winning a Duel from a given score, averaged over a fixed sample of continuations.

A continuation is the next ten hands, as self-play gave them. No table of scores is needed, so any house
rules cost the same. The steps here work on single numbers, for the kernel, and on arrays, for the draw,
which must not wait for the compiler.
"""

from typing import Any, NamedTuple

import numpy as np

from spadille.game.hand import BLIND_DEFICIT
from spadille.system.arrays import Floats, Singles

# The parts of a standing, and of `continuations[hand, part, continuation]`, which holds running totals.
MY_POINTS, MY_BAGS, THEIR_POINTS, THEIR_BAGS = range(4)
# Only continuations have these: what a blind bid would add to that one hand.
MY_BLIND, THEIR_BLIND = 4, 5

_CLOSE_FINISH = 22.0
"""A lead of less than this at the end could go either way, since real players would bid to the score."""
_POINTS_A_HAND, _LEAD_SPREAD = 38.0, 62.0
"""In a hand, the points that a player gains and the standard deviation of the lead."""

Numbers = Any
"""A float32, or an array of them."""


class MatchTerms(NamedTuple):
    """The rules that decide a match. `hands` is how many more may be played."""

    target: float
    floor: float
    hands: int
    bag_limit: float
    bag_penalty: float


def squash(lead: Numbers) -> Numbers:
    """From -1 to 1. Its tails are heavy, so that no lead is quite safe and no point is worthless."""
    return lead / np.sqrt(np.float32(1) + lead * lead)


def net_score(points: Numbers, bags: Numbers, terms: MatchTerms) -> Numbers:
    penalties = np.floor((bags + np.float32(0.5)) * np.float32(1 / terms.bag_limit))
    return points - np.float32(terms.bag_penalty) * penalties


def is_far_behind(lead: Numbers) -> Numbers:
    return np.float32(lead <= np.float32(-BLIND_DEFICIT))


def ending(mine: Numbers, theirs: Numbers, last: bool, terms: MatchTerms) -> tuple[Numbers, Numbers]:
    """Whether these scores end the match, as 0 or 1, and its result if so: from -1, lost, to 1, won."""
    target, floor = np.float32(terms.target), np.float32(terms.floor)
    ends = (mine >= target) | (theirs >= target) | (mine <= floor) | (theirs <= floor) | last
    return np.float32(ends), squash((mine - theirs) * np.float32(1 / _CLOSE_FINISH))


def past_the_horizon(
    mine: Numbers, my_bags: Numbers, theirs: Numbers, their_bags: Numbers, played: int, terms: MatchTerms
) -> Numbers:
    """An unfinished match's result. A bag costs its share of a penalty, and the lead is a random walk."""
    price = np.float32(terms.bag_penalty / terms.bag_limit)
    mine = mine - price * (my_bags + np.float32(0.5))
    theirs = theirs - price * (their_bags + np.float32(0.5))
    to_target = (np.float32(terms.target) - np.maximum(mine, theirs)) / np.float32(_POINTS_A_HAND)
    to_go = np.maximum(np.float32(1), np.minimum(np.float32(terms.hands - played), to_target))
    return squash((mine - theirs) / (np.float32(_LEAD_SPREAD) * np.sqrt(to_go)))


def uncompiled_chances(standings: Singles, terms: MatchTerms, continuations: Singles) -> Floats:
    """The player's chance of the match from each standing. The kernel `match_chances` gives the same."""
    parts = np.array_split(standings, 1 + len(standings) // 64)  # Small enough to stay in the cache.
    return np.concatenate([_chances(part, terms, continuations) for part in parts])


def _chances(standings: Singles, terms: MatchTerms, continuations: Singles) -> Floats:
    a, a_bags, b, b_bags = standings.T[..., None]
    played, has_blinds = min(terms.hands, len(continuations)), continuations[:, MY_BLIND:].any()
    lead, results, going = a - b, np.float32(0), np.float32(1)
    for hand, totals in enumerate(continuations[:played]):
        if has_blinds:
            a, b = a + is_far_behind(lead) * totals[MY_BLIND], b + is_far_behind(-lead) * totals[THEIR_BLIND]
        mine = net_score(a + totals[MY_POINTS], a_bags + totals[MY_BAGS], terms)
        theirs = net_score(b + totals[THEIR_POINTS], b_bags + totals[THEIR_BAGS], terms)
        ends, result = ending(mine, theirs, hand + 1 == terms.hands, terms)
        ends *= going
        lead, results, going = mine - theirs, results + ends * result, going - ends
        if not going.any():
            break
    mine, my_bags, theirs, their_bags = totals[:MY_BLIND]
    results += going * past_the_horizon(
        a + mine, a_bags + my_bags, b + theirs, b_bags + their_bags, played, terms
    )
    return np.asarray((1 + results.mean(axis=1, dtype=np.float64)) / 2)
