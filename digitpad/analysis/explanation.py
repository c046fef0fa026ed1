"""A model's weights as pictures, and one image's scores split over its pixels."""

from dataclasses import dataclass

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.engine.classifier import Classifier
from digitpad.engine.families import per_class
from digitpad.engine.network import Layer, layer_inputs


@dataclass(frozen=True)
class Explanation:
    """For each score, `evidence.sum() + baseline` is the score."""

    features: Array
    scores: Array
    evidence: Array
    baseline: Array
    """What no pixel accounts for. For a model on pixels, that is the bias."""


def as_one_layer(model: Classifier, active: Array | float) -> Layer:
    """Once it is known which hidden units are on, the whole network is linear."""
    if len(model.layers) == 1:
        return model.layers[0]
    hidden, output = model.layers
    return Layer((hidden.weights * active) @ output.weights, output(hidden.bias * active))


def class_weights(model: Classifier) -> Array:
    """Each class's weights on the features. Hidden units, if any, count as half on."""
    return per_class(as_one_layer(model, 0.5).weights)


def class_pictures(model: Classifier, at_most: int | None = None) -> tuple[Array, list[str]]:
    """A captioned picture for each class. Two classes share one: only their difference matters."""
    weights, captions = class_weights(model)[:, :at_most], list(model.classes[:at_most])
    if len(model.classes) == 2:
        joint = "−" if len(model.bias) == 2 else "against"
        weights, captions = np.diff(weights, axis=1), [f"{captions[1]} {joint} {captions[0]}"]
    return model.feature_map.pictures(weights), captions


def explain(model: Classifier, image: Array) -> Explanation:
    features = model.feature_map(image[None])
    inputs = layer_inputs(model.layers, features)
    scores = model.layers[-1](inputs[-1])
    evidence = model.feature_map.evidence(image, as_one_layer(model, inputs[-1][0] > 0).weights)
    return Explanation(features[0], scores[0], evidence, scores[0] - np.sum(evidence, axis=(1, 2)))
