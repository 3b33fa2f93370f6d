"""Reading the player's lines, from a keyboard or a pipe."""

import io
import sys

from spadille.cli.console import Screen
from spadille.game.errors import MalformedError, printable

MAX_LINE = 200


class Keyboard:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._typed = bool(sys.stdin) and sys.stdin.isatty()
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace", newline=None, encoding=None if self._typed else "utf-8")

    def ask(self, question: str) -> str:
        """The next line, or EOFError."""
        self._screen.say(question, " ", style="bold", end="", wrap=False)
        line = rest = sys.stdin.readline(MAX_LINE) if sys.stdin else ""
        if not line:
            raise EOFError
        while len(rest) == MAX_LINE and not rest.endswith("\n"):
            rest = sys.stdin.readline(MAX_LINE)
        answer = line.lstrip("\ufeff").strip()
        if not self._typed:
            # A pipe has no echo, and the transcript should still read as a conversation.
            self._screen.say(printable(answer[:40]))
        if rest is not line:
            raise MalformedError(f"That line is too long: the limit is {MAX_LINE} characters.")
        return answer

    def confirm(self, question: str) -> bool:
        """A script means what it says; a person may have slipped."""
        return not self._typed or self.ask(f"{question} (y/n)").lower() in ("y", "yes")
