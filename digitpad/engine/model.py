"""A trained classifier: everything needed to read an image."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.engine.blocks import map_rows
from digitpad.engine.dataset import MNIST_FINGERPRINT, PictureKind
from digitpad.engine.doubt import Doubt
from digitpad.engine.families import FAMILIES, Family
from digitpad.engine.features import FeatureMap
from digitpad.engine.network import Layer, forward
from digitpad.engine.recipe import Recipe
from digitpad.engine.typical import Typical


class Origin(NamedTuple):
    """What a model was trained on."""

    name: str
    fingerprint: str
    drawings: int = 0
    """How many of the user's drawings were trained on as well, or taught afterwards."""

    @property
    def is_mnist(self) -> bool:
        return self.fingerprint == MNIST_FINGERPRINT


@dataclass(frozen=True)
class Reading:
    """What a model makes of one image. A blank has no label and no probabilities."""

    label: str | None
    unsure: bool
    probabilities: dict[str, float]


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    recipe: Recipe
    classes: tuple[str, ...]
    feature_map: FeatureMap
    layers: tuple[Layer, ...]
    doubt: Doubt
    typical: Typical
    trained_on: Origin
    results: Mapping[str, float] = field(default_factory=dict)
    """How it did in training: objective, losses, accuracies, epochs and seconds."""
    pictures: PictureKind = "ink"
    """How its training pictures became images, and so how new ones must."""
    seen: Array = field(default_factory=lambda: np.empty(0, np.uint64))
    """The keys of the images that it has learnt from, generated ones aside."""

    def __repr__(self) -> str:
        return f"<Model: {self.recipe.family} on {self.recipe.features}, {self.trained_on.name}>"

    @property
    def family(self) -> Family:
        return FAMILIES[self.recipe.family]

    @property
    def weights(self) -> Array:
        return self.layers[-1].weights

    @property
    def bias(self) -> Array:
        return self.layers[-1].bias

    def scores(self, images: Array) -> Array:
        features = self.feature_map.features
        return map_rows(lambda part: forward(self.layers, features(part))[1], images)

    def read(self, images: Array) -> list[Reading]:
        scores = self.scores(images)
        means = self.family.mean(scores.astype(float))
        unsure = self.doubt.unsure(images)
        return [
            Reading(
                self.classes[best],
                bool(unsure[row]),
                dict(zip(self.classes, means[row].tolist(), strict=True)),
            )
            if images[row].any()
            else Reading(None, True, {})
            for row, best in enumerate(scores.argmax(axis=1))
        ]
