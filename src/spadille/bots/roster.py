"""The built-in bots by name. A name found here never starts a program."""

import secrets
import threading
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import NamedTuple

from spadille.bots.bot import Bot, is_quiet_start
from spadille.game.actions import Action
from spadille.game.errors import IllegalError, MalformedError, quote
from spadille.game.sure import is_lost
from spadille.game.view import View


class Character(NamedTuple):
    name: str
    level: str
    line: str


CHARACTERS = {
    "random": Character("Dodo", "Clueless", "Plays any legal card at all."),
    "novice": Character("Pup", "Beginner", "Keen, and a kind first opponent."),
    "book": Character("Owl", "Steady", "Plays it safe, and counts the cards."),
    "strong": Character("Bear", "Strong", "Plays by instinct, and hits hard."),
    "expert": Character("Fox", "Expert", "Reads every clue, but cannot peek."),
}
BOTS = tuple(CHARACTERS)
"""Weakest first. Each is a module with `choose(view, seed)`, imported only when it is asked for."""

_COMPILED = ("strong", "expert")
_kernels_ready = threading.Event()


def bot_name(name: str) -> str:
    """The level of a bot that is named by that, or as the pages name it."""
    typed = str(name).strip().lower()
    for level, character in CHARACTERS.items():
        if typed in (level, character.name.lower()):
            return level
    raise MalformedError(f"There is no bot called {quote(name)}. The bots are {', '.join(BOTS)}.")


def get_bot(name: str, seed: int | None = None) -> Bot:
    """A built-in bot. With a seed, it gives the same answer to the same view every time."""
    return _bot(import_module(f"spadille.bots.{bot_name(name)}").choose, seed)


def hurried_bot(name: str, effort: float) -> Bot:
    """A bot that does only this share of its usual search. Only `expert` has any to spare."""
    if bot_name(name) != "expert":
        return get_bot(name)
    return _bot(partial(import_module("spadille.bots.expert").choose, effort=effort), None)


def warm_up(name: str) -> None:
    """Load or compile all that a bot needs. Any thread may call it at any time."""
    if not is_ready(name):
        import_module("spadille.bots.expert").compile_kernels()
        _kernels_ready.set()


def is_ready(name: str) -> bool:
    """Whether a bot can bid and play without waiting for the compiler."""
    return bot_name(name) not in _COMPILED or _kernels_ready.is_set()


def waits_for_compiler(name: str, view: View) -> bool:
    """A bid and a card need compiled code. So do all of `expert`'s moves, but for a quiet start."""
    plays_out = bot_name(name) == "expert" and not is_quiet_start(view)
    return (plays_out or view.phase in ("bid", "play")) and not is_ready(name)


def concedes(name: str, view: View) -> bool:
    """Whether a bot gives up this Honeymoon hand at a table. The weaker ones never notice that it is lost."""
    return bot_name(name) in _COMPILED and is_lost(view)


def _bot(choose: Callable[[View, int], Action], seed: int | None) -> Bot:
    own_seed = secrets.randbits(64) if seed is None else seed

    def bot(view: View) -> Action:
        if not view.legal:
            raise IllegalError(f"Seat {view.seat} has no move to make.")
        return choose(view, own_seed) if len(view.legal) > 1 else view.legal[0]

    return bot
