"""Pictures of weights whose features are not pixels: the pixel weights that best mimic them."""

import numpy as np

from digitpad.engine.arrays import PIXELS, Array, Features
from digitpad.engine.fast.algebra import inverse_root, mean_row

PROJECTION_ROWS = 2500  # more rows than this hardly change the pictures
RIDGE = 0.05  # this share of the total variance keeps rarely inked pixels from turning into noise
LEAST_RIDGE = 1e-6  # for rows that are all the same


def project_onto_pixels(pixels: Features, features: Features) -> Array:
    """The 784 × d matrix that turns weights into the pixel weights that best mimic their scores.

    It is a ridge regression of the features F on the centred pixels X: (XᵀX + ridge)⁻¹ XᵀF.
    That equals Xᵀ (XXᵀ + ridge)⁻¹ F, which has less to invert when the rows are few.
    """
    X = pixels - mean_row(pixels)
    ridge = RIDGE * float(np.vdot(X, X)) + LEAST_RIDGE * len(X)
    if len(X) < PIXELS:
        projection = X.T @ solve_with_ridge(X @ X.T, ridge, features)
    else:
        projection = solve_with_ridge(X.T @ X, ridge, X.T @ features)
    return np.asarray(projection, np.float16)


def solve_with_ridge(matrix: Array, ridge: float, right_side: Array) -> Array:
    """(matrix + ridge · I)⁻¹ · right_side."""
    root = inverse_root(matrix + ridge * np.eye(len(matrix), dtype=matrix.dtype))
    return np.asarray(root.T @ root @ right_side)
