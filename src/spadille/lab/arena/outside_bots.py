"""Somebody's own bot, as MODULE:FUNCTION or as an engine. Its name must come from the command line."""

import atexit
import sys
import threading
import traceback
from collections import defaultdict
from collections.abc import Iterable
from contextlib import ExitStack
from functools import cache
from hashlib import sha256
from importlib import import_module, invalidate_caches
from operator import attrgetter
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from spadille.bots.bot import Bot
from spadille.bots.engine import EngineError, is_outside, moment, open_bot
from spadille.game.actions import Action, parse_action
from spadille.game.errors import MalformedError, SpadilleError, printable, quote
from spadille.game.view import View

_importing = threading.Lock()


class BotError(SpadilleError):
    """Somebody's bot raised, or answered wrongly."""


class BotFile(NamedTuple):
    """A module's file, to be sent to a cluster."""

    path: str
    code: bytes


def is_python(name: str) -> bool:
    return ":" in name and not is_outside(name)


def split_name(name: str) -> tuple[str, str]:
    module, _, function = name.strip().partition(":")
    if module.endswith(".py") or not all(word.isidentifier() for word in f"{module}.{function}".split(".")):
        raise MalformedError(
            f"{quote(name)} is not a bot. Write MODULE:FUNCTION, as in my_bot:choose for the function "
            "choose in my_bot.py in the current folder."
        )
    return module, function


def local_sources(names: Iterable[str]) -> dict[str, BotFile]:
    """The files of those bots that are a single module in the current folder."""
    paths = {name: Path.cwd() / f"{split_name(name)[0]}.py" for name in names if is_python(name)}
    return {name: BotFile(str(path), path.read_bytes()) for name, path in paths.items() if path.is_file()}


def load_bot(name: str, source: BotFile | None = None) -> Bot:
    """The function, wrapped so that an exception or an illegal move becomes a BotError."""
    module_name, function_name = split_name(name)
    module = _module(module_name, source)
    file = getattr(module, "__file__", None)
    try:
        function = attrgetter(function_name)(module)
    except AttributeError:
        function = None
    if not callable(function):
        raise MalformedError(f'There is no function "{function_name}" in {printable(file or module_name)}.')

    def bot(view: View) -> Action:
        try:
            answer = function(view)
        except (Exception, SystemExit) as error:
            raise BotError(f'The bot "{name}" failed {moment(view)}. {_fault(error, file)}') from None
        try:
            action = parse_action(answer)
        except MalformedError:
            action = None
        if action is None or action not in view.legal:
            raise BotError(
                f'The bot "{name}" returned {printable(repr(answer)[:60])} {moment(view)}. '
                f"The legal moves were {' '.join(view.legal)}."
            )
        return action

    return bot


def _module(name: str, source: BotFile | None) -> ModuleType:
    with _importing:
        # As `python -m` does. An installed command does not look in the current folder by itself.
        if (here := str(Path.cwd())) not in sys.path:
            sys.path.insert(0, here)
        if name not in sys.modules:
            invalidate_caches()
        try:
            return _run_source(name, source) if source else import_module(name)
        except (Exception, SystemExit) as error:
            if isinstance(error, ModuleNotFoundError) and f"{name}.".startswith(f"{error.name}."):
                raise MalformedError(
                    f'There is no module "{name}" in {printable(here)}, and none is installed.'
                ) from None
            file = source.path if source else str(Path(here, *name.split("."))) + ".py"
            raise MalformedError(f'The module "{name}" cannot be imported. {_fault(error, file)}') from None


@cache
def _run_source(name: str, source: BotFile) -> ModuleType:
    # The name holds a hash of the code, because one worker may be sent several versions of a bot.
    module = ModuleType(f"{name}_{sha256(source.code).hexdigest()[:12]}")
    module.__file__ = source.path
    sys.modules[module.__name__] = module
    exec(compile(source.code, source.path, "exec"), vars(module))
    return module


def _fault(error: BaseException, file: str | None) -> str:
    """The exception and its line: in the bot's own file if possible, and not in a library that it called."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename != __file__]
    frames = [frame for frame in frames if frame.filename == file] or frames
    # A syntax error says where it is by itself.
    placed = frames and not isinstance(error, SyntaxError)
    place = f" ({frames[-1].filename}, line {frames[-1].lineno})" if placed else ""
    return printable(f"{type(error).__name__}: {error}".removesuffix(": ")[:500] + place)


class _Run:
    """One command's engines. A cluster's worker outlives a command, so each command has its own."""

    def __init__(self) -> None:
        self.engines: dict[tuple[int, int, str, float], Bot] = {}
        self.opened = ExitStack()
        self.ended = False


_runs: defaultdict[str, _Run] = defaultdict(_Run)
_lock = threading.Lock()


def engine_for(run: str, side: int, name: str, patience: float) -> Bot:
    """This thread's engine for one side. It is kept between pairs, since it may be slow to start."""
    with _lock:
        kept, key = _runs[run], (threading.get_ident(), side, name, patience)
        if kept.ended:
            raise EngineError("The contest has ended.")
        if key not in kept.engines:
            kept.engines[key] = kept.opened.enter_context(open_bot(name, patience=patience))
        return kept.engines[key]


def close_run(run: str) -> None:
    """Stop a run's engines, and stop any late pair from starting another."""
    with _lock:
        kept = _runs[run]
        kept.ended = True
        kept.engines.clear()
        kept.opened.close()


@atexit.register
def close_all() -> None:
    for run in list(_runs):
        close_run(run)
