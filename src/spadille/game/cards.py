"""Cards and decks. A card is the name printed on it, rank then suit: "AS", "TD", "2H".

The jokers are "BJ" and "LJ". Only notation reads a name. The suit and rank that a card has in play come
from the rules' deck.
"""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum

from spadille.game.errors import MalformedError

Card = str

RANKS = "23456789TJQKA"
SUITS = "SHDC"
SPADES = "S"
TEN, JACK, QUEEN, KING, ACE = range(10, 15)
BIG_JOKER, LITTLE_JOKER = "BJ", "LJ"
JOKERS = (BIG_JOKER, LITTLE_JOKER)

SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
SUIT_SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}

_RANK_NAMES = {"T": "10", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}
_JOKER_NAMES = {BIG_JOKER: "big joker", LITTLE_JOKER: "little joker"}
_PLAIN_CARDS = tuple(rank + suit for suit in SUITS for rank in RANKS)


class Deck(StrEnum):
    """Which 52 cards are in play, and the suit and rank that each counts as. A deck equals its name."""

    STANDARD = "standard"
    JOKERS = "jokers", ("BJ", "LJ"), ("2H", "2C")
    JOKER_DEUCE = "joker-deuce", ("BJ", "LJ", "2S"), ("2H", "2C")
    JOKER_DEUCE_DEUCE = "joker-deuce-deuce", ("BJ", "LJ", "2D", "2S"), ("2H", "2C")

    # Mappings and not methods, because every move looks cards up.
    suit_of: Mapping[Card, str]
    rank_of: Mapping[Card, int]

    def __new__(cls, name: str, *_: Sequence[Card]) -> "Deck":
        deck = str.__new__(cls, name)
        deck._value_ = name
        return deck

    def __init__(self, _: str, promoted: Sequence[Card] = (), left_out: Sequence[Card] = ()) -> None:
        self.promoted = tuple(promoted)
        """The cards that count as spades above the ace, highest first."""
        self.left_out = tuple(left_out)
        plain = [card for card in _PLAIN_CARDS if card not in (*promoted, *left_out)]
        self.suit_of = {card: card[1] for card in plain} | dict.fromkeys(promoted, SPADES)
        above_the_ace = {card: rank for rank, card in enumerate(reversed(promoted), ACE + 1)}
        self.rank_of = {card: RANKS.index(card[0]) + 2 for card in plain} | above_the_ace
        self.cards: tuple[Card, ...] = tuple(
            card for suit in SUITS for card in reversed(self.in_suit(self.suit_of, suit))
        )
        """Spades, hearts, diamonds, clubs; lowest first in each."""

    def __repr__(self) -> str:
        return repr(self.value)

    def absence(self, card: Card) -> str | None:
        """The sentence that says that a card is not in this deck, or None if it is."""
        if card in self.suit_of:
            return None
        if card in JOKERS:
            return f'{card_name(card).capitalize()} is not in the deck "{self}", which has no jokers.'
        replaced = " and ".join(map(show, self.left_out))
        return f'{show(card)} is not in the deck "{self}": the jokers replace {replaced}.'

    def check(self, cards: Iterable[Card]) -> None:
        """Refuse a card that is not in this deck."""
        for card in cards:
            if reason := self.absence(card):
                raise MalformedError(reason)

    def in_suit(self, cards: Iterable[Card], suit: str) -> list[Card]:
        """The cards of one suit, highest first."""
        found = (card for card in cards if self.suit_of[card] == suit)
        return sorted(found, key=self.rank_of.__getitem__, reverse=True)

    def higher(self, card: Card, cards: Iterable[Card]) -> list[Card]:
        """Those of the cards that are above this one in its suit, highest first."""
        rank = self.rank_of[card]
        return [other for other in self.in_suit(cards, self.suit_of[card]) if self.rank_of[other] > rank]

    def dearness(self, card: Card) -> tuple[bool, int]:
        """A key that puts the cheapest card to spend first: no trump, then no honour."""
        return self.suit_of[card] == SPADES, self.rank_of[card]

    def sort(self, cards: Iterable[Card]) -> list[Card]:
        """Spades, hearts, diamonds, clubs; highest first in each."""
        return sorted(cards, key=lambda card: (SUITS.index(self.suit_of[card]), -self.rank_of[card]))

    def show_all(self, cards: Iterable[Card]) -> str:
        return " ".join(map(show, self.sort(cards)))

    def mention_all(self, cards: Iterable[Card]) -> str:
        """Cards in a sentence: "the big joker, A♠ 9♠"."""
        named = (mention(card) + "," * (card in JOKERS) for card in self.sort(cards))
        return " ".join(named).removesuffix(",")

    def to_json(self) -> list[tuple[Card, str]]:
        """Each card with its suit, in the order of `cards`."""
        return [(card, self.suit_of[card]) for card in self.cards]


STANDARD_DECK = Deck.STANDARD
EVERY_CARD = (*STANDARD_DECK.cards, LITTLE_JOKER, BIG_JOKER)
"""The cards of all the decks together."""


def show(card: Card) -> str:
    """A card as people read it: "10♦", or "BJ"."""
    return card if card in JOKERS else card[0].replace("T", "10") + SUIT_SYMBOLS[card[1]]


def mention(card: Card) -> str:
    """As `show`, for a sentence that a player reads: "10♦", or "the big joker"."""
    return card_name(card) if card in JOKERS else show(card)


def rank_name(card: Card) -> str:
    return _JOKER_NAMES.get(card) or _RANK_NAMES.get(card[0], card[0])


def card_name(card: Card) -> str:
    """A card in a sentence: "the ace of hearts", or "the big joker"."""
    return f"the {rank_name(card)}" + ("" if card in JOKERS else f" of {SUIT_NAMES[card[1]]}")
