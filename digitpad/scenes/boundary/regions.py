"""Softmax regression on points in a plane, and the region that it gives to each class."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.engine.families import SOFTMAX
from digitpad.engine.fitting import Schedule, fit
from digitpad.engine.network import Layer, forward, initial_layers
from digitpad.engine.objective import Objective
from digitpad.engine.optimizers.first_order import Adam
from digitpad.engine.optimizers.newton import Newton
from digitpad.scenes.boundary.boundary_state import BoundaryState
from digitpad.scenes.clouds import Cloud
from digitpad.scenes.grids import contours, grid
from digitpad.score import Score

TOLERANCE = 1e-5
LINEAR_FIT = Newton(tolerance=TOLERANCE), Schedule(100, tolerance=TOLERANCE)
NETWORK_FIT = Adam(learning_rate=0.04), Schedule(1200, tolerance=TOLERANCE)
TYPICAL_REACH = 1.5  # of a point, in the cloud's units; dividing by it keeps high powers near 1
CURVED_LINE_SIDE = 40  # of the grid on which a hidden unit's curved line is traced


def polynomial(cloud: Cloud, points: Array, degree: int) -> Array:
    """The features of points: a column for every xⁱyʲ with 1 ≤ i + j ≤ degree."""
    x, y = ((points - cloud.centre) / cloud.unit).T / TYPICAL_REACH
    x_powers = np.vander(x, degree + 1, increasing=True)
    y_powers = np.vander(y, degree + 1, increasing=True)
    exponents = [(i, total - i) for total in range(1, degree + 1) for i in range(total + 1)]
    return np.column_stack([x_powers[:, i] * y_powers[:, j] for i, j in exponents])


@lru_cache(maxsize=3)
def grid_features(cloud: Cloud, degree: int, side: int) -> Array:
    """The features of every place on a grid over the cloud's frame, with a row for each."""
    return polynomial(cloud, grid(cloud.frame, side).reshape(-1, 2), degree)


@dataclass(frozen=True, eq=False)
class Boundary:
    """The model of a state, after some steps of fitting it to that state's points."""

    state: BoundaryState
    cloud: Cloud
    points: Array
    targets: Array
    layers: tuple[Layer, ...]
    steps: int = 0

    @classmethod
    def untrained(cls, state: BoundaryState, cloud: Cloud) -> Self:
        points, targets = state.points_of(cloud)
        features = polynomial(cloud, points[:1], state.degree).shape[1]
        layers = initial_layers(features, state.hidden, len(cloud.classes))
        return cls(state, cloud, points, targets, tuple(layers))

    def edited(self, state: BoundaryState) -> Self:
        """The model as far as it has been fitted, with the points of a state that has new edits."""
        points, targets = state.points_of(self.cloud)
        # A class with no points has its bias driven so low that Newton's method cannot raise it.
        has_a_class_back = not np.isin(targets, self.targets).all()
        if has_a_class_back:
            return self.untrained(state, self.cloud)
        return replace(self, state=state, points=points, targets=targets)

    def fitting(self) -> Iterator[Self]:
        """Yield the boundary after each further step, until it has settled."""
        features = polynomial(self.cloud, self.points, self.state.degree)
        objective = Objective(SOFTMAX, features, self.targets, self.state.l2, self.layers)
        optimizer, schedule = NETWORK_FIT if self.state.hidden else LINEAR_FIT
        for epoch in fit(objective, optimizer, schedule):
            if epoch.number > 0 and not epoch.ending:
                layers = objective.layers(epoch.parameters)
                yield replace(self, layers=layers, steps=self.steps + epoch.number)

    @property
    def description(self) -> str:
        """A sentence on the shapes that this model's boundary can take."""
        if self.state.hidden:
            return (
                "Each thin line is where one hidden unit turns on, and the boundary can bend there."
            )
        if self.state.degree > 1:
            return f"With powers up to {self.state.degree}, the boundary can curve."
        return "A linear model can only draw straight boundaries."

    def regions(self, side: int) -> Array:
        """The probabilities on a grid over the whole frame, with the shape (y, x, classes)."""
        scores = forward(self.layers, grid_features(self.cloud, self.state.degree, side))
        by_column = np.asfortranarray(scores)  # sums along such short rows are quicker this way
        return SOFTMAX.mean(by_column).reshape(side, side, -1)

    def unit_lines(self) -> Array:
        """Points along the line where each hidden unit turns on, with NaN between the lines."""
        if not self.state.hidden:
            return np.empty((0, 2))
        is_straight = self.state.degree == 1
        side = 2 if is_straight else CURVED_LINE_SIDE
        places = grid(self.cloud.frame, side)
        unit_scores = self.layers[0](grid_features(self.cloud, self.state.degree, side))
        lines = [contours(places, scores.reshape(side, side), [0]) for scores in unit_scores.T]
        return np.concatenate(lines)

    @property
    def loss(self) -> float:
        """The mean loss on the fitted points, without the penalty."""
        features = polynomial(self.cloud, self.points, self.state.degree)
        objective = Objective(SOFTMAX, features, self.targets, 0, self.layers)
        return float(objective.at(objective.first_parameters()).value)

    def accuracies(self) -> tuple[float, float | None]:
        """The accuracy on the fitted points, and on the rest of the cloud if any is left."""
        fitted = self._accuracy(self.points, self.targets)
        rows = self.state.wanted_rows
        if rows >= len(self.cloud.targets):
            return fitted, None
        return fitted, self._accuracy(self.cloud.points[rows:], self.cloud.targets[rows:])

    def validation_score(self) -> Score | None:
        """The score on the rest of the cloud, if any is left, with how far it may be out."""
        _, unseen = self.accuracies()
        if unseen is None:
            return None
        return Score(unseen, len(self.cloud.targets) - self.state.wanted_rows)

    def _accuracy(self, points: Array, targets: Array) -> float:
        scores = forward(self.layers, polynomial(self.cloud, points, self.state.degree))
        return float((scores.argmax(axis=1) == targets).mean())
