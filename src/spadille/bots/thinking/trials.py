"""Comparing actions on the same worlds, and spending no more effort on one that is clearly behind."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import hypot
from typing import NamedTuple

import numpy as np

from spadille.game.actions import Action
from spadille.system.arrays import Floats

ROUNDING = 1e-12
"""Worths that are this close are equal."""
_FIRST_ROUND = 24
_CUTOFF = 2.0
"""Standard errors behind the leader at which an action is dropped."""
_SAME_WINNER = 0.005
"""Results that are this close differ in points, and not in who wins."""


@dataclass(frozen=True, slots=True)
class Worth:
    chance: float
    """Of winning the match after this action."""
    noise: float
    """The standard error of its distance from the best action."""
    floor: float = 0.0
    """A chance that the seat is proved able to force."""
    wins: bool | None = None
    """Whether it wins the Duel or the Honeymoon hand, if that is proved either way."""


class Outcome(NamedTuple):
    """How the hand ended in one play-out of one world."""

    weight: float
    """The weights of an action's outcomes add up to 1."""
    chance: float
    """Of winning the match from there."""
    their_bid: int | None
    tricks: int
    """The seat's total."""
    beatable: bool = False
    """For a lead, whether the opponent had a legal card that beats it."""


class Evaluation(NamedTuple):
    worths: dict[Action, Worth]
    outcomes: Callable[[Action], list[Outcome]]
    """Plays an action out in all the worlds, even those that the comparison had no need of."""


def compare(
    actions: Sequence[Action],
    worlds: int,
    trial: Callable[[Sequence[Action], slice], Floats],
    stakes: float,
) -> dict[Action, Worth]:
    """`trial(actions, part)` gives the chance of the match in those worlds, by world and action.

    `stakes` is the gap between the best and the worst result that the hand could have.
    """
    results, running, done = np.zeros((worlds, len(actions))), np.arange(len(actions)), 0
    rounds = []
    while not done or (done < worlds and len(running) > 1):
        part = slice(done, min(worlds, max(_FIRST_ROUND, 2 * done)))
        results[part, running] = trial([actions[i] for i in running.tolist()], part)
        done = part.stop
        leader = running[results[:done, running].sum(axis=0).argmax()]
        gaps = results[:done, [leader]] - results[:done, running]
        behind, noise = gaps.mean(axis=0), gaps.std(axis=0) / done**0.5
        rounds.append((leader, running, behind, noise))
        # Allow for one more world with an extreme result, since a rare one may not have come up yet.
        spread = np.ptp(results[:done, running])
        allowance = (spread if spread > _SAME_WINNER else stakes) / done
        close = running[behind <= _CUTOFF * noise + allowance / 2]
        # A steady action falls clearly behind sooner than an erratic one. It stays while it is no worse than
        # a close one in any world, or that one could be chosen over it.
        margins = (results[:done, running, None] - results[:done, None, close]).min(axis=0)
        running = running[margins.max(axis=1) >= 0]
    # Each action is placed by its distance from the leader of the last round that it was in.
    worths = {leader: Worth(min(1.0, float(results[:done, leader].mean())), 0.0)}
    for leader, running, behind, noise in reversed(rounds):
        for i, gap, error in zip(running, behind.tolist(), noise.tolist(), strict=True):
            worths.setdefault(
                i, Worth(min(1.0, max(0.0, worths[leader].chance - gap)), hypot(error, worths[leader].noise))
            )
    return {action: worths[i] for i, action in enumerate(actions)}
