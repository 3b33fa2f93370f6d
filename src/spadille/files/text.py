"""Reading text as people really save it, within stated limits, and writing it safely."""

import json
import os
import re
import shutil
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from math import inf
from os import PathLike, fspath
from pathlib import Path
from typing import IO, Any

from spadille.game.errors import MalformedError, SpadilleError, at, printable, quote
from spadille.game.fields import Json

FileName = str | PathLike[str]

MAX_BYTES = 10_000_000
MAX_DEPTH = 32

_TOO_DEEP = f"It is nested more than {MAX_DEPTH} levels deep."
_NOT_TEXT = "It is not text in UTF-8 or UTF-16."
_NARROW = ["utf_8", "cp1252"]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_ASCII = re.compile(r"[\t-~]+")


@contextmanager
def reading(name: FileName) -> Iterator[str]:
    """The text of a file, or of standard input for "-". Errors raised inside name the file."""
    with reading_bytes(name) as raw:
        yield decode(raw)


@contextmanager
def reading_bytes(name: FileName) -> Iterator[bytes]:
    if not fspath(name):
        raise MalformedError("The name of a file is empty.")
    with at(place_of(name)):
        try:
            with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
                raw = _read_to_limit(file)
        except OSError as error:
            raise MalformedError(f"It cannot be read: {error.strerror}.") from None
        yield raw


def place_of(name: FileName) -> str:
    """A file as an error names it."""
    return "standard input" if name == "-" else printable(fspath(name))


def _read_to_limit(file: IO[bytes]) -> bytes:
    # A pipe or a device has no size to ask for.
    raw = bytearray()
    while chunk := file.read(1 << 16):
        raw += chunk
        if len(raw) > MAX_BYTES:
            raise MalformedError("It is larger than the limit of 10 MB.")
    return bytes(raw)


def decode(raw: bytes) -> str:
    """The text of a file that a person saved, with "\\n" for every line end."""
    # Imported late, so that `import spadille` needs only the standard library.
    from charset_normalizer import from_bytes

    # The library expects prose. Our files are ASCII but for a few characters, so UTF-16 has zero bytes.
    encodings = _WIDE if b"\0" in raw else _NARROW
    readings = from_bytes(raw, cp_isolation=encodings, threshold=inf, preemptive_behaviour=False)
    if not readings:
        raise MalformedError(_NOT_TEXT)
    # Its `best()` garbles some names in UTF-8. The right reading is the one nearest to ASCII.
    text = min(map(str, readings), key=lambda text: len(_ASCII.sub("", text)))
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def parse_json(text: str | bytes) -> Any:
    """Bytes are for what a program sent. A person's file goes through `decode` first."""
    if not text.strip():
        raise MalformedError("It is empty.")
    with _parser_limits():
        try:
            return _shallow(json.loads(text, object_pairs_hook=_unique_keys))
        except UnicodeDecodeError:
            raise MalformedError(_NOT_TEXT) from None
        except json.JSONDecodeError as error:
            line = f"line {error.lineno}, " if "\n" in error.doc.strip() else ""
            raise MalformedError(
                f"It is not valid JSON ({line}column {error.colno}): {error.msg.removesuffix(' at')}."
            ) from None


def parse_toml(text: str) -> Json | None:
    """None if it is not TOML."""
    if not text.strip():
        raise MalformedError("It is empty.")
    # The parser takes quadratic time over a dotted key, so a long one is refused before it starts.
    if re.search(rf"(?m)^(?:[^.#\n]*+\.){{{MAX_DEPTH}}}", text):
        raise MalformedError(_TOO_DEEP)
    with _parser_limits():
        try:
            return _shallow(tomllib.loads(text))  # type: ignore[no-any-return]
        except tomllib.TOMLDecodeError:
            return None


@contextmanager
def _parser_limits() -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise MalformedError(_TOO_DEEP) from None
    except MalformedError:
        raise
    except ValueError:
        raise MalformedError("It holds a number with thousands of digits.") from None


def _unique_keys(pairs: list[tuple[str, Any]]) -> Json:
    data: Json = {}
    for key, value in pairs:
        if key in data and data[key] != value:
            raise MalformedError(f"The key {quote(key)} is there twice, with different values.")
        data[key] = value
    return data


def _shallow(value: Any) -> Any:
    # A record keeps keys that others added, and a value that only just parses is too deep to write back.
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        nests = [
            nest.values() if isinstance(nest, dict) else nest
            for nest in level
            if isinstance(nest, dict | list)
        ]
        if not nests:
            return value
        level = [item for nest in nests for item in nest]
    raise MalformedError(_TOO_DEEP)


def data_folder() -> Path:
    """Where matches are kept unless the user says otherwise."""
    # Imported late, so that `import spadille` needs only the standard library.
    from platformdirs import user_data_path

    return Path(os.environ.get("SPADILLE_HOME") or user_data_path("spadille", appauthor=False))


def write_atomically(name: FileName, text: str) -> None:
    """A crash leaves the old version or the new, never half of one."""
    # A link is followed, not replaced.
    path = Path(os.path.realpath(name))
    try:
        if path.exists() and not path.is_file():
            raise OSError(0, "It is not an ordinary file")
        path.parent.mkdir(parents=True, exist_ok=True)
        descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".spadille-", suffix=".tmp")
        try:
            # A lone surrogate can come from JSON, and this writes it back as JSON spells it.
            with os.fdopen(descriptor, "w", encoding="utf-8", errors="backslashreplace") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            with suppress(OSError):
                shutil.copymode(path, draft)
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise SpadilleError(f"{printable(os.fspath(name))} cannot be saved: {error.strerror}.") from None
