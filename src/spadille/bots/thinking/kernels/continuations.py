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
    finish,
    is_far_behind,
    is_over,
    less_bags,
    net_score,
    past_the_horizon,
    squash,
)
from spadille.system.arrays import Floats, Singles
from spadille.system.compiled import float_helper, kernel

for _step in (squash, net_score, is_far_behind, finish, is_over, less_bags, past_the_horizon):
    float_helper(_step)

# The rows of the scratch array, with a column for each continuation. A and B are the two sides' points
# before the continuation's own.
_A, _B, _LEAD, _GOING, _ROWS = range(5)


@float_helper
def _mean_result(
    standing: Singles, terms: MatchTerms, continuations: Singles, blinds: bool, scratch: Singles
) -> float:
    """From -1, a sure loss, to 1, a sure win."""
    a, b, lead, going = scratch[_A], scratch[_B], scratch[_LEAD], scratch[_GOING]
    a_bags, b_bags, played = standing[MY_BAGS], standing[THEIR_BAGS], min(terms.hands, len(continuations))
    for n in range(len(lead)):
        a[n], b[n] = standing[MY_POINTS], standing[THEIR_POINTS]
        lead[n], going[n] = a[n] - b[n], 1
    for hand in range(played):
        totals, last = continuations[hand], hand + 1 == terms.hands
        # Each loop writes few arrays, or it would not be vectorised.
        for n in range(len(lead) * blinds):
            a[n] += is_far_behind(lead[n]) * totals[MY_BLIND, n]
            b[n] += is_far_behind(-lead[n]) * totals[THEIR_BLIND, n]
        for n in range(len(lead)):
            mine = net_score(a[n] + totals[MY_POINTS, n], a_bags + totals[MY_BAGS, n], terms)
            theirs = net_score(b[n] + totals[THEIR_POINTS, n], b_bags + totals[THEIR_BAGS, n], terms)
            # A match that is over keeps its last lead.
            lead[n] += going[n] * (mine - theirs - lead[n])
            going[n] -= going[n] * is_over(mine, theirs, last, terms)
    totals = continuations[played - 1]
    for n in range(len(lead)):
        mine = less_bags(a[n] + totals[MY_POINTS, n], a_bags + totals[MY_BAGS, n], terms)
        theirs = less_bags(b[n] + totals[THEIR_POINTS, n], b_bags + totals[THEIR_BAGS, n], terms)
        result = finish(lead[n])
        lead[n] = result + going[n] * (past_the_horizon(mine, theirs, played, terms) - result)
    edge = 0.0
    for n in range(len(lead)):
        edge += lead[n]
    return edge / len(lead)


@kernel()
def match_chances(standings: Singles, terms: MatchTerms, continuations: Singles) -> Floats:
    """The player's chance of the match from each row: MY_POINTS, MY_BAGS, THEIR_POINTS and THEIR_BAGS."""
    scratch, chances = np.zeros((_ROWS, continuations.shape[2]), np.float32), np.zeros(len(standings))
    blinds = bool(continuations[0, MY_BLIND].any())
    for row in range(len(standings)):
        chances[row] = (1 + _mean_result(standings[row], terms, continuations, blinds, scratch)) / 2
    return chances
