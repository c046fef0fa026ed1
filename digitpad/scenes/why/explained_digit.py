"""One drawing, explained: all the numbers that the Why tab shows."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.engine.families import SOFTMAX, Family
from digitpad.engine.features.feature_map import PerPixel
from digitpad.model.explanation import Explanation, class_weights, signed_limit
from digitpad.model.trained import Model
from digitpad.wording import leaders

MAX_EXPONENT = 700  # exp of much more than this is too large for a float
SHOWN_UNITS = 8
FEATURES_WITHIN_SCALE = 0.99  # as a share; a few products of features can be huge


@dataclass(frozen=True, eq=False)
class PicturedModel:
    """A model and the pictures of its weights, which are kept from one drawing to the next."""

    model: Model

    @cached_property
    def pictures(self) -> Array:
        """A picture for each hidden unit or, if the model has none, for each class."""
        model = self.model
        if model.hidden:
            return model.feature_map.pictures(model.layers[0].weights)
        return self.of_classes

    @cached_property
    def of_classes(self) -> Array:
        """A picture for each class."""
        return self.model.feature_map.pictures(class_weights(self.model))

    @cached_property
    def limit(self) -> float:
        """The value at the end of the pictures' colour scale."""
        return signed_limit(self.pictures)


@dataclass(frozen=True, eq=False)
class ExplainedDigit:
    """How a model reads one image, and which two classes the user is comparing."""

    weights: PicturedModel
    image: Array
    why: Explanation
    first: int
    """The number of the class that is explained."""
    second: int
    """The number of the class that it is compared with."""
    shift: float = 0
    """What the user has added to every score."""

    @property
    def model(self) -> Model:
        return self.weights.model

    @property
    def is_blank(self) -> bool:
        return not self.image.any()

    @property
    def is_per_pixel(self) -> bool:
        """Whether the model has one feature for each pixel."""
        return isinstance(self.model.feature_map, PerPixel)

    @property
    def is_likeness(self) -> bool:
        """Whether the pictures only resemble the weights, which are on features of another kind."""
        return self.model.feature_map.is_likeness

    def is_picked_out(self, row: int) -> bool:
        """Whether the class with this number is the one to emphasise."""
        return row == self.first and not (self.is_blank or self.is_tie)

    @cached_property
    def is_tie(self) -> bool:
        """Whether several classes share the highest score."""
        scores = dict(zip(self.model.classes, self.why.class_scores, strict=True))
        return len(leaders(scores)) > 1

    @property
    def family(self) -> Family:
        """The model's family. A lone score's sigmoid is the softmax of that score and a zero."""
        return SOFTMAX if len(self.model.bias) == 1 else self.model.family

    @cached_property
    def seen(self) -> Array:
        """The image as the features see it, which may be upright."""
        return np.asarray(self.model.feature_map.seen(self.image[None])[0])

    @cached_property
    def evidence(self) -> Array:
        """A picture for each class. Without a drawing, they are blank."""
        evidence = self.why.class_evidence
        return np.zeros_like(evidence) if self.is_blank else evidence

    @cached_property
    def unit_levels(self) -> Array:
        """How far each hidden unit is on. Without a drawing, all are shown as off."""
        return np.zeros_like(self.why.inputs) if self.is_blank else self.why.inputs

    @property
    def brightest_units(self) -> list[int]:
        """The numbers of the few hidden units that are most on."""
        units: list[int] = np.argsort(-self.unit_levels, kind="stable")[:SHOWN_UNITS].tolist()
        return units

    @property
    def features_limit(self) -> float:
        """The value at the end of the features' colour scale."""
        return float(np.quantile(np.abs(self.why.features), FEATURES_WITHIN_SCALE))

    @cached_property
    def scores(self) -> Array:
        return np.asarray(self.why.class_scores + self.shift, float)

    @cached_property
    def outputs(self) -> Array:
        return np.asarray(self.family.mean(self.scores[None])[0])


def exponentials(scores: Array) -> Array:
    """exp of each score, with no overflow."""
    return np.asarray(np.exp(scores.clip(max=MAX_EXPONENT)))
