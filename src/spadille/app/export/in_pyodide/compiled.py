"""In the app this is spadille.system.compiled: a kernel is a call of the WebAssembly from ../kernels.py."""

import ctypes
import json
import pickle
import struct
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

_LIBRARY = ctypes.CDLL(str(Path(__file__).with_name("kernels.so")))
_KERNELS = json.loads(Path(__file__).with_name("kernels.json").read_bytes())
_RETURNED = 0, -2
"""Numba's statuses for a value and for None."""
_CODES = {"bool": "?7x", "float32": "f4x", "float64": "d", "uint64": "Q"}
_ARRAY_HEAD = 5
"""An array's words: its header, its Python object, its size, an item's size, the address of its items.

Its shape and its strides follow.
"""


def helper(function: Any) -> Any:
    return function


float_helper = helper


def kernel(_signature: object = None) -> Callable[[Any], Callable[..., Any]]:
    def replace(function: Any) -> Callable[..., Any]:
        name = f"{function.__module__}.{function.__name__}"
        entries = [_Entry(**entry) for entry in _KERNELS[name]]

        def call(*arguments: Any) -> Any:
            for entry in entries:
                if entry.takes(arguments):
                    return entry.call(arguments)
            raise TypeError(f"{name} was not built for these types: {[*map(_kind_of, arguments)]}")

        return call

    return replace


class _Entry:
    """A kernel for one set of types."""

    def __init__(self, entry: str, takes: list[Any], gives: Any) -> None:
        self._function, self._takes, self._gives = _LIBRARY[entry], takes, gives
        self._in, self._out = struct.Struct(f"<8x{_format(takes)}"), struct.Struct(f"<{_format(gives)}")
        # One thread runs, and a kernel never calls Python, so one buffer will do.
        self._words = (ctypes.c_int64 * ((self._in.size + self._out.size) // 8))()

    def takes(self, arguments: tuple[Any, ...]) -> bool:
        return _fits(arguments, self._takes)

    def call(self, arguments: tuple[Any, ...]) -> Any:
        words: list[Any] = []
        copies: list[tuple[Any, Any]] = []
        _flatten(arguments, self._takes, words, copies)
        self._in.pack_into(self._words, 0, *words)
        if self._function(self._words) not in _RETURNED:
            raise _exception(self._words[0])
        for given, copy in copies:
            # The kernel has written to it.
            if not np.array_equal(given, copy, equal_nan=True):
                np.copyto(given, copy, "safe")
        return _result(iter(self._out.unpack_from(self._words, self._in.size)), self._gives)


def _format(kind: Any) -> str:
    if kind is None:
        return "8x"
    if isinstance(kind, list):
        return "".join(map(_format, kind))
    if kind["dimensions"] is not None:
        return f"{_ARRAY_HEAD + 2 * kind['dimensions']}q"
    return _CODES.get(kind["dtype"], "q")


def _fits(value: Any, kind: Any) -> bool:
    """NumPy's default integer has 32 bits here, so an array may be narrower than it was for Numba."""
    if isinstance(kind, list):
        return len(value) == len(kind) and all(map(_fits, value, kind))
    if kind["dimensions"] is None:
        return "float" in kind["dtype"] or not isinstance(value, float | np.floating)
    wanted = kind["dtype"]
    return bool(
        value.ndim == kind["dimensions"] and value.dtype in (wanted, wanted.replace("int64", "int32"))
    )


def _kind_of(value: Any) -> str:
    return f"{value.dtype}{list(value.shape)}" if isinstance(value, np.ndarray) else type(value).__name__


def _flatten(values: Any, kinds: list[Any], words: list[Any], copies: list[tuple[Any, Any]]) -> None:
    for value, kind in zip(values, kinds, strict=True):
        if isinstance(kind, list):
            _flatten(value, kind, words, copies)
        elif kind["dimensions"] is None:
            words.append(value)
        else:
            if (array := np.ascontiguousarray(value, kind["dtype"])) is not value:
                copies.append((value, array))
            address = array.__array_interface__["data"][0]
            words += 0, 0, array.size, array.itemsize, address, *array.shape, *array.strides


def _result(words: Iterator[Any], kind: Any) -> Any:
    if kind is None:
        return None
    if isinstance(kind, list):
        return tuple([_result(words, item) for item in kind])
    if (dimensions := kind["dimensions"]) is None:
        return next(words)
    header, _, _, _, address, *sizes = [next(words) for _ in range(_ARRAY_HEAD + 2 * dimensions)]
    try:
        return np.array(_Items(address, kind["dtype"], sizes[:dimensions], sizes[dimensions:]))
    finally:
        _LIBRARY.spadille_release(header)


class _Items:
    def __init__(self, address: int, dtype: str, shape: list[int], strides: list[int]) -> None:
        self.__array_interface__ = {
            "version": 3,
            "data": (address, True),
            "typestr": np.dtype(dtype).str,
            "shape": tuple(shape),
            "strides": tuple(strides),
        }


def _exception(address: int) -> BaseException:
    """Numba keeps each exception that a kernel may raise as a pickle."""
    kind, arguments, _ = pickle.loads(ctypes.string_at(*struct.unpack("<II", ctypes.string_at(address, 8))))
    error: BaseException = kind(*arguments or ())
    return error
