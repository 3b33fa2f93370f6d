"""A match between two people at one terminal. Only what both may know goes on the main screen."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from spadille.cli.console import Screen
from spadille.cli.terminal import scenes
from spadille.cli.terminal.terminal_match import TerminalMatch
from spadille.game.actions import CHOICES, Action
from spadille.game.errors import IllegalError, MalformedError, at
from spadille.game.fields import OTHER, as_object, as_seat, field, list_of, one_of, optional
from spadille.game.match import Match
from spadille.game.record import Record
from spadille.game.view import View
from spadille.table.unhurried import at_last_trick, has_draws_left, view_ahead

_KEY = "one_device"


def is_for_two(record: Record) -> bool:
    return _KEY in record.extras


class TwoPeople(TerminalMatch):
    def __init__(self, screen: Screen, record: Record, path: Path) -> None:
        if screen.console.is_dumb_terminal:
            raise IllegalError(
                "This terminal cannot be wiped, so it cannot hide one player's hand from the other."
            )
        names = scenes.short_name(record.players[0]), scenes.short_name(record.players[1])
        super().__init__(screen, record, names, path)
        self._holder, self._ahead = _saved_draw(record)
        self._news: list[str] = []
        """What both may know of the latest turn."""

    def _save(self, match: Match) -> None:
        if not match.hand:
            self._holder, self._ahead = None, ()
        draw = {"holder": self._holder, "ahead": list(self._ahead)}
        self._record = replace(self._record, extras={**self._record.extras, _KEY: draw})
        super()._save(match)

    def _next_holder(self) -> int | None:
        match = self._match
        if match.turn is None or at_last_trick(match):
            return None
        draws_on = self._holder == OTHER[match.turn] and has_draws_left(match, self._ahead)
        return self._holder if draws_on else match.turn

    def _take_turn(self) -> None:
        missed, self._news = self._news, []
        if (seat := self._next_holder()) is None:
            view = self._match.view()
            self._note(view, self._match.apply(view.legal[0]))
        else:
            self._wait_for(seat)
            with _private(self.screen):
                self.screen.say(f"{self._names[seat]}'s turn", style="bold")
                self.screen.lines(missed)
                self._holder = seat
                self._moves_of(seat)
        self.screen.lines(self._news)

    def _announce_hand(self) -> None:
        super()._announce_hand()
        self._news = []

    def _wait_for(self, seat: int) -> None:
        # It is not Enter alone, which the last player may press twice. And "y" is no move.
        question = f"Pass to {self._names[seat]}. Type y when only you can see the screen."
        while True:
            try:
                answer = self._keyboard.ask(question).lower()
            except MalformedError:
                continue
            if answer in ("quit", "exit"):
                raise EOFError
            if answer in ("y", "yes"):
                return

    def _moves_of(self, seat: int) -> None:
        while self._next_holder() == seat:
            view, told = self._view(seat), len(self._news)
            self._note(view, self._ask(view))
            if view.offer and self._match.turn is not None:
                self.screen.lines(scenes.news(view, self._view(seat), self._names, seat))
            self.screen.lines(self._news[told:])
        if view.offer and self._match.turn is not None:
            self.screen.say()
            self.screen.lines(scenes.position(self._view(seat), self._names))
            with suppress(MalformedError):
                self._keyboard.ask("Your hand is drawn. Press Enter to hide it.")

    def _view(self, seat: int) -> View:
        return view_ahead(self._match, seat, self._ahead)

    def _note(self, view: View, match: Match) -> None:
        """Save a move, and word it as the other player saw it."""
        before = self._match.view(view.opponent)
        self._save(match)
        if not (view.offer or match.ending):
            self._news += scenes.news(before, match.view(view.opponent), self._names, None)

    def _apply(self, action: Action) -> Match:
        # Out of turn too, this refuses anything but a keep or a refusal.
        match = self._match.apply(action)
        if self._holder != self._match.turn:
            self._ahead += (action,)
            return self._match
        if self._ahead:
            match, self._ahead = match.apply(self._ahead[0]), self._ahead[1:]
        return match


def _saved_draw(record: Record) -> tuple[int | None, tuple[Action, ...]]:
    """Who was last at the keyboard, and the draws that were made out of turn."""
    saved = field(record.extras, _KEY, as_object, {})
    with at(_KEY):
        ahead = tuple(field(saved, "ahead", list_of(one_of(*CHOICES)), ()))
        if ahead and not has_draws_left(record.match, ahead[1:]):
            raise IllegalError("It has more draws than the hand has left.")
        return field(saved, "holder", optional(as_seat), None), ahead


@contextmanager
def _private(screen: Screen) -> Iterator[None]:
    """The alternate screen keeps no lines to scroll back to. It is wiped too, in case there is none."""
    screen.console.set_alt_screen(True)
    screen.console.clear()
    try:
        yield
    finally:
        screen.console.clear()
        screen.console.set_alt_screen(False)
