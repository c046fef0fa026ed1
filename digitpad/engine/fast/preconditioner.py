"""A cheap stand-in for `v → H⁻¹v`, which cuts the passes that a fit needs about tenfold.

It keeps only each class's own block of the Hessian, `mean(variance · x xᵀ) + l2`. Rows that the
model is sure of have almost no variance, so a few rows near the class's boundary give that block.
"""

import numpy as np

from digitpad.engine.arrays import Array, Parameters, Probabilities
from digitpad.engine.fast.algebra import inverse_root
from digitpad.engine.fast.blocks import in_blocks
from digitpad.engine.objective import LinearMap, Objective, with_ones

SAMPLE_ROWS = 2000
LEAST_DAMPING = 0.01  # of a block's mean curvature
BIAS_RIDGE = 1e-3
OUTWEIGHED = 0.1  # of the ridge
ROUNDING = 100  # times the precision, of the same


def preconditioner(objective: Objective, means: Probabilities) -> LinearMap:
    features, k = objective.features, objective.columns
    variances = objective.family.variance(means).T
    share = max((features.shape[1] + 1) / objective.count, LEAST_DAMPING)

    def class_inverse(one: slice) -> Array:
        variance = variances[one.start]
        rows, repeats = sample_in_proportion(variance, SAMPLE_ROWS)
        x = with_ones(features[rows])
        x *= np.sqrt(repeats * (variance.mean() / SAMPLE_ROWS)).astype(x.dtype)[:, None]
        diagonal = np.einsum("ij,ij->j", x, x)
        # With little L2, directions that few rows speak for would get enormous, overfitted steps.
        ridge = ridge_for(diagonal, objective, share)
        # Where the model is sure of every row, nothing else curves the bias.
        ridge[-1] = max(ridge[-1], min(objective.l2, BIAS_RIDGE))
        # Features that the ridge outweighs, like the corner pixels, can stay out of the inversion.
        inverse = np.diag(1 / (diagonal + ridge))
        if (live := np.flatnonzero(diagonal > OUTWEIGHED * ridge)).size:
            x = x.take(live, axis=1)
            inverse[np.ix_(live, live)] = damped_inverse(x.T @ x, ridge[live])
        return inverse

    return applying(np.array(list(in_blocks(class_inverse, k, 1))), objective)


def exact_preconditioner(objective: Objective) -> LinearMap:
    """Where the variance is always 1, the classes share one block, and all rows are affordable."""

    def gram(rows: slice) -> Array:
        x = with_ones(objective.features[rows])
        return np.asarray(x.T @ x)

    block = np.asarray(sum(in_blocks(gram, objective.count))) / objective.count
    ridge = ridge_for(block.diagonal(), objective, ROUNDING * float(np.finfo(block.dtype).eps))
    return applying(damped_inverse(block, ridge)[None], objective)


def ridge_for(diagonal: Array, objective: Objective, share: float) -> Array:
    """The penalty's own curvature, or a share of the block's if that is more."""
    least = max(share * float(diagonal.mean()), float(np.finfo(diagonal.dtype).eps) ** 2)
    return np.maximum(objective.l2_each[:: objective.columns], least)


def damped_inverse(block: Array, ridge: Array) -> Array:
    try:
        root = inverse_root(block + np.diag(ridge))
    except np.linalg.LinAlgError:  # rounding has outweighed the ridge
        return damped_inverse(block, 10 * ridge)
    return np.asarray(root.T @ root)


def applying(inverses: Array, objective: Objective) -> LinearMap:
    def solve(vector: Parameters) -> Parameters:
        by_class = objective.without_shift(vector).reshape(-1, objective.columns).T
        solved = inverses @ np.ascontiguousarray(by_class)[:, :, None]
        return objective.without_shift(solved.T.ravel())

    return solve


def sample_in_proportion(weights: Array, size: int) -> tuple[Array, Array]:
    """Row numbers, and how often each is drawn: as its weight deserves, with no luck involved."""
    running = np.cumsum(weights, dtype=np.float64)
    drawn = np.searchsorted(running, (np.arange(size) + 0.5) / size * float(running[-1]))
    return np.unique(drawn, return_counts=True)
