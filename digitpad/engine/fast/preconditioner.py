"""A cheap stand-in for `v → H⁻¹v`, which cuts the passes that a fit needs about tenfold.

A class's own block of the Hessian is `mean(variance · x xᵀ)` plus the penalty, where x is a row
with a 1 for the bias, and a row's variance is p(1 − p). The blocks between classes are left out.

Nearly all of the difference in curvature lies along the r axes in which the rows vary most. So each
block is inverted along those alone, and all other directions are taken to curve equally.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from digitpad.engine.arrays import Array, Features, Parameters
from digitpad.engine.fast.blocks import in_blocks, spread_sample
from digitpad.engine.fast.scaling import Scaling, ScalingRule
from digitpad.engine.network import Layer
from digitpad.engine.objective import LinearMap, Objective, Point

FEWEST_AXES = 10
AXES_PER_ROOT_ROW = 0.75  # n rows earn this many times √n more axes, since their passes cost more
ROWS_PER_AXIS = 12  # a sample of this size is enough to find the axes, or a class's curvature
TASK_NUMBERS = 500_000  # a thread takes as many classes at once as draw about this many numbers
PLACED_AT_ONCE = 512  # rows, by one thread
DAMPING = 0.02  # this share of the mean curvature is added all round, so that no step is endless


class LeadingAxes(NamedTuple):
    """The r axes in which the rows vary most. A row, and its place along them, both end in a 1."""

    to_place: Array
    """(d + 1) × (r + 1): a row x has the place x · to_place."""
    from_place: Array
    """(d + 1) × (r + 1): the row at the place z is about from_place · z."""
    other_variances: Array
    """d + 1: about the most that each feature varies off the axes."""


class RowPlaces:
    """Each row's place along the axes, worked out when it is first needed. Most never are."""

    def __init__(self, features: Features, to_place: Array) -> None:
        self._features = features
        self._to_place = to_place
        self._places = np.empty((len(features), to_place.shape[1]), to_place.dtype)
        self._is_known = np.zeros(len(features), bool)

    def including(self, rows: Array) -> Array:
        """n × (r + 1) places, among which those of `rows` are filled in."""
        missing = np.unique(rows[~self._is_known[rows]])

        def fill(block: slice) -> None:
            x = self._features[missing[block]]
            self._places[missing[block]] = x @ self._to_place[:-1] + self._to_place[-1]

        for _ in in_blocks(fill, len(missing), PLACED_AT_ONCE):
            pass
        self._is_known[missing] = True
        return self._places


class AxesPreconditioner:
    """Gives the stand-in at any point. The axes are found once, when they are first needed."""

    def __init__(self, objective: Objective, scaling_for: ScalingRule) -> None:
        self._objective = objective
        self._scaling_for = scaling_for
        self._strengths = objective.penalty.strengths.reshape(-1, objective.columns)
        """The penalty's strength on each parameter, as (d + 1) × k."""

    @cached_property
    def _axes(self) -> LeadingAxes:
        return leading_axes(self._objective, self._scaling_for(self._objective))

    @cached_property
    def _places(self) -> RowPlaces:
        return RowPlaces(self._objective.features, self._axes.to_place)

    def __call__(self, point: Point) -> LinearMap:
        to_place, from_place, other_variances = self._axes
        by_row = self._objective.family.variance(point.means)
        variances = self._objective.row_weights.times(by_row).T
        inverses = self._inverse_blocks(variances)
        other_curvatures = np.outer(other_variances, variances.mean(axis=1)) + self._strengths
        other_curvatures += tiny(other_curvatures.dtype)

        def inverse_hessian_times(vector: Parameters) -> Parameters:
            gradient = vector.reshape(self._strengths.shape)
            along = to_place.T @ gradient
            across = gradient - from_place @ along

            columns_by_class = along.T[:, :, None]  # each class meets its own inverse block
            step_along = (inverses @ columns_by_class)[:, :, 0].T
            step_across = across / other_curvatures
            strayed = from_place.T @ step_across  # its part that lies along the axes after all
            step = to_place @ (step_along - strayed) + step_across
            return self._objective.without_shift(step.ravel())

        return inverse_hessian_times

    def _inverse_blocks(self, variances: Array) -> Array:
        """k × (r + 1) × (r + 1), from each class's variance on each row, which is k × n."""
        to_place = self._axes.to_place
        size = to_place.shape[1]
        count = ROWS_PER_AXIS * size
        # Rows that the model is sure of have almost no variance, and are seldom drawn.
        drawn = draw_in_proportion(variances, count)
        places = self._places.including(drawn)
        penalty_block = (to_place.T * self._strengths[:, 0]) @ to_place

        def inverses_of(classes: slice) -> Array:
            z = places.take(drawn[classes], axis=0)
            blocks = z.swapaxes(1, 2) @ z
            blocks *= variances[classes].mean(axis=1)[:, None, None] / count
            damping = DAMPING * np.trace(blocks, axis1=1, axis2=2) / size + tiny(blocks.dtype)
            blocks += damping[:, None, None] * np.eye(size, dtype=blocks.dtype)
            return np.asarray(np.linalg.inv(blocks + penalty_block))

        classes_per_task = max(TASK_NUMBERS // (count * size), 1)
        return np.concatenate(list(in_blocks(inverses_of, len(variances), classes_per_task)))


def leading_axes(objective: Objective, scaling: Scaling) -> LeadingAxes:
    """Find the axes of a sample of the scaled rows."""
    count = FEWEST_AXES + int(AXES_PER_ROOT_ROW * objective.count**0.5)
    sample = scaling(spread_sample(objective.features, ROWS_PER_AXIS * count))
    axes = rough_axes(sample, count)
    variances = np.square(sample @ axes).mean(axis=0)
    other_variance = max(variances.min(), DAMPING * variances.mean())

    placing = scaling.layer_for_raw(Layer(axes, np.zeros_like(variances)))
    d, r = axes.shape
    to_place = np.zeros((d + 1, r + 1), axes.dtype)
    to_place[:d, :r] = placing.weights
    to_place[d, :r] = placing.bias
    from_place = np.zeros_like(to_place)
    from_place[:d, :r] = axes * scaling.spread[:, None]
    from_place[:d, r] = scaling.mean
    to_place[d, r] = 1  # the 1 that ends a row becomes the 1 that ends its place
    from_place[d, r] = 1

    spreads = np.append(scaling.spread, 1).astype(axes.dtype)
    other_variances = other_variance * spreads**2
    return LeadingAxes(to_place, from_place, other_variances)


def rough_axes(centred: Features, count: int) -> Array:
    """Columns of length 1, at right angles, that span about what the leading principal axes do."""
    count = min(count, centred.shape[1])
    mixtures = np.random.default_rng(0).standard_normal((len(centred), count), centred.dtype)
    # Each product with the rows turns the vectors further toward where the rows vary most.
    vectors = centred.T @ (centred @ (centred.T @ mixtures))
    return np.asarray(np.linalg.qr(vectors).Q)


def draw_in_proportion(weights: Array, count: int) -> Array:
    """For each row of weights, `count` positions, each drawn as often as its weight deserves.

    No luck is involved: they are where the running total passes evenly spaced marks.
    """
    marks = np.arange(0.5, count) / count
    running_totals = weights.cumsum(axis=1, dtype=float)
    return np.array([totals.searchsorted(marks * totals[-1]) for totals in running_totals])


def tiny(dtype: np.dtype) -> float:
    """A curvature that is too small to matter, and still safe to divide by."""
    return float(np.finfo(dtype).eps) ** 2
