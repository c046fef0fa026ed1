"""Pictures of weights whose features are not pixels: the pixel weights that best mimic them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from digitpad.engine.arrays import PIXELS, Array, Features, Weights
from digitpad.engine.fast.algebra import inverse_root, mean_row
from digitpad.engine.features.feature_map import FeatureMap

PROJECTION_ROWS = 2500  # more rows than this hardly change the pictures
RIDGE = 0.05  # this share of the total variance keeps rarely inked pixels from turning into noise
LEAST_RIDGE = 1e-6  # for rows that are all the same


@dataclass(frozen=True)
class ComponentMap(FeatureMap):
    """A feature map that is built on principal components, whose weights have no picture."""

    is_likeness = True

    centre: Array
    axes: Array
    projection: Array
    """Turns weights into the pixel weights that best mimic them. It is stored in half precision."""

    @cached_property
    def _single_precision_projection(self) -> Array:
        return self.projection.astype(np.float32)

    def pictures(self, weights: Weights) -> Array:
        return super().pictures(self._single_precision_projection @ weights)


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
