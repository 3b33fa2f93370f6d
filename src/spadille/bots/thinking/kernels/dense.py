"""A dense layer of a network, written in vector instructions."""

from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from spadille.bots.thinking.inputs import WIDTH


def _layer(context: Any, inputs: Any, weights: Any, outputs: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        source, matrix, target = (
            context.make_array(kind)(context, builder, value)
            for kind, value in zip(signature.args, args, strict=True)
        )
        vector = ir.VectorType(ir.FloatType(), WIDTH)
        zeros, lane = ir.Constant(vector, None), ir.IntType(32)
        rows = builder.bitcast(matrix.data, vector.as_pointer())
        total = cgutils.alloca_once_value(builder, zeros)  # type: ignore[no-untyped-call]
        with cgutils.for_range(builder, builder.extract_value(matrix.shape, 0)) as loop:
            one = builder.insert_element(zeros, builder.load(builder.gep(source.data, [loop.index])), lane(0))
            spread = builder.shuffle_vector(one, zeros, ir.Constant(ir.VectorType(lane, WIDTH), None))
            term = builder.fmul(spread, builder.load(builder.gep(rows, [loop.index]), align=4))
            builder.store(builder.fadd(builder.load(total), term), total)
        builder.store(builder.load(total), builder.bitcast(target.data, vector.as_pointer()), align=4)
        return context.get_dummy_value()

    return types.void(inputs, weights, outputs), build


dense_layer: Any = intrinsic(_layer)
"""`dense_layer(inputs, weights, outputs)`: `outputs = inputs @ weights`, on contiguous float32 rows of WIDTH.

Numba's own loop would store and reload the sums for every input, at several times the cost.
"""
