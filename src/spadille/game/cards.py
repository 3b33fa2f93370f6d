"""Cards and decks. A card is the name printed on it, rank then suit: "AS", "TD", "2H".

Only notation reads that name. The suit and rank that a card has in play come from the rules' deck.
"""

from collections.abc import Iterable, Mapping, Sequence

Card = str

RANKS = "23456789TJQKA"
SUITS = "SHDC"
SPADES = "S"
TEN, JACK, QUEEN, KING, ACE = range(10, 15)

SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
SUIT_SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}

_RANK_NAMES = {"T": "10", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}
_PLAIN_CARDS = tuple(rank + suit for suit in SUITS for rank in RANKS)


class Deck:
    """Which cards are in play, and the suit and rank that each counts as."""

    def __init__(self, promoted: Sequence[Card] = (), left_out: Sequence[Card] = ()) -> None:
        """`promoted` cards count as spades above the ace, and are given lowest first."""
        plain = [card for card in _PLAIN_CARDS if card not in (*promoted, *left_out)]
        # Mappings and not methods, because every move looks cards up.
        self.suit_of: Mapping[Card, str] = {card: card[1] for card in plain} | dict.fromkeys(promoted, SPADES)
        self.rank_of: Mapping[Card, int] = {card: RANKS.index(card[0]) + 2 for card in plain} | {
            card: rank for rank, card in enumerate(promoted, ACE + 1)
        }
        self.cards: tuple[Card, ...] = tuple(
            card for suit in SUITS for card in reversed(self.in_suit(self.suit_of, suit))
        )
        """Spades, hearts, diamonds, clubs; lowest first in each."""

    def in_suit(self, cards: Iterable[Card], suit: str) -> list[Card]:
        """The cards of one suit, highest first."""
        found = (card for card in cards if self.suit_of[card] == suit)
        return sorted(found, key=self.rank_of.__getitem__, reverse=True)

    def higher(self, card: Card, cards: Iterable[Card]) -> list[Card]:
        """Those of the cards that are above this one in its suit, highest first."""
        rank_of = self.rank_of
        return [other for other in self.in_suit(cards, self.suit_of[card]) if rank_of[other] > rank_of[card]]

    def dearness(self, card: Card) -> tuple[bool, int]:
        """A key that puts the cheapest card to spend first: no trump, then no honour."""
        return self.suit_of[card] == SPADES, self.rank_of[card]

    def sort(self, cards: Iterable[Card]) -> list[Card]:
        """Spades, hearts, diamonds, clubs; highest first in each."""
        return sorted(cards, key=lambda card: (SUITS.index(self.suit_of[card]), -self.rank_of[card]))

    def show_all(self, cards: Iterable[Card]) -> str:
        return " ".join(map(show, self.sort(cards)))

    def to_json(self) -> list[tuple[Card, str]]:
        """Each card with its suit, in the order of `cards`."""
        return [(card, self.suit_of[card]) for card in self.cards]


STANDARD_DECK = Deck()


def show(card: Card) -> str:
    """A card as people read it: "10♦"."""
    return card[0].replace("T", "10") + SUIT_SYMBOLS[card[1]]


def rank_name(card: Card) -> str:
    return _RANK_NAMES.get(card[0], card[0])


def card_name(card: Card) -> str:
    """A card in a sentence: "the ace of hearts"."""
    return f"the {rank_name(card)} of {SUIT_NAMES[card[1]]}"
