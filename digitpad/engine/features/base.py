"""What a feature map must do, and the simplest one."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from digitpad.engine.arrays import PIXELS, SIDE, Array
from digitpad.engine.blocks import covariance, map_rows


@dataclass(frozen=True)
class FeatureMap(ABC):
    """A subclass's fields are the arrays that `fit` learns. They are saved with the model."""

    title: ClassVar[str]
    width: ClassVar[int]
    l2: ClassVar[float]
    """The penalty that suits these features."""
    steepness: ClassVar[float] = 1
    """How much steeper than on pixels the objective is. It scales the rate."""
    styles: ClassVar[int] = 0
    """How many generated digits to add to MNIST, unless told otherwise."""
    picture_note: ClassVar[str]
    evidence_note: ClassVar[str]
    tiles_title: ClassVar[str] = ""
    """What to call the view of `tiles`, where they show something that `pictures` does not."""
    tiles_note: ClassVar[str] = ""

    @classmethod
    def fit(cls, images: Array) -> Self:
        return cls()

    def __call__(self, images: Array) -> Array:
        return map_rows(self.features, images)

    @abstractmethod
    def features(self, images: Array) -> Array:
        """n × width, float32."""

    def seen(self, images: Array) -> Array:
        """The images, from 0 to 1, in the frame that pictures and evidence are drawn in."""
        return images / np.float32(255)

    def pictures(self, weights: Array) -> Array:
        """A picture of each column of weights: k × 28 × 28."""
        return weights.T.reshape(-1, SIDE, SIDE)

    def evidence(self, image: Array, weights: Array) -> Array:
        """Each class's `features · weights`, shared out over the pixels: k × 28 × 28."""
        return np.asarray(self.pictures(weights) * self.seen(image[None]))

    def tiles(self, vector: Array) -> dict[str, Array]:
        """One number per feature, laid out as captioned pictures."""
        return {"pixels": vector.reshape(SIDE, SIDE)}


@dataclass(frozen=True)
class Pixels(FeatureMap):
    title = "Pixels"
    width = PIXELS
    l2 = 1e-4
    picture_note = "Each pixel’s weight: ink there raises or lowers the class’s score."
    evidence_note = "Each pixel’s ink times its weight."

    def features(self, images: Array) -> Array:
        return self.seen(images).reshape(-1, PIXELS)


def project_onto_pixels(pixels: Array, features: Array) -> Array:
    """The 784 × d matrix that turns weights into the pixel weights that best mimic their scores."""
    mean, spread = covariance(pixels)
    # The ridge keeps pixels that are hardly ever inked from turning into noise.
    ridge = (0.05 * np.trace(spread) + 1e-6) * np.eye(PIXELS)
    together = (pixels - mean).T @ features / len(pixels)
    return np.linalg.solve(spread + ridge, together).astype(np.float16)
