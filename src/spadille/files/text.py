"""Reading text as people really save it, within stated limits."""

import codecs
import json
import re
import sys
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from os import PathLike, fspath
from pathlib import Path
from typing import IO, Any

from spadille.game.errors import MalformedError, at, printable, quote
from spadille.game.fields import Json

FileName = str | PathLike[str]

MAX_BYTES = 10_000_000
MAX_DEPTH = 32

_TOO_DEEP = f"It is nested more than {MAX_DEPTH} levels deep."
# UTF-32 comes first: its little-endian mark begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


@contextmanager
def reading(name: FileName) -> Iterator[str]:
    """The text of a file, or of standard input for "-". Errors raised inside name the file."""
    piped = name == "-"
    if not fspath(name):
        raise MalformedError("The name of a file is empty.")
    with at("standard input" if piped else printable(fspath(name))):
        try:
            with nullcontext(sys.stdin.buffer) if piped else Path(name).open("rb") as file:
                raw = _read_to_limit(file)
        except OSError as error:
            raise MalformedError(f"It cannot be read: {error.strerror}.") from None
        yield decode(raw)


def _read_to_limit(file: IO[bytes]) -> bytes:
    # A pipe or a device has no size to ask for.
    raw = bytearray()
    while chunk := file.read(1 << 16):
        raw += chunk
        if len(raw) > MAX_BYTES:
            raise MalformedError("It is larger than the limit of 10 MB.")
    return bytes(raw)


def decode(raw: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a mark; failing those, Windows-1252."""
    encoding = next((name for mark, name in _MARKS.items() if raw.startswith(mark)), None)
    if not encoding and b"\0" in raw[:2]:
        encoding = "utf-16-le" if raw[0] else "utf-16-be"
    for attempt in [encoding] if encoding else ["utf-8", "cp1252"]:
        try:
            return raw.decode(attempt).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        except UnicodeDecodeError:
            continue
    raise MalformedError("It is not text in UTF-8 or UTF-16.")


def parse_json(text: str) -> Any:
    if not text.strip():
        raise MalformedError("It is empty.")
    with _parser_limits():
        try:
            return _shallow(json.loads(text, object_pairs_hook=_unique_keys))
        except json.JSONDecodeError as error:
            place = (
                f"line {error.lineno}, column {error.colno}"
                if "\n" in text.strip()
                else f"column {error.colno}"
            )
            raise MalformedError(
                f"It is not valid JSON ({place}): {error.msg.removesuffix(' at')}."
            ) from None


def parse_toml(text: str) -> Json:
    if not text.strip():
        raise MalformedError("It is empty.")
    # The parser takes quadratic time over a dotted key, so a long one is refused before it starts.
    if re.search(rf"(?m)^(?:[^.#\n]*+\.){{{MAX_DEPTH}}}", text):
        raise MalformedError(_TOO_DEEP)
    with _parser_limits():
        try:
            return _shallow(tomllib.loads(text.replace("\u00a0", " ")))  # type: ignore[no-any-return]
        except tomllib.TOMLDecodeError as error:
            raise MalformedError(f"It is not valid TOML: {printable(str(error)[:200])}.") from None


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
