"""A match at the terminal: ask, move, save, tell, until the match ends or the player leaves."""

from abc import ABC, abstractmethod
from dataclasses import replace
from pathlib import Path
from threading import Thread

from spadille.bots.bot import Bot
from spadille.bots.roster import BOTS, concedes, waits_for_compiler, warm_up
from spadille.cli.console import Screen
from spadille.cli.terminal import scenes
from spadille.cli.terminal.keyboard import Keyboard, help_text, read_move
from spadille.cli.terminal.score_sheet import print_score_sheet
from spadille.files.records import save_record
from spadille.game.actions import Action
from spadille.game.errors import IllegalError, MalformedError, printable
from spadille.game.fields import OTHER, as_whole, by_seat, field, list_of
from spadille.game.finish import reason_to_finish
from spadille.game.match import Match
from spadille.game.record import Record
from spadille.game.stock import Cut
from spadille.game.view import View
from spadille.game.wording import house_rules, title
from spadille.table.assists import Assists, played_out, rest_of_hand
from spadille.table.names import shown_names

_FINISH = {"settled": "No card can change the score now.", "yours": "You can take every trick that is left."}
_UNDONE = "spadille_undone"
"""In a record: the moves of the hand in play that were taken back. Each is marked if it is made again."""


class TerminalMatch(ABC):
    _reader: int | None = None
    """The seat that is called "You", if one is."""

    def __init__(self, screen: Screen, record: Record, names: scenes.Names, path: Path) -> None:
        self.screen = screen
        self._keyboard = Keyboard(screen)
        self._record, self._names, self._path = record, names, path
        self._saved = False

    @property
    def _match(self) -> Match:
        return self._record.match

    def play(self, opening: Cut | None) -> None:
        """Play to the end. Leaving early raises EOFError."""
        self._save(self._match)
        if not self._match.over:
            self._welcome(opening)
        while not self._match.over:
            if self._match.turn is None:
                self._save(self._match.deal())
                self._announce_hand()
                continue
            self._take_turn()
            if not (self._match.hand or self._match.ending):
                self.screen.heading(f"Hand {len(self._match.results)} is over")
                self.screen.lines(scenes.reckoning(self._match, self._reader or 0, self._names))
        self.screen.heading("The match")
        print_score_sheet(self.screen, self._record)

    def say_goodbye(self, resume_command: str) -> None:
        if self._match.over:
            self.screen.say(f"The record is in {printable(str(self._path))}", wrap=False)
        elif self._saved:
            self.screen.say("The match is saved. To resume it:")
            self.screen.say(f"  {printable(resume_command)}", style="bold", wrap=False)

    @abstractmethod
    def _take_turn(self) -> None:
        """Make one move or more, saving and telling each."""

    def _welcome(self, opening: Cut | None) -> None:
        rules, names, reader = self._match.rules, self._names, self._reader
        who = f"{names[0]} against {names[1]}" if reader is None else f"against {names[OTHER[reader]]}"
        self.screen.say(f"{title(rules)}, {who}.", style="bold")
        if changes := house_rules(rules):
            self.screen.say(f"House rules: {'; '.join(changes)}.")
        self.screen.say(
            "Type help at any time. If you leave, come back with --resume and this file:", style="dim"
        )
        self.screen.say(f"  {printable(str(self._path))}", style="dim", wrap=False)
        if opening:
            self.screen.lines(scenes.cutting(opening, reader, names))
        if self._match.hand:
            self._announce_hand()

    def _save(self, match: Match) -> None:
        record = replace(self._record, match=match)
        save_record(record, self._path)
        self._record, self._saved = record, True

    def _ask(self, view: View) -> Match:
        """The match after the player's next move, or after they give up."""
        self.screen.say()
        self.screen.lines(scenes.position(view, self._names))
        if view.phase == "blind":
            self.screen.lines(scenes.blind_terms(view))
        if reason := reason_to_finish(view):
            self.screen.say(f"{_FINISH[reason]} Type finish, or play on.", style="yellow")
        while True:
            try:
                if match := self._obey(self._keyboard.ask(scenes.question(view)), view):
                    return match
            except (MalformedError, IllegalError) as error:
                self.screen.say(str(error), style="yellow")

    def _obey(self, line: str, view: View) -> Match | None:
        match line.lower():
            case "quit" | "exit":
                raise EOFError
            case "help" | "?":
                self.screen.lines(help_text(view.rules))
            case "score":
                print_score_sheet(self.screen, self._record)
            case "undo" | "u":
                return self._undo()
            case "finish":
                return self._noting(played_out(self._record, rest_of_hand(self._match)))
            case "concede":
                return self._confirmed("Give up this hand?", self._match.concede(view.seat))
            case "resign":
                return self._confirmed("Give up the match?", self._match.resign(view.seat))
            case "":
                return self._apply(view.legal[0]) if len(view.legal) == 1 else None
            case _:
                return self._apply(read_move(line, view))
        return None

    def _apply(self, action: Action) -> Match:
        return self._match.apply(action)

    def _undo(self) -> Match:
        raise IllegalError("You can take a move back only against a bot.")

    def _noting(self, record: Record) -> Match:
        """Keep the record's marks, to be saved with its match."""
        self._record = replace(record, match=self._match)
        return record.match

    def _confirmed(self, question: str, match: Match) -> Match | None:
        return match if self._keyboard.confirm(question) else None

    def _announce_hand(self) -> None:
        view = self._match.view(0)
        self.screen.heading(f"Hand {view.hand_number}")
        self.screen.say(scenes.who_is_first(view, self._names, self._reader))


