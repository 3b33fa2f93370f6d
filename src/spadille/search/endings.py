"""The last tricks, searched over what each side can really know.

Solving each world apart lets the thinker play differently in worlds that it cannot tell apart, and so it
never sees the need to guard against a bad guess. Here the worlds stay together: the thinker picks one card
for all of them, and they part only when the opponent, playing by instinct on its own cards, shows a card.
"""

import numpy as np
from numba import float32, float64, int64, typeof

from spadille.search.arrays import Floats, Masks, Singles
from spadille.search.bits import lowest
from spadille.search.compiled import kernel
from spadille.search.instinct import PAD_SHAPE, favourite
from spadille.search.position import Player, finished, options, thinker
from spadille.search.worlds import TEMPER, THINKER, Facts, present

_NOBODY = Player(0, 0, 0, 0, 0, 0)
_FACTS = typeof(Facts(_NOBODY, 0, 0, False, False))  # type: ignore[no-untyped-call]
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
    weights: Singles,
    pad: Singles,
) -> Floats:
    """The thinker's payoff in each world of `alive`, which are those that have come to `line[:played]`."""
    position, worths = present(facts, worlds[alive[0]], line[:played]), np.empty(len(alive))
    if finished(position):
        worths.fill(payoffs[THINKER, thinker(position).taken])
    elif position.mover.side == 0:
        cards, best = options(position), -np.inf
        while cards:
            line[played], total = lowest(cards), 0.0
            tried = _search(facts, worlds, line, played + 1, alive, shares, payoffs, weights, pad)
            for i in range(len(alive)):
                total += shares[alive[i]] * tried[i]
            if total > best:
                worths, best = tried, total
            cards &= cards - 1
    else:
        shown, alike, cards = np.empty(len(alive), np.int64), np.empty(len(alive), np.int64), 0
        for i in range(len(alive)):
            world = worlds[alive[i]]
            shown[i] = favourite(present(facts, world, line[:played]), payoffs[world[TEMPER]], weights, pad)
            cards |= 1 << shown[i]
        while cards:
            line[played], count = lowest(cards), 0
            for i in range(len(alive)):
                alike[count] = alive[i]
                count += shown[i] == line[played]
            tried = _search(facts, worlds, line, played + 1, alike[:count], shares, payoffs, weights, pad)
            for i in range(len(alive) - 1, -1, -1):
                if shown[i] == line[played]:
                    count -= 1
                    worths[i] = tried[count]
            cards &= cards - 1
    return worths


def ending_worths(
    facts: Facts, worlds: Masks, plays: Masks, cards: Masks, payoffs: Floats, weights: Singles
) -> Floats:
    """The thinker's payoff by world and card, if the best plan for all the worlds follows each card."""
    distinct, places, repeats = np.unique(worlds, axis=0, return_inverse=True, return_counts=True)
    line, alive, pad = np.zeros(26, np.int64), np.arange(len(distinct)), np.zeros(PAD_SHAPE, np.float32)
    worths = np.empty((len(distinct), len(cards)))
    for option, card in enumerate(cards):
        line[: len(plays) + 1] = *plays, card
        worths[:, option] = _search(
            facts, distinct, line, len(plays) + 1, alive, repeats / len(worlds), payoffs, weights, pad
        )
    return worths.take(places.ravel(), axis=0)
