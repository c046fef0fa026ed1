"""Which way the edges of the ink face, and roughly where: 8 directions on a 7 × 7 grid.

Moving a stroke by a pixel changes every pixel that it covers, but hardly changes these 392
numbers. Products of their leading components follow them, so that a class can be "this form or
that one" (a plain 1 or a flagged one) without claiming everything in between (a 7).
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np

from digitpad.engine.arrays import PIXELS, SIDE, Array, Features, Images, Weights
from digitpad.engine.fast.blocks import map_rows, spread_sample
from digitpad.engine.features.components import (
    principal_axes,
    product_weights,
    products,
    products_table,
)
from digitpad.engine.features.projecting import PROJECTION_ROWS, ComponentMap, project_onto_pixels
from digitpad.engine.features.upright import GRID, upright, upright_places

ARROWS = "→↘↓↙←↖↑↗"  # the way that each plane's edges face: from the paper into the ink
PLANES = len(ARROWS)
CELLS = 7  # along each side of the grid
EDGES = PLANES * CELLS**2
COMPONENTS = 24

CELL = SIDE // CELLS  # a cell's side, in pixels
WINDOW = 1.8  # the standard deviation of the Gaussian around each cell, in pixels
LEAST_SQUARE = 1e-12  # keeps a feature of 0 from dividing by zero


def pooling_windows() -> Array:
    """7 × 28: how much each pixel along one axis counts toward each cell."""
    centres = np.arange(CELLS, dtype=np.float32) * CELL + (CELL - 1) / 2
    offsets = GRID - centres[:, None]
    windows = np.where(np.abs(offsets) < 2 * CELL, np.exp(-(offsets**2) / (2 * WINDOW**2)), 0)
    return np.asarray(windows / windows.sum(axis=1).max())


POOL = pooling_windows()


def directions(images: Images) -> Array:
    """The 392 stroke directions of each image."""
    return pooled(edge_planes(upright(images)))


def sobel(ink: Array) -> tuple[Array, Array]:
    """The ink's gradient across and down, each 28 × 28 × n.

    Sobel's filter is a difference along one axis and a blur, 1 2 1, along the other. That blur is
    the sum of neighbours, taken twice.
    """
    padded = np.zeros((SIDE + 2, SIDE + 2, len(ink)), np.float32)
    padded[1:-1, 1:-1] = np.moveaxis(ink, 0, 2) / 4
    across = padded[:, 2:] - padded[:, :-2]
    down = padded[2:] - padded[:-2]
    for _ in range(2):
        across = across[1:] + across[:-1]
        down = down[:, 1:] + down[:, :-1]
    return across, down


def edge_planes(ink: Array) -> Array:
    """Split each pixel's gradient between its two nearest directions: 8 × 28 × 28 × n."""
    # The spare row leaves a gap between the planes: NumPy takes a slow path for arrays that touch.
    planes = np.empty((PLANES, SIDE + 1, SIDE, len(ink)), np.float32)[:, :SIDE]
    straight = planes[0::2]
    diagonal = planes[1::2]
    # A gradient's positive part faces one way, and its negative part the opposite way.
    for way, gradient in enumerate(sobel(ink)):
        np.maximum(gradient, 0, out=straight[way])
        np.subtract(straight[way], gradient, out=straight[way + 2])
    # What two neighbouring ways have in common goes to the diagonal between them.
    for way in range(4):
        np.minimum(straight[way], straight[(way + 1) % 4], out=diagonal[way])
    for way in range(4):
        straight[way] -= diagonal[way]
        straight[way] -= diagonal[way - 1]
    diagonal *= np.float32(2**0.5)  # a diagonal covers √2 for each unit along an axis
    return planes


def pooled(planes: Array) -> Array:
    """Average each plane around the cells. The square root evens out faint and bold edges."""
    pooled_down = (POOL @ planes.reshape(PLANES, SIDE, -1)).reshape(PLANES * CELLS, SIDE, -1)
    return np.asarray(np.sqrt(POOL @ pooled_down).reshape(EDGES, -1).T)


def over_windows(values: Array) -> Array:
    """Spread a value for each of the 392 features over the pixels of its window."""
    return np.asarray(POOL.T @ values.reshape(-1, PLANES, CELLS, CELLS) @ POOL)


def with_component_products(edges: Array, centre: Array, axes: Array) -> Features:
    return np.hstack([edges, products((edges - centre) @ axes)])


@dataclass(frozen=True)
class Directions(ComponentMap):
    """The stroke directions, followed by the products of their leading components."""

    id = "directions"
    l2 = 7e-6
    l2_for_few = 2e-3
    styles = 14_000
    takes_any_pen = True

    @classmethod
    def fit(cls, images: Images) -> Self:
        pixels = map_rows(upright, spread_sample(images, PROJECTION_ROWS))
        edges = map_rows(lambda ink: pooled(edge_planes(ink)), pixels)
        centre, axes, *_ = principal_axes(edges, COMPONENTS)
        features = with_component_products(edges, centre, axes)
        return cls(centre, axes, project_onto_pixels(pixels.reshape(-1, PIXELS), features))

    @classmethod
    def groundwork(cls, images: Images) -> Array:
        return map_rows(directions, images)

    @classmethod
    def fit_to_groundwork(cls, groundwork: Array) -> Callable[[Array], Features]:
        centre, axes, *_ = principal_axes(spread_sample(groundwork, PROJECTION_ROWS), COMPONENTS)
        return partial(map_rows, partial(with_component_products, centre=centre, axes=axes))

    def features(self, images: Images) -> Features:
        return self.from_edges(directions(images))

    def from_edges(self, edges: Array) -> Features:
        """The features of images whose stroke directions have been worked out already."""
        return with_component_products(edges, self.centre, self.axes)

    def seen(self, images: Images) -> Array:
        return upright(images)

    def locate(self, image: Array, points: Array) -> Array:
        return upright_places(image, points)

    def evidence(self, image: Array, weights: Weights) -> Array:
        """Split each score over the features first, and then each feature's share over pixels."""
        planes = edge_planes(upright(image[None]))
        edges = pooled(planes)[0]
        surplus = edges - self.centre
        through_products = product_weights(surplus @ self.axes, weights[EDGES:])
        shares = (weights[:EDGES] + self.axes @ through_products).T * surplus

        # A feature squared is Σ window × edge, so its share can go to the edges that made it.
        per_edge = np.where(surplus > 0, shares, 0) / np.maximum(edges**2, LEAST_SQUARE)
        present = over_windows(per_edge) * planes[..., 0]
        # Where there are fewer edges than usual, the share goes to the place that lacks them.
        window_lengths = POOL.sum(axis=1)
        window_areas = np.tile(np.outer(window_lengths, window_lengths).ravel(), PLANES)
        missing = over_windows(np.where(surplus > 0, 0, shares) / window_areas)
        return np.asarray((present + missing).sum(axis=1))

    def tiles(self, vector: Array) -> dict[str, Array]:
        planes = dict(zip(ARROWS, vector[:EDGES].reshape(PLANES, CELLS, CELLS), strict=True))
        return planes | {"products": products_table(vector[EDGES:], self.axes.shape[1])}
