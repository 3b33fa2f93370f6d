"""A match at the terminal against a bot."""

from pathlib import Path
from threading import Thread

from spadille.bots.bot import Bot
from spadille.bots.roster import BOTS, concedes, waits_for_compiler, warm_up
from spadille.cli.console import Screen
from spadille.cli.terminal import scenes
from spadille.cli.terminal.terminal_match import TerminalMatch
from spadille.game.fields import OTHER, by_seat
from spadille.game.match import Match
from spadille.game.record import Record
from spadille.game.stock import Cut
from spadille.game.view import View


class AgainstBot(TerminalMatch):
    _reader: int

    def __init__(self, screen: Screen, record: Record, seat: int, bot: Bot, path: Path) -> None:
        super().__init__(
            screen, record, by_seat(seat, "You", scenes.short_name(record.players[OTHER[seat]])), path
        )
        self._reader, self._bot = seat, bot
        self._built_in = next((name for name in BOTS if name == record.bots[OTHER[seat]]), None)

    def _welcome(self, opening: Cut | None) -> None:
        super()._welcome(opening)
        if self._built_in:
            Thread(target=warm_up, args=[self._built_in], daemon=True).start()

    def _take_turn(self) -> None:
        view, before = self._match.view(), self._match.view(self._reader)
        self._save(self._ask(view) if view.seat == self._reader else self._opponent_moves(view))
        if not self._match.ending:
            self.screen.lines(scenes.news(before, self._match.view(self._reader), self._names, self._reader))

    def _opponent_moves(self, view: View) -> Match:
        name = self._built_in
        if name and concedes(name, view):
            return self._match.concede(view.seat)
        if name and waits_for_compiler(name, view.phase):
            self.screen.say(
                f"{name} is warming up. Only the first run takes more than a moment.", style="dim"
            )
        return self._match.apply(self._bot(view))
