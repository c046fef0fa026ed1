"""Cheap stand-ins for `v → H⁻¹v`, which cut the passes that a fit needs about tenfold.

A class's own block of the Hessian is `mean(variance · x xᵀ)` plus the penalty, where a row's
variance is p(1 − p). The blocks between classes are left out.
"""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from digitpad.engine.arrays import Array, Features, Parameters
from digitpad.engine.fast.algebra import inverse_root
from digitpad.engine.fast.blocks import in_blocks, spread_sample
from digitpad.engine.fast.scaling import Scaling, ScalingRule
from digitpad.engine.network import Layer, flatten
from digitpad.engine.objective import LinearMap, Objective, Point, with_ones

FEWEST_AXES = 16
AXES_PER_ROOT_ROW = 0.6  # n rows earn this many times √n more axes, since their passes cost more
ROWS_PER_AXIS = 12  # a sample of this size is enough to find the axes, or a class's curvature
DAMPING = 1e-4  # this share of the mean curvature is added all round, so that no step is endless
ROUNDING_UNITS = 100  # a sum over the rows can be wrong by this many units of its last digit


class LeadingAxes(NamedTuple):
    """The r directions in which the scaled rows vary most."""

    scaling: Scaling
    axes: Array
    """d × r, with columns of length 1 at right angles."""
    places: Array
    """n × (r + 1): each row's place along the axes, and a 1 for the bias."""
    other_variance: float
    """About the most that the rows vary in any other direction."""


class AxesPreconditioner:
    """Inverts each class's block along a few leading axes, where the curvature differs most.

    In all other directions, the rows are taken to curve the objective equally.
    """

    def __init__(self, objective: Objective, scaling_for: ScalingRule) -> None:
        self._objective = objective
        self._scaling_for = scaling_for

    def __call__(self, point: Point) -> LinearMap:
        objective = self._objective
        scaling, axes, _, other_variance = self._leading
        variances = objective.family.variance(point.means).T
        inverses = self._inverse_blocks(variances)
        other_curvatures = other_variance * variances.mean(axis=1) + self._strengths.weights
        other_curvatures += tiny(other_curvatures.dtype)

        def inverse_hessian_times(vector: Parameters) -> Parameters:
            (gradient,) = objective.layers(objective.without_shift(vector))
            dW, db = scaling.gradient_for_scaled(gradient)

            along = axes.T @ dW
            by_class = np.concatenate([along, db[None]]).T
            step_along = (inverses @ by_class[:, :, None])[:, :, 0].T

            step_across = (dW - axes @ along) / other_curvatures
            W = step_across + axes @ (step_along[:-1] - axes.T @ step_across)
            step = scaling.layer_for_raw(Layer(W, step_along[-1]))
            return objective.without_shift(flatten([step]))

        return inverse_hessian_times

    def _inverse_blocks(self, variances: Array) -> Array:
        """k × (r + 1) × (r + 1), from each class's variance on each row, which is k × n."""
        places = self._leading.places
        size = places.shape[1]

        def block_of(variance: Array) -> Array:
            # Rows that the model is sure of have almost no variance, and are seldom drawn.
            drawn = places.take(draw_in_proportion(variance, ROWS_PER_AXIS * size), axis=0)
            return np.asarray(drawn.T @ drawn * (variance.mean() / len(drawn)))

        blocks = np.array([block_of(variance) for variance in variances])
        damping = DAMPING * np.trace(blocks, axis1=1, axis2=2) / size + tiny(blocks.dtype)
        blocks += damping[:, None, None] * np.eye(size, dtype=blocks.dtype)
        return np.asarray(np.linalg.inv(blocks + self._penalty_block))

    @cached_property
    def _leading(self) -> LeadingAxes:
        objective = self._objective
        count = FEWEST_AXES + int(AXES_PER_ROOT_ROW * objective.count**0.5)
        scaling = self._scaling_for(objective)
        sample = scaling(spread_sample(objective.features, ROWS_PER_AXIS * count))
        axes = rough_axes(sample, count)

        to_places = scaling.layer_for_raw(Layer(axes, np.zeros(axes.shape[1], axes.dtype)))
        blocks = objective.over_blocks(lambda X, _: with_ones(to_places(X)), objective.features)
        variances = np.square(sample @ axes).mean(axis=0)
        other_variance = max(variances.min(), DAMPING * variances.mean())
        return LeadingAxes(scaling, axes, np.concatenate(list(blocks)), float(other_variance))

    @cached_property
    def _strengths(self) -> Layer:
        """The penalty's strength on each scaled weight and each bias."""
        ((on_weights, on_bias),) = self._objective.layers(self._objective.penalty.strengths)
        spread = self._leading.scaling.spread[:, None]
        return Layer(on_weights / spread / spread, on_bias)

    @cached_property
    def _penalty_block(self) -> Array:
        """The penalty's curvature along the axes and the bias, which is the same for each class."""
        axes = self._leading.axes
        block = np.zeros((axes.shape[1] + 1, axes.shape[1] + 1), axes.dtype)
        block[:-1, :-1] = axes.T @ (self._strengths.weights[:, :1] * axes)
        block[-1, -1] = self._strengths.bias[0]
        return block


