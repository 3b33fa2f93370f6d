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
        # Without AVX, as in WebAssembly, a whole row of sums would not fit the registers.
        parts = 1 if "+avx" in context.codegen().magic_tuple()[2] else 2
        vector, lane = ir.VectorType(ir.FloatType(), WIDTH // parts), ir.IntType(32)
        zeros, first_lane = ir.Constant(vector, None), ir.Constant(ir.VectorType(lane, vector.count), None)
        rows, sums = (builder.bitcast(array.data, vector.as_pointer()) for array in (matrix, target))
        for part in range(parts):
            total = cgutils.alloca_once_value(builder, zeros)  # type: ignore[no-untyped-call]
            with cgutils.for_range(builder, builder.extract_value(matrix.shape, 0)) as loop:
                value = builder.load(builder.gep(source.data, [loop.index]))
                spread = builder.shuffle_vector(
                    builder.insert_element(zeros, value, lane(0)), zeros, first_lane
                )
                row = builder.gep(rows, [builder.mul(loop.index, loop.index.type(parts))])
                term = builder.fmul(spread, builder.load(builder.gep(row, [lane(part)]), align=4))
                builder.store(builder.fadd(builder.load(total), term), total)
            builder.store(builder.load(total), builder.gep(sums, [lane(part)]), align=4)
        return context.get_dummy_value()

    return types.void(inputs, weights, outputs), build


dense_layer: Any = intrinsic(_layer)
"""`dense_layer(inputs, weights, outputs)`: `outputs = inputs @ weights`, on contiguous float32 rows of WIDTH.

Numba's own loop would store and reload the sums for every input, at several times the cost.
"""
