"""A network with one hidden layer. It runs on NumPy's arrays, and in training on JAX's."""

from typing import Any

import numpy as np

from spadille.system.arrays import Floats


def run_net(net: Any, inputs: Any) -> Any:
    """`net` has a row for each input, then one for each output. Earlier axes hold several networks."""
    features = inputs.shape[-1]
    return (inputs @ net[..., :features, :]).clip(min=0) @ net[..., features:, :].swapaxes(-1, -2)


def chance_of(log_odds: Floats) -> Floats:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2)


def softmax(scores: Floats) -> Floats:
    """Along the last axis."""
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))
