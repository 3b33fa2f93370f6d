"""One grade for matches of any length and score: what a player gave up, against what was at stake."""

from collections.abc import Iterable, Sequence
from math import exp
from statistics import NormalDist
from typing import NamedTuple

from spadille.coach.review import Decision
from spadille.system.intervals import Estimate, ratio

_MOST, _MOST_FOR_A_BID = 0.02, 0.1
"""No decision counts for more than this share of its stake, so that one blunder does not swamp a match.

A hand has only one bid, and the size of its error says much about a player.
"""
_DECIDED = 0.02
"""With less at stake, the coach cannot tell a good move from a bad one."""
_SCALE = 0.45
"""The error at which the grade has fallen to 100 / e."""
_FEW_MOVES = 15
_NORMAL = NormalDist()


class Losses(NamedTuple):
    """What some decisions gave up, in sum."""

    lost: float = 0.0
    """Each loss as a share of its stake. One that is within the noise counts as none."""
    decisions: float = 0.0

    @property
    def few(self) -> bool:
        """Whether they are too few for a grade to tell much."""
        return self.decisions < _FEW_MOVES

    @classmethod
    def of(cls, decisions: Iterable[Decision]) -> "Losses":
        return cls.total(cls(_counted(one), 1) for one in decisions if stake_of(one) > _DECIDED)

    @classmethod
    def total(cls, parts: Iterable["Losses"]) -> "Losses":
        return cls(*map(sum, zip(*parts, strict=True)))


def _counted(decision: Decision) -> float:
    most = _MOST_FOR_A_BID if decision.action.isdigit() else _MOST
    return min(most, decision.loss / stake_of(decision)) if decision.loss > decision.noise else 0.0


def stake_of(decision: Decision) -> float:
    """How far a given slip moves the chance of the match here: 1 in a level match, and 0 in a decided one."""
    chance = decision.chance - decision.loss / 2
    return exp(-(_NORMAL.inv_cdf(chance) ** 2) / 2) if 0 < chance < 1 else 0.0


def error(matches: Sequence[Losses]) -> Estimate | None:
    """The loss a decision, in percentage points of a level match. None if nothing was at stake."""
    if not any(match.decisions for match in matches):
        return None
    value, low, high = ratio([(100 * match.lost, match.decisions) for match in matches if match.decisions])
    return Estimate(value, max(0.0, low), high)


def grade(matches: Sequence[Losses]) -> Estimate | None:
    """100 for no error, falling towards 0."""
    if not (found := error(matches)):
        return None
    return Estimate(*(100 * exp(-one / _SCALE) for one in (found.value, found.high, found.low)))
