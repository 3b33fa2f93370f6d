"""All that self-play has taught, as one value; its file; and running its small networks."""

import sys
import zlib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.lib.npyio import NpzFile
from numpy.typing import NDArray

from spadille.bots.thinking.inputs import (
    CONTINUATIONS_SHAPE,
    CONTRACTS_SHAPE,
    COUNTS_SHAPE,
    DRAW_SHAPE,
    KEEPS_SHAPE,
    LAYOUT_HASH,
    MEETINGS_SHAPE,
    POLICY_SHAPE,
)
from spadille.game.cards import Deck
from spadille.game.errors import MalformedError, at, printable, quote
from spadille.system.arrays import Floats, Singles

SHIPPED_FILE = Path(__file__).with_name("learned.npz")
_CACHE_LINE = 64

# Each field's name in a file, its shape and its type.
_STORED = {
    "policy": ("instinct", POLICY_SHAPE, np.float32),
    "counts": ("counts", COUNTS_SHAPE, np.float32),
    "draw": ("draw", DRAW_SHAPE, np.float32),
    "contracts": ("contracts", CONTRACTS_SHAPE, np.float32),
    "meetings": ("meetings", MEETINGS_SHAPE, np.float64),
    "keeps": ("keeps", KEEPS_SHAPE, np.float64),
    "continuations": ("hands", CONTINUATIONS_SHAPE, np.int8),
}


# Compared by identity, so that a set can be part of a cache's key.
@dataclass(frozen=True, eq=False)
class Weights:
    policy: Singles
    """The network that picks a card."""
    counts: Singles
    """The networks that count a fresh hand."""
    draw: Singles
    """The networks that value an offer."""
    contracts: Singles
    """The network that gives the chance of each number of tricks, from the two hands' kinds and bids."""
    meetings: Floats
    """How often each kind of hand meets each other: in general, and when the first has bid a blind nil."""
    keeps: Floats
    """How often an offer is kept, by deck, plan and place."""
    continuations: NDArray[np.int8]
    """For match equity, hands against each style: the two bids, and the first player's tricks."""

    def __post_init__(self) -> None:
        # A kernel checks no bounds, so a wrong shape would be read past its end.
        for field, (name, shape, kind) in _STORED.items():
            array = getattr(self, field)
            if (array.shape, array.dtype) != (shape, kind):
                raise MalformedError(
                    f'Expected "{name}" to be {np.dtype(kind)} of shape {shape}, '
                    f"but found {array.dtype} of shape {array.shape}."
                )

    @cached_property
    def aligned_policy(self) -> Singles:
        """A copy that starts on a cache line, with which a search takes a fifth less time."""
        room = np.empty(self.policy.nbytes + _CACHE_LINE, np.uint8)
        copy: Singles = np.ndarray(POLICY_SHAPE, np.float32, room, -room.ctypes.data % _CACHE_LINE)
        copy[:] = self.policy
        return copy

    def keep_chances(self, deck: Deck) -> Floats:
        """By plan and place."""
        return self.keeps[list(Deck).index(deck), :]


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


def run_net(net: Any, inputs: Any) -> Any:
    """A network with one hidden layer, on NumPy's arrays or, in training, on JAX's.

    `net` has a row for each input, then one for each output. Earlier axes hold several networks.
    """
    if sys.platform == "emscripten" and inputs.ndim > 1 and inputs.dtype == np.float32:
        # Elsewhere NumPy is quick, and a first draw must not wait for the compiler.
        from spadille.bots.thinking.kernels.nets import run_nets

        return run_nets(net, inputs)
    features = inputs.shape[-1]
    return (inputs @ net[..., :features, :]).clip(min=0) @ net[..., features:, :].swapaxes(-1, -2)


def chance_of(log_odds: Floats) -> Floats:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2)


def softmax(scores: Floats) -> Floats:
    """Along the last axis."""
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))
