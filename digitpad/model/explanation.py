"""A model's weights as pictures, and one image's scores split over its pixels."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.engine.classifier import Classifier
from digitpad.engine.families import per_class
from digitpad.engine.network import Layer, layer_inputs

REACH = 1.1  # pixels: a stroke's edges lie about this far from its middle


@dataclass(frozen=True)
class Explanation:
    """For each score, `evidence.sum() + baseline` is the score."""

    features: Array
    inputs: Array
    """What the last layer is given: the features, or how far each hidden unit is on."""
    scores: Array
    evidence: Array
    baseline: Array
    """What no pixel accounts for. For a model on pixels, that is the bias."""

    @property
    def class_scores(self) -> Array:
        """Where two classes share one score, the first one's counts as zero."""
        return np.asarray(per_class(self.scores[None])[0])

    @property
    def class_evidence(self) -> Array:
        by_pixel = per_class(self.evidence.reshape(len(self.scores), -1).T)
        return np.asarray(by_pixel.T.reshape(-1, *self.evidence.shape[1:]))

    def lead(self, first: int, second: int) -> float:
        return float(self.class_scores[first] - self.class_scores[second])

    def contrast(self, first: int, second: int) -> Array:
        """What each pixel adds to that lead."""
        return np.asarray(self.class_evidence[first] - self.class_evidence[second])


def signed_limit(pictures: Sequence[Array] | Array) -> float:
    """The end of one colour scale for all of them. A few outliers would wash out the rest."""
    sizes = np.abs(np.concatenate([np.zeros(0), *(picture.ravel() for picture in pictures)]))
    return float(np.quantile(sizes[sizes > 0], 0.995)) if sizes.any() else 1


def along_strokes(
    model: Classifier, image: Array, evidence: Array, strokes: Sequence[Array]
) -> list[Array]:
    """The evidence around each point of the strokes, which are given in the image's pixels."""
    grid = np.arange(len(image))

    def around(points: Array) -> Array:
        across, down = np.exp(-((points.T[:, :, None] - grid) ** 2) / (2 * REACH**2))
        return np.asarray(((down @ evidence) * across).sum(axis=1))

    return [around(model.feature_map.locate(image, stroke)) for stroke in strokes]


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
    return Explanation(
        features[0], inputs[-1][0], scores[0], evidence, scores[0] - np.sum(evidence, axis=(1, 2))
    )
