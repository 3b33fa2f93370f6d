"""The chance of winning a Duel from a given score, averaged over a fixed sample of continuations.

A continuation is the next ten hands, as self-play gave them. No table of scores is needed, so any house
rules cost the same. The steps here work on single numbers, for the kernel, and on arrays, for the draw,
which must not wait for the compiler.
"""

from typing import Any, NamedTuple

import numpy as np

from spadille.game.hand import BLIND_DEFICIT
from spadille.system.arrays import Floats, Masks, Singles

# The parts of a standing, and of `continuations[hand, part, continuation]`, which holds running totals.
MY_POINTS, MY_BAGS, THEIR_POINTS, THEIR_BAGS = range(4)
# Only continuations have these: what a blind bid would add to that one hand.
MY_BLIND, THEIR_BLIND = 4, 5

_CLOSE_FINISH = 22.0
"""A lead of less than this at the end could go either way, since real players would bid to the score."""
_POINTS_A_HAND, _LEAD_SPREAD = 38.0, 62.0
"""In a hand, the points that a player gains and the standard deviation of the lead."""

Values = Any
"""A float32, or an array of them."""


class MatchTerms(NamedTuple):
    """The rules that decide a match. `hands` is how many more may be played."""

    target: float
    floor: float
    hands: int
    bag_limit: float
    bag_penalty: float


def squash(lead: Values) -> Values:
    """From -1 to 1. Its tails are heavy, so that no lead is quite safe and no point is worthless."""
    return lead / np.sqrt(np.float32(1) + lead * lead)


def net_score(points: Values, bags: Values, terms: MatchTerms) -> Values:
    penalties = np.floor((bags + np.float32(0.5)) * np.float32(1 / terms.bag_limit))
    return points - np.float32(terms.bag_penalty) * penalties


def is_far_behind(lead: Values) -> Values:
    return np.float32(lead <= np.float32(-BLIND_DEFICIT))


def finish(lead: Values) -> Values:
    """The result of a match that ends on this lead: from -1, lost, to 1, won."""
    return squash(lead * np.float32(1 / _CLOSE_FINISH))


def is_over(mine: Values, theirs: Values, last: bool, terms: MatchTerms) -> Values:
    """Whether these scores end the match, as 0 or 1."""
    target, floor = np.float32(terms.target), np.float32(terms.floor)
    return np.float32((mine >= target) | (theirs >= target) | (mine <= floor) | (theirs <= floor) | last)


def less_bags(points: Values, bags: Values, terms: MatchTerms) -> Values:
    """A score in which each bag costs its share of a penalty."""
    return points - np.float32(terms.bag_penalty / terms.bag_limit) * (bags + np.float32(0.5))


def past_the_horizon(mine: Values, theirs: Values, played: int, terms: MatchTerms) -> Values:
    """An unfinished match's result, from the scores `less_bags`. The lead is a random walk."""
    to_target = (np.float32(terms.target) - np.maximum(mine, theirs)) / np.float32(_POINTS_A_HAND)
    to_go = np.maximum(np.float32(1), np.minimum(np.float32(terms.hands - played), to_target))
    return squash((mine - theirs) / (np.float32(_LEAD_SPREAD) * np.sqrt(to_go)))


def uncompiled_chances(standings: Singles, terms: MatchTerms, continuations: Singles) -> Floats:
    """The player's chance of the match from each standing. The kernel `match_chances` gives the same."""
    played = continuations[: terms.hands]
    parts = np.array_split(np.arange(len(standings)), 1 + len(standings) // 48)  # To stay in the cache.
    if played[:, MY_BLIND:].any():
        results = (_with_blinds(standings[part], terms, played) for part in parts)
    else:
        # Neither score then affects the other, so each distinct one is run through only once.
        mine = _runs(standings, terms, played, MY_POINTS, MY_BAGS)
        theirs = _runs(standings, terms, played, THEIR_POINTS, THEIR_BAGS)
        results = (_paired(mine, theirs, part, terms) for part in parts)
    return np.concatenate([(1 + result.mean(axis=1, dtype=np.float64)) / 2 for result in results])


class _Runs(NamedTuple):
    """One side's scores, from each of its distinct starts."""

    scores: Singles
    """By start, hand and continuation. After the last hand comes the score at the horizon."""
    last: Masks
    """By start and continuation, the hand at which this side ends the match or reaches the horizon."""
    starts: Masks
    """By standing."""


def _runs(standings: Singles, terms: MatchTerms, continuations: Singles, *parts: int) -> _Runs:
    # Complex numbers sort far faster than rows do.
    distinct, starts = np.unique(standings[:, parts[0]] + 1j * standings[:, parts[1]], return_inverse=True)
    points = distinct.real[:, None, None] + continuations[:, parts[0]]
    bags = distinct.imag[:, None, None] + continuations[:, parts[1]]
    scores = np.hstack([net_score(points, bags, terms), less_bags(points[:, -1:], bags[:, -1:], terms)])
    ends = (scores >= terms.target) | (scores <= terms.floor)
    ends[:, min(terms.hands - 1, len(continuations))] = True
    return _Runs(scores, ends.argmax(axis=1), starts)


def _paired(mine: _Runs, theirs: _Runs, part: Masks, terms: MatchTerms) -> Singles:
    """The results of some standings, by standing and continuation."""
    _, steps, count = mine.scores.shape
    last = np.minimum(mine.last[mine.starts[part]], theirs.last[theirs.starts[part]])
    places = last * count + np.arange(count)
    a, b = (side.scores.take(places + steps * count * side.starts[part, None]) for side in (mine, theirs))
    results, going = finish(a - b), last == steps - 1
    results[going] = past_the_horizon(a[going], b[going], steps - 1, terms)
    return np.asarray(results)


def _with_blinds(standings: Singles, terms: MatchTerms, continuations: Singles) -> Singles:
    a, a_bags, b, b_bags = standings.T[..., None]
    lead, going = a - b, np.float32(1)
    for played, totals in enumerate(continuations, 1):
        a, b = a + is_far_behind(lead) * totals[MY_BLIND], b + is_far_behind(-lead) * totals[THEIR_BLIND]
        mine = net_score(a + totals[MY_POINTS], a_bags + totals[MY_BAGS], terms)
        theirs = net_score(b + totals[THEIR_POINTS], b_bags + totals[THEIR_BAGS], terms)
        lead = lead + going * (mine - theirs - lead)
        going = going * (1 - is_over(mine, theirs, played == terms.hands, terms))
        if not going.any():
            break
    mine = less_bags(a + totals[MY_POINTS], a_bags + totals[MY_BAGS], terms)
    theirs = less_bags(b + totals[THEIR_POINTS], b_bags + totals[THEIR_BAGS], terms)
    return np.asarray(np.where(going, past_the_horizon(mine, theirs, played, terms), finish(lead)))
