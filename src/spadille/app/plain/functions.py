"""As many of NumPy's names as `strong` uses. This module is imported in NumPy's place."""

import ast
import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO, Any
from zipfile import ZipFile

from spadille.app.plain.arrays import Array, Shape, array, elementwise

ndarray, asarray, ascontiguousarray = Array, array, array
Generator, NDArray = object, list  # only annotations name these


class _Kind:
    """A type of number. Nothing is rounded to it, so results differ from NumPy's in their last digits."""

    def __call__(self, value: Any) -> Any:
        return value


float32, float64, int8, int64 = _Kind(), _Kind(), _Kind(), _Kind()
_STORED = {"<f4": ("f", float32), "<f8": ("d", float64), "|i1": ("b", int8)}

copysign, exp, floor, sqrt, tanh = (
    partial(elementwise, function) for function in (math.copysign, math.exp, math.floor, math.sqrt, math.tanh)
)


def zeros(shape: Shape | int, _dtype: object = None) -> Array:
    shape = (shape,) if isinstance(shape, int) else shape
    return Array([0] * math.prod(shape), shape)


def arange(stop: float, dtype: object = None) -> Array:
    return array(range(int(stop)))


@contextmanager
def NpzFile(file: IO[bytes]) -> Iterator[dict[str, Array | str]]:  # noqa: N802 - it is NumPy's name
    with ZipFile(file) as archive:
        yield {name.removesuffix(".npy"): _from_npy(archive.read(name)) for name in archive.namelist()}


def _from_npy(raw: bytes) -> Array | str:
    # Eight bytes name the format, two give the header's length, and the header is a Python dict.
    end = 10 + int.from_bytes(raw[8:10], "little")
    header = ast.literal_eval(raw[10:end].decode())
    if header["descr"].startswith("<U"):
        return raw[end:].decode("utf-32-le")
    assert not header["fortran_order"]
    code, kind = _STORED[header["descr"]]
    numbers = memoryview(raw[end:]).cast(code).tolist()  # type: ignore[call-overload]
    return Array(numbers, header["shape"], dtype=kind)
