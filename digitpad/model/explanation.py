"""A model's weights as pictures, and one image's scores split over its pixels."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.engine.classifier import Classifier
from digitpad.engine.families import per_class
from digitpad.engine.network import Layer, layer_inputs

STROKE_REACH = 1.1  # pixels: a stroke's edges lie about this far from its middle
SHARE_WITHIN_SCALE = 0.995  # of the values; the few beyond would wash out the rest


@dataclass(frozen=True)
class Explanation:
    """One image's scores, split over its pixels: `scores[k] = evidence[k].sum() + baseline[k]`."""

    features: Array
    inputs: Array
    """What the last layer is given: the features, or how far each hidden unit is on."""
    scores: Array
    evidence: Array
    """A picture for each score, of what each pixel adds to it."""
    baseline: Array
    """What no pixel accounts for. For a model on pixels, that is the bias."""

    @property
    def class_scores(self) -> Array:
        """A score for each class. Where two classes share one score, the first one's is zero."""
        return np.asarray(per_class(self.scores[None])[0])

    @property
    def class_evidence(self) -> Array:
        """A picture for each class. Where two classes share one, the first one's is blank."""
        picture_shape = self.evidence.shape[1:]
        pixels_by_scores = self.evidence.reshape(len(self.scores), -1).T
        return np.asarray(per_class(pixels_by_scores).T.reshape(-1, *picture_shape))

    def lead(self, first: int, second: int) -> float:
        """How far the first class's score is above the second's."""
        return float(self.class_scores[first] - self.class_scores[second])

    def contrast(self, first: int, second: int) -> Array:
        """What each pixel adds to the first class's lead over the second."""
        return np.asarray(self.class_evidence[first] - self.class_evidence[second])


def explain(model: Classifier, image: Array) -> Explanation:
    features = model.feature_map(image[None])
    last_inputs = layer_inputs(model.layers, features)[-1]
    scores = model.layers[-1](last_inputs)[0]
    linear = as_one_layer(model, units_on=last_inputs[0] > 0)
    evidence = model.feature_map.evidence(image, linear.weights)
    baseline = scores - np.sum(evidence, axis=(1, 2))
    return Explanation(features[0], last_inputs[0], scores, evidence, baseline)


def as_one_layer(model: Classifier, units_on: Array | float) -> Layer:
    """The model as one linear layer, given which hidden units are on (1) and which are off (0).

    With `m` for that mask, `relu(xW₁ + b₁)W₂ + b₂ = x((W₁ ∘ m)W₂) + (b₁ ∘ m)W₂ + b₂`.
    """
    if len(model.layers) == 1:
        return model.layers[0]
    hidden, output = model.layers
    weights = (hidden.weights * units_on) @ output.weights
    bias = output(hidden.bias * units_on)
    return Layer(weights, bias)


def class_weights(model: Classifier) -> Array:
    """Each class's weights on the features, as a column. Any hidden units count as half on."""
    return per_class(as_one_layer(model, units_on=0.5).weights)


def class_pictures(model: Classifier) -> tuple[Array, list[str]]:
    """A captioned picture for each class. Two classes share one: only their difference matters."""
    weights = class_weights(model)
    captions = list(model.classes)
    if len(model.classes) == 2:
        has_two_scores = len(model.bias) == 2
        joining_word = "−" if has_two_scores else "against"
        weights = np.diff(weights, axis=1)
        captions = [f"{captions[1]} {joining_word} {captions[0]}"]
    return model.feature_map.pictures(weights), captions


def signed_limit(pictures: Sequence[Array] | Array) -> float:
    """The value at the end of one colour scale for all these pictures. It is 1 if all are blank."""
    if len(pictures) == 0:
        return 1
    sizes = np.abs(np.concatenate([picture.ravel() for picture in pictures], dtype=float))
    if not sizes.any():
        return 1
    return float(np.quantile(sizes[sizes > 0], SHARE_WITHIN_SCALE))


def along_strokes(
    model: Classifier, image: Array, evidence: Array, strokes: Sequence[Array]
) -> list[Array]:
    """The evidence around each point of the strokes, which are given in the image's pixels."""
    pixels = np.arange(len(image))
    values = []
    for stroke in strokes:
        points = model.feature_map.locate(image, stroke)
        across, down = nearness(points, pixels, STROKE_REACH)
        values.append(((down @ evidence) * across).sum(axis=1))
    return values


def nearness(points: Array, places: Array, reach: float) -> tuple[Array, Array]:
    """How near each point is to each column and to each row of a grid: `exp(−d² / (2 reach²))`.

    `points` is (n, 2), as x and y. `places` is (m,), where the grid's columns, and its rows, lie.
    Both results are (n, m), and their product is the point's nearness to a cell of the grid.
    """
    distances = points.T[:, :, None] - places
    across, down = np.exp(-(distances**2) / (2 * reach**2))
    return across, down
