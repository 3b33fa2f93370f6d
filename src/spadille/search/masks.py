"""Cards as the kernels hold them: a card is its place in `DECK`, and a hand has bit i set for `DECK[i]`."""

from collections.abc import Iterable

from spadille.game.cards import DECK, Card

NO_CARD = -1
PLACE = {card: place for place, card in enumerate(DECK)}


def mask_of(cards: Iterable[Card]) -> int:
    return sum(1 << PLACE[card] for card in cards)


def cards_of(mask: int) -> list[Card]:
    return [card for place, card in enumerate(DECK) if mask >> place & 1]