class ExactPreconditioner:
    """Inverts the whole Hessian of least squares: one block, for every class and every point."""

    def __init__(self, objective: Objective, scaling_for: ScalingRule) -> None:
        self._objective = objective
        self._scaling_for = scaling_for

    def __call__(self, point: Point) -> LinearMap:
        return self._inverse_hessian_times

    @cached_property
    def _inverse_hessian_times(self) -> Callable[[Parameters], Parameters]:
        objective = self._objective
        features = objective.features
        scaling = self._scaling_for(objective)

        def products_in(rows: slice) -> Array:
            x = with_ones(scaling(features[rows]))
            return np.asarray(x.T @ x)

        block = np.asarray(sum(in_blocks(products_in, objective.count))) / objective.count
        spread = np.append(scaling.spread, 1).astype(block.dtype)
        strengths = objective.penalty.strengths[:: objective.columns] / spread / spread
        rounding = ROUNDING_UNITS * np.finfo(block.dtype).eps * block.diagonal().mean()
        inverse = damped_inverse(block, np.maximum(strengths, rounding))

        def inverse_hessian_times(vector: Parameters) -> Parameters:
            (gradient,) = objective.layers(vector)
            step = inverse @ np.vstack(scaling.gradient_for_scaled(gradient))
            return flatten([scaling.layer_for_raw(Layer(step[:-1], step[-1]))])

        return inverse_hessian_times


def rough_axes(centred: Features, count: int) -> Array:
    """Axes that span about the same space as the rows' leading principal axes."""
    count = min(count, centred.shape[1])
    mixtures = np.random.default_rng(0).standard_normal((len(centred), count), centred.dtype)
    # Each product with the rows turns the vectors further toward where the rows vary most.
    vectors = centred.T @ (centred @ (centred.T @ mixtures))
    return np.asarray(np.linalg.qr(vectors)[0])


def draw_in_proportion(weights: Array, count: int) -> Array:
    """Row numbers, each drawn as often as its weight deserves, with no luck involved."""
    running_total = weights.cumsum(dtype=float)
    marks = np.arange(0.5, count) * (running_total[-1] / count)
    return np.asarray(running_total.searchsorted(marks))


def damped_inverse(block: Array, ridge: Array) -> Array:
    """(block + diag(ridge))⁻¹, with a larger ridge if rounding has outweighed this one."""
    try:
        root = inverse_root(block + np.diag(ridge))
    except np.linalg.LinAlgError:
        return damped_inverse(block, 10 * ridge)
    return np.asarray(root.T @ root)


def tiny(dtype: np.dtype) -> float:
    """A curvature that is too small to matter, and still safe to divide by."""
    return float(np.finfo(dtype).eps) ** 2
