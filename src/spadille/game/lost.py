"""When a Honeymoon hand is past saving."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from spadille.game.cards import SPADES, Card, sort_cards, suit
from spadille.game.hand import RACE
from spadille.game.tricks import beats, playable
from spadille.game.view import View

_MOST_STEPS = 2_000


class _Hope(NamedTuple):
    """A line of play, in which the opponent's cards are chosen only as they are played."""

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
    voids = view.voids(view.opponent)
    possible = tuple(sort_cards(card for card in view.unseen if suit(card) not in voids))
    start = _Hope(
        tuple(sort_cards(view.hand)),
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
    mine, theirs = ([card for card in cards if suit(card) == SPADES] for cards in (hope.mine, hope.possible))
    forced = max(0, len(hope.mine) - len(hope.possible) + len(theirs))
    uncovered = theirs[len(theirs) - forced :]
    for card in reversed(mine):
        if uncovered and beats(card, uncovered[-1]):
            uncovered.pop()
    return len(hope.mine) - len(uncovered)


def _tricks(hope: _Hope) -> Iterator[_Hope]:
    """Each way that the next trick could go."""
    if hope.leading:
        for lead in _distinct(playable(hope.mine, None, hope.broken), hope.possible):
            yield from _replies(hope._replace(mine=_without(hope.mine, lead)), lead)
        return
    for lead in reversed(_distinct(hope.possible, hope.mine)):
        early_spade = suit(lead) == SPADES and not hope.broken
        rest = [card for card in hope.possible if card != lead and (suit(card) == SPADES or not early_spade)]
        yield from _replies(hope._replace(possible=tuple(rest)), lead)


def _replies(hope: _Hope, lead: Card) -> Iterator[_Hope]:
    mine, possible = hope.mine, hope.possible
    if hope.leading:
        replies = _distinct(possible, (*mine, lead))
    else:
        replies = _distinct(playable(mine, lead, True), (*possible, lead))
    # The hopeful replies come first, since one line that gets there is enough.
    for reply in sorted(
        replies, key=lambda card: (beats(card, lead) == hope.leading, suit(card) != suit(lead))
    ):
        won, broken = beats(reply, lead) != hope.leading, hope.broken or SPADES in (suit(lead), suit(reply))
        if not hope.leading:
            yield _Hope(_without(mine, reply), possible, won, broken, hope.need - won)
        elif suit(reply) == suit(lead):
            yield _Hope(mine, _without(possible, reply), won, broken, hope.need - won)
        else:
            rest = tuple(card for card in possible if card != reply and suit(card) != suit(lead))
            yield _Hope(mine, rest, won, broken, hope.need - won)


def _without(cards: tuple[Card, ...], gone: Card) -> tuple[Card, ...]:
    return tuple(card for card in cards if card != gone)


def _distinct(cards: tuple[Card, ...], others: tuple[Card, ...]) -> list[Card]:
    """One of each run of `cards` that none of `others` comes between."""
    runs = groupby(sort_cards(cards + others), lambda card: (suit(card), card in cards))
    return [next(run) for (_, wanted), run in runs if wanted]
