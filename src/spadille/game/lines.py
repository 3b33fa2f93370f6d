"""A search of the rest of a hand, from one seat's view, for a line that ends on a wanted total of tricks.

The opponent's cards are chosen only as they are played, from those that they could still hold. So one search
covers every hand that they may have, and the seat chooses each card from what it has seen by then.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import inf
from typing import NamedTuple

from spadille.game.cards import SUITS, Card
from spadille.game.tricks import TRICKS
from spadille.game.view import View

EXACT_CARDS = 7
"""With up to this many cards in hand, a search is cheap enough to finish."""

_MINE, _THEIRS = "m", "t"
_TRUMPS, _SIDE_SUITS = 0, range(1, len(SUITS))

_Move = tuple[int, int]
"""A suit, and a place in it."""


class _Position(NamedTuple):
    """The start of a trick. Only the order of the cards matters, so many positions share one search."""

    suits: tuple[str, ...]
    """A letter for each card, lowest first: the seat's own, or one that the opponent may hold."""
    left: int
    leading: bool
    broken: bool
    goal: int
    """Bit n is set if n more tricks is a wanted total."""


class Lines:
    """The lines open to a seat. With `helped`, the opponent holds and plays whatever suits it best.

    After `steps` positions the search stops, and what it has not proved is taken to be in doubt:
    false without help, and true with it. By default it finishes an ending, and otherwise looks at one trick.
    """

    def __init__(self, view: View, *, helped: bool = False, steps: float | None = None) -> None:
        self.steps = 0
        self._most_steps = steps if steps is not None else inf if len(view.hand) <= EXACT_CARDS else 0
        self._view, self._helped, self._they = view, helped, any if helped else all
        self._known: dict[_Position, bool] = {}
        cards = _live_cards(view)
        self._moves = {card: (s, place) for s, suit in enumerate(cards) for place, card in enumerate(suit)}
        suits = tuple(_letters(view, suit) for suit in cards)
        self._start = _Position(suits, view.tricks_left, view.leader == view.seat, view.broken, 0)

    def reach(self, totals: Iterable[int], card: Card | None = None) -> bool:
        """Whether the seat can end the hand on one of these totals, if it now plays `card`."""
        view = self._view
        start = self._start._replace(goal=sum(1 << total for total in set(totals)) >> view.tricks[view.seat])
        if card and view.led:
            return self._after_trick(start, self._moves[view.led], self._moves[card])
        if lead := card or view.led:
            return self._after_lead(start, self._moves[lead])
        return self._search(start)

    def _search(self, position: _Position) -> bool:
        suits, left, leading, broken, goal = position
        fewest, most = _by_trumps(suits[_TRUMPS], "".join(suits).count(_THEIRS), left)
        possible = _totals(fewest, most)
        if goal & possible in (0, possible):
            return bool(goal & possible)
        trumps, *others = (_shortened(suit, left) for suit in suits)
        goal &= possible
        # `_wants_trick` asks whether taking every trick is wanted. It is, if the highest possible total is.
        if goal >> most:
            goal |= _totals(most, left)
        position = _Position((trumps, *sorted(others)), left, leading, broken, goal)
        if position not in self._known:
            if self.steps >= self._most_steps:
                return self._helped
            self.steps += 1
            leads = _leads(position, self._wants_trick(position, leading))
            chooses = any if leading else self._they
            self._known[position] = chooses(self._after_lead(position, lead) for lead in leads)
        return self._known[position]

    def _after_lead(self, position: _Position, lead: _Move) -> bool:
        replies = _replies(position, lead, self._wants_trick(position, not position.leading))
        chooses = self._they if position.leading else any
        return chooses(self._after_trick(position, lead, reply) for reply in replies)

    def _after_trick(self, position: _Position, lead: _Move, reply: _Move) -> bool:
        suits, leading = list(position.suits), position.leading
        for suit, place in (lead, reply) if lead > reply else (reply, lead):
            suits[suit] = suits[suit][:place] + suits[suit][place + 1 :]
        if leading and reply[0] != lead[0]:
            suits[lead[0]] = suits[lead[0]].replace(_THEIRS, "")
        if not leading and lead[0] == _TRUMPS and not position.broken:
            suits[1:] = (suit.replace(_THEIRS, "") for suit in suits[1:])
        won, broken = _beats(reply, lead) != leading, position.broken or _TRUMPS in (lead[0], reply[0])
        return self._search(_Position(tuple(suits), position.left - 1, won, broken, position.goal >> won))

    def _wants_trick(self, position: _Position, mine: bool) -> bool:
        """A guess, which only decides the order in which cards are tried."""
        return bool(position.goal >> position.left & 1) == (mine or self._helped)


