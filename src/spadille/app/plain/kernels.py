"""Kernels run uncompiled. The few steps that exist only as machine code are written out here."""

from collections.abc import Callable
from typing import TypeVar

from spadille.app.plain.arrays import Array

Function = TypeVar("Function")


def helper(function: Function) -> Function:
    return function


def kernel(_signature: object = None) -> Callable[[Function], Function]:
    return helper


float_helper, count = helper, int.bit_count


def lowest(bits: int) -> int:
    return (bits & -bits).bit_length() - 1 if bits else 64


def dense_layer(inputs: Array, weights: Array, outputs: Array) -> None:
    outputs[:] = (inputs[None, : len(weights)] @ weights)[0]
