"""Which way the edges of the ink face, and roughly where: 8 directions on a 7 × 7 grid.

Moving a stroke by a pixel changes every pixel that it covers, but hardly changes these 392
numbers. Products of their leading components follow them, so that a class can be "this form or
that one" (a plain 1 or a flagged one) without claiming everything in between (a 7).
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from digitpad.engine.arrays import PIXELS, SIDE, Array
from digitpad.engine.fast.blocks import map_rows, spread_sample
from digitpad.engine.features.components import (
    principal_axes,
    product_weights,
    products,
    products_table,
)
from digitpad.engine.features.feature_map import PROJECTION_ROWS, FeatureMap, project_onto_pixels
from digitpad.engine.features.upright import GRID, upright, upright_places

CELLS = 7
EDGES = 8 * CELLS**2
COMPONENTS = 24
ARROWS = "→↘↓↙←↖↑↗"  # the way that each plane's edges face: from the paper into the ink

CELL = SIDE // CELLS
WINDOW = 1.8  # the standard deviation of the Gaussian around each cell, in pixels

# That window for each of the 7 cells, along one axis.
_offsets = GRID - (np.arange(CELLS, dtype=np.float32)[:, None] * CELL + (CELL - 1) / 2)
POOL = np.where(np.abs(_offsets) < 2 * CELL, np.exp(-(_offsets**2) / (2 * WINDOW**2)), 0)
POOL /= POOL.sum(axis=1).max()


def edge_planes(ink: Array) -> Array:
    """Split each pixel's gradient between its two nearest directions: 8 × 28 × 28 × n."""
    padded = np.zeros((SIDE + 2, SIDE + 2, len(ink)), np.float32)
    padded[1:-1, 1:-1] = np.moveaxis(ink, 0, 2) / 4
    # Sobel's filter is a difference along one axis and a blur, 1 2 1, along the other.
    gx, gy = padded[:, 2:] - padded[:, :-2], padded[2:] - padded[:-2]
    gx, gy = gx[1:] + gx[:-1], gy[:, 1:] + gy[:, :-1]
    gx, gy = gx[1:] + gx[:-1], gy[:, 1:] + gy[:, :-1]

    # With a gap between the planes: NumPy takes a slow path for arrays that touch.
    planes = np.empty((8, SIDE + 1, SIDE, len(ink)), np.float32)[:, :SIDE]
    straight, diagonal = planes[0::2], planes[1::2]
    for way, gradient in enumerate((gx, gy)):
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
    down = (POOL @ planes.reshape(8, SIDE, -1)).reshape(8 * CELLS, SIDE, -1)
    return np.asarray(np.sqrt(POOL @ down).reshape(EDGES, -1).T)


def directions(images: Array) -> Array:
    return pooled(edge_planes(upright(images)))


@dataclass(frozen=True)
class Directions(FeatureMap):
    id = "directions"
    l2 = 7e-6
    styles = 14_000
    takes_any_pen = True
    is_likeness = True

    centre: Array
    axes: Array
    projection: Array

    @classmethod
    def fit(cls, images: Array) -> Self:
        pixels = map_rows(upright, spread_sample(images, PROJECTION_ROWS))
        edges = map_rows(lambda ink: pooled(edge_planes(ink)), pixels)
        centre, axes, *_ = principal_axes(edges, COMPONENTS)
        features = np.hstack([edges, products((edges - centre) @ axes)])
        return cls(centre, axes, project_onto_pixels(pixels.reshape(-1, PIXELS), features))

    def features(self, images: Array) -> Array:
        edges = directions(images)
        return np.hstack([edges, products((edges - self.centre) @ self.axes)])

    def seen(self, images: Array) -> Array:
        return upright(images)

    def locate(self, image: Array, points: Array) -> Array:
        return upright_places(image, points)

    def pictures(self, weights: Array) -> Array:
        return super().pictures(self.projection @ weights)

    def evidence(self, image: Array, weights: Array) -> Array:
        planes = edge_planes(upright(image[None]))
        edges = pooled(planes)[0]
        surplus = edges - self.centre
        through_products = product_weights(surplus @ self.axes, weights[EDGES:])
        shares = (weights[:EDGES] + self.axes @ through_products).T * surplus

        def over_windows(values: Array) -> Array:
            return np.asarray(POOL.T @ values.reshape(-1, 8, CELLS, CELLS) @ POOL)

        # A feature squared is Σ window × edge, so its share can go to the edges that made it.
        present = (
            over_windows(shares * (surplus > 0) / np.maximum(edges**2, 1e-12)) * planes[..., 0]
        )
        # Where there are fewer edges than usual, it goes to the place that lacks them.
        areas = np.tile(np.outer(POOL.sum(axis=1), POOL.sum(axis=1)).ravel(), 8)
        missing = over_windows(shares * (surplus <= 0) / areas)
        return np.asarray((present + missing).sum(axis=1))

    def tiles(self, vector: Array) -> dict[str, Array]:
        planes = dict(zip(ARROWS, vector[:EDGES].reshape(8, CELLS, CELLS), strict=True))
        return planes | {"products": products_table(vector[EDGES:], self.axes.shape[1])}
