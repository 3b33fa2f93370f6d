"""One network and its optimiser."""

from collections.abc import Callable
from functools import partial
from typing import Any

import jax
import numpy as np
import optax

from spadille.system.arrays import Singles

Loss = Callable[..., jax.Array]
_ADAM = optax.adamw(1.0, b2=0.995, eps=1e-6, weight_decay=0.04)


class Learner:
    def __init__(self, weights: Singles, loss: Loss) -> None:
        self._loss, self._state = loss, (weights, _ADAM.init(weights))

    @property
    def weights(self) -> Singles:
        # A copy, since kernels would be compiled again for JAX's read-only arrays.
        return np.array(self._state[0])

    def learn(self, lesson: tuple[Any, ...], rate: float) -> None:
        """One step down the gradient of `loss(weights, *lesson)`."""
        self._state = _step(self._loss, *self._state, lesson, rate)

    def saved(self) -> list[np.ndarray]:
        return [np.asarray(leaf) for leaf in jax.tree.leaves(self._state)]

    def restore(self, saved: list[np.ndarray]) -> None:
        self._state = jax.tree.unflatten(jax.tree.structure(self._state), saved)


@partial(jax.jit, static_argnums=0)
def _step(
    loss: Loss, weights: jax.Array, state: Any, lesson: tuple[Any, ...], rate: float
) -> tuple[Any, Any]:
    change, state = _ADAM.update(jax.grad(loss)(weights, *lesson), state, weights)
    return weights + rate * change, state
