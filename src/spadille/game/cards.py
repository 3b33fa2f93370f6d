"""Cards and their notation. A card is a string, rank then suit: "AS", "TD", "2H"."""

import re
from collections.abc import Iterable

from spadille.game.errors import MalformedError, quote

Card = str

RANKS = "23456789TJQKA"
SUITS = "SHDC"
SPADES = "S"
TEN, JACK, QUEEN, KING, ACE = range(10, 15)
DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)

SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
SUIT_SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}

_RANK_NAMES = {"T": "10", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}
_RANK = {card: RANKS.index(card[0]) + 2 for card in DECK}
_SPELLINGS = {spelling: card for card in DECK for spelling in (card, card[::-1])}
# Phones and editors add variation selectors to suit symbols.
_LETTERS = str.maketrans("♠♥♦♣♤♡♢♧", SUITS * 2, "\ufe0e\ufe0f")


def rank(card: Card) -> int:
    """From 2 to 14, the ace."""
    return _RANK[card]


def suit(card: Card) -> str:
    """One of "S", "H", "D" and "C"."""
    return card[1]


def in_suit(cards: Iterable[Card], wanted: str) -> list[Card]:
    """The cards of one suit, highest first."""
    return sorted((card for card in cards if card[1] == wanted), key=rank, reverse=True)


def higher(card: Card, cards: Iterable[Card]) -> list[Card]:
    """Those of the cards that are above this one in its suit, highest first."""
    return [other for other in in_suit(cards, card[1]) if rank(other) > rank(card)]


def dearness(card: Card) -> tuple[bool, int]:
    """A key that puts the cheapest card to spend first: no trump, then no honour."""
    return card[1] == SPADES, rank(card)


def sort_cards(cards: Iterable[Card]) -> list[Card]:
    """Spades, hearts, diamonds, clubs; highest first in each."""
    return sorted(cards, key=lambda card: (SUITS.index(card[1]), -rank(card)))


def show(card: Card) -> str:
    """A card as people read it: "10♦"."""
    return card[0].replace("T", "10") + SUIT_SYMBOLS[card[1]]


def rank_name(card: Card) -> str:
    return _RANK_NAMES.get(card[0], card[0])


def card_name(card: Card) -> str:
    """A card in a sentence: "the ace of hearts"."""
    return f"the {rank_name(card)} of {SUIT_NAMES[card[1]]}"


def show_all(cards: Iterable[Card]) -> str:
    return " ".join(map(show, sort_cards(cards)))


def parse_card(text: str) -> Card:
    """Read "AS", "as", "10D", "A♠" or "♠A"."""
    if isinstance(text, str):
        if card := _SPELLINGS.get(text):
            return card
        if card := _SPELLINGS.get("".join(text.translate(_LETTERS).upper().split()).replace("10", "T")):
            return card
    raise MalformedError(f"{quote(text)} is not a card. Write the rank and then the suit, as in QH or 10D.")


def words(text: str) -> Iterable[str]:
    """The items of a list split by spaces or commas, read one at a time."""
    return (found[0] for found in re.finditer(r"[^\s,]+", text))


def distinct_cards(texts: Iterable[str]) -> tuple[Card, ...]:
    """Read cards in order, and refuse one that comes twice."""
    places: dict[Card, int] = {}
    for place, text in enumerate(texts, 1):
        card = parse_card(text)
        if card in places:
            raise MalformedError(f"{show(card)} is there twice, as cards {places[card]} and {place}.")
        places[card] = place
    return tuple(places)


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read a hand as "AKQ2.T9..J8765", or any cards split by spaces or commas."""
    if "." not in text:
        return distinct_cards(words(text))
    holdings = "".join(text.split()).replace("10", "T").replace("-", "").split(".")
    if len(holdings) != len(SUITS):
        raise MalformedError(f"{quote(text)} is not a hand. Write four suits, as in AKQ2.T9..J8765.")
    return distinct_cards(r + s for s, ranks in zip(SUITS, holdings, strict=True) for r in ranks)


def format_hand(cards: Iterable[Card]) -> str:
    """A hand as "AKQ2.T9..J8765"."""
    held = list(cards)
    return ".".join("".join(card[0] for card in in_suit(held, s)) for s in SUITS)
