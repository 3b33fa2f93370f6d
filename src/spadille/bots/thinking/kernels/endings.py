"""A search of the last tricks, in which each side uses only what it can know.

Solving each world separately would let the bot play differently in worlds that it cannot tell apart
(strategy fusion). Here it picks one card for all the worlds. They split only when the opponent, who follows
the policy, plays different cards in them.
"""

import numpy as np
from numba import float32, float64, int64, typeof

from spadille.bots.thinking.kernels.policy import SCRATCH_SHAPE, best_card
from spadille.bots.thinking.kernels.position import PlayerState, finished, options, own_state
from spadille.bots.thinking.kernels.worlds import BOT, STYLE, Facts, current_position
from spadille.game.tricks import TRICKS
from spadille.solver.bits import lowest
from spadille.system.arrays import Floats, Masks, Singles
from spadille.system.compiled import kernel

_ANY_STATE = PlayerState(0, 0, 0, 0, 0, 0)
_FACTS = typeof(Facts(_ANY_STATE, 0, 0, False, False))  # type: ignore[no-untyped-call]
_MASKS, _FLOATS = (int64[:, ::1], int64[::1], int64, int64[::1]), (float64[::1], float64[:, ::1])


@kernel(float64[::1](_FACTS, *_MASKS, *_FLOATS, float32[:, :, ::1], float32[:, ::1]))
def _search(
    facts: Facts,
    worlds: Masks,
    line: Masks,
    played: int,
    alive: Masks,
    shares: Floats,
    payoffs: Floats,
    policy: Singles,
    scratch: Singles,
) -> Floats:
    """The bot's payoff in each world of `alive`: those in which `line[:played]` was played."""
    position, worths = current_position(facts, worlds[alive[0]], line[:played]), np.empty(len(alive))
    if finished(position):
        worths.fill(payoffs[BOT, own_state(position).taken])
    elif position.mover.side == 0:
        cards, best = options(position), -np.inf
        while cards:
            line[played], total = lowest(cards), 0.0
            tried = _search(facts, worlds, line, played + 1, alive, shares, payoffs, policy, scratch)
            for i in range(len(alive)):
                total += shares[alive[i]] * tried[i]
            if total > best:
                worths, best = tried, total
            cards &= cards - 1
    else:
        shown, alike, cards = np.empty(len(alive), np.int64), np.empty(len(alive), np.int64), 0
        for i in range(len(alive)):
            world = worlds[alive[i]]
            shown[i] = best_card(
                current_position(facts, world, line[:played]), payoffs[world[STYLE]], policy, scratch
            )
            cards |= 1 << shown[i]
        while cards:
            line[played], count = lowest(cards), 0
            for i in range(len(alive)):
                alike[count] = alive[i]
                count += shown[i] == line[played]
            tried = _search(facts, worlds, line, played + 1, alike[:count], shares, payoffs, policy, scratch)
            for i in range(len(alive) - 1, -1, -1):
                if shown[i] == line[played]:
                    count -= 1
                    worths[i] = tried[count]
            cards &= cards - 1
    return worths


def ending_worths(
    facts: Facts, worlds: Masks, plays: Masks, cards: Masks, payoffs: Floats, policy: Singles
) -> Floats:
    """The bot's payoff by world and card, if the best plan for all the worlds follows each card."""
    distinct, places, repeats = np.unique(worlds, axis=0, return_inverse=True, return_counts=True)
    line, alive = np.zeros(2 * TRICKS, np.int64), np.arange(len(distinct))
    scratch = np.zeros(SCRATCH_SHAPE, np.float32)
    worths = np.empty((len(distinct), len(cards)))
    for option, card in enumerate(cards):
        line[: len(plays) + 1] = *plays, card
        worths[:, option] = _search(
            facts, distinct, line, len(plays) + 1, alive, repeats / len(worlds), payoffs, policy, scratch
        )
    return worths.take(places.ravel(), axis=0)
