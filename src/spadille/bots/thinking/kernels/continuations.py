"""The chance of winning a Duel from a given score, averaged over a fixed sample of continuations.

A continuation is the next ten hands, as self-play gave them. No table of scores is needed, so any house
rules cost the same: a few microseconds a score.
"""

from typing import NamedTuple

import numpy as np

from spadille.system.arrays import Floats, Singles
from spadille.system.compiled import float_helper, kernel

# `continuations[hand, part, continuation]` holds running totals for a player and their opponent.
MY_POINTS, MY_BAGS, THEIR_POINTS, THEIR_BAGS = range(4)

_CLOSE_FINISH = 22.0
"""A lead of less than this at the end could go either way, since real players would bid to the score."""
_POINTS_A_HAND, _LEAD_SPREAD = 38.0, 62.0
"""In a hand, the points that a player gains and the standard deviation of the lead."""


class MatchTerms(NamedTuple):
    """The rules that decide a match. `hands` is how many more may be played."""

    target: float
    floor: float
    hands: int
    bag_limit: float
    bag_penalty: float
    handicap: float
    """Points taken from the player in each future hand."""


@float_helper
def _squash(lead: np.float32) -> np.float32:
    """From -1 to 1. Its tails are heavy, so that no lead is quite safe and no point is worthless."""
    return lead / np.sqrt(np.float32(1) + lead * lead)  # type: ignore[no-any-return]


@float_helper
def _mean_result(
    standing: Singles, terms: MatchTerms, continuations: Singles, results: Singles, going: Singles
) -> float:
    """From -1, a sure loss, to 1, a sure win. `results` and `going` are scratch space."""
    one, per_point = np.float32(1), np.float32(1 / _CLOSE_FINISH)
    target, floor, penalty = np.float32(terms.target), np.float32(terms.floor), np.float32(terms.bag_penalty)
    per_bag = np.float32(1 / terms.bag_limit)
    a, b = standing[MY_POINTS], standing[THEIR_POINTS]
    a_bags, b_bags = standing[MY_BAGS] + np.float32(0.5), standing[THEIR_BAGS] + np.float32(0.5)
    for n in range(len(results)):
        results[n], going[n] = 0, 1
    horizon = min(terms.hands, len(continuations))
    for hand in range(horizon):
        totals, last = continuations[hand], hand + 1 == terms.hands
        a -= np.float32(terms.handicap)
        for n in range(len(results)):
            mine = a + totals[MY_POINTS, n] - penalty * np.floor((a_bags + totals[MY_BAGS, n]) * per_bag)
            theirs = (
                b + totals[THEIR_POINTS, n] - penalty * np.floor((b_bags + totals[THEIR_BAGS, n]) * per_bag)
            )
            ends = np.float32((max(mine, theirs) >= target) | (min(mine, theirs) <= floor) | last) * going[n]
            results[n] += ends * _squash((mine - theirs) * per_point)
            going[n] -= ends
    totals, edge = continuations[horizon - 1], 0.0
    for n in range(len(results)):
        # Past the horizon, each bag costs its share of a penalty and the lead is a random walk.
        mine = a + totals[MY_POINTS, n] - penalty * (a_bags + totals[MY_BAGS, n]) * per_bag
        theirs = b + totals[THEIR_POINTS, n] - penalty * (b_bags + totals[THEIR_BAGS, n]) * per_bag
        to_go = min(
            np.float32(terms.hands - horizon), (target - max(mine, theirs)) / np.float32(_POINTS_A_HAND)
        )
        spread = np.float32(_LEAD_SPREAD) * np.sqrt(max(one, to_go))
        edge += results[n] + going[n] * _squash((mine - theirs) / spread)
    return edge / len(results)


@kernel()
def match_chances(standings: Singles, terms: MatchTerms, continuations: Singles) -> Floats:
    """The player's chance of the match from each row: MY_POINTS, MY_BAGS, THEIR_POINTS and THEIR_BAGS."""
    count = continuations.shape[2]
    results, going = np.zeros(count, np.float32), np.zeros(count, np.float32)
    chances = np.zeros(len(standings))
    for row in range(len(standings)):
        chances[row] = (1 + _mean_result(standings[row], terms, continuations, results, going)) / 2
    return chances
