"""One try at one puzzle. It holds the whole puzzle, so it needs no set."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from spadille.coach.puzzles.defence import answered, played_out
from spadille.coach.puzzles.puzzle import Puzzle
from spadille.game.actions import Action
from spadille.game.cards import Card
from spadille.game.errors import IllegalError, quote
from spadille.game.fields import Json
from spadille.game.sure import sure_actions
from spadille.game.view import View

Source = Literal["new", "seen", "missed", "match"]
"""A puzzle of the set for the first time, or again as none is left; or a mistake, in a puzzle or a match."""


@dataclass(frozen=True)
class Attempt:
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
