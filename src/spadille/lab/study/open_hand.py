"""What the cards are worth when both hands are seen and both are played perfectly."""

from collections.abc import Iterable

from spadille.game.cards import STANDARD_DECK, Card, Deck
from spadille.game.fields import OTHER
from spadille.game.hand import Hand
from spadille.game.tricks import TRICKS
from spadille.solver.masks import NO_CARD, PLACE, bit_layout, mask_of
from spadille.solver.search import can_force, most_tricks, new_table

_TABLE = new_table()


def open_tricks(
    mine: Iterable[Card],
    theirs: Iterable[Card],
    on_lead: bool,
    broken: bool = False,
    deck: Deck = STANDARD_DECK,
) -> int:
    """My tricks from 13 cards each."""
    if not on_lead:
        return TRICKS - open_tricks(theirs, mine, True, broken, deck)
    layout = bit_layout(deck)
    return most_tricks(layout.mask_of(mine), layout.mask_of(theirs), NO_CARD, broken, _TABLE)


def open_result(hand: Hand, seat: int) -> int:
    """The tricks that a seat ends with, if the rest of this hand is played open."""
    mover, led = hand.turn, PLACE[hand.led] if hand.led else NO_CARD
    more = most_tricks(mask_of(hand.held[mover]), mask_of(hand.held[OTHER[mover]]), led, hand.broken, _TABLE)
    total = hand.tricks[mover] + more
    return total if seat == mover else TRICKS - total


def nil_is_safe(mine: Iterable[Card], theirs: Iterable[Card], on_lead: bool) -> bool:
    """Can I lose every trick, whatever the opponent does?"""
    no_tricks, fewer_than_all = 1, (1 << TRICKS) - 1
    if on_lead:
        return can_force(mask_of(mine), mask_of(theirs), NO_CARD, False, no_tricks, _TABLE)
    return not can_force(mask_of(theirs), mask_of(mine), NO_CARD, False, fewer_than_all, _TABLE)
