"""Which way the edges of the ink face, and roughly where: 8 directions on a 7 × 7 grid.

Moving a stroke by a pixel changes every pixel that it covers, but hardly changes these 392
numbers. Products of their 20 leading components follow them, so that a class can be "this form or
that one" (a plain 1 or a flagged one) without claiming everything in between (a 7).
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from digitpad.engine.arrays import PIXELS, SIDE, Array
from digitpad.engine.blocks import map_rows, spread_sample
from digitpad.engine.features.base import FeatureMap, project_onto_pixels
from digitpad.engine.features.components import (
    principal_axes,
    product_weights,
    products,
    products_table,
)
from digitpad.engine.features.upright import GRID, upright

CELLS = 7
EDGES = 8 * CELLS**2
COMPONENTS = 20
ARROWS = "→↘↓↙←↖↑↗"  # the way that each plane's edges face: from the paper into the ink

# Sobel's filter is a difference along one axis and a blur along the other.
DIFFERENCE = (np.eye(SIDE, k=1) - np.eye(SIDE, k=-1)).astype(np.float32)
BLUR = ((np.eye(SIDE, k=1) + 2 * np.eye(SIDE) + np.eye(SIDE, k=-1)) / 4).astype(np.float32)

# A Gaussian window around each of the 7 cells, along one axis.
_offsets = GRID - (np.arange(CELLS, dtype=np.float32)[:, None] * 4 + 1.5)
POOL = np.where(np.abs(_offsets) < 8, np.exp(-(_offsets**2) / (2 * 1.8**2)), 0)
POOL /= POOL.sum(axis=1).max()


def edge_planes(ink: Array) -> Array:
    """Split each pixel's gradient between its two nearest directions: 8 × n × 28 × 28."""
    gx, gy = BLUR @ ink @ DIFFERENCE.T, DIFFERENCE @ ink @ BLUR
    along_x, along_y = np.abs(gx), np.abs(gy)
    planes = np.empty((8, *ink.shape), np.float32)
    planes[0], planes[4] = gx - along_y, -gx - along_y
    planes[2], planes[6] = gy - along_x, -gy - along_x
    gx, gy = gx * 2**0.5, gy * 2**0.5  # a diagonal covers √2 for each unit along an axis
    planes[1], planes[5] = np.minimum(gx, gy), -np.maximum(gx, gy)
    planes[3], planes[7] = np.minimum(-gx, gy), np.minimum(gx, -gy)
    return np.maximum(planes, 0, out=planes)


def pooled(planes: Array) -> Array:
    """Average each plane around the cells. The square root evens out faint and bold edges."""
    across = (planes.reshape(-1, SIDE) @ POOL.T).reshape(8, -1, SIDE, CELLS)
    return np.asarray(np.sqrt(POOL @ across).swapaxes(0, 1).reshape(-1, EDGES))


def directions(images: Array) -> Array:
    return pooled(edge_planes(upright(images)))


@dataclass(frozen=True)
class Directions(FeatureMap):
    title = "Stroke directions"
    width = EDGES + COMPONENTS * (COMPONENTS + 1) // 2
    l2 = 5e-6
    styles = 18_000
    picture_note = (
        "A projection, not the weights themselves: the upright-pixel weights whose scores come "
        "closest to this model’s, by least squares."
    )
    evidence_note = (
        "An attribution, on the upright digit: sharp marks are edges that it has, and haze is "
        "edges that it lacks."
    )
    tiles_title = "Direction planes"
    tiles_note = (
        "Each arrow’s plane is for the edges that face that way. Last come products of their "
        "leading components."
    )

    centre: Array
    axes: Array
    projection: Array

    @classmethod
    def fit(cls, images: Array) -> Self:
        pixels = map_rows(upright, spread_sample(images, 4000))
        edges = map_rows(lambda ink: pooled(edge_planes(ink)), pixels)
        centre, axes, _ = principal_axes(edges, COMPONENTS)
        features = np.hstack([edges, products((edges - centre) @ axes)])
        return cls(centre, axes, project_onto_pixels(pixels.reshape(-1, PIXELS), features))

    def features(self, images: Array) -> Array:
        edges = directions(images)
        return np.hstack([edges, products((edges - self.centre) @ self.axes)])

    def seen(self, images: Array) -> Array:
        return upright(images)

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
        present = over_windows(shares * (surplus > 0) / np.maximum(edges**2, 1e-12)) * planes[:, 0]
        # Where there are fewer edges than usual, it goes to the place that lacks them.
        areas = np.tile(np.outer(POOL.sum(axis=1), POOL.sum(axis=1)).ravel(), 8)
        missing = over_windows(shares * (surplus <= 0) / areas)
        return np.asarray((present + missing).sum(axis=1))

    def tiles(self, vector: Array) -> dict[str, Array]:
        planes = dict(zip(ARROWS, vector[:EDGES].reshape(8, CELLS, CELLS), strict=True))
        return planes | {"products": products_table(vector[EDGES:], COMPONENTS)}
