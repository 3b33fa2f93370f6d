"""The kernels' bit layout, which is the same for every deck. Importing this compiles nothing.

A card is a place from 0 to 63, and a hand is a mask with a bit set for each place. Each suit has 16 places,
spades first, and runs upwards. A deck's highest spade is at place 15, whichever card that is. A side suit's
ace is at the suit's place 12. So a place tells how many cards rank above it, and the sign bit is never set.
"""

from collections.abc import Iterable, Sequence
from functools import cache

from spadille.game.cards import RANKS, SPADES, STANDARD_DECK, SUITS, Card, Deck

NO_CARD = -1
SUIT_PLACES = 16
PLACES = SUIT_PLACES * len(SUITS)
"""The length of an array that has an entry for each place."""

_TOPS = tuple(
    SUIT_PLACES * number + (SUIT_PLACES if suit == SPADES else len(RANKS)) - 1
    for number, suit in enumerate(SUITS)
)
SUIT_MASKS = tuple((2 << top) - (1 << SUIT_PLACES * number) for number, top in enumerate(_TOPS))
"""The places that each suit has in any deck."""
SPADE_MASK = SUIT_MASKS[SUITS.index(SPADES)]


class BitLayout:
    def __init__(self, deck: Deck) -> None:
        place = {
            card: top - higher
            for suit, top in zip(SUITS, _TOPS, strict=True)
            for higher, card in enumerate(deck.in_suit(deck.cards, suit))
        }
        self.place = {card: place[card] for card in deck.cards}
        self.cards = {place: card for card, place in self.place.items()}
        """By place, in rising order."""
        self.all_cards = self.mask_of(deck.cards)

    def mask_of(self, cards: Iterable[Card]) -> int:
        return sum(1 << self.place[card] for card in cards)

    def cards_of(self, mask: int) -> list[Card]:
        return [card for place, card in self.cards.items() if mask >> place & 1]


@cache
def bit_layout(deck: Deck) -> BitLayout:
    return BitLayout(deck)


def by_place(spades: Sequence[float], side_suit: Sequence[float]) -> list[float]:
    """An entry for each place, from one for each rank, lowest first. Extra spades count as the lowest."""
    spare = SUIT_PLACES - len(RANKS)
    return [*[spades[0]] * spare, *spades, *3 * [*side_suit, *[0.0] * spare]]


_STANDARD = bit_layout(STANDARD_DECK)
# For code that has no rules to ask. Code that has them uses `bit_layout(rules.deck)`.
PLACE = _STANDARD.place
mask_of, cards_of = _STANDARD.mask_of, _STANDARD.cards_of
