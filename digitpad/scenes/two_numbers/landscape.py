"""A model with one weight and one bias, whose whole objective can be seen as a landscape.

The model is `p = mean(wx + b)`, where the family's mean is the sigmoid or does nothing. A place on
the landscape is a pair (w, b), and its height is `mean loss + l2/2 · w²`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from digitpad.dataset import Dataset
from digitpad.engine.arrays import SIDE, Array, Images, Parameters, Targets
from digitpad.engine.families import ONE_VS_ALL, Family
from digitpad.engine.fitting import Schedule, solve
from digitpad.engine.network import flatten, initial_layers
from digitpad.engine.objective import Objective, Point
from digitpad.engine.optimizers.newton import Newton
from digitpad.engine.separation import can_lack_a_minimum, one_feature_separates

Measure = Callable[[Images], Array]
"""A function that gives one number for each image."""

POINTS_PER_CLASS = 20
TOP_HALF = slice(SIDE // 2)
MIDDLE = slice(SIDE // 2 - 3, SIDE // 2 + 3)
BOTTOM_TOLERANCE = 1e-13  # about as exact as double precision allows
BOTTOM_STEPS = 30  # far more than Newton's method needs, where there is a bottom

MEASURES: dict[str, Measure] = {
    "ink": lambda images: images.sum(axis=(1, 2)),
    "width": lambda images: images.max(axis=1).sum(axis=1),
    "top": lambda images: images[:, TOP_HALF].sum(axis=(1, 2)) / images.sum(axis=(1, 2)),
    "middle": lambda images: images[:, MIDDLE, MIDDLE].sum(axis=(1, 2)),
}


@dataclass(frozen=True, eq=False)
class Landscape:
    """Points that each have one feature x and a target of 0 or 1, and the objective they make."""

    x: Array
    targets: Targets
    family: Family = ONE_VS_ALL
    l2: float = 0

    @classmethod
    def of(cls, data: Dataset, classes: Sequence[str], measure: Measure) -> Self:
        """Measure the first few images of two classes.

        x gets a spread of 1 and a mean of 1. A mean of 0 would hide the slant of the valley.
        """
        first, second = (
            np.flatnonzero(data.targets == data.classes.index(label))[:POINTS_PER_CLASS]
            for label in classes
        )
        measured = measure(data.images[np.concatenate([first, second])]).astype(float)
        spread = measured.std() or 1
        x = (measured - measured.mean()) / spread + 1
        return cls(x, targets=np.repeat([0, 1], [len(first), len(second)]))

    @cached_property
    def objective(self) -> Objective:
        start = initial_layers(features=1, hidden=0, columns=1)
        return Objective(self.family, self.x[:, None], self.targets, self.l2, start)

    @cached_property
    def bottom(self) -> Parameters:
        """The lowest place, to the last digit."""
        newton = Newton(tolerance=BOTTOM_TOLERANCE)
        schedule = Schedule(BOTTOM_STEPS, tolerance=BOTTOM_TOLERANCE)
        nearly = flatten(solve(self.objective, newton, schedule))
        # The very last step gains too little for a line search to see, so it is taken here.
        return np.asarray(nearly + newton.direction(self.objective, self.objective.at(nearly)))

    @property
    def has_bottom(self) -> bool:
        """Whether a best curve exists. With no L2, a steeper one always fits separable points."""
        is_separable = one_feature_separates(self.objective.features, self.targets)
        return not (is_separable and can_lack_a_minimum(self.objective))

    def curve(self, parameters: Parameters, x: Array) -> Array:
        """The answer p at each x, of the model with this weight and bias."""
        (layer,) = self.objective.layers(parameters)
        return np.asarray(self.family.mean(layer(x[:, None]))[:, 0])

    def heights(self, places: Array) -> Array:
        """The objective at many places at once. The last axis of `places` holds w and b."""
        weights, biases = places.reshape(-1, 2).T
        scores = weights[:, None] * self.x + biases[:, None]  # places × points
        wanted = np.tile(self.objective.one_hot, (len(weights), 1))
        losses = self.family.loss(scores.reshape(-1, 1), wanted).reshape(scores.shape)
        heights = losses.mean(axis=1) + self.l2 / 2 * weights**2
        return np.asarray(heights).reshape(places.shape[:-1])

    def moved(self, row: int, x: float) -> Self:
        """The landscape that there is once one point has another x."""
        all_x = self.x.copy()
        all_x[row] = x
        return replace(self, x=all_x)

    def along(self, point: Point, shares: Array) -> tuple[Array, Array]:
        """The objective at these shares t of Newton's step s, and the parabola fitted to it.

        With the gradient g and the Hessian H, the parabola is `value + t·gᵀs + t²/2 · sᵀHs`.
        """
        step = Newton().direction(self.objective, point)
        slope = point.gradient @ step
        bend = step @ self.objective.hessian(point.parameters) @ step
        parabola = point.value + slope * shares + bend / 2 * shares**2
        return self.heights(point.parameters + shares[:, None] * step), parabola
