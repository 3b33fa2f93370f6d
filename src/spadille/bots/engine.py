"""The engine protocol: one view a line in, one action a line out."""

import json
import os
import shlex
import signal
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import IO

from spadille.bots.bot import Bot
from spadille.bots.roster import get_bot
from spadille.files.text import parse_json
from spadille.game.actions import Action, parse_action
from spadille.game.errors import MalformedError, SpadilleError, at, printable, quote
from spadille.game.fields import as_object, field
from spadille.game.view import View
from spadille.game.view_reader import read_view

PREFIX = "cmd:"
PATIENCE = 30.0
MAX_LINE = 1_000_000
_PHASE_NAMES = {"blind": "blind choice", "draw": "draw", "bid": "bidding", "play": "play"}


class EngineError(SpadilleError):
    """An outside engine crashed, hung or answered wrongly."""


def answers(bot: Bot, source: IO[bytes]) -> Iterable[str]:
    """Serve a bot as an engine: a line of JSON for each view that is read."""
    for number, raw in enumerate(iter(lambda: source.readline(MAX_LINE + 1), b""), 1):
        with at(f"line {number}"):
            if len(raw) > MAX_LINE:
                raise MalformedError("It is longer than the limit of 1 MB.")
            if line := raw.strip():
                yield json.dumps({"action": bot(read_view(parse_json(line)))})


def moment(view: View) -> str:
    """Where in a match a bot went wrong, to end a sentence."""
    return f"in the {_PHASE_NAMES[view.phase]} of hand {view.hand_number}"


def is_outside(argument: str) -> bool:
    return argument.startswith(PREFIX)


@contextmanager
def open_bot(argument: str, seed: int | None = None, patience: float = PATIENCE) -> Iterator[Bot]:
    """A built-in bot, or `cmd:COMMAND`. Only for words that the user typed on the command line."""
    if not is_outside(argument):
        yield get_bot(argument, seed)
        return
    with tempfile.TemporaryFile() as log:
        engine = Engine(argument.removeprefix(PREFIX), patience, log)
        try:
            yield engine
        finally:
            engine.close()


class Engine:
    """An outside program, used as a bot."""

    def __init__(self, command: str, patience: float, log: IO[bytes]) -> None:
        self._name = f'The engine "{printable(command)}"'
        self._patience, self._log = patience, log
        try:
            if not (words := shlex.split(command)):
                raise ValueError("no command follows cmd:")
            # Its own session keeps Ctrl-C from it, and lets its children be stopped with it.
            self._process = subprocess.Popen(
                command if os.name == "nt" else words,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise MalformedError(f"{self._name} cannot be started: {cause}.") from None
        # Pipes have no portable timeout, so a thread does the waiting.
        self._waiter = ThreadPoolExecutor(1)

    def __call__(self, view: View) -> Action:
        where = moment(view)
        try:
            line = self._waiter.submit(self._exchange, view).result(self._patience)
        except TimeoutError:
            raise EngineError(
                f"{self._name} gave no answer within {self._patience:g} s, {where}. Does it flush its output?"
            ) from None
        if not line:
            raise EngineError(f"{self._name} {self._fate()} {where}.{self._last_words()}")
        try:
            action = field(as_object(parse_json(line)), "action", parse_action)
        except MalformedError as error:
            said = quote(line.decode(errors="replace").strip())
            raise EngineError(
                f'{self._name} answered {said} {where}, not {{"action": ...}}. {error}'
            ) from None
        if action not in view.legal:
            raise EngineError(f"{self._name} chose {action} {where}, which is not a legal move.")
        return action

    def close(self) -> None:
        with suppress(OSError):
            if os.name == "nt":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)
        self._waiter.shutdown(wait=False)
        with suppress(OSError):
            self._process.__exit__(None, None, None)

    def _exchange(self, view: View) -> bytes:
        assert self._process.stdin
        assert self._process.stdout
        with suppress(OSError):
            self._process.stdin.write(json.dumps(view.to_json()).encode() + b"\n")
            self._process.stdin.flush()
        return self._process.stdout.readline(MAX_LINE)

    def _fate(self) -> str:
        try:
            status = self._process.wait(1)
        except subprocess.TimeoutExpired:
            return "closed its output"
        return f"was killed by signal {-status}" if status < 0 else f"stopped with exit status {status}"

    def _last_words(self) -> str:
        self._log.seek(max(0, self._log.seek(0, os.SEEK_END) - 300))
        lines = self._log.read().decode(errors="replace").strip().splitlines()
        return f" It last said: {printable(lines[-1])}" if lines else ""
