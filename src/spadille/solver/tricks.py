"""The rules of a trick for kernels, on places and masks. Tests compare them with game/tricks.py."""

from spadille.solver.masks import NO_CARD, SPADE_MASK, SUIT_PLACES
from spadille.system.compiled import helper


@helper
def is_spade(card: int) -> bool:
    return card < SUIT_PLACES


@helper
def same_suit(one: int, other: int) -> bool:
    return one // SUIT_PLACES == other // SUIT_PLACES


@helper
def suit_of(card: int) -> int:
    """The mask of a card's whole suit."""
    return SPADE_MASK << (card & -SUIT_PLACES)


@helper
def wins(reply: int, led: int) -> bool:
    return reply > led if same_suit(reply, led) else is_spade(reply)


@helper
def legal_cards(hand: int, led: int, broken: bool) -> int:
    allowed = hand & suit_of(led) if led != NO_CARD else hand if broken else hand & ~SPADE_MASK
    return allowed if allowed else hand
