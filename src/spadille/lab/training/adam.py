"""AdamW: gradient steps scaled by the recent size of each weight's gradient."""

import numpy as np

from spadille.system.arrays import Singles

_DECAY = 0.04


class Adam:
    """Changes `weights` in place."""

    def __init__(self, weights: Singles) -> None:
        self._weights, self._steps = weights, 0
        self._mean, self._square = np.zeros_like(weights), np.zeros_like(weights)

    def step(self, gradient: Singles, rate: float) -> None:
        self._steps += 1
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.005 * (gradient**2 - self._square)
        mean, square = self._mean / (1 - 0.9**self._steps), self._square / (1 - 0.995**self._steps)
        self._weights += rate * (mean / (np.sqrt(square) + 1e-6) - _DECAY * self._weights)
