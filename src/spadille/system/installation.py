"""How spadille is installed here: its optional extras, the command that starts it, and which code it is."""

import os
import shlex
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from hashlib import sha256
from pathlib import Path

from spadille.game.errors import SpadilleError

_ROOT = Path(__file__).parents[1]


class MissingExtraError(SpadilleError, ImportError):
    """An optional dependency is not installed."""


@contextmanager
def needs(extra: str, purpose: str) -> Iterator[None]:
    """Around the imports of an extra. `purpose` begins the sentence, such as "PostgreSQL"."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f'{purpose} needs the extra "{extra}", and {error.name} is not installed. In the spadille '
            f'folder, use `uv run --extra {extra} ...` or `pip install ".[{extra}]"`.'
        ) from None


def command_line(*arguments: str) -> str:
    """`spadille` with these arguments, started the way that this process was, and quoted for the shell."""
    words = [*(["uv", "run"] if "UV" in os.environ else []), "spadille", *arguments]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


@cache
def source_hash(*folders: str) -> str:
    """Of the code and the weights in these folders. Unlike the version number, it changes with them."""
    files = [file for part in folders for kind in ("*.py", "*.npz") for file in (_ROOT / part).rglob(kind)]
    digest = sha256()
    for file in sorted(files, key=Path.as_posix):
        # Git may change line endings on Windows.
        digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()
