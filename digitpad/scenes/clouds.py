"""Labelled points in a plane: images seen from their best side, a table's rows, or a toy."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Self
from zlib import crc32

import numpy as np

from digitpad.data.opening import read_points
from digitpad.dataset import UNLABELLED, Dataset, in_order
from digitpad.engine.arrays import Array
from digitpad.engine.fast.blocks import spread_sample
from digitpad.engine.features.components import principal_axes
from digitpad.engine.features.feature_map import Pixels
from digitpad.engine.network import Layer
from digitpad.errors import InputError
from digitpad.scenes.grids import Frame, frame_between
from digitpad.training.holdout import shuffle_evenly

MAX_POINTS = 2000
EXTENT = 3.0  # a cloud's frame reaches this many of its units from its centre
TABLE_SHARE = 0.9  # of the frame's width and height, that a table's points spread over
LEAST_VARIANCE = 1e-6  # added to an axis's variance, so that a flat axis is not divided by zero
IMAGE_AXES = "First principal component", "Second principal component"


@dataclass(frozen=True, eq=False)
class Cloud:
    """Labelled points in a random order, in which any first few keep the classes' shares."""

    classes: tuple[str, ...]
    points: Array
    targets: Array
    axes: tuple[str, str] = "x₁", "x₂"
    projection: Layer | None = None
    """The map from pixels to the plane, if the points are images."""
    centre: Array = field(default_factory=lambda: np.zeros(2))
    unit: Array = field(default_factory=lambda: np.ones(2))

    @classmethod
    def of_images(cls, data: Dataset, classes: Sequence[str]) -> Self:
        """The images of these classes along their first two principal components."""
        targets = data.targets_among(classes)
        _, first_copies = np.unique(data.keys, return_index=True)  # a copy is no new point
        rows = np.sort(first_copies)
        rows = spread_sample(rows[targets[rows] != UNLABELLED], MAX_POINTS)
        if len(rows) < 2:
            raise InputError(f"{data.name}: a boundary needs two different images or more.")
        rows = rows[shuffle_evenly(targets[rows], seed=0)]

        pixels = Pixels()(data.images[rows])
        mean, axes, variances, _ = principal_axes(pixels, 2)
        axes = axes / np.sqrt(variances + LEAST_VARIANCE)
        projection = Layer(axes, -mean @ axes)
        points = projection(pixels).astype(float)
        return cls(tuple(classes), points, targets[rows], IMAGE_AXES, projection)

    @classmethod
    def of_table(cls, points: Array, labels: Sequence[str], axes: tuple[str, str]) -> Self:
        """A table's rows of two features, which stay in their own units."""
        classes = in_order(labels)
        targets = np.array([classes.index(label) for label in labels])
        rows = shuffle_evenly(targets, seed=0)[:MAX_POINTS]
        low = points[rows].min(axis=0)
        high = points[rows].max(axis=0)
        spread = np.where(high > low, high - low, 1)
        unit = spread / (2 * EXTENT * TABLE_SHARE)
        return cls(classes, points[rows], targets[rows], axes, centre=(low + high) / 2, unit=unit)

    @cached_property
    def frame(self) -> Frame:
        reach = EXTENT * self.unit
        return frame_between(self.centre - reach, self.centre + reach)

    @cached_property
    def checksum(self) -> int:
        """A number that tells this cloud from others, and is the same after a restart.

        It leaves out the points themselves, whose last digits can vary from run to run.
        """
        return crc32(ascii((self.classes, self.frame, self.targets.tolist())).encode())

    def place(self, image: Array) -> Array | None:
        """Where an image lies in the plane. None if it is blank, or the points are not images."""
        if self.projection is None or not image.any():
            return None
        return np.asarray(self.projection(Pixels()(image[None]))[0])


def gate(classes: tuple[str, str], rule: Callable[[Array, Array], Array]) -> Cloud:
    """Two noisy bits, labelled with what a logic gate makes of them."""
    rng = np.random.default_rng(0)
    bits = np.tile([[0, 0], [0, 1], [1, 0], [1, 1]], (MAX_POINTS // 4, 1))
    points = bits + rng.normal(scale=0.17, size=bits.shape)
    targets = rule(bits[:, 0], bits[:, 1])
    return Cloud(classes, points, targets, centre=np.full(2, 0.5), unit=np.full(2, 0.38))


def ring() -> Cloud:
    """One class in the centre, and the other in a ring around it."""
    rng = np.random.default_rng(0)
    targets = np.arange(MAX_POINTS) % 2
    angles = rng.uniform(0, 2 * np.pi, MAX_POINTS)
    radii = np.where(targets, 2.0, 0.6) + rng.normal(scale=0.35, size=MAX_POINTS)
    return Cloud(("centre", "ring"), from_polar(radii, angles), targets)


def spiral() -> Cloud:
    """Two arms, half a turn apart, that wind around each other."""
    rng = np.random.default_rng(0)
    targets = np.arange(MAX_POINTS) % 2
    radii = 0.2 + 2.5 * np.sqrt(rng.random(MAX_POINTS))  # the root fills the arms evenly
    angles = 2.8 * radii + np.pi * targets
    points = from_polar(radii, angles) + rng.normal(scale=0.1, size=(MAX_POINTS, 2))
    return Cloud(("one arm", "the other"), points, targets)


def from_polar(radii: Array, angles: Array) -> Array:
    return np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])


TOYS: dict[str, Callable[[], Cloud]] = {
    "and": partial(gate, ("not both", "both"), np.bitwise_and),
    "or": partial(gate, ("neither", "either"), np.bitwise_or),
    "xor": partial(gate, ("same", "different"), np.bitwise_xor),
    "ring": ring,
    "spiral": spiral,
}


def read_cloud(path: Path) -> Cloud | None:
    """A file's points, if it is a table of two features and a class."""
    table = read_points(path)
    return Cloud.of_table(*table) if table else None
