"""Honeymoon's race to seven: the maxims of the Duel, and some of its own."""

from functools import partial

from spadille.game.cards import SPADES, SUITS, Card
from spadille.game.tricks import beats
from spadille.game.view import View
from spadille.lab.study.experiments.maxims import (
    DOES_NOT_APPLY,
    MAXIMS,
    Maxim,
    Sides,
    is_master,
    obeyed_and_defied,
    outside,
    side_suits,
)
from spadille.lab.study.playing import HONEYMOON, Notes

_LONG = 6
_ENDING = 5


def _trumps_to_lead(view: View) -> list[Card]:
    """None once the opponent is known to have none."""
    stripped = SPADES in view.voids(view.opponent)
    return [] if view.led or stripped else view.rules.deck.in_suit(view.legal, SPADES)


def strip_trumps(long: bool, with_the_top: bool, view: View) -> Sides:
    trumps = _trumps_to_lead(view)
    applies = trumps and (len(trumps) >= _LONG) == long and is_master(view, trumps[0]) == with_the_top
    return (trumps, outside(view, [trumps])) if applies else DOES_NOT_APPLY


def _go_on_stripping(view: View) -> Sides:
    """Whoever starts leads trumps for as long as the opponent may have one."""
    trumps = _trumps_to_lead(view)
    return trumps, outside(view, [trumps])


def _guarded(view: View, cards: list[Card]) -> bool:
    """A suit that does better if the opponent leads it: it has a card with just one above it, and a guard."""
    above = [len(view.rules.deck.higher(card, view.unseen)) for card in cards]
    return len(cards) > 1 and above.count(1) == 1


def _exits(view: View) -> list[Card]:
    """The lowest card of each side suit with nothing to cash or to guard."""
    return [
        cards[-1] for cards in side_suits(view) if not (is_master(view, cards[0]) or _guarded(view, cards))
    ]


def exit_before_cashing(view: View) -> Sides:
    suits = side_suits(view)
    masters = [cards[0] for cards in suits if is_master(view, cards[0])]
    return (_exits(view), masters) if any(_guarded(view, cards) for cards in suits) else DOES_NOT_APPLY


def exit_from_a_guard(view: View) -> Sides:
    suits = side_suits(view)
    if any(is_master(view, cards[0]) for cards in suits):
        return DOES_NOT_APPLY
    return _exits(view), [card for cards in suits if _guarded(view, cards) for card in cards]


def exit_from_trumps(view: View) -> Sides:
    trumps = _trumps_to_lead(view)
    applies = len(view.hand) <= _ENDING and _guarded(view, trumps)
    return (_exits(view), trumps) if applies else DOES_NOT_APPLY


def duck(view: View) -> Sides:
    """With a guarded honour in another suit, lose a trick that could be won."""
    deck, led = view.rules.deck, view.led
    others = (deck.in_suit(view.hand, suit) for suit in SUITS if led and suit != deck.suit_of[led])
    if not led or not any(_guarded(view, cards) for cards in others):
        return DOES_NOT_APPLY
    winners = [card for card in view.legal if beats(card, led, deck)]
    return outside(view, [winners]), winners


_STRIPPING: dict[str, Maxim] = {
    "strip, long with the top": partial(strip_trumps, True, True),
    "strip, long without it": partial(strip_trumps, True, False),
    "strip, short with the top": partial(strip_trumps, False, True),
    "strip, short without it": partial(strip_trumps, False, False),
}
_GIVING_THE_LEAD: dict[str, Maxim] = {
    "exit from a guard": exit_from_a_guard,
    "exit from trumps": exit_from_trumps,
    "exit before cashing": exit_before_cashing,
    "duck": duck,
}
RACE_MAXIMS = (
    _STRIPPING | _GIVING_THE_LEAD | {name: maxim for name, maxim in MAXIMS.items() if "draw" not in name}
)


def race_maxims(seed: int) -> Notes:
    going_on = dict.fromkeys(_STRIPPING, _go_on_stripping)
    return (
        (f"race: {name}", gain) for name, gain in obeyed_and_defied(RACE_MAXIMS, HONEYMOON, seed, going_on)
    )
