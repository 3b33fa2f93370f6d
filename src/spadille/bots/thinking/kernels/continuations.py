"""Running a score through the continuations, at a few microseconds a score."""

import numpy as np

from spadille.bots.thinking.continuations import (
    MY_BAGS,
    MY_BLIND,
    MY_POINTS,
    THEIR_BAGS,
    THEIR_BLIND,
    THEIR_POINTS,
    MatchTerms,
    ending,
    finish,
    is_far_behind,
    less_bags,
    net_score,
    past_the_horizon,
    squash,
)
from spadille.system.arrays import Floats, Singles
from spadille.system.compiled import float_helper, kernel

for _step in (squash, net_score, is_far_behind, finish, ending, less_bags, past_the_horizon):
    float_helper(_step)

# The rows of the scratch array, with a column for each continuation. A and B are the two sides' points
# before the continuation's own.
_A, _B, _LEAD, _RESULT, _GOING, _ROWS = range(6)


@float_helper
def _mean_result(standing: Singles, terms: MatchTerms, continuations: Singles, scratch: Singles) -> float:
    """From -1, a sure loss, to 1, a sure win."""
    a, b, lead, results, going = scratch[_A], scratch[_B], scratch[_LEAD], scratch[_RESULT], scratch[_GOING]
    a_bags, b_bags, played = standing[MY_BAGS], standing[THEIR_BAGS], min(terms.hands, len(continuations))
    for n in range(len(results)):
        a[n], b[n] = standing[MY_POINTS], standing[THEIR_POINTS]
        lead[n], results[n], going[n] = a[n] - b[n], 0, 1
    for hand in range(played):
        totals, last = continuations[hand], hand + 1 == terms.hands
        # Each loop writes few arrays, or it would not be vectorised.
        for n in range(len(results)):
            a[n] += is_far_behind(lead[n]) * totals[MY_BLIND, n]
            b[n] += is_far_behind(-lead[n]) * totals[THEIR_BLIND, n]
        for n in range(len(results)):
            mine = net_score(a[n] + totals[MY_POINTS, n], a_bags + totals[MY_BAGS, n], terms)
            theirs = net_score(b[n] + totals[THEIR_POINTS, n], b_bags + totals[THEIR_BAGS, n], terms)
            ends, result = ending(mine, theirs, last, terms)
            ends *= going[n]
            lead[n], results[n], going[n] = mine - theirs, results[n] + ends * result, going[n] - ends
    totals, edge = continuations[played - 1], 0.0
    for n in range(len(results)):
        mine = less_bags(a[n] + totals[MY_POINTS, n], a_bags + totals[MY_BAGS, n], terms)
        theirs = less_bags(b[n] + totals[THEIR_POINTS, n], b_bags + totals[THEIR_BAGS, n], terms)
        edge += results[n] + going[n] * past_the_horizon(mine, theirs, played, terms)
    return edge / len(results)


@kernel()
def match_chances(standings: Singles, terms: MatchTerms, continuations: Singles) -> Floats:
    """The player's chance of the match from each row: MY_POINTS, MY_BAGS, THEIR_POINTS and THEIR_BAGS."""
    scratch, chances = np.zeros((_ROWS, continuations.shape[2]), np.float32), np.zeros(len(standings))
    for row in range(len(standings)):
        chances[row] = (1 + _mean_result(standings[row], terms, continuations, scratch)) / 2
    return chances
