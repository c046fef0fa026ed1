"""Classifiers in a plane, where their decision regions can be seen whole."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from digitpad.dataset import UNLABELLED, Dataset, shuffle_evenly
from digitpad.engine.arrays import Array
from digitpad.engine.families import SOFTMAX
from digitpad.engine.fast.blocks import spread_sample
from digitpad.engine.features.base import Pixels
from digitpad.engine.features.components import principal_axes
from digitpad.engine.fitting import Schedule, solve
from digitpad.engine.network import Layer, forward, initial_layers
from digitpad.engine.objective import Objective
from digitpad.engine.optimizers.lbfgs import LBFGS
from digitpad.engine.optimizers.newton import Newton
from digitpad.errors import InputError

EPOCHS, TOLERANCE = 300, 1e-5
IMAGE_AXES = "First principal component", "Second principal component"
POINTS = 2000
EXTENT = 3.0  # the points lie within about this far of the origin


@dataclass(frozen=True)
class Cloud:
    """Labelled points in a random order. The first half is for training, the second for testing."""

    classes: tuple[str, ...]
    points: Array
    targets: Array
    projection: Layer | None = None
    """From pixels to the plane, where the points are images."""

    @classmethod
    def of_images(cls, data: Dataset, classes: Sequence[str]) -> Self:
        targets = data.targets_among(classes)
        rows = np.sort(np.unique(data.keys, return_index=True)[1])  # a copy is no new point
        rows = spread_sample(rows[targets[rows] != UNLABELLED], POINTS)
        if len(rows) < 2:
            raise InputError(f"{data.name}: a boundary needs two different images or more.")
        rows = rows[shuffle_evenly(targets[rows], seed=0)]
        pixels = Pixels()(data.images[rows])
        mean, axes, variances, _ = principal_axes(pixels, 2)
        axes = axes / np.sqrt(variances + 1e-6)
        projection = Layer(axes, -mean @ axes)
        return cls(tuple(classes), projection(pixels), targets[rows], projection)

    @property
    def axes(self) -> tuple[str, str]:
        return IMAGE_AXES if self.projection else ("x", "y")

    def place(self, image: Array) -> Array | None:
        return self.projection(Pixels()(image[None]))[0] if self.projection else None


def xor() -> Cloud:
    rng = np.random.default_rng(0)
    corners = rng.permuted(np.tile([[0, 0], [0, 1], [1, 0], [1, 1]], (POINTS // 4, 1)), axis=0)
    points = (corners - 0.5) * 2.4 + rng.normal(0, 0.5, corners.shape)
    return Cloud(("same", "different"), points, corners[:, 0] ^ corners[:, 1])


def ring() -> Cloud:
    rng = np.random.default_rng(0)
    targets, angles = np.arange(POINTS) % 2, rng.uniform(0, 2 * np.pi, POINTS)
    radii = 0.6 + 1.4 * targets + rng.normal(0, 0.35, POINTS)
    return Cloud(("centre", "ring"), (radii * [np.cos(angles), np.sin(angles)]).T, targets)


TOYS = {"XOR": xor, "Ring": ring}


def polynomial(points: Array, degree: int) -> Array:
    """Every xⁱyʲ with 1 ≤ i + j ≤ degree."""
    x, y = points.T.astype(float) / 1.5  # keeps the high powers of typical points near 1
    powers = [(i, total - i) for total in range(1, degree + 1) for i in range(total + 1)]
    return np.column_stack([x**i * y**j for i, j in powers])


@dataclass(frozen=True)
class Boundary:
    cloud: Cloud
    rows: int
    degree: int
    layers: tuple[Layer, ...]

    @classmethod
    def fit(cls, cloud: Cloud, rows: int, degree: int, l2: float, hidden: int = 0) -> Self:
        rows = min(rows, len(cloud.targets) // 2)
        features = polynomial(cloud.points[:rows], degree)
        start = initial_layers(features.shape[1], hidden, len(cloud.classes))
        objective = Objective(SOFTMAX, features, cloud.targets[:rows], l2, start)
        optimizer = LBFGS(tolerance=TOLERANCE) if hidden else Newton(tolerance=TOLERANCE)
        layers = solve(objective, optimizer, Schedule(EPOCHS, tolerance=TOLERANCE))
        return cls(cloud, rows, degree, layers)

    @property
    def shape(self) -> str:
        if len(self.layers) > 1:
            return "Each hidden unit lets the boundary bend once."
        if self.degree > 1:
            return f"With powers up to {self.degree}, the boundary can curve."
        return "A linear model can only draw straight boundaries."

    def probabilities(self, points: Array) -> Array:
        return SOFTMAX.mean(forward(self.layers, polynomial(points, self.degree)))

    def regions(self, side: int = 200) -> Array:
        """The probabilities over the whole plane: y × x × classes."""
        ticks = ((np.arange(side) + 0.5) / side * 2 - 1) * EXTENT
        points = np.stack(np.meshgrid(ticks, ticks), axis=-1).reshape(-1, 2)
        return self.probabilities(points).reshape(side, side, -1)

    def accuracies(self) -> tuple[float, float]:
        """On the points that it was fitted to, and on the half that it never sees."""
        right = self.probabilities(self.cloud.points).argmax(axis=1) == self.cloud.targets
        return float(right[: self.rows].mean()), float(right[len(right) // 2 :].mean())
