"""When a Honeymoon hand is past saving."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from spadille.game.cards import SPADES, Card, Deck
from spadille.game.hand import RACE
from spadille.game.tricks import beats, playable
from spadille.game.view import View

_MOST_STEPS = 2_000


class _Hope(NamedTuple):
    """A line of play, in which the opponent's cards are chosen only as they are played."""

    deck: Deck
    mine: tuple[Card, ...]
    possible: tuple[Card, ...]
    """The cards that the opponent could still turn out to hold."""
    leading: bool
    broken: bool
    need: int


def is_lost(view: View) -> bool:
    """True only if this seat cannot reach seven tricks, whatever the opponent holds and however both play.

    So conceding costs nothing, even against an opponent who might blunder. The search is cut short after a
    few milliseconds' work, and then the answer is False.
    """
    if view.rules.bidding or view.phase != "play":
        return False
    if max(view.tricks) >= RACE:
        return view.tricks[view.opponent] >= RACE
    deck, voids = view.rules.deck, view.voids(view.opponent)
    possible = tuple(deck.sort(card for card in view.unseen if deck.suit_of[card] not in voids))
    start = _Hope(
        deck,
        tuple(deck.sort(view.hand)),
        possible,
        view.leader == view.seat,
        view.broken,
        RACE - view.tricks[view.seat],
    )
    lines = _lines(_replies(start, view.led) if view.led else _tricks(start), set())
    return all(hope.need > 0 and step < _MOST_STEPS for step, hope in enumerate(lines))


def _lines(hopes: Iterator[_Hope], tried: set[_Hope]) -> Iterator[_Hope]:
    """Depth first, every position that the cards allow, going on only from those that are still alive."""
    for hope in hopes:
        if len(hope.possible) >= len(hope.mine):
            yield hope
            if hope not in tried and hope.need <= _most_tricks(hope):
                tried.add(hope)
                yield from _lines(_tricks(hope), tried)


def _most_tricks(hope: _Hope) -> int:
    """A bound: each trump that the opponent must hold takes a trick, unless a higher one covers it."""
    deck = hope.deck
    mine, theirs = deck.in_suit(hope.mine, SPADES), deck.in_suit(hope.possible, SPADES)
    forced = max(0, len(hope.mine) - len(hope.possible) + len(theirs))
    uncovered = theirs[len(theirs) - forced :]
    for card in reversed(mine):
        if uncovered and beats(card, uncovered[-1], deck):
            uncovered.pop()
    return len(hope.mine) - len(uncovered)


def _tricks(hope: _Hope) -> Iterator[_Hope]:
    """Each way that the next trick could go."""
    deck = hope.deck
    if hope.leading:
        for lead in _distinct(playable(hope.mine, None, hope.broken, deck), hope.possible, deck):
            yield from _replies(hope._replace(mine=_without(hope.mine, lead)), lead)
        return
    for lead in reversed(_distinct(hope.possible, hope.mine, deck)):
        early_spade = deck.suit_of[lead] == SPADES and not hope.broken
        rest = tuple(deck.in_suit(hope.possible, SPADES)) if early_spade else hope.possible
        yield from _replies(hope._replace(possible=_without(rest, lead)), lead)


def _replies(hope: _Hope, lead: Card) -> Iterator[_Hope]:
    deck, mine, possible = hope.deck, hope.mine, hope.possible
    led = deck.suit_of[lead]
    if hope.leading:
        replies = _distinct(possible, (*mine, lead), deck)
    else:
        replies = _distinct(playable(mine, lead, True, deck), (*possible, lead), deck)
    # The hopeful replies come first, since one line that gets there is enough.
    for reply in sorted(
        replies, key=lambda card: (beats(card, lead, deck) == hope.leading, deck.suit_of[card] != led)
    ):
        won = beats(reply, lead, deck) != hope.leading
        broken = hope.broken or SPADES in (led, deck.suit_of[reply])
        if not hope.leading:
            yield _Hope(deck, _without(mine, reply), possible, won, broken, hope.need - won)
        elif deck.suit_of[reply] == led:
            yield _Hope(deck, mine, _without(possible, reply), won, broken, hope.need - won)
        else:
            rest = tuple(card for card in possible if card != reply and deck.suit_of[card] != led)
            yield _Hope(deck, mine, rest, won, broken, hope.need - won)


def _without(cards: tuple[Card, ...], gone: Card) -> tuple[Card, ...]:
    return tuple(card for card in cards if card != gone)


def _distinct(cards: tuple[Card, ...], others: tuple[Card, ...], deck: Deck) -> list[Card]:
    """One of each run of `cards` that none of `others` comes between."""
    runs = groupby(deck.sort(cards + others), lambda card: (deck.suit_of[card], card in cards))
    return [next(run) for (_, wanted), run in runs if wanted]
