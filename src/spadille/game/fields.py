"""Typed reading of values that came from JSON or TOML."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar, overload

from spadille.game.errors import MalformedError, at, quote

T = TypeVar("T")
Default = TypeVar("Default")
Pair = tuple[T, T]
Json = dict[str, Any]

OTHER = (1, 0)
"""`OTHER[seat]` is the opposite seat. It is a tuple and not a function, because every move asks."""

_REQUIRED: Any = object()


def by_seat(seat: int, mine: T, theirs: T) -> Pair[T]:
    """A pair in seat order."""
    return (theirs, mine) if seat else (mine, theirs)


def with_seat(pair: Pair[T], seat: int, value: T) -> Pair[T]:
    """The pair with one seat's value replaced."""
    return by_seat(seat, value, pair[OTHER[seat]])


@overload
def field(data: Mapping[str, Any], key: str, read: Callable[[Any], T]) -> T: ...
@overload
def field(data: Mapping[str, Any], key: str, read: Callable[[Any], T], default: Default) -> T | Default: ...
def field(data: Mapping[str, Any], key: str, read: Callable[[Any], T], default: Any = _REQUIRED) -> Any:
    """Read one key of an object. An optional key may be missing or null."""
    if data.get(key) is None and default is not _REQUIRED:
        return default
    if key not in data:
        raise MalformedError(f'"{key}" is missing.')
    with at(f'"{key}"'):
        return read(data[key])


def unexpected(wanted: str, value: object) -> MalformedError:
    return MalformedError(f"Expected {wanted}, but found {quote(value)}.")


def as_object(value: object) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise unexpected("an object", value)
    return value


def as_list(value: object) -> Sequence[Any]:
    if not isinstance(value, list | tuple):
        raise unexpected("a list", value)
    return value


def as_text(value: object) -> str:
    if not isinstance(value, str):
        raise unexpected("text", value)
    return value


def as_flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise unexpected("true or false", value)
    return value


def as_seat(value: object) -> int:
    if isinstance(value, bool) or value not in (0, 1):
        raise unexpected("a seat, 0 or 1", value)
    return 1 if value else 0


def as_whole(value: object) -> int:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, bool) or not isinstance(value, int):
        raise unexpected("a whole number", value)
    return value


def between(low: int, high: int) -> Callable[[object], int]:
    def read(value: object) -> int:
        if not low <= (number := as_whole(value)) <= high:
            raise unexpected(f"a number from {low:,} to {high:,}", value)
        return number

    return read


def one_of(*choices: str) -> Callable[[object], Any]:
    def read(value: object) -> str:
        if not isinstance(value, str) or value.strip().lower() not in choices:
            raise unexpected(" or ".join(map(quote, choices)), value)
        return value.strip().lower()

    return read


def optional(read: Callable[[Any], T]) -> Callable[[object], T | None]:
    return lambda value: None if value is None else read(value)


def list_of(read: Callable[[Any], T]) -> Callable[[object], tuple[T, ...]]:
    return lambda value: tuple(map(read, as_list(value)))


def pair_of(read: Callable[[Any], T]) -> Callable[[object], Pair[T]]:
    def read_pair(value: object) -> Pair[T]:
        if not isinstance(value, list | tuple) or len(value) != 2:
            raise unexpected("a list of two, one for each seat", value)
        return read(value[0]), read(value[1])

    return read_pair
