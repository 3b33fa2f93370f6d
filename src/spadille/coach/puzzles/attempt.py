"""One try at one puzzle, and the defense that answers it.

In a sure line the opponent has no hand: they play any card that they could still hold.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Literal

from spadille.coach.puzzles.puzzle import Puzzle
from spadille.game.actions import Action
from spadille.game.cards import SUITS, Card
from spadille.game.errors import IllegalError, quote
from spadille.game.fields import Json
from spadille.game.lines import Lines
from spadille.game.sure import TOTALS, sure_actions, totals_won_by
from spadille.game.tricks import beats
from spadille.game.view import View

Source = Literal["new", "seen", "missed", "match"]
"""A puzzle of the set for the first time, or again as none is left; or a mistake, in a puzzle or a match."""


@dataclass(frozen=True)
class Attempt:
    """It holds the whole puzzle, so it needs no set."""

    puzzle: Puzzle
    source: Source
    moves: tuple[Action, ...] = ()
    """In a sure line, the cards of both seats."""
    over: bool = False
    slip: int | None = None
    """How many of `moves` came before the wrong one, or before the player gave up."""
    right: tuple[Action, ...] = ()
    """The moves that were right there."""
    sure_line: tuple[Card, ...] = ()
    """From there to the end, after a right card."""
    punishment: tuple[Card, ...] = ()
    """From there to the end, after the wrong one."""
    solved: bool | None = None
    """The result of the first try, which is the one that counts."""
    change: int | None = None
    """What that did to the player's rating."""

    def view_after(self, moves: int) -> View:
        view = self.puzzle.view
        return view.after(*self.moves[:moves]) if self.puzzle.kind == "sure" else view

    @cached_property
    def view(self) -> View:
        return self.view_after(len(self.moves))

    def moved(self, action: Action) -> "Attempt":
        if self.over or action not in self.view.legal:
            raise IllegalError(f"{quote(action)} is not a move that you can make in this puzzle now.")
        marked = self if self.slip is not None or action in self._right_now() else self._slipped(action)
        if self.puzzle.kind != "sure":
            return marked._finished((action,))
        view = answered(self.view, action)
        if len(view.hand) == 1 and view.legal:
            view = answered(view, view.legal[0])
        moves = view.plays[len(self.puzzle.view.plays) :]
        return replace(marked, moves=moves) if view.legal else marked._finished(moves)

    def given_up(self) -> "Attempt":
        return (self if self.over or self.slip is not None else self._slipped(None))._finished(self.moves)

    def again(self) -> "Attempt":
        if not self.over:
            raise IllegalError("Finish the puzzle before you try it again.")
        return Attempt(self.puzzle, self.source, solved=self.solved, change=self.change)

    def _right_now(self) -> tuple[Action, ...]:
        return sure_actions(self.view) if self.moves else self.puzzle.answers

    def _slipped(self, action: Action | None) -> "Attempt":
        marked = replace(self, slip=len(self.moves), right=self._right_now(), solved=bool(self.solved))
        if self.puzzle.kind != "sure":
            return marked
        view, played = self.view, len(self.view.plays)
        punishment = played_out(view.after(action)).plays[played:] if action else ()
        return replace(marked, sure_line=played_out(view).plays[played:], punishment=punishment)

    def _finished(self, moves: tuple[Action, ...]) -> "Attempt":
        return replace(self, moves=moves, over=True, solved=self.solved is not False)

    @classmethod
    def from_json(cls, data: Json) -> "Attempt":
        values: Json = {
            key: tuple(value) if isinstance(value, list) else value for key, value in data.items()
        }
        return replace(cls(**values), puzzle=Puzzle.from_json(data["puzzle"]))


def answered(view: View, card: Card) -> View:
    """The view after the player's card and the defence's, up to the player's next turn or the end."""
    view = view.after(card)
    while not view.legal and not view.over:
        view = view.after(defend(view))
    return view


def played_out(view: View) -> View:
    """The end of the hand, if both sides now play their best."""
    while not view.over:
        view = view.after(_best_card(view) if view.legal else defend(view))
    return view


@lru_cache(maxsize=256)
def defend(view: View) -> Card:
    """A card that stops the player, if there is one. Otherwise, the one that leaves most room to go wrong."""
    cards = _plain_first(view, list(_open_cards(view)))
    if not Lines(view).reach(totals := totals_won_by(view, view.seat)):
        return next(card for card in cards if not Lines(view.after(card)).reach(totals))
    return min(cards, key=lambda card: _ease(view.after(card)))


def _open_cards(view: View) -> Iterator[Card]:
    """What the opponent may play from some hand. Of cards that are equal in play, only the lowest."""
    deck, possible = view.rules.deck, view.outstanding
    for suit in SUITS:
        live = deck.in_suit({*possible, *view.hand, *view.plays[-1:] * bool(view.led)}, suit)
        for theirs, run in groupby(reversed(live), possible.__contains__):
            # Not following suit, or leading an unbroken spade, needs a whole hand from the other cards.
            if theirs and len((then := view.after(card := next(run))).outstanding) >= then.their_hand_size:
                yield card


def _plain_first(view: View, cards: Sequence[Card]) -> list[Card]:
    """In the order that a person would think of them: follow suit, win the trick, and spend little."""
    deck, led = view.rules.deck, view.led

    def oddness(card: Card) -> tuple[bool, bool, tuple[bool, int]]:
        follows = not led or deck.suit_of[card] == deck.suit_of[led]
        return not follows, not (led and beats(card, led, deck)), deck.dearness(card)

    return sorted(cards, key=oddness)


def _ease(view: View) -> float:
    """The share of the player's next cards that are sure. If the opponent leads first, at its lowest."""
    if view.over:
        return 1.0
    if not view.legal:
        return min(_ease(view.after(card)) for card in _open_cards(view))
    return len(sure_actions(view)) / len(view.legal)


def _best_card(view: View) -> Card:
    """A sure card, or else one that is sure to miss the goal by the fewest tricks."""
    lines, goal, cards = Lines(view), totals_won_by(view, view.seat), _plain_first(view, view.legal)
    nearby = ([total for total in TOTALS if any(abs(total - won) <= miss for won in goal)] for miss in TOTALS)
    return next(card for totals in nearby for card in cards if lines.reach(totals, card))
