"""What kind of player the opponent is, by the bags and by how they answered leads in earlier hands."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from spadille.bots.thinking.inputs import FOR_MATCH, GREEDY
from spadille.bots.thinking.weights import Weights
from spadille.game.cards import Card, Deck
from spadille.game.fields import Pair
from spadille.game.tricks import TRICKS, beats, playable, played_by, tricks_of
from spadille.game.view import EarlierHand

USUAL_GREED = 3 / 8
"""The share of players who are greedy: they bid their cards whatever the score, and take every trick."""
_STEPS, _DOUBT = 8, 1 / 16
"""The chance of greed is rounded to eighths, so that caches hit. It stays `_DOUBT` away from 0 and 1."""
_UNEXPLAINED = 0.1
"""The share of matches whose bags say nothing."""
_GREEDY_WASTE = 0.03
"""How often a greedy player with the choice ducks or sheds a high card."""
_OTHER_WASTE = 0.12, 0.15, 0.3, 0.5
"""How often any other does, by the tricks that neither side bid. With few to spare, everyone tries to win."""


@lru_cache(maxsize=1024)
def greed(bags: Pair[int], bag_limit: int, played: int, reply_odds: float, weights: Weights) -> float:
    """The chance that the opponent is greedy, after so many hands. `bags` has the player's first."""
    if not bag_limit:
        return USUAL_GREED
    fits = {
        style: _fit(bags, bag_limit, played, weights.continuations[style]) for style in (FOR_MATCH, GREEDY)
    }
    odds = USUAL_GREED / (1 - USUAL_GREED) * fits[GREEDY] / fits[FOR_MATCH] * reply_odds
    return min(1 - _DOUBT, max(_DOUBT, round(odds / (1 + odds) * _STEPS) / _STEPS))


@lru_cache(maxsize=8192)
def odds_of_replies(earlier: tuple[EarlierHand, ...], seat: int, deck: Deck) -> float:
    """How many times likelier a seat's replies are from a greedy player than from another."""
    odds = 1.0
    for hand in earlier:
        first, second = hand.bids
        # With a nil on the table, everyone ducks.
        if first and second:
            other = _OTHER_WASTE[min(max(0, TRICKS - first - second), len(_OTHER_WASTE) - 1)]
            for wasted in _wasted_replies(hand, seat, deck):
                odds *= _GREEDY_WASTE / other if wasted else (1 - _GREEDY_WASTE) / (1 - other)
    return odds


def _wasted_replies(hand: EarlierHand, seat: int, deck: Deck) -> Iterator[bool]:
    """For each reply that could have been a waste, whether it was."""
    tricks = list(tricks_of(hand.plays, hand.first, deck))
    for count, (leader, lead, reply, _) in enumerate(tricks):
        if reply and leader != seat:
            held = tuple(played_by(seat, tricks[count:]))
            out = list(set(deck.cards).difference(held, hand.plays[: 2 * count + 1]))
            if wastes := _wastes(playable(held, lead, True, deck), lead, out, deck):
                yield reply in wastes


def _wastes(legal: Sequence[Card], lead: Card, out: Sequence[Card], deck: Deck) -> set[Card]:
    """The cards that duck, or are higher than they need be. Two with no card out between them are equal."""
    useful = [card for card in legal if beats(card, lead, deck)] or legal

    def is_cheapest(card: Card) -> bool:
        lowest = deck.in_suit(useful, deck.suit_of[card])[-1]
        return deck.higher(card, out) == deck.higher(lowest, out)

    return {card for card in legal if card not in useful or not is_cheapest(card)}


def _fit(bags: Pair[int], limit: int, played: int, hands: np.ndarray) -> float:
    """The chance of these bags after so many hands like these."""
    my_bid, their_bid, tricks = hands.reshape(-1, 3).T.astype(int)
    one_hand = np.zeros((limit, limit))
    overtricks = np.array([tricks - my_bid, TRICKS - tricks - their_bid]).clip(min=0)
    np.add.at(one_hand, tuple(overtricks % limit), 1 / len(tricks))
    # Bags start again at the limit, so their sum over hands is a circular convolution.
    all_hands = np.fft.ifft2(np.fft.fft2(one_hand) ** played).real
    return float((1 - _UNEXPLAINED) * all_hands[bags[0] % limit, bags[1] % limit] + _UNEXPLAINED / limit**2)
