"""A model with one weight and one bias, whose whole objective can be seen as a landscape."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple, Self

import numpy as np

from digitpad.dataset import Dataset
from digitpad.engine.arrays import SIDE, Array, Images, Parameters, Targets
from digitpad.engine.families import ONE_VS_ALL, Family
from digitpad.engine.fitting import Schedule, solve
from digitpad.engine.network import flatten, initial_layers
from digitpad.engine.objective import Objective, Point
from digitpad.engine.optimizers import Optimizer, Step
from digitpad.engine.optimizers.newton import Newton
from digitpad.engine.separation import can_lack_a_minimum, one_feature_separates

EACH = 20  # points of each class
HALF, MIDDLE = SIDE // 2, slice(SIDE // 2 - 3, SIDE // 2 + 3)
LOST = 1e6  # a path that gets this far out has diverged

MEASURES: dict[str, Callable[[Images], Array]] = {
    "ink": lambda images: images.sum(axis=(1, 2)),
    "width": lambda images: images.max(axis=1).sum(axis=1),
    "top": lambda images: images[:, :HALF].sum(axis=(1, 2)) / images.sum(axis=(1, 2)),
    "middle": lambda images: images[:, MIDDLE, MIDDLE].sum(axis=(1, 2)),
}


class Stride(NamedTuple):
    """One step, with all that went into it."""

    point: Point
    """Where it starts, and the gradient that the optimizer was given there."""
    to: Parameters
    rows: Array | None
    """The batch, if the gradient was not of every point."""


@dataclass(frozen=True, eq=False)
class Landscape:
    x: Array
    targets: Targets
    family: Family = ONE_VS_ALL
    l2: float = 0

    @classmethod
    def of(cls, data: Dataset, classes: Sequence[str], measure: Callable[[Images], Array]) -> Self:
        """x has a spread of 1 and a mean of 1. A mean of 0 would hide the slant of the valley."""
        rows = [np.flatnonzero(data.targets == data.classes.index(c))[:EACH] for c in classes]
        x = measure(data.images[np.concatenate(rows)]).astype(float)
        return cls(
            (x - x.mean()) / (x.std() or 1) + 1, np.repeat([0, 1], [len(own) for own in rows])
        )

    @cached_property
    def objective(self) -> Objective:
        start = initial_layers(features=1, hidden=0, columns=1)
        return Objective(self.family, self.x[:, None], self.targets, self.l2, start)

    @cached_property
    def bottom(self) -> Parameters:
        """To the last digit: near the end, a step gains too little for a line search to see."""
        newton = Newton(tolerance=1e-13)
        found = flatten(solve(self.objective, newton, Schedule(30, tolerance=1e-13)))
        return np.asarray(found + newton.direction(self.objective, self.objective.at(found)))

    @property
    def has_bottom(self) -> bool:
        """With no L2, points that a cut separates are fitted ever better by a steeper curve."""
        is_separable = one_feature_separates(self.objective.features, self.targets)
        return not (is_separable and can_lack_a_minimum(self.objective))

    def curve(self, parameters: Parameters, x: Array) -> Array:
        (layer,) = self.objective.layers(parameters)
        return np.asarray(self.family.mean(layer(x[:, None]))[:, 0])

    def heights(self, places: Array) -> Array:
        """The objective at many places at once. Each is a weight and a bias, on the last axis."""
        weights, biases = places.reshape(-1, 2).T
        scores = (weights[:, None] * self.x + biases[:, None]).reshape(-1, 1)
        wanted = np.tile(self.objective.one_hot, (len(weights), 1))
        losses = self.family.loss(scores, wanted).reshape(len(weights), -1).mean(axis=1)
        return np.asarray(losses + self.l2 / 2 * weights**2).reshape(places.shape[:-1])

    def moved(self, row: int, x: float) -> Self:
        return replace(self, x=np.where(np.arange(len(self.x)) == row, x, self.x))

    def walk(
        self, optimizer: Optimizer, start: Parameters, batch: int | None = None
    ) -> Iterator[Stride]:
        """Until the optimizer finds nowhere to go, or is lost."""
        here, state = start, optimizer.init(start)
        for number in count():
            rows = (
                np.random.default_rng(number).choice(len(self.x), batch, False) if batch else None
            )
            point = self.objective.at(here) if rows is None else self.objective.estimate(here, rows)
            here, state, ending = Step(*optimizer.step(self.objective, point, state))
            if ending or not np.abs(here).max() < LOST:
                return
            yield Stride(point, here, rows)

    def along(self, point: Point, shares: Array) -> tuple[Array, Array]:
        """The objective at these shares of Newton's step, and the parabola that is fitted to it."""
        step = Newton().direction(self.objective, point)
        slope, bend = point.gradient @ step, step @ self.objective.hessian(point.parameters) @ step
        parabola = point.value + slope * shares + bend / 2 * shares**2
        return self.heights(point.parameters + shares[:, None] * step), parabola


Frame = tuple[tuple[float, float], tuple[float, float]]


def grid(frame: Frame, side: int) -> Array:
    """Evenly spaced places from edge to edge: y × x × 2."""
    return np.stack(np.meshgrid(*(np.linspace(*ends, side) for ends in frame)), axis=-1)


def levels_of(heights: Array, count: int = 9) -> Array:
    """Contour heights that lie evenly on a bowl."""
    return np.asarray(
        heights.min() + np.ptp(heights) * (np.arange(1, count + 1) / (count + 1)) ** 2.5
    )


def contours(places: Array, heights: Array, levels: Sequence[float] | Array) -> Array:
    """Points along the lines, with NaN between one line and the next."""
    from contourpy import contour_generator

    tracer: Any = contour_generator(
        places[..., 0], places[..., 1], heights, line_type="ChunkCombinedNan"
    )
    found = [points for level in levels for points in tracer.lines(level)[0] if points is not None]
    gap = np.full((1, 2), np.nan)
    return np.concatenate([gap, *(part for points in found for part in (points, gap))])
