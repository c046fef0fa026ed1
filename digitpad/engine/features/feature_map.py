"""What a feature map must do, what it may do, and the simplest one."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from math import ceil, sqrt
from typing import ClassVar, Self, cast

import numpy as np

from digitpad.engine.arrays import PIXELS, SIDE, Array, Features, Images, Weights
from digitpad.engine.fast.blocks import map_rows
from digitpad.engine.fast.matrices import PixelRows


@dataclass(frozen=True)
class FeatureMap(ABC):
    """A fixed way to turn images into features. A subclass needs only an `id` and `features`.

    Its fields are the arrays that `fit` learns, and they are saved with the model.
    """

    id: ClassVar[str]
    """What a saved model and a recipe's record know the feature map by."""
    width: ClassVar[int] = PIXELS
    """About how many features an image gets, for an estimate of a run's memory."""
    l2: ClassVar[float] = 1e-4
    """The penalty that suits these features on as many rows as MNIST has."""
    l2_for_few: ClassVar[float] = 1e-4
    """The penalty that suits a few hundred rows. Features of unknown size keep a weak one."""
    steepness: ClassVar[float] = 1
    """How much steeper than on pixels the objective is. It scales the rate."""
    styles: ClassVar[int] = 0
    """How many generated digits to add to MNIST, unless told otherwise."""
    takes_any_pen: ClassVar[bool] = False
    """Whether strokes finer than the training images' give much the same features."""
    is_likeness: ClassVar[bool] = False
    """Whether `pictures` shows pixel weights that mimic the true ones, and not the true ones."""

    @abstractmethod
    def features(self, images: Images) -> Features:
        """A row of features for each image, as many as the map likes."""

    @classmethod
    def fit(cls, images: Images) -> Self:
        """The feature map for these training images."""
        return cls()

    def __call__(self, images: Images) -> Features:
        """The features in single precision, worked out a block of images at a time."""
        return map_rows(lambda block: np.asarray(self.features(block), np.float32), images)

    def for_training(self, images: Images) -> Features:
        """The features, or something smaller that gives them when it is indexed by rows."""
        return self(images)

    @classmethod
    def groundwork(cls, images: Images) -> Array:
        """The part of working out the features that needs no `fit`.

        Cross-validation does this part once, and all of its folds share the result.
        """
        return images

    @classmethod
    def fit_to_groundwork(cls, groundwork: Array) -> Callable[[Array], Features]:
        """Fit to the training rows' groundwork. Return a function from groundwork to features."""
        return cls.fit(groundwork).for_training

    def seen(self, images: Images) -> Array:
        """The images, from 0 to 1, in the frame that pictures and evidence are drawn in."""
        return images / np.float32(255)

    def locate(self, image: Array, points: Array) -> Array:
        """Where the image's points, each x and y, lie in the frame of `seen`."""
        return points

    def pictures(self, weights: Weights) -> Array:
        """A picture of each column of weights. By default, its numbers row by row in a square."""
        side = ceil(sqrt(len(weights)))
        blanks = side**2 - len(weights)
        return np.pad(weights.T, ((0, 0), (0, blanks))).reshape(-1, side, side)

    def evidence(self, image: Array, weights: Weights) -> Array:
        """A picture of each column's `features · weights`, which sums to it."""
        return self.pictures(weights * self.features(image[None]).T)

    def tiles(self, vector: Array) -> dict[str, Array]:
        """One number per feature, laid out as named pictures."""
        return {"features": self.pictures(vector[:, None])[0]}


@dataclass(frozen=True)
class LearnsNothing(FeatureMap):
    """A feature map that is the same for any training images, so its groundwork is all its work."""

    @classmethod
    def groundwork(cls, images: Images) -> Array:
        return cls.fit(images)(images)

    @classmethod
    def fit_to_groundwork(cls, groundwork: Array) -> Callable[[Array], Features]:
        return lambda features: features


@dataclass(frozen=True)
class PerPixel(FeatureMap):
    """A feature for each pixel of the image as it is `seen`."""

    l2_for_few = 1e-2

    def features(self, images: Images) -> Features:
        return self.seen(images).reshape(-1, PIXELS)

    def tiles(self, vector: Array) -> dict[str, Array]:
        return {"pixels": vector.reshape(SIDE, SIDE)}


@dataclass(frozen=True)
class Pixels(PerPixel):
    """The image itself, row by row, from 0 to 1."""

    id = "pixels"

    def for_training(self, images: Images) -> Features:
        return cast(Features, PixelRows(images))
