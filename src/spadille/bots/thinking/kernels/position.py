"""The play of a hand as the kernels hold it, with what each player knows."""

from typing import NamedTuple

from spadille.game.cards import QUEEN, STANDARD_DECK
from spadille.game.hand import RACE
from spadille.solver.bits import lowest
from spadille.solver.masks import NO_CARD, SPADE_MASK, mask_of
from spadille.solver.tricks import is_spade, legal_cards, same_suit, suit_of, wins
from spadille.system.compiled import float_helper

GOOD_CARDS = SPADE_MASK | mask_of(card for card, rank in STANDARD_DECK.rank_of.items() if rank >= QUEEN)
"""The cards that most players keep in the draw: spades, and the queen, king and ace of the other suits."""
NO_BID = -1


class PlayerState(NamedTuple):
    side: int
    """0 for the bot, 1 for its opponent."""
    hand: int
    unseen: int
    """The cards that, for all this player knows, the other may hold."""
    bid: int
    taken: int
    keeps: int
    """How many offers this player kept, less the GOOD_CARDS that they have played since."""


class Position(NamedTuple):
    mover: PlayerState
    other: PlayerState
    led: int
    broken: bool


@float_helper
def legal(position: Position) -> int:
    return legal_cards(position.mover.hand, position.led, position.broken)


@float_helper
def lowest_equal_of(position: Position, card: int) -> int:
    """The mover's lowest card of this suit with no unseen or led card between it and this one."""
    live = position.mover.unseen | (0 if position.led == NO_CARD else 1 << position.led)
    equals = position.mover.hand & suit_of(card)
    while live & (1 << card) - (equals & -equals):
        equals &= equals - 1
    return lowest(equals)


@float_helper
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


@float_helper
def after(position: Position, card: int) -> Position:
    mover, other, led, broken = position
    shown = 1 << card
    if led != NO_CARD and not same_suit(card, led):
        shown |= suit_of(led)
    elif led == NO_CARD and is_spade(card) and not broken:
        shown |= ~SPADE_MASK
    won, lost = led != NO_CARD and wins(card, led), led != NO_CARD and not wins(card, led)
    keeps = mover.keeps - (GOOD_CARDS >> card & 1)
    mover = PlayerState(
        mover.side, mover.hand & ~(1 << card), mover.unseen, mover.bid, mover.taken + won, keeps
    )
    other = PlayerState(
        other.side, other.hand, other.unseen & ~shown, other.bid, other.taken + lost, other.keeps
    )
    led, broken = card if led == NO_CARD else NO_CARD, broken or is_spade(card)
    return Position(mover, other, led, broken) if won else Position(other, mover, led, broken)


@float_helper
def finished(position: Position) -> bool:
    race_won = position.mover.bid == NO_BID and max(position.mover.taken, position.other.taken) >= RACE
    return race_won or position.mover.hand == 0


@float_helper
def own_state(position: Position) -> PlayerState:
    return position.other if position.mover.side else position.mover
