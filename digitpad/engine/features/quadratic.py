"""The image's 40 principal components and all their pairwise products."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from digitpad.engine.arrays import PIXELS, SIDE, Array, Features, Images, Weights
from digitpad.engine.fast.blocks import spread_sample
from digitpad.engine.features.components import (
    principal_axes,
    product_weights,
    products,
    products_table,
)
from digitpad.engine.features.feature_map import Pixels
from digitpad.engine.features.projecting import PROJECTION_ROWS, ComponentMap, project_onto_pixels

COMPONENTS = 40
COMPONENT_TILE = (5, 8)  # the rows and columns in which the components are shown
SAMPLE_ROWS = 10_000  # more rows than this hardly change the axes
SCALE = 1.3  # with this spread of the first component, the rates that suit pixels suit these too
LEAST_VARIANCE = 1e-6  # keeps rows that are all the same from dividing by zero


def with_products(components: Array) -> Array:
    return np.hstack([components, products(components)])


@dataclass(frozen=True)
class Quadratic(ComponentMap):
    """The components z = (pixels − centre) · axes, followed by every product zᵢ·zⱼ."""

    id = "quadratic"
    l2_for_few = 3e-3

    @classmethod
    def fit(cls, images: Images) -> Self:
        pixels = Pixels()(spread_sample(images, SAMPLE_ROWS))
        centre, axes, variances, _ = principal_axes(pixels, COMPONENTS)
        axes = axes / np.sqrt(max(variances[0], LEAST_VARIANCE)) * np.float32(SCALE)
        sample = spread_sample(pixels, PROJECTION_ROWS)
        features = with_products((sample - centre) @ axes)
        return cls(centre, axes, project_onto_pixels(sample, features))

    def features(self, images: Images) -> Features:
        return with_products((Pixels().features(images) - self.centre) @ self.axes)

    def evidence(self, image: Array, weights: Weights) -> Array:
        difference = image.reshape(PIXELS) / np.float32(255) - self.centre
        through_products = product_weights(difference @ self.axes, weights[COMPONENTS:])
        per_pixel = self.axes @ (weights[:COMPONENTS] + through_products)
        return np.asarray(per_pixel.T * difference).reshape(-1, SIDE, SIDE)

    def tiles(self, vector: Array) -> dict[str, Array]:
        return {
            "components": vector[:COMPONENTS].reshape(COMPONENT_TILE),
            "products": products_table(vector[COMPONENTS:], COMPONENTS),
        }
