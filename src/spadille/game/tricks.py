"""The play of the cards: what may be played, why not, and who wins."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from spadille.game.cards import SPADES, SUIT_NAMES, Card, Deck, card_name, mention
from spadille.game.fields import OTHER, Pair, by_seat

TRICKS = 13


class Trick(NamedTuple):
    leader: int
    lead: Card
    reply: Card | None
    winner: int | None

    def card_of(self, seat: int) -> Card | None:
        return self.lead if seat == self.leader else self.reply


def beats(reply: Card, lead: Card, deck: Deck) -> bool:
    """Does the reply win the trick?"""
    suit = deck.suit_of[reply]
    return deck.rank_of[reply] > deck.rank_of[lead] if suit == deck.suit_of[lead] else suit == SPADES


def playable(held: tuple[Card, ...], led: Card | None, broken: bool, deck: Deck) -> tuple[Card, ...]:
    """The cards that may be played. `broken` says whether a spade may be led freely."""
    suit_of = deck.suit_of
    if led:
        suit = suit_of[led]
        return tuple([card for card in held if suit_of[card] == suit]) or held
    return held if broken else tuple([card for card in held if suit_of[card] != SPADES]) or held


def objection(card: Card, held: tuple[Card, ...], led: Card | None, broken: bool, deck: Deck) -> str | None:
    """Why the card may not be played, or None if it may."""
    if card not in held:
        return f"You do not hold {mention(card)}."
    return objections(held, led, broken, deck).get(card)


def objections(held: tuple[Card, ...], led: Card | None, broken: bool, deck: Deck) -> dict[Card, str]:
    """Each card in the hand that may not be played, and why."""
    allowed = playable(held, led, broken, deck)
    if len(allowed) == len(held):
        return {}
    rule = (
        f"You must follow {SUIT_NAMES[deck.suit_of[led]]}: you hold {deck.mention_all(allowed)}."
        if led
        else "Spades are not broken yet. Lead another suit until someone has played a spade."
    )
    barred = (card for card in held if card not in allowed)
    return {card: _reminder(card, deck) + rule for card in barred}


def _reminder(card: Card, deck: Deck) -> str:
    """Alone, "You must follow diamonds" would puzzle someone who has just played a promoted 2♦."""
    return "" if card.endswith(deck.suit_of[card]) else f"{card_name(card).capitalize()} is a spade. "


def tricks_of(plays: Sequence[Card], first: int, deck: Deck) -> Iterator[Trick]:
    """Group the cards played into tricks. The last may still lack its reply."""
    leader = first
    for lead, reply in zip(plays[::2], plays[1::2], strict=False):
        winner = OTHER[leader] if beats(reply, lead, deck) else leader
        yield Trick(leader, lead, reply, winner)
        leader = winner
    if len(plays) % 2:
        yield Trick(leader, plays[-1], None, None)


class Shown(NamedTuple):
    """What the cards played so far show to both seats."""

    tricks: tuple[Trick, ...]
    cards: Pair[tuple[Card, ...]]
    voids: Pair[frozenset[str]]
    broken: bool


# Each move asks for this many times, and the next move builds on it.
@lru_cache(maxsize=1024)
def shown_by(plays: tuple[Card, ...], first: int, deck: Deck, break_spades: bool) -> Shown:
    if not plays:
        return Shown((), ((), ()), (frozenset(), frozenset()), not break_spades)
    start = (len(plays) - 1) // 2 * 2
    tricks, cards, voids, broken = shown_by(plays[:start], first, deck, break_spades)
    leader = first if not tricks or tricks[-1].winner == first else OTHER[first]
    [trick] = tricks_of(plays[start:], leader, deck)
    lead, reply = trick.lead, trick.reply
    other, led = OTHER[leader], deck.suit_of[lead]
    replied = deck.suit_of[reply] if reply else led
    if led == SPADES and not broken:
        voids = by_seat(leader, voids[leader].union("HDC"), voids[other])
    if replied != led:
        voids = by_seat(other, voids[other] | {led}, voids[leader])
    cards = by_seat(leader, (*cards[leader], lead), (*cards[other], *plays[start + 1 :]))
    return Shown((*tricks, trick), cards, voids, broken or SPADES in (led, replied))


def tricks_won(tricks: Iterable[Trick]) -> Pair[int]:
    winners = [trick.winner for trick in tricks]
    return winners.count(0), winners.count(1)


def played_by(seat: int, tricks: Iterable[Trick]) -> list[Card]:
    return [card for trick in tricks if (card := trick.card_of(seat))]
