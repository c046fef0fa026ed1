"""Labelled points in a plane: images seen from their best side, a table's rows, or a toy."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Self

import numpy as np

from digitpad.dataset import UNLABELLED, Dataset, in_order, shuffle_evenly
from digitpad.engine.arrays import Array
from digitpad.engine.fast.blocks import spread_sample
from digitpad.engine.features.components import principal_axes
from digitpad.engine.features.feature_map import Pixels
from digitpad.engine.network import Layer
from digitpad.errors import InputError

POINTS = 2000
EXTENT = 3.0  # the points lie within about this many units of the centre
IMAGE_AXES = "First principal component", "Second principal component"


@dataclass(frozen=True, eq=False)
class Cloud:
    """The points are in a random order, in which any first few keep the classes' shares."""

    classes: tuple[str, ...]
    points: Array
    targets: Array
    axes: tuple[str, str] = "x", "y"
    projection: Layer | None = None
    """From pixels to the plane, where the points are images."""
    centre: Array = field(default_factory=lambda: np.zeros(2))
    unit: Array = field(default_factory=lambda: np.ones(2))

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
        return cls(
            tuple(classes), projection(pixels).astype(float), targets[rows], IMAGE_AXES, projection
        )

    @classmethod
    def of_table(cls, points: Array, labels: Sequence[str], axes: tuple[str, str]) -> Self:
        """In their own units, whatever those are."""
        classes = in_order(labels)
        targets = np.array([*map(classes.index, labels)])
        rows = shuffle_evenly(targets, seed=0)[:POINTS]
        low, high = points[rows].min(axis=0), points[rows].max(axis=0)
        unit = np.where(high > low, high - low, 1) / (1.8 * EXTENT)
        return cls(classes, points[rows], targets[rows], axes, None, (low + high) / 2, unit)

    @property
    def frame(self) -> tuple[tuple[float, float], tuple[float, float]]:
        (left, bottom), (right, top) = (self.centre + side * EXTENT * self.unit for side in (-1, 1))
        return (left, right), (bottom, top)

    def place(self, image: Array) -> Array | None:
        return (
            self.projection(Pixels()(image[None]))[0] if self.projection and image.any() else None
        )


def gate(classes: tuple[str, str], rule: Callable[[Array, Array], Array]) -> Cloud:
    """Two noisy bits, and what a logic gate makes of them."""
    rng = np.random.default_rng(0)
    bits = np.tile([[0, 0], [0, 1], [1, 0], [1, 1]], (POINTS // 4, 1))
    points = bits + rng.normal(0, 0.17, bits.shape)
    return Cloud(classes, points, rule(*bits.T), centre=np.full(2, 0.5), unit=np.full(2, 0.38))


def ring() -> Cloud:
    rng = np.random.default_rng(0)
    targets, angles = np.arange(POINTS) % 2, rng.uniform(0, 2 * np.pi, POINTS)
    radii = 0.6 + 1.4 * targets + rng.normal(0, 0.35, POINTS)
    return Cloud(("centre", "ring"), (radii * [np.cos(angles), np.sin(angles)]).T, targets)


def spiral() -> Cloud:
    rng = np.random.default_rng(0)
    targets, radii = np.arange(POINTS) % 2, 0.2 + 2.5 * np.sqrt(rng.random(POINTS))
    angles = 2.8 * radii + np.pi * targets
    points = (radii * [np.cos(angles), np.sin(angles)]).T + rng.normal(0, 0.1, (POINTS, 2))
    return Cloud(("one arm", "the other"), points, targets)


TOYS: dict[str, Callable[[], Cloud]] = {
    "and": partial(gate, ("not both", "both"), np.bitwise_and),
    "or": partial(gate, ("neither", "either"), np.bitwise_or),
    "xor": partial(gate, ("same", "different"), np.bitwise_xor),
    "ring": ring,
    "spiral": spiral,
}
