"""Shuffling, cutting, and the fair deal that neither the server nor a player could choose.

Only SHA-256 is involved, so a key gives the same cards everywhere. The method is in docs/formats.md.
"""

import re
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256

from spadille.game.cards import STANDARD_DECK, Card, Deck
from spadille.game.errors import IllegalError, MalformedError
from spadille.game.fields import Json, Pair, as_object, field, optional, pair_of, unexpected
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


def as_hex(value: object) -> str:
    """A secret, a hash or a player's value: 256 bits."""
    if not isinstance(value, str) or not re.fullmatch("[0-9a-fA-F]{64}", value):
        raise unexpected("64 hexadecimal digits", value)
    return value.lower()


def promise(secret: str) -> str:
    """What the server publishes before the players add their values."""
    return sha256(secret.encode()).hexdigest()


@dataclass(frozen=True, slots=True)
class FairDeal:
    secret: str
    values: Pair[str | None]
    """Each seat's own random value; None for a bot, or for a player who was away."""

    def stock(self, deck: Deck) -> Stock:
        return shuffled(":".join([self.secret, *(value or "" for value in self.values)]), deck)

    def to_json(self) -> Json:
        return {"hash": promise(self.secret), "secret": self.secret, "values": list(self.values)}

    @classmethod
    def from_json(cls, value: object) -> "FairDeal":
        data = as_object(value)
        deal = cls(field(data, "secret", as_hex), field(data, "values", pair_of(optional(as_hex))))
        if field(data, "hash", as_hex) != promise(deal.secret):
            raise IllegalError("The secret is not the one whose hash was published.")
        return deal
