"""A deal that neither the server nor a player could choose. The method is in docs/formats.md."""

import re
from dataclasses import dataclass
from hashlib import sha256

from spadille.game.cards import Deck
from spadille.game.errors import IllegalError
from spadille.game.fields import Json, Pair, as_object, field, optional, pair_of, unexpected
from spadille.game.stock import Stock, shuffled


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