class AgainstBot(TerminalMatch):
    """One person against a bot."""

    _reader: int

    def __init__(self, screen: Screen, record: Record, seat: int, bot: Bot, path: Path) -> None:
        super().__init__(
            screen, record, by_seat(seat, "You", scenes.short_name(shown_names(record)[OTHER[seat]])), path
        )
        self._reader, self._bot = seat, bot
        undone = field(record.extras, _UNDONE, list_of(as_whole), ())
        self._assists = Assists(touched=frozenset((seat, move) for move in undone))
        self._built_in = next((name for name in BOTS if name == record.bots[OTHER[seat]]), None)

    def _welcome(self, opening: Cut | None) -> None:
        super()._welcome(opening)
        if self._built_in:
            Thread(target=warm_up, args=[self._built_in], daemon=True).start()

    def _take_turn(self) -> None:
        view, before = self._match.view(), self._match
        self._save(self._ask(view) if view.seat == self._reader else self._opponent_moves(view))
        hand = self._match.hands[-1]
        if len(hand.actions) < len(before.hands[-1].actions):
            self.screen.say("Your move is taken back.")
        elif not self._match.ending:
            views = before.view(self._reader), self._match.view(self._reader)
            self.screen.lines(scenes.news(*views, self._names, self._reader))

    def _save(self, match: Match) -> None:
        if match.turn is None:
            self._assists = Assists()
        extras = {key: value for key, value in self._record.extras.items() if key != _UNDONE}
        if undone := sorted(move for _, move in self._assists.touched):
            extras[_UNDONE] = undone
        self._record = replace(self._record, extras=extras)
        super()._save(match)

    def _apply(self, action: Action) -> Match:
        match = self._match.apply(action)
        self._noting(self._assists.marking(self._record))
        return match

    def _undo(self) -> Match:
        if (kept := self._assists.last_decision(self._record, self._reader)) is None:
            raise IllegalError("You have no move to take back in this hand.")
        self._assists, record = self._assists.undoing(self._record, self._reader, kept)
        return self._noting(record)

    def _opponent_moves(self, view: View) -> Match:
        name = self._built_in
        if name and concedes(name, view):
            return self._match.concede(view.seat)
        if name and waits_for_compiler(name, view):
            self.screen.say(
                f"{self._names[view.seat]} is warming up. It is only slow the first time.", style="dim"
            )
        return self._match.apply(self._bot(view))
