"""The transposition table: what has been proved about positions, for reuse with any deal and payoff.

A proof is a set of trick counts for the leader, and says that one player can hold the result to that set.
An entry is two words: the position, and its last four proofs. A new position replaces the old one.
"""

from typing import Any

import numpy as np
from numba.core.types import CPointer, int64
from numpy.typing import NDArray

from spadille.system.compiled import helper

TranspositionTable = NDArray[np.int64]
# The searches take `table.ctypes`, a bare pointer. An array would be seven arguments at every call.
Entries = Any
ENTRIES = CPointer(int64)  # type: ignore[no-untyped-call]

_NODES, _LAST_SLOT, _HEADER = 0, 1, 2
_COUNTS = 0x3FFF
_BY_LEADER = 0x4000


def new_table(megabytes: int = 2) -> TranspositionTable:
    """An empty table of that size, rounded down to a power of two. Threads run fastest with one each."""
    if megabytes < 1:
        raise ValueError("A table needs at least one megabyte.")
    words = 1 << 16 + megabytes.bit_length()
    table = np.zeros(_HEADER + words, np.int64)
    table[_LAST_SLOT] = words - 2
    return table


def nodes(table: TranspositionTable) -> int:
    """How many positions have been searched with this table."""
    return int(table[_NODES])


@helper
def key_of(position: int, broken: bool) -> int:
    """Sixteen bits a suit. `broken` takes bit 15, so the spades' top two go above the first side suit."""
    return position & 0x7FFF | broken << 15 | position >> 17 << 16 | (position >> 15 & 3) << 30


@helper
def _slot(table: Entries, key: int) -> int:
    slot: int = (key ^ key >> 29) * 0x1E37_79B9_7F4A_7C15 >> 36 & table[_LAST_SLOT]
    return _HEADER + slot


@helper
def _proofs(table: Entries, key: int) -> int:
    slot = _slot(table, key)
    proofs: int = table[slot + 1]
    # The key is stored XORed with its proofs, so that an entry half written by another thread is a miss.
    return proofs if table[slot] ^ proofs == key else 0


@helper
def probe(table: Entries, key: int, wanted: int) -> int:
    """A proof that settles whether the leader can force `wanted`, or 0."""
    proofs = _proofs(table, key)
    while proofs:
        proof = proofs & _COUNTS
        if proof & (~wanted if proofs & _BY_LEADER else wanted) == 0:
            return proof
        proofs = proofs >> 16 & 0xFFFF_FFFF_FFFF
    return 0


@helper
def store(table: Entries, key: int, wanted: int, proof: int) -> None:
    slot = _slot(table, key)
    proofs = _proofs(table, key) << 16 | proof | (_BY_LEADER if proof & wanted else 0)
    table[slot] = key ^ proofs
    table[slot + 1] = proofs
    table[_NODES] += 1
