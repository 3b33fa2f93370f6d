"""As much of NumPy's array as `strong` uses, on a flat list of Python's own numbers."""

import math
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, repeat
from typing import Any

Shape = tuple[int, ...]
_dot = getattr(math, "sumprod", lambda a, b: sum(map(operator.mul, a, b)))  # from Python 3.12


def _operator(function: Callable[..., Any], swapped: bool = False) -> Callable[["Array", Any], Any]:
    return lambda self, other: elementwise(function, *((other, self) if swapped else (self, other)))


class Array:
    """One number as an index gives a view. Every other index, and `reshape`, gives a copy."""

    __slots__ = "_data", "_start", "dtype", "shape"

    def __init__(self, data: list[Any], shape: Shape, start: int = 0, dtype: object = None) -> None:
        self._data, self.shape, self._start, self.dtype = data, shape, start, dtype

    @property
    def flat(self) -> list[Any]:
        size = math.prod(self.shape)
        return self._data if size == len(self._data) else self._data[self._start : self._start + size]

    def __len__(self) -> int:
        return self.shape[0]

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, int):
            index, row = range(self.shape[0])[key], self.shape[1:]
            start = self._start + index * math.prod(row)
            return Array(self._data, row, start) if row else self._data[start]
        places, shape = self._places(key)
        return Array([self._data[place] for place in places], shape) if shape else self._data[places[0]]

    def __setitem__(self, key: Any, values: Any) -> None:
        if isinstance(key, int) and len(self.shape) == 1:
            self._data[self._start + range(self.shape[0])[key]] = values
            return
        places, _ = self._places(key)
        for place, value in zip(places, _numbers(values), strict=False):
            self._data[place] = value

    def _places(self, key: Any) -> tuple[list[int], Shape]:
        """Where in the list an index points, and the shape of what it picks."""
        keys, axes = list(key) if isinstance(key, tuple) else [key], self._axes()
        keys = keys if any(key is ... for key in keys) else [*keys, ...]
        at, named = keys.index(...), sum(key is not None for key in keys) - 1
        keys[at : at + 1] = [slice(None)] * (len(axes) - named)
        parts = [range(1) if key is None else axes.pop(0)[key] for key in keys]
        kept = [part for part in parts if isinstance(part, range)]
        start = self._start + sum(part for part in parts if isinstance(part, int))
        return _every(start, kept), tuple(map(len, kept))

    def _axes(self) -> list[range]:
        """For each axis, how far along the list each of its indices moves."""
        steps = [max(1, math.prod(self.shape[axis + 1 :])) for axis in range(len(self.shape))]
        return [range(0, length * step, step) for length, step in zip(self.shape, steps, strict=True)]

    def _with_axes(self, axes: Sequence[range]) -> "Array":
        return Array([self._data[place] for place in _every(self._start, axes)], tuple(map(len, axes)))

    def _rows(self) -> list[list[Any]]:
        """Along the last axis."""
        flat, length = self.flat, self.shape[-1]
        return [flat[start : start + length] for start in range(0, len(flat), length)]

    def swapaxes(self, one: int, other: int) -> "Array":
        axes = self._axes()
        axes[one], axes[other] = axes[other], axes[one]
        return self._with_axes(axes)

    def reshape(self, *lengths: Any) -> "Array":
        shape, flat = lengths[0] if isinstance(lengths[0], tuple) else lengths, self.flat
        return Array(flat[:], tuple(len(flat) // -math.prod(shape) if n == -1 else n for n in shape))

    def clip(self, min: float = -math.inf, max: float = math.inf) -> "Array":
        return Array([min if x < min else max if x > max else x for x in self.flat], self.shape)

    def __matmul__(self, other: "Array") -> "Array":
        if len(other.shape) > 2:
            lefts = self if len(self.shape) > 2 else [self] * len(other)
            return array([left @ right for left, right in zip(lefts, other, strict=True)])
        flat, width = other.flat, other.shape[1]
        columns = [flat[column::width] for column in range(width)]
        return Array([_dot(row, column) for row in self._rows() for column in columns], (len(self), width))

    __add__ = __radd__ = _operator(operator.add)
    __mul__ = __rmul__ = _operator(operator.mul)
    __sub__, __rsub__ = _operator(operator.sub), _operator(operator.sub, swapped=True)
    __truediv__ = _operator(operator.truediv)


def array(values: Any, _dtype: object = None) -> Array:
    if isinstance(values, Array):
        return values
    if not (values and isinstance(values[0], Array | list | tuple)):
        return Array(list(values), (len(values),))
    rows = [array(row) for row in values]
    return Array(list(chain.from_iterable(row.flat for row in rows)), (len(rows), *rows[0].shape))


def elementwise(function: Callable[..., Any], *values: Any) -> Any:
    """Of numbers, a number. Of numbers and arrays of one shape, an array."""
    if not (shapes := {value.shape for value in values if isinstance(value, Array)}):
        return function(*values)
    [shape] = shapes
    return Array(list(map(function, *map(_numbers, values))), shape)


def _numbers(value: Any) -> Iterable[Any]:
    return value.flat if isinstance(value, Array) else repeat(value)


def _every(start: int, axes: Sequence[Sequence[int]]) -> list[int]:
    places = [start]
    for axis in axes:
        places = [place + step for place in places for step in axis]
    return places
