"""The engine has a worker and a Python of its own, so that thinking holds up no tap. Jobs are pickled."""

import pickle
from collections.abc import Awaitable, Callable
from importlib import import_module
from typing import TypeVar, TypeVarTuple

from spadille.bots.roster import concedes, get_bot
from spadille.game.view import View

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")

Send = Callable[[bytes], Awaitable[bytes]]
"""Takes a job to `think`, and waits for as long as the engine takes to come."""


def think(job: bytes) -> bytes:
    """worker/thinker.js calls this."""
    try:
        work, arguments = pickle.loads(job)
        return pickle.dumps((work(*arguments), None))
    except MemoryError:
        raise  # the worker tells the player, and the job waits for another
    except Exception as error:
        return pickle.dumps((None, error))


async def think_here(job: bytes) -> bytes:
    """For where there are no workers."""
    return think(job)


def choice_of(bot: str, view: View, seed: int | None) -> str:
    return "concede" if concedes(bot, view) else get_bot(bot, seed)(view)


def import_engine() -> None:
    for name in ("coach.advice", "bots.thinking.playouts"):
        import_module(f"spadille.{name}")


class Thinker:
    """It does jobs in order. A review sends one decision at a time, so a hint waits for one at most."""

    def __init__(self, send: Send) -> None:
        self._send = send
        self.has_started = False

    async def run(self, work: Callable[[*Arguments], T], /, *arguments: *Arguments) -> T:
        result: T
        result, error = pickle.loads(await self._send(pickle.dumps((work, arguments))))
        self.has_started = True
        if error:
            raise error
        return result

    async def rest(self) -> None:
        """It keeps its memory, since the next hint would have to wait for a new start."""
