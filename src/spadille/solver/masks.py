"""The kernels' bit layout, made from a deck. Importing this compiles nothing.

A card is its place in the deck's order, and a hand is a mask with a bit set for each place. So spades come
first, and each suit runs from its lowest card.
"""

from collections.abc import Iterable
from functools import cache

from spadille.game.cards import SPADES, STANDARD_DECK, SUITS, Card, Deck
from spadille.game.errors import IllegalError


class BitLayout:
    def __init__(self, deck: Deck) -> None:
        self.cards = deck.cards
        self.place = {card: place for place, card in enumerate(deck.cards)}
        self.suit_masks = tuple(self.mask_of(deck.in_suit(deck.cards, suit)) for suit in SUITS)

    def mask_of(self, cards: Iterable[Card]) -> int:
        return sum(1 << self.place[card] for card in cards)

    def cards_of(self, mask: int) -> list[Card]:
        return [card for place, card in enumerate(self.cards) if mask >> place & 1]


_STANDARD = BitLayout(STANDARD_DECK)
# For code that has no rules to ask. Code that has them uses `bit_layout(rules.deck)`.
PLACE, mask_of, cards_of = _STANDARD.place, _STANDARD.mask_of, _STANDARD.cards_of

# These are compiled into the kernels, which take every suit to be the same size.
NO_CARD = -1
SUIT_MASKS, ALL_CARDS = _STANDARD.suit_masks, mask_of(_STANDARD.cards)
SPADE_MASK = SUIT_MASKS[SUITS.index(SPADES)]
DECK_SIZE, SUIT_SIZE = ALL_CARDS.bit_count(), SPADE_MASK.bit_count()


@cache
def bit_layout(deck: Deck) -> BitLayout:
    """Refuses a deck that the kernels would misread."""
    layout = BitLayout(deck)
    if layout.suit_masks != SUIT_MASKS:
        raise IllegalError(f"The solver and the networks need a deck with {SUIT_SIZE} cards in every suit.")
    return layout
