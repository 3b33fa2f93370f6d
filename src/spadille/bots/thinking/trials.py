"""Comparing actions on the same worlds, and spending no more effort on one that is clearly behind."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from spadille.game.actions import Action

_FIRST_ROUND = 24
_CLEARLY = 2.0
"""Standard errors behind the leader at which an action is dropped."""


@dataclass(frozen=True, slots=True)
class Worth:
    chance: float
    """Of winning the match after this action."""
    noise: float
    """The standard error of its distance from the best action."""


def compare(
    actions: Sequence[Action],
    worlds: int,
    trial: Callable[[Sequence[Action], slice], NDArray[np.float64]],
    *,
    at_once: bool = False,
) -> dict[Action, Worth]:
    """`trial(actions, part)` gives the chance of the match in those worlds, by world and action."""
    results = np.zeros((worlds, len(actions)))
    tried = np.zeros(len(actions), np.int64)
    running, done = np.arange(len(actions)), 0
    while not done or (done < worlds and len(running) > 1):
        part = slice(done, worlds if at_once else min(worlds, max(_FIRST_ROUND, 2 * done)))
        results[part, running] = trial([actions[i] for i in running], part)
        tried[running] = done = part.stop
        best = running[results[:done, running].sum(axis=0).argmax()]
        gaps = results[:done, [best]] - results[:done, running]
        # A rare disaster for the leader may not have come up yet: allow for one.
        doubt = np.ptp(results[:done, running]) / done
        running = running[gaps.mean(axis=0) <= _CLEARLY * gaps.std(axis=0) / done**0.5 + doubt / 2]
    top = results[:done, best].mean()
    worths = {}
    for i, action in enumerate(actions):
        gaps = results[: tried[i], best] - results[: tried[i], i]
        worths[action] = Worth(float(np.clip(top - gaps.mean(), 0, 1)), float(gaps.std() / tried[i] ** 0.5))
    return worths
