"""All that one seat may know. Bots, pages and learning agents get nothing else."""

from dataclasses import dataclass, fields
from typing import NamedTuple

from spadille.game.actions import Action
from spadille.game.cards import SPADES, Card
from spadille.game.fields import Json, Pair
from spadille.game.hand import Phase
from spadille.game.notation import parse_card
from spadille.game.rules import Rules
from spadille.game.tricks import Trick, tricks_of

EARLIER_HANDS = 5
"""How many finished hands a view has at most, so that its size does not grow with the match."""


class EarlierHand(NamedTuple):
    """What both seats saw of a finished hand."""

    first: int
    bids: Pair[int | None]
    plays: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class View:
    """The keys are explained in docs/formats.md. Every pair is in seat order."""

    rules: Rules
    seat: int
    first: int
    hand_number: int
    phase: Phase
    scores: Pair[int]
    bags: Pair[int]
    hand: tuple[Card, ...]
    discards: tuple[Card, ...]
    offer: Card | None
    draws: Pair[tuple[Action, ...]]
    bids: Pair[int | None]
    plays: tuple[Card, ...]
    tricks: Pair[int]
    legal: tuple[Action, ...]
    blind: int | None = None
    earlier: tuple[EarlierHand, ...] = ()

    @property
    def opponent(self) -> int:
        return 1 - self.seat

    @property
    def led(self) -> Card | None:
        """The card that waits for a reply."""
        return self.plays[-1] if len(self.plays) % 2 else None

    @property
    def broken(self) -> bool:
        """Whether a spade may be led freely."""
        suit_of = self.rules.deck.suit_of
        return not self.rules.break_spades or any(suit_of[card] == SPADES for card in self.plays)

    @property
    def history(self) -> tuple[Trick, ...]:
        """The tricks so far. The last may still lack its reply."""
        return tuple(tricks_of(self.plays, self.first, self.rules.deck))

    @property
    def leader(self) -> int:
        """The seat that led to the trick in progress, or that leads to the next."""
        if not self.plays:
            return self.first
        last = self.history[-1]
        return last.leader if last.winner is None else last.winner

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards that this seat has not seen: the opponent's, the dead ones and the stock."""
        seen = {*self.hand, *self.discards, *self.plays, self.offer}
        return tuple(card for card in self.rules.deck.cards if card not in seen)

    def suit_of(self, card: str) -> str:
        """The suit that a card counts as in this deck. A joker, or a promoted 2♦, is "S"."""
        return self.rules.deck.suit_of[self._in_deck(card)]

    def rank_of(self, card: str) -> int:
        """From 2 to 14 for an ace, and from 15 up for the trumps above the ace."""
        return self.rules.deck.rank_of[self._in_deck(card)]

    def _in_deck(self, text: str) -> Card:
        self.rules.deck.check([card := parse_card(text)])
        return card

    def voids(self, seat: int) -> frozenset[str]:
        """The suits that the play has shown a seat to be out of."""
        shown: set[str] = set()
        broken, suit_of = not self.rules.break_spades, self.rules.deck.suit_of
        for trick in self.history:
            led = suit_of[trick.lead]
            replied = suit_of[trick.reply] if trick.reply else led
            if trick.leader == seat and led == SPADES and not broken:
                shown.update("HDC")
            if trick.leader != seat and replied != led:
                shown.add(led)
            broken = broken or SPADES in (led, replied)
        return frozenset(shown)

    def to_json(self) -> Json:
        data = {key.name: _listed(getattr(self, key.name)) for key in fields(self)}
        return data | {"rules": self.rules.to_json()}


def _listed(value: object) -> object:
    if isinstance(value, EarlierHand):
        return {key: _listed(item) for key, item in value._asdict().items()}
    return [_listed(item) for item in value] if isinstance(value, tuple) else value
