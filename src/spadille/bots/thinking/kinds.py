"""Kinds of fresh hand: the tricks that one takes against another, and its usual bid. It needs no compiler."""

from functools import lru_cache

import numpy as np

from spadille.bots.bot import bid_range
from spadille.bots.thinking.inputs import (
    CONTRACT_FEATURES,
    FOR_NIL,
    FOR_TRICKS,
    KIND_COUNTS,
    KIND_NILS,
    KINDS,
    ContractInput,
)
from spadille.bots.thinking.weights import Weights, chance_of, run_net, softmax
from spadille.game.rules import Rules
from spadille.game.tricks import TRICKS
from spadille.system.arrays import Floats, Masks, Singles

PAR = TRICKS / 2
COUNTS = np.array([*KIND_COUNTS, *[2.5] * len(KIND_NILS)])
NILS = np.array([*(0.1 / (1 + np.exp(1.5 * (count - 3))) for count in KIND_COUNTS), *KIND_NILS])
"""Each kind's count, and its chance of making a nil."""
RARE = 3
"""Taken from a network's log odds of a nil, so that an untrained one finds nils rare."""
_COUNT_EDGES, _NIL_EDGES = (
    np.convolve(kinds, (0.5, 0.5), "valid") for kinds in (KIND_COUNTS, (0, *KIND_NILS))
)
_TOTALS = np.arange(TRICKS + 1, dtype=np.float32)

_CAUTION, _CAUTION_WITHOUT_PENALTY = 0.8, 0.4
"""How far under their count a player bids, on average."""
_SHARP, _ROUGH = 0.5, 1.0
"""The standard deviation of a bid about that: for a good counter, and for anyone else."""
_FIRST_BID_WEIGHT = 0.2
"""How far a second bidder moves from their own count towards the tricks that the first bid leaves."""


def count_hands(inputs: Singles, nets: Singles) -> tuple[Floats, Floats]:
    """The tricks that each hand can expect if it plays for them, and its chance of making a nil."""
    outputs = run_net(nets, inputs.reshape(-1, inputs.shape[-1])).reshape(2, *inputs.shape[:-1])
    return PAR + outputs[FOR_TRICKS], chance_of(outputs[FOR_NIL] - RARE)


def kinds_of(counts: Floats, nils: Floats) -> Masks:
    by_count, by_nil = _COUNT_EDGES.searchsorted(counts), _NIL_EDGES.searchsorted(nils)
    return np.asarray(np.where(by_nil, len(KIND_COUNTS) + by_nil - 1, by_count))


def describe_contracts(kinds: Masks, bids: Masks) -> tuple[Singles, Singles]:
    """For rows of both seats' kinds and bids: the network's inputs, and the log chances that it corrects."""
    inputs = np.zeros((len(kinds), 2, CONTRACT_FEATURES), np.float32)
    counts, nil = COUNTS[kinds], bids == 0
    inputs[..., ContractInput.BIAS] = 0.5
    inputs[..., ContractInput.COUNT] = (counts - PAR) / 2
    inputs[..., ContractInput.STRETCH] = ~nil * (bids - counts + 1) / 2
    inputs[..., ContractInput.NIL_ODDS] = nil * (kinds >= len(KIND_COUNTS))
    inputs[..., ContractInput.NIL_COUNT] = nil * (counts - 3) / 2
    np.put_along_axis(inputs, ContractInput.BIDS + bids[..., None], 1, axis=2)
    # A bell about the two counts. A nil ducks, and so takes fewer.
    middle = PAR + 0.55 * (counts[:, 0] - counts[:, 1]) + 2 * (nil[:, 1].astype(int) - nil[:, 0])
    spread = np.where(nil.any(axis=1), 2, 1.2)
    bell = softmax(-0.5 * ((_TOTALS - middle[:, None]) / spread[:, None]) ** 2)
    # A nil is made as often as its kind says.
    for seat, made in enumerate((0, TRICKS)):
        rows, chance = nil[:, seat], NILS[kinds[nil[:, seat], seat]]
        bell[rows, made] = (bell[rows].sum(axis=1) - bell[rows, made]) * chance / (1 - chance)
    return inputs.reshape(len(kinds), -1), np.log(bell).astype(np.float32)


@lru_cache(maxsize=2)
def trick_chances(weights: Weights) -> Singles:
    """By the first seat's bid, the second's, the first's kind, the second's, and the first's tricks."""
    table = np.empty((TRICKS + 1, TRICKS + 1, KINDS, KINDS, TRICKS + 1), np.float32)
    kinds = np.indices((KINDS, KINDS)).reshape(2, -1).T
    for bids in np.ndindex(table.shape[:2]):
        inputs, bell = describe_contracts(kinds, np.broadcast_to(bids, kinds.shape))
        table[bids] = softmax(bell + run_net(weights.contracts, inputs)).reshape(table.shape[2:])
    return table


def count_after(count: float, heard: int | None) -> float:
    """A count, once the other bid is heard. A nil says nothing of it."""
    return count + _FIRST_BID_WEIGHT * (TRICKS - _CAUTION - heard - count) if heard else count


@lru_cache(maxsize=64)
def habitual_bids(rules: Rules) -> Floats:
    """The chance of each bid from a player who counts their cards and ignores the score.

    It is by the bid heard and the kind of hand. Row 0 also serves if none was heard.
    """
    (lowest, highest), bids = bid_range(rules), np.arange(TRICKS + 1)
    counts = np.array([[count_after(count, heard) for count in COUNTS] for heard in range(TRICKS + 1)])
    usual = counts - (_CAUTION if rules.set_penalty else _CAUTION_WITHOUT_PENALTY)
    miss = bids - usual.clip(lowest, 10 if rules.ten_for_200 else highest)[..., None]
    chances = (0.6 * _bell(miss + 0.15, _SHARP) + 0.4 * _bell(miss, _ROUGH)) * (bids >= lowest)
    nil = NILS * bool(rules.nil)
    chances *= (1 - nil[:, None]) / chances.sum(axis=-1, keepdims=True)
    chances[..., 0] = nil
    return np.asarray(chances)


def _bell(miss: Floats, spread: float) -> Floats:
    return np.exp(-0.5 * (miss / spread) ** 2) / spread
