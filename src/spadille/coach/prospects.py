"""The chance of the match during the draw, when the hand is too unfinished to be played out."""

from functools import cache, partial

import numpy as np

from spadille.bots.book import count_tricks
from spadille.bots.bot import bid_for
from spadille.bots.thinking.draw import tricks_gained_by_keeping
from spadille.bots.thinking.equity import chances_by_tricks
from spadille.bots.thinking.trials import Worth
from spadille.bots.thinking.weights import shipped_weights
from spadille.game.actions import KEEP, REFUSE, Action
from spadille.game.fields import by_seat
from spadille.game.tricks import TRICKS
from spadille.game.view import View
from spadille.system.arrays import Floats

_PAR = TRICKS / 2
# Standard deviations in tricks: of the count of a finished hand, and of its real tricks about that count.
_HANDS_VARY, _PLAY_VARIES = 1.4, 1.05
_DOUBT = 0.04
"""A gain of this many tricks, by the draw's network, is treated as one standard error."""
_COUNTS = np.linspace(0, TRICKS, 4 * TRICKS + 1)


def draw_worths(view: View) -> dict[Action, Worth]:
    """Keeping is valued by the count of the hand so far; refusing differs by `expert`'s gain in tricks."""
    assert view.offer
    drawn = len(view.hand) + 1
    counted = count_tricks((*view.hand, view.offer), view.discards, view.rules.deck)
    keeping = counted + (_PAR - count_tricks((), (), view.rules.deck)) * (1 - drawn / TRICKS)
    spread = max(0.3, _HANDS_VARY * (1 - drawn / TRICKS) ** 0.5)
    gain = tricks_gained_by_keeping(view, shipped_weights())
    expected = np.array([keeping, keeping - gain, keeping + _DOUBT])
    keep, refuse, doubted = (_bell(expected, _COUNTS, spread) @ _chance_by_count(view)).tolist()
    noise = abs(doubted - keep)
    return {KEEP: Worth(keep, noise), REFUSE: Worth(refuse, noise)}


def _chance_by_count(view: View) -> Floats:
    """For a finished hand of each count, the chance of the match if both then bid well."""
    tricks = _bell(_COUNTS, np.arange(TRICKS + 1, dtype=np.float64), _PLAY_VARIES)
    chances_after = partial(chances_by_tricks, view, weights=shipped_weights())
    if view.rules.bidding:
        ending = cache(lambda mine, theirs: chances_after(by_seat(view.seat, mine, theirs)))
        chances = []
        for count, weights in zip(_COUNTS, tricks, strict=True):
            own, other = _bids(view, count), _bids(view, TRICKS - count)
            table = np.array([[ending(a, b) for b in other] for a in own]) @ weights
            # Halfway between bidding first and bidding second.
            chances.append((table.min(axis=1).max() + table.max(axis=0).min()) / 2)
    else:
        chances = (tricks @ chances_after((None, None))).tolist()
    # A better hand is always worth a little more, even where the match is all but decided.
    return np.asarray(0.999 * np.maximum.accumulate(chances) + 0.001 * _COUNTS / TRICKS)


def _bids(view: View, count: float) -> list[int]:
    return [int(bid_for(view.rules, int(count) + step)) for step in (-1, 0, 1)]


def _bell(middles: Floats, points: Floats, spread: float) -> Floats:
    """A row of weights over `points` for each middle."""
    weights = np.exp(-0.5 * ((points - middles[:, None]) / spread) ** 2)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))
