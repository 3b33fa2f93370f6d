"""Shuffling and cutting. Only SHA-256 is involved, so a key gives the same cards everywhere."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256

from spadille.game.cards import STANDARD_DECK, Card, Deck
from spadille.game.errors import MalformedError
from spadille.game.fields import Pair, unexpected
from spadille.game.notation import distinct_cards, words

Stock = tuple[Card, ...]


def shuffled(key: str, deck: Deck) -> Stock:
    """The deck, sorted by the hash of "KEY:CARD". Every order is equally likely."""
    return tuple(sorted(deck.cards, key=lambda card: sha256(f"{key}:{card}".encode()).digest()))


def _key(seed: int | None, purpose: str) -> str:
    return secrets.token_hex(32) if seed is None else f"{seed}:{purpose}"


def new_stock(seed: int | None, hand_number: int, deck: Deck) -> Stock:
    return shuffled(_key(seed, f"hand {hand_number}"), deck)


def parse_stock(cards: str | Iterable[str], deck: Deck) -> Stock:
    if not isinstance(cards, Iterable):
        raise unexpected("52 cards", cards)
    stock = distinct_cards(words(cards) if isinstance(cards, str) else cards)
    deck.check(stock)
    if missing := set(deck.cards).difference(stock):
        lacks = f": it lacks {deck.mention_all(missing)}" if len(missing) <= 8 else ""
        raise MalformedError(f"A stock has 52 cards, but this has {len(stock)}{lacks}.")
    return stock


@dataclass(frozen=True, slots=True)
class Cut:
    """The cards that each seat cut. Equal ranks cut again, so the last pair decides."""

    rounds: tuple[Pair[Card], ...]

    @property
    def winner(self) -> int:
        a, b = self.rounds[-1]
        return int(STANDARD_DECK.rank_of[b] > STANDARD_DECK.rank_of[a])


def cut(seed: int | None) -> Cut:
    """The cut uses the standard deck, whatever the rules."""
    rank_of = STANDARD_DECK.rank_of
    rounds: list[Pair[Card]] = []
    while not rounds or rank_of[rounds[-1][0]] == rank_of[rounds[-1][1]]:
        stock = shuffled(_key(seed, f"cut {len(rounds) + 1}"), STANDARD_DECK)
        rounds.append((stock[0], stock[1]))
    return Cut(tuple(rounds))
