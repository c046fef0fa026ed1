"""Principal components, and their pairwise products."""

from functools import cache
from typing import NamedTuple

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.engine.fast.algebra import (
    axes_among_rows,
    covariance,
    leading_eigenvectors,
    mean_row,
)

pairs = cache(np.triu_indices)
"""Given a count, every pair i ≤ j below it, as an array of the i and an array of the j."""


class PrincipalAxes(NamedTuple):
    """The axes along which some rows vary most."""

    mean: Array
    axes: Array
    """A column for each. Where the rows are too few to give that many axes, the rest are 0."""
    variances: Array
    """The variance along each axis, largest first."""
    total_variance: float


def principal_axes(rows: Array, count: int, rounds: int = 8) -> PrincipalAxes:
    """The `count` leading axes. More `rounds` find the last few of them more exactly."""
    width = rows.shape[1]
    count = min(count, width)
    if len(rows) < width:
        mean = mean_row(rows)
        centred = rows - mean
        variances, axes = axes_among_rows(centred, count, rounds)
        missing = count - len(variances)
        variances = np.pad(variances, (0, missing))
        axes = np.pad(axes, ((0, 0), (0, missing)))
        total_variance = np.vdot(centred, centred) / len(rows)
    else:
        mean, spread = covariance(rows)
        variances, axes = leading_eigenvectors(spread, count, rounds)
        total_variance = np.trace(spread)

    # An axis is as good as its opposite: pick the same one on every machine.
    largest_entries = axes[np.abs(axes).argmax(axis=0), np.arange(count)]
    axes = axes * np.sign(largest_entries)
    return PrincipalAxes(mean, axes, np.maximum(variances, 0), float(total_variance))


def products(components: Array) -> Array:
    """Each row's zᵢ·zⱼ, for i ≤ j."""
    first, second = pairs(components.shape[1])
    by_component = np.ascontiguousarray(components.T)
    return np.asarray((by_component[first] * by_component[second]).T)


def products_table(values: Array, count: int) -> Array:
    """Lay a value for each product out in the upper half of a table of i and j."""
    table = np.zeros((count, count, *values.shape[1:]), values.dtype)
    table[pairs(count)] = values
    return table


def product_weights(components: Array, weights: Array) -> Array:
    """Weights on one row's components that give the same scores as `weights` on their products.

    Those scores are zᵀBz, which is (Bz)·z: each product counts half to each of its two factors.
    """
    table = products_table(weights, len(components))
    return np.asarray(components @ (table + table.swapaxes(0, 1)) / 2)
