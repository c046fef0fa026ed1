"""Classifiers in a plane, where their decision regions can be seen whole."""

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
from digitpad.scenes.clouds import Cloud
from digitpad.scenes.landscape import contours, grid

TOLERANCE = 1e-5
LINEAR = Newton(tolerance=TOLERANCE), Schedule(100, tolerance=TOLERANCE)
NETWORK = Adam(learning_rate=0.04), Schedule(1200, tolerance=TOLERANCE)


def polynomial(cloud: Cloud, points: Array, degree: int) -> Array:
    """Every xⁱyʲ with 1 ≤ i + j ≤ degree."""
    x, y = ((points - cloud.centre) / cloud.unit).T / 1.5  # keeps typical high powers near 1
    xs, ys = (np.vander(axis, degree + 1, increasing=True) for axis in (x, y))
    powers = [(i, total - i) for total in range(1, degree + 1) for i in range(total + 1)]
    return np.column_stack([xs[:, i] * ys[:, j] for i, j in powers])


@lru_cache(maxsize=3)
def everywhere(cloud: Cloud, degree: int, side: int) -> Array:
    return polynomial(cloud, grid(cloud.frame, side).reshape(-1, 2), degree)


@dataclass(frozen=True, eq=False)
class Boundary:
    cloud: Cloud
    rows: int
    """How many of the cloud's points it started with. The others are new to it."""
    points: Array
    targets: Array
    """Those, as the user has moved them or added to them."""
    degree: int
    l2: float
    layers: tuple[Layer, ...]
    steps: int = 0

    @classmethod
    def untrained(cls, cloud: Cloud, rows: int, degree: int, l2: float, hidden: int = 0) -> Self:
        width = polynomial(cloud, cloud.points[:1], degree).shape[1]
        layers = tuple(initial_layers(width, hidden, len(cloud.classes)))
        return cls(cloud, rows, cloud.points[:rows], cloud.targets[:rows], degree, l2, layers)

    @property
    def hidden(self) -> int:
        return sum(len(layer.bias) for layer in self.layers[:-1])

    def fitting(self) -> Iterator[Self]:
        """Itself after each further step."""
        features = polynomial(self.cloud, self.points, self.degree)
        objective = Objective(SOFTMAX, features, self.targets, self.l2, self.layers)
        for epoch in fit(objective, *NETWORK if self.hidden else LINEAR):
            if epoch.number and not epoch.ending:
                yield replace(
                    self, layers=objective.layers(epoch.parameters), steps=self.steps + epoch.number
                )

    @property
    def shape(self) -> str:
        if self.hidden:
            return (
                "Each thin line is where one hidden unit turns on, and the boundary can bend there."
            )
        if self.degree > 1:
            return f"With powers up to {self.degree}, the boundary can curve."
        return "A linear model can only draw straight boundaries."

    def regions(self, side: int) -> Array:
        """The probabilities over the whole frame: y × x × classes."""
        scores = forward(self.layers, everywhere(self.cloud, self.degree, side))
        return SOFTMAX.mean(np.asfortranarray(scores)).reshape(side, side, -1)

    def unit_lines(self) -> Array:
        """Where each hidden unit turns on, with NaN between the lines."""
        side = 2 if self.degree == 1 else 40
        levels = self.layers[0](everywhere(self.cloud, self.degree, side)).T[: self.hidden]
        places = grid(self.cloud.frame, side)
        return np.concatenate(
            [
                np.empty((0, 2)),
                *(contours(places, each.reshape(side, side), [0]) for each in levels),
            ]
        )

    def accuracy(self, points: Array, targets: Array) -> float:
        scores = forward(self.layers, polynomial(self.cloud, points, self.degree))
        return float((scores.argmax(axis=1) == targets).mean())

    def accuracies(self) -> tuple[float, float | None]:
        """On its own points, and on the cloud's others if there are any."""
        new = self.cloud.points[self.rows :], self.cloud.targets[self.rows :]
        return self.accuracy(self.points, self.targets), self.accuracy(*new) if len(
            new[1]
        ) else None
