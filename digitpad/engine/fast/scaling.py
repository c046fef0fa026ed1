"""Features moved and stretched to be alike, and the weights that go with them."""

from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt
from typing import Self

import numpy as np

from digitpad.engine.arrays import Array, Features
from digitpad.engine.fast.algebra import mean_row
from digitpad.engine.fast.blocks import spread_sample
from digitpad.engine.network import Layer
from digitpad.engine.objective import Objective
from digitpad.engine.row_weights import EVEN, RowWeights

SPREADS_PER_RANGE = 4  # about this many standard deviations lie between a feature's extremes
# A feature whose variance is below this many times L2 is ruled by the penalty, and stretching it
# any further would only make the penalty steep.
LEAST_VARIANCE = 1000
# A spread is at least this share of its mean, or steps would magnify the mean's rounding error.
LEAST_SHARE_OF_MEAN = 0.01
SAMPLE_ROWS = 1000  # enough for a rough mean


@dataclass(frozen=True, eq=False)
class Scaling:
    """The change of features x → (x − mean) / spread. Both have a number for each feature."""

    mean: Array
    spread: Array

    @classmethod
    def standardising(cls, features: Features, l2: float, row_weights: RowWeights = EVEN) -> Self:
        """The scaling that gives features of any sizes a mean of 0 and a spread of about 1.

        The spread comes from the range. The standard deviation would blow up a feature that is
        nearly always 0, such as a pixel at the edge, and that slows a fit tenfold.
        """
        spread = np.ptp(features, axis=0) / SPREADS_PER_RANGE
        spread = np.hypot(spread, sqrt(LEAST_VARIANCE * l2))
        return cls(mean_row(row_weights.times(features)), np.where(spread > 0, spread, 1))

    def __call__(self, features: Features) -> Features:
        scaled: Features = np.subtract(features, self.mean, order="C")
        scaled /= self.spread
        return scaled

    def layer_for_raw(self, layer: Layer) -> Layer:
        """The layer that gives raw features the scores that `layer` gives the scaled ones."""
        W = layer.weights / self.spread[:, None]
        return Layer(W, layer.bias - self.mean @ W)

    def gradient_for_scaled(self, gradient: Layer) -> Layer:
        """The gradient by a layer on scaled features, given that by the layer on raw ones."""
        dW, db = gradient
        return Layer((dW - np.outer(self.mean, db)) / self.spread[:, None], db)


ScalingRule = Callable[[Objective], Scaling]
"""Chooses the scaling in which a preconditioner looks at an objective's features."""


def centred(objective: Objective) -> Scaling:
    """The rule for features that are alike in size already, as pixels are."""
    mean = spread_sample(objective.features, SAMPLE_ROWS).mean(axis=0)
    bias_strength = objective.penalty.strengths[-1]
    if bias_strength > 0:  # centring counts on the bias to make up for it, freely
        mean = np.zeros_like(mean)
    return Scaling(mean, np.ones_like(mean))


def standardised(objective: Objective) -> Scaling:
    """The rule for features that may differ in size by powers of ten."""
    scaling = Scaling.standardising(objective.features, objective.penalty.weakest)
    least_spread = LEAST_SHARE_OF_MEAN * np.abs(scaling.mean)
    return Scaling(scaling.mean, np.maximum(scaling.spread, least_spread))
