"""Bit sets in 64 bits. `count`, `lowest`, `highest` and `backwards` work only inside kernels."""

from collections.abc import Callable
from typing import Any, cast

from numba import int64
from numba.core.cgutils import false_bit
from numba.extending import intrinsic

from spadille.system.compiled import helper


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(_context: Any, _bits: Any) -> Any:
        return int64(int64), lambda _target, builder, _signature, arguments: emit(builder, arguments[0])

    return cast(Callable[[int], int], intrinsic(typed))


count = _instruction(lambda builder, bits: builder.ctpop(bits))
lowest = _instruction(lambda builder, bits: builder.cttz(bits, false_bit))
highest = _instruction(lambda builder, bits: builder.sub(bits.type(63), builder.ctlz(bits, false_bit)))
backwards = _instruction(lambda builder, bits: builder.bitreverse(bits))


@helper
def below(place: int) -> int:
    return (1 << place) - 1


@helper
def span(first: int, last: int) -> int:
    return (2 << last) - (1 << first)


@helper
def mirrored(counts: int, tricks: int) -> int:
    """One player's counts of tricks as the other's, when `tricks` are left."""
    return backwards(counts) >> 63 - tricks & span(0, tricks)
