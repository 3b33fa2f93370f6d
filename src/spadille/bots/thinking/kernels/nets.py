"""`run_net` for the app, whose NumPy has no BLAS and takes fifteen times as long over a product."""

import numpy as np
from numba import float32, void

from spadille.bots.thinking.inputs import WIDTH
from spadille.bots.thinking.kernels.dense import dense_layer
from spadille.system.arrays import Singles
from spadille.system.compiled import float_helper, kernel


@float_helper
def _output(hidden: Singles, weights: Singles) -> np.float32:
    total = np.float32(0)
    for unit in range(WIDTH):
        total += max(hidden[unit], np.float32(0)) * weights[unit]
    return total


@kernel(void(float32[:, ::1], float32[:, ::1], float32[:, ::1]))
def _run_one(net: Singles, inputs: Singles, outputs: Singles) -> None:
    features, hidden = inputs.shape[1], np.zeros(WIDTH, np.float32)
    for row in range(len(inputs)):
        dense_layer(inputs[row], net[:features], hidden)
        for output in range(outputs.shape[1]):
            outputs[row, output] = _output(hidden, net[features + output])


def run_nets(nets: Singles, inputs: Singles) -> Singles:
    axes = np.broadcast_shapes(nets.shape[:-2], inputs.shape[:-2])
    nets, inputs = (np.broadcast_to(array, axes + array.shape[-2:]) for array in (nets, inputs))
    outputs = np.empty((*inputs.shape[:-1], nets.shape[-2] - inputs.shape[-1]), np.float32)
    for index in np.ndindex(axes):
        _run_one(nets[index].copy(), inputs[index].copy(), outputs[index])
    return outputs
