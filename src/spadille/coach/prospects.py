"""The chance of the match during the draw, when the hand is too unfinished to be played out."""

from functools import cache, partial

import numpy as np

from spadille.bots.book import count_tricks, tricks_forced
from spadille.bots.bot import bid_for
from spadille.bots.thinking.draw import tricks_gained_by_keeping
from spadille.bots.thinking.equity import chances_by_tricks
from spadille.bots.thinking.trials import Worth
from spadille.bots.thinking.weights import shipped_weights
from spadille.game.actions import KEEP, REFUSE, Action
from spadille.game.cards import Card
from spadille.game.fields import by_seat
from spadille.game.tricks import TRICKS
from spadille.game.view import View
from spadille.system.arrays import Floats

_PAR, _NIL_PAR = TRICKS / 2, 2.0
# Standard deviations in tricks: of the count of a finished hand, and of its real tricks about that count.
_HANDS_VARY, _PLAY_VARIES = 1.4, 1.05
_DOUBT = 0.04
"""A gain of this many tricks, by the draw's network, is treated as one standard error."""
_COUNTS = np.linspace(0, TRICKS, 4 * TRICKS + 1)


def draw_worths(view: View) -> dict[Action, Worth]:
    """Keeping is valued by the count of the hand so far; refusing differs by `expert`'s gain in tricks."""
    assert view.offer
    to_come = 1 - (len(view.hand) + 1) / TRICKS
    count = _count_for_nil if view.bids[view.seat] == 0 else _count_for_tricks
    keeping, gain = count(view, view.offer, to_come)
    spread = max(0.3, _HANDS_VARY * to_come**0.5)
    expected = np.array([keeping, keeping - gain, keeping + _DOUBT])
    if view.bids[view.opponent] == 0:
        # They duck all that they can, so the seat's own cards matter far less.
        expected = TRICKS - _NIL_PAR + (expected - _PAR) / 4
    keep, refuse, doubted = (_bell(expected, _COUNTS, spread) @ _chance_by_count(view)).tolist()
    noise = abs(doubted - keep)
    return {KEEP: Worth(keep, noise), REFUSE: Worth(refuse, noise)}


def _count_for_tricks(view: View, offer: Card, to_come: float) -> tuple[float, float]:
    """The tricks that the finished hand should take after a keep, and how many fewer after a refusal."""
    deck = view.rules.deck
    counted = count_tricks((*view.hand, offer), view.discards, deck)
    gain = tricks_gained_by_keeping(view, shipped_weights())
    return counted + (_PAR - count_tricks((), (), deck)) * to_come, gain


def _count_for_nil(view: View, offer: Card, to_come: float) -> tuple[float, float]:
    deck = view.rules.deck
    any_card = tricks_forced(deck.cards, deck) / len(deck.cards)
    gain = tricks_forced([offer], deck) - any_card
    return tricks_forced((*view.hand, offer), deck) + _NIL_PAR * to_come, gain


def _chance_by_count(view: View) -> Floats:
    """For a finished hand of each count, the chance of the match if both then bid well."""
    tricks = _bell(_COUNTS, np.arange(TRICKS + 1, dtype=np.float64), _PLAY_VARIES)
    chances_after = partial(chances_by_tricks, view, weights=shipped_weights())
    if view.rules.bidding:
        ending = cache(lambda mine, theirs: chances_after(by_seat(view.seat, mine, theirs)))
        chances = []
        for count, weights in zip(_COUNTS, tricks, strict=True):
            own, other = _bids(view, view.seat, count), _bids(view, view.opponent, TRICKS - count)
            table = np.array([[ending(a, b) for b in other] for a in own]) @ weights
            # Halfway between bidding first and bidding second.
            chances.append((table.min(axis=1).max() + table.max(axis=0).min()) / 2)
    else:
        chances = (tricks @ chances_after((None, None))).tolist()
    # A better hand is always worth a little more, even where the match is all but decided.
    worst_first = slice(None, None, -1 if view.bids[view.seat] == 0 else 1)
    rising = 0.999 * np.maximum.accumulate(chances[worst_first]) + 0.001 * _COUNTS / TRICKS
    return np.asarray(rising[worst_first])


def _bids(view: View, seat: int, count: float) -> list[int]:
    if (blind := view.bids[seat]) is not None:
        return [blind]
    return [int(bid_for(view.rules, int(count) + step)) for step in (-1, 0, 1)]


def _bell(middles: Floats, points: Floats, spread: float) -> Floats:
    """A row of weights over `points` for each middle."""
    weights = np.exp(-0.5 * ((points - middles[:, None]) / spread) ** 2)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))
