"""Checks that a cluster's worker has the same code, so that a seed fixes the result."""

import pickle
import socket
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path

from spadille.game.errors import SpadilleError

_ROOT = Path(__file__).parents[2]
_PARTS = ("game", "solver", "bots", "lab/arena", "lab/study")


@cache
def fingerprint() -> str:
    """A hash of all that results depend on. The version would not do: it stays the same between commits."""
    files = [file for part in _PARTS for kind in ("*.py", "*.npz") for file in (_ROOT / part).rglob(kind)]
    digest = sha256()
    for file in sorted(files, key=Path.as_posix):
        # Git may change line endings on Windows.
        digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()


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
