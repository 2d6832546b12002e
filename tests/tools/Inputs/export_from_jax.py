"""Writes functions as JAX exports them, one file for each, into the current folder."""

from pathlib import Path

import jax
import jax.numpy as jnp
import numpy
from jax import lax


def floats(*shape):
    return jax.ShapeDtypeStruct(shape, jnp.float32)


def integers(*shape):
    return jax.ShapeDtypeStruct(shape, jnp.int32)


def attention(q, k, v):
    return jax.nn.dot_product_attention(q, k, v, is_causal=True)


def indexing(table, rows, values):
    return (
        table[rows],
        table.at[rows].add(values),
        jnp.take_along_axis(table, rows[:, None] % 4, axis=0),
        jax.vmap(lambda row, i: lax.dynamic_slice(row, [i], [2]))(values, rows),
    )


def ordering(x):
    return jnp.argsort(x), jnp.argmax(x, axis=0), *lax.top_k(x, 2), jnp.cumsum(x, 1)


def control(x, n):
    total, sums = lax.scan(lambda c, row: (c + row, c * row), x[0], x)
    return sums, lax.cond(n % 2 == 0, jnp.negative, jnp.abs, total)


def windows(x, kernel):
    y = lax.conv_general_dilated(
        x, kernel, [2], [(1, 2)], lhs_dilation=[2], feature_group_count=2
    )
    pool = lambda z: lax.reduce_window(  # noqa: E731
        z, -jnp.inf, lax.max, (1, 1, 3), (1, 1, 2), "SAME"
    )
    return y, jax.grad(lambda z: pool(z).sum())(x)


def bits(x):
    return (
        lax.bitcast_convert_type(x, jnp.uint8),
        lax.reduce_precision(x, 5, 3),
        jnp.pad(x, 1)[::-2],
        jnp.where(numpy.tri(30, 5, dtype=bool), x, 0),
    )


for function, *arguments in [
    (attention, floats(1, 5, 4, 8), floats(1, 5, 2, 8), floats(1, 5, 2, 8)),
    (indexing, floats(6, 3), integers(4), floats(4, 3)),
    (ordering, floats(3, 5)),
    (control, integers(4, 3), integers()),
    (windows, floats(2, 4, 7), floats(6, 2, 3)),
    (bits, floats(5)),
]:
    text = jax.jit(function).lower(*arguments).as_text(debug_info=True)
    Path(function.__name__ + ".mlir").write_text(text)
