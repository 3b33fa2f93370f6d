"""The play of the cards: what may be played, why not, and who wins."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from spadille.game.cards import SPADES, SUIT_NAMES, Card, rank, show, show_all
from spadille.game.fields import Pair

TRICKS = 13


class Trick(NamedTuple):
    leader: int
    lead: Card
    reply: Card | None

    @property
    def winner(self) -> int | None:
        if self.reply is None:
            return None
        return 1 - self.leader if beats(self.reply, self.lead) else self.leader

    def card_of(self, seat: int) -> Card | None:
        return self.lead if seat == self.leader else self.reply


def beats(reply: Card, lead: Card) -> bool:
    """Does the reply win the trick?"""
    return rank(reply) > rank(lead) if reply[1] == lead[1] else reply[1] == SPADES


def playable(held: tuple[Card, ...], led: Card | None, broken: bool) -> tuple[Card, ...]:
    """The cards that may be played. `broken` says whether a spade may be led freely."""
    if led:
        return tuple([card for card in held if card[1] == led[1]]) or held
    return held if broken else tuple([card for card in held if card[1] != SPADES]) or held


def objection(card: Card, held: tuple[Card, ...], led: Card | None, broken: bool) -> str | None:
    """Why the card may not be played, or None if it may."""
    if card not in held:
        return f"You do not hold {show(card)}."
    allowed = playable(held, led, broken)
    if card in allowed:
        return None
    if led:
        return f"You must follow {SUIT_NAMES[led[1]]}: you hold {show_all(allowed)}."
    return "Spades are not broken: you cannot lead one until one has been played, or you hold nothing else."


def tricks_of(plays: Sequence[Card], first: int) -> Iterator[Trick]:
    """Group the cards played into tricks. The last may still lack its reply."""
    leader = first
    for i in range(0, len(plays), 2):
        trick = Trick(leader, plays[i], plays[i + 1] if i + 1 < len(plays) else None)
        yield trick
        if trick.winner is not None:
            leader = trick.winner


def tricks_won(tricks: Iterable[Trick]) -> Pair[int]:
    winners = [trick.winner for trick in tricks]
    return winners.count(0), winners.count(1)


def played_by(seat: int, tricks: Iterable[Trick]) -> list[Card]:
    return [card for trick in tricks if (card := trick.card_of(seat))]
