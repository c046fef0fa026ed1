"""Speed: a cheap stand-in for `v → H⁻¹v`, which cuts the passes that a fit needs about tenfold.

It keeps only each class's own block of the Hessian, `mean(variance · x xᵀ) + l2`. Rows that the
model is sure of have almost no variance, so a few rows near the class's boundary give that block.
"""

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.engine.blocks import in_blocks
from digitpad.engine.families import LEAST_SQUARES
from digitpad.engine.hessian import LinearMap, means, with_ones, without_shift
from digitpad.engine.objective import Objective

SAMPLE_ROWS = 1500


def preconditioner(objective: Objective, parameters: Array) -> LinearMap:
    features, k = objective.features, objective.classes
    penalty = objective.l2_each[::k]

    def gram(rows: Array | slice) -> Array:
        x = with_ones(features[rows])
        return np.asarray(x.T @ x)

    def class_inverse(variance: Array) -> Array:
        block = gram(sample_in_proportion(variance, SAMPLE_ROWS)) * (variance.mean() / SAMPLE_ROWS)
        # With little L2, directions that few rows speak for would get enormous, overfitted steps.
        damping = max(len(block) / objective.count, 0.01) * float(block.diagonal().mean())
        ridge = np.maximum(penalty, max(damping, 1e-12))
        # Those that the ridge outweighs, like the corner pixels, can stay out of the inversion.
        live = np.ix_(*[block.diagonal() > ridge / 2] * 2)
        block += np.diag(ridge)
        inverse = np.diag(1 / block.diagonal())
        inverse[live] = np.linalg.inv(block[live])
        return inverse

    if objective.family is LEAST_SQUARES:
        # The classes share one block, so all the rows are affordable, and the result is exact.
        shared = np.asarray(sum(in_blocks(gram, objective.count))) / objective.count
        rounding = 100 * np.finfo(shared.dtype).eps * shared.diagonal().mean()
        inverses = np.linalg.inv(shared + np.diag(np.maximum(penalty, rounding)))[None]
    else:
        variances = objective.family.variance(means(objective, parameters)).T
        inverses = np.array(list(in_blocks(lambda one: class_inverse(variances[one][0]), k, 1)))

    def solve(vector: Array) -> Array:
        by_class = np.ascontiguousarray(without_shift(objective, vector).reshape(-1, k).T)
        return without_shift(objective, (inverses @ by_class[:, :, None]).T.ravel())

    return solve


def sample_in_proportion(weights: Array, size: int) -> Array:
    """Row numbers, each as often as its weight deserves, with no luck involved."""
    running = np.cumsum(weights, dtype=np.float64)
    return np.searchsorted(running, (np.arange(size) + 0.5) / size * float(running[-1]))
