"""Reading the kinds of value that only a player's file has."""

from collections.abc import Callable
from typing import Any, TypeVar

from spadille.game.errors import at
from spadille.game.fields import as_list, unexpected

T = TypeVar("T")


def each(name: str, read: Callable[[Any], T]) -> Callable[[object], tuple[T, ...]]:
    """A list, in which an error says which item it is about."""

    def read_item(number: int, item: object) -> T:
        with at(f"{name} {number}"):
            return read(item)

    return lambda value: tuple(read_item(*numbered) for numbered in enumerate(as_list(value), 1))


def number_to(most: float, wanted: str, least: float = 0) -> Callable[[object], float]:
    def read(value: object) -> float:
        if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= most:
            raise unexpected(wanted, value)
        return float(value)

    return read


as_time = number_to(1e11, "a time, in seconds since 1970")
as_share = number_to(1, "a number from 0 to 1")
