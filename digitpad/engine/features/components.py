"""Principal components, and their pairwise products."""

from functools import cache

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.engine.fast.algebra import covariance, leading_eigenvectors

pairs = cache(np.triu_indices)  # every i ≤ j


def principal_axes(rows: Array, count: int, rounds: int = 8) -> tuple[Array, Array, Array, float]:
    """The rows' mean, the `count` axes along which they vary most, and the variances: along each
    of those, and in all."""
    mean, spread = covariance(rows)
    variances, axes = leading_eigenvectors(spread, min(count, len(spread)), rounds)
    # An axis is as good as its opposite: pick the same one on every machine.
    axes = axes * np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(len(variances))])
    return mean, axes, np.maximum(variances, 0), float(np.trace(spread))


def products(components: Array) -> Array:
    """Each row's zᵢ·zⱼ, for i ≤ j."""
    first, second = pairs(components.shape[1])
    by_component = np.ascontiguousarray(components.T)
    return np.asarray((by_component[first] * by_component[second]).T)


def products_table(values: Array, count: int) -> Array:
    """A value for each product, in the upper half of a table of i and j."""
    table = np.zeros((count, count, *values.shape[1:]), values.dtype)
    table[pairs(count)] = values
    return table


def product_weights(components: Array, weights: Array) -> Array:
    """Weights on one row's components that give the same scores as `weights` on their products.

    Those scores are zᵀBz, which is (Bz)·z: each product counts half to each of its two factors.
    """
    table = products_table(weights, len(components))
    return np.asarray(components @ (table + table.swapaxes(0, 1)) / 2)
