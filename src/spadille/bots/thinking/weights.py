"""All that self-play has taught, as one value. `spadille train` writes such a file."""

import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from numpy.lib.npyio import NpzFile
from numpy.typing import NDArray

from spadille.bots.thinking.inputs import (
    CONTINUATIONS_SHAPE,
    COUNTS_SHAPE,
    DRAW_SHAPE,
    LAYOUT_HASH,
    POLICY_SHAPE,
)
from spadille.game.errors import MalformedError, at, printable, quote
from spadille.system.arrays import Floats, Singles

SHIPPED_FILE = Path(__file__).with_name("learned.npz")

# Each field's name in a file, its shape and its type.
_STORED = {
    "policy": ("instinct", POLICY_SHAPE, np.float32),
    "counts": ("counts", COUNTS_SHAPE, np.float64),
    "draw": ("draw", DRAW_SHAPE, np.float32),
    "continuations": ("hands", CONTINUATIONS_SHAPE, np.int8),
}


# Compared by identity, so that a set can be part of a cache's key.
@dataclass(frozen=True, eq=False)
class Weights:
    policy: Singles
    """The network that picks a card."""
    counts: Floats
    """The tricks that each product of two hand inputs is worth."""
    draw: Singles
    """The network that values an offer."""
    continuations: NDArray[np.int8]
    """Hands of self-play, for match equity: the two bids, and the first player's tricks."""

    def __post_init__(self) -> None:
        # A kernel checks no bounds, so a wrong shape would be read past its end.
        for field, (name, shape, kind) in _STORED.items():
            array = getattr(self, field)
            if (array.shape, array.dtype) != (shape, kind):
                raise MalformedError(
                    f'Expected "{name}" to be {np.dtype(kind)} of shape {shape}, '
                    f"but found {array.dtype} of shape {array.shape}."
                )


def save_weights(weights: Weights, path: Path) -> None:
    arrays = {name: getattr(weights, field) for field, (name, _, _) in _STORED.items()}
    with path.open("wb") as file:
        np.savez_compressed(file, layout=LAYOUT_HASH, **arrays)


def load_weights(path: Path | str) -> Weights:
    """Refuses weights that were trained on other inputs, which would give nonsense and no error."""
    with at(printable(str(path))):
        try:
            with Path(path).open("rb") as file, NpzFile(file) as stored:
                arrays = dict(stored)
        except OSError as error:
            raise MalformedError(f"It cannot be read: {error.strerror}.") from None
        except (BadZipFile, ValueError, zlib.error):
            raise MalformedError("It is not a file of weights from `spadille train`.") from None
        if (layout := str(arrays.get("layout", "none"))) != LAYOUT_HASH:
            raise MalformedError(
                f"These weights were trained on other inputs: their layout is {quote(layout)}, "
                f'and this version needs "{LAYOUT_HASH}". Rebuild them with `spadille train`.'
            )
        found = {field: arrays.get(name, ()) for field, (name, _, _) in _STORED.items()}
        return Weights(**{field: np.ascontiguousarray(array) for field, array in found.items()})


@cache
def shipped_weights() -> Weights:
    """Read at first use, so that training still runs when a change of layout has outdated the file."""
    return load_weights(SHIPPED_FILE)
