"""Printing that works in any terminal: with or without colour, and with or without Unicode."""

import io
import locale
import os
import re
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

from rich.console import Console
from rich.text import Text

if TYPE_CHECKING:
    from rich.progress import Progress, ProgressColumn

_PLAIN = str.maketrans({"♠": "S", "♥": "H", "♦": "D", "♣": "C", "·": "|", "─": "-"})
# A 2♦ with the mark of a trump is a spade, so it is not red.
_RED_CARD = re.compile(r"(?:10|[2-9JQKA])?[♥♦](?!\*)")


class Screen:
    """Standard output or standard error. Strings are printed as text, never as markup."""

    def __init__(self, *, stderr: bool = False) -> None:
        stream = sys.stderr if stderr else sys.stdout
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
        self.console = Console(
            stderr=stderr,
            markup=False,
            emoji=False,
            highlight=False,
            color_system=None if os.environ.get("NO_COLOR") else "auto",
        )
        self._unicode = not self.console.legacy_windows and _shows_suits(self.console.encoding)

    def say(self, *parts: str | Text, style: str = "", end: str = "\n", wrap: bool = True) -> None:
        """Print a line. One that may be copied or searched for, such as a command, should not `wrap`."""
        text = Text.assemble(*parts, style=style)
        text.highlight_regex(_RED_CARD, "red")
        if not self._unicode:
            text.plain = text.plain.translate(_PLAIN)
        self.console.print(text, end=end, soft_wrap=not wrap, width=min(self.console.width, 80))

    def lines(self, lines: Iterable[str | Text]) -> None:
        for line in lines:
            self.say(line)

    def progress(self, *columns: "ProgressColumn") -> "Progress":
        """A bar that is wiped at its end, and that only a terminal is shown."""
        from rich.progress import Progress

        return Progress(*columns, console=self.console, transient=True, disable=not self.console.is_terminal)

    def heading(self, title: str) -> None:
        self.say()
        self.say(f"── {title} ".ljust(min(self.console.width, 72), "─"), style="bold")


def complain(error: object) -> None:
    Screen(stderr=True).say(str(error), wrap=False)


def _shows_suits(encoding: str) -> bool:
    # Python writes UTF-8 even where LC_ALL=C says that the terminal cannot show it.
    encodings = [encoding] if os.name == "nt" else [encoding, locale.getencoding()]
    return all(name.lower().startswith("utf") for name in encodings)
