"""The kernels' bit layout, made from the deck: a card is its place in `CARDS`, and a hand is a set of bits.

Spades come first, and each suit runs from its lowest card. Importing this compiles nothing.
"""

from collections.abc import Iterable

from spadille.game.cards import DECK, SPADES, SUITS, Card, in_suit

CARDS = tuple(card for suit in SUITS for card in reversed(in_suit(DECK, suit)))
PLACE = {card: place for place, card in enumerate(CARDS)}
NO_CARD = -1


def mask_of(cards: Iterable[Card]) -> int:
    return sum(1 << PLACE[card] for card in cards)


def cards_of(mask: int) -> list[Card]:
    return [card for place, card in enumerate(CARDS) if mask >> place & 1]


DECK_SIZE, ALL_CARDS = len(CARDS), mask_of(CARDS)
SUIT_MASKS = tuple(mask_of(in_suit(CARDS, suit)) for suit in SUITS)
SPADE_MASK = SUIT_MASKS[SUITS.index(SPADES)]
SUIT_SIZE = SPADE_MASK.bit_count()
"""The kernels take every suit to be this long."""
