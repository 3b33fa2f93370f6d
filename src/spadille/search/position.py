"""The play of a hand as the kernels hold it, with what each player knows."""

from typing import NamedTuple

from spadille.search.bits import lowest
from spadille.search.masks import NO_CARD
from spadille.search.vectors import light

SUIT = SPADES = 0x1FFF
ALL_CARDS = (1 << 52) - 1
KEEPERS = SPADES | 0x1C00 << 13 | 0x1C00 << 26 | 0x1C00 << 39
"""The cards that most players keep: spades, and the queen, king and ace of the other suits."""
NO_BID = -1


class Player(NamedTuple):
    side: int
    """0 for the seat that is thinking, 1 for its opponent."""
    hand: int
    unseen: int
    """The cards that, for all this player knows, the other may hold."""
    bid: int
    taken: int
    keeps: int
    """How many offers this player kept, less the KEEPERS that they have played since."""


class Position(NamedTuple):
    mover: Player
    other: Player
    led: int
    broken: bool


@light
def suit_of(card: int) -> int:
    """The mask of a card's whole suit."""
    return SUIT << card // 13 * 13


@light
def wins(reply: int, led: int) -> bool:
    return reply > led if reply // 13 == led // 13 else reply < 13


@light
def legal(position: Position) -> int:
    hand = position.mover.hand
    if position.led != NO_CARD:
        allowed = hand & suit_of(position.led)
    else:
        allowed = hand if position.broken else hand & ~SPADES
    return allowed if allowed else hand


@light
def stand_in(position: Position, card: int) -> int:
    """The lowest of the mover's cards that, for all they know, is as good as this one."""
    live = position.mover.unseen | (0 if position.led == NO_CARD else 1 << position.led)
    equals = position.mover.hand & suit_of(card)
    while live & (1 << card) - (equals & -equals):
        equals &= equals - 1
    return lowest(equals)


@light
def options(position: Position) -> int:
    """The legal cards, with only the lowest of each run of equals."""
    cards, distinct = legal(position), 0
    live = position.mover.unseen | (0 if position.led == NO_CARD else 1 << position.led)
    last = 0
    while cards:
        card = cards & -cards
        if not last & suit_of(lowest(card)) or live & card - last:
            distinct |= card
        last, cards = card, cards ^ card
    return distinct


@light
def after(position: Position, card: int) -> Position:
    mover, other, led, broken = position
    shown = 1 << card
    if led != NO_CARD and card // 13 != led // 13:
        shown |= suit_of(led)
    elif led == NO_CARD and card < 13 and not broken:
        shown |= ~SPADES
    won, lost = led != NO_CARD and wins(card, led), led != NO_CARD and not wins(card, led)
    keeps = mover.keeps - (KEEPERS >> card & 1)
    mover = Player(mover.side, mover.hand & ~(1 << card), mover.unseen, mover.bid, mover.taken + won, keeps)
    other = Player(other.side, other.hand, other.unseen & ~shown, other.bid, other.taken + lost, other.keeps)
    led, broken = card if led == NO_CARD else NO_CARD, broken or card < 13
    return Position(mover, other, led, broken) if won else Position(other, mover, led, broken)


@light
def finished(position: Position) -> bool:
    race_won = position.mover.bid == NO_BID and max(position.mover.taken, position.other.taken) >= 7
    return race_won or position.mover.hand == 0


@light
def thinker(position: Position) -> Player:
    return position.other if position.mover.side else position.mover