def possible_totals(view: View) -> range:
    """Bounds on the seat's total of tricks, however both play. The draw need not be over."""
    suits, taken = [_letters(view, suit) for suit in _live_cards(view)], view.tricks[view.seat]
    fewest, most = _by_trumps(suits[_TRUMPS], "".join(suits).count(_THEIRS), view.tricks_left)
    # A card that is still to be drawn may beat any trump of theirs.
    return range(taken + fewest, (taken + most if view.phase in ("bid", "play") else TRICKS) + 1)


def _totals(fewest: int, most: int) -> int:
    """A bit for each number from `fewest` to `most`."""
    return (2 << most) - (1 << fewest)


def _live_cards(view: View) -> list[list[Card]]:
    """By suit and lowest first, the cards that either side may have held at the start of this trick."""
    deck, live = view.rules.deck, {*view.hand, *view.outstanding, view.led}
    return [[card for card in deck.cards if card in live and deck.suit_of[card] == suit] for suit in SUITS]


def _letters(view: View, cards: Sequence[Card]) -> str:
    my_lead = view.led if view.led and view.leader == view.seat else None
    return "".join(_MINE if card in view.hand or card == my_lead else _THEIRS for card in cards)


@lru_cache(maxsize=4096)
def _by_trumps(trumps: str, possible: int, left: int) -> tuple[int, int]:
    """The fewest and the most further tricks: a trump takes a trick, unless a higher one falls on it."""
    spare = possible - left
    # At best for the seat, the `spare` cards that the opponent does not hold are the highest trumps.
    lowest = trumps[::-1].replace(_THEIRS, "", spare)[::-1]
    return _uncovered(trumps, _MINE), left - _uncovered(lowest, _THEIRS)


def _uncovered(suit: str, side: str) -> int:
    """How many of a side's cards are left when each of the other side's has beaten one below it."""
    count = 0
    for letter in suit:
        count = count + 1 if letter == side else max(0, count - 1)
    return count


@lru_cache(maxsize=4096)
def _shortened(suit: str, left: int) -> str:
    """The suit with each run of the opponent's cards cut to `left`, since they hold no more than that."""
    return re.sub(f"{_THEIRS}{{{left},}}", _THEIRS * left, suit)


@lru_cache(maxsize=4096)
def _distinct(suit: str, side: str) -> tuple[int, ...]:
    """The place of one card from each of a side's runs."""
    return tuple(run.start() for run in re.finditer(f"{side}+", suit))


def _beats(reply: _Move, lead: _Move) -> bool:
    return reply[1] > lead[1] if reply[0] == lead[0] else reply[0] == _TRUMPS


def _cards(position: _Position, side: str, suits: Iterable[int]) -> list[_Move]:
    return [(suit, place) for suit in suits for place in _distinct(position.suits[suit], side)]


def _may_hold_only(position: _Position, side: str, suits: Iterable[int]) -> bool:
    return sum(position.suits[suit].count(side) for suit in suits) >= position.left


def _leads(position: _Position, to_win: bool) -> list[_Move]:
    side, suits = _MINE if position.leading else _THEIRS, position.suits
    any_suit = position.broken or _may_hold_only(position, side, [_TRUMPS])
    leads = _cards(position, side, [_TRUMPS, *_SIDE_SUITS] if any_suit else _SIDE_SUITS)
    return sorted(leads, key=lambda move: len(suits[move[0]]) - move[1] if to_win else move[1])


def _replies(position: _Position, lead: _Move, to_win: bool) -> list[_Move]:
    side, others = _THEIRS if position.leading else _MINE, [s for s in range(len(SUITS)) if s != lead[0]]
    replies = _cards(position, side, [lead[0]])
    if _may_hold_only(position, side, others):
        replies += _cards(position, side, others)
    return sorted(replies, key=lambda move: (_beats(move, lead) != to_win, move[1] if to_win else -move[1]))
