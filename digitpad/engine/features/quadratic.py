"""The image's 40 principal components and all their pairwise products."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from digitpad.engine.arrays import PIXELS, SIDE, Array
from digitpad.engine.fast.blocks import spread_sample
from digitpad.engine.features.components import (
    principal_axes,
    product_weights,
    products,
    products_table,
)
from digitpad.engine.features.feature_map import (
    PROJECTION_ROWS,
    FeatureMap,
    Pixels,
    project_onto_pixels,
)

COMPONENTS = 40
SAMPLE_ROWS = 10_000
SCALE = 1.3  # the first component's spread, at which the rates that suit pixels suit these too


def with_products(components: Array) -> Array:
    return np.hstack([components, products(components)])


@dataclass(frozen=True)
class Quadratic(FeatureMap):
    id = "quadratic"
    is_likeness = True

    centre: Array
    axes: Array
    projection: Array

    @classmethod
    def fit(cls, images: Array) -> Self:
        pixels = Pixels()(spread_sample(images, SAMPLE_ROWS))
        centre, axes, variances, _ = principal_axes(pixels, COMPONENTS)
        axes = axes / np.sqrt(max(variances[0], 1e-6)) * np.float32(SCALE)
        pixels = spread_sample(pixels, PROJECTION_ROWS)
        features = with_products((pixels - centre) @ axes)
        return cls(centre, axes, project_onto_pixels(pixels, features))

    def features(self, images: Array) -> Array:
        return with_products((Pixels().features(images) - self.centre) @ self.axes)

    def pictures(self, weights: Array) -> Array:
        return super().pictures(self.projection @ weights)

    def evidence(self, image: Array, weights: Array) -> Array:
        difference = image.reshape(PIXELS) / np.float32(255) - self.centre
        through_products = product_weights(difference @ self.axes, weights[COMPONENTS:])
        per_pixel = self.axes @ (weights[:COMPONENTS] + through_products)
        return np.asarray(per_pixel.T * difference).reshape(-1, SIDE, SIDE)

    def tiles(self, vector: Array) -> dict[str, Array]:
        return {
            "components": vector[:COMPONENTS].reshape(5, -1),
            "products": products_table(vector[COMPONENTS:], COMPONENTS),
        }
