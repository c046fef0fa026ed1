"""The Hessian of least squares is one block, `mean(x xᵀ)` plus the penalty, for every class and at
every point. So it is worth inverting whole, once.
"""

from functools import cached_property

import numpy as np

from digitpad.engine.arrays import Array, Parameters
from digitpad.engine.fast.algebra import inverse_root
from digitpad.engine.fast.blocks import in_blocks
from digitpad.engine.fast.scaling import Scaling, ScalingRule
from digitpad.engine.network import Layer, flatten
from digitpad.engine.objective import LinearMap, Objective, Point, with_ones

ROUNDING_UNITS = 100  # a sum over the rows can be wrong by this many units of its last digit


class ExactPreconditioner:
    """Gives the true `v → H⁻¹v` of a least-squares objective."""

    def __init__(self, objective: Objective, scaling_for: ScalingRule) -> None:
        self._objective = objective
        self._scaling_for = scaling_for

    def __call__(self, point: Point) -> LinearMap:
        return self._inverse_hessian_times

    @cached_property
    def _inverse_hessian_times(self) -> LinearMap:
        scaling = self._scaling_for(self._objective)
        inverse = inverse_block(self._objective, scaling)

        def inverse_hessian_times(vector: Parameters) -> Parameters:
            (gradient,) = self._objective.layers(vector)
            step = inverse @ np.vstack(scaling.gradient_for_scaled(gradient))
            return flatten([scaling.layer_for_raw(Layer(step[:-1], step[-1]))])

        return inverse_hessian_times


def inverse_block(objective: Objective, scaling: Scaling) -> Array:
    """The inverse of the Hessian's block, for a layer on the scaled features."""

    def products_in(rows: slice) -> Array:
        x = with_ones(scaling(objective.features[rows]))
        return np.asarray(x.T @ x)

    block = np.asarray(sum(in_blocks(products_in, objective.count))) / objective.count
    spreads = np.append(scaling.spread, 1).astype(block.dtype)
    strengths = objective.penalty.strengths[:: objective.columns] / spreads / spreads
    rounding = ROUNDING_UNITS * np.finfo(block.dtype).eps * block.diagonal().mean()
    return damped_inverse(block, np.maximum(strengths, rounding))


def damped_inverse(block: Array, ridge: Array) -> Array:
    """(block + diag(ridge))⁻¹, with a larger ridge if rounding has outweighed this one."""
    try:
        root = inverse_root(block + np.diag(ridge))
    except np.linalg.LinAlgError:
        return damped_inverse(block, 10 * ridge)
    return np.asarray(root.T @ root)
