"""Checks that a cluster's worker has the same code, so that a seed fixes the result."""

import pickle
import socket
from collections.abc import Callable

from spadille.game.errors import SpadilleError
from spadille.system.source_hash import source_hash

_PARTS = ("game", "solver", "bots", "lab/arena", "lab/study")


def fingerprint() -> str:
    """A hash of all that results depend on."""
    return source_hash(*_PARTS)


def sealed(task: Callable[[], object]) -> bytes:
    """Bytes that `pickle.loads` turns into the task's result, where the code is the same as here.

    So a scheduler needs no spadille, and a worker checks its code before it reads the task.
    """
    return pickle.dumps(_Sealed(pickle.dumps(task)))


class _Sealed:
    def __init__(self, task: bytes) -> None:
        self._task = task

    def __reduce__(self) -> tuple[object, ...]:
        return _run_if_same, (fingerprint(), self._task)


def _run_if_same(theirs: str, task: bytes) -> object:
    if theirs != fingerprint():
        raise SpadilleError(
            f"A worker on {socket.gethostname()} has another version of spadille. "
            "Install the same one on every machine, and restart the workers."
        )
    return pickle.loads(task)()
