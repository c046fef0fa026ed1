"""What training minimises: `mean loss + l2/2 · ‖W‖²`, with the biases left out of the penalty."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.engine.blocks import in_blocks
from digitpad.engine.families import Family
from digitpad.engine.network import Layer, backward, flatten, forward, unflatten


def one_hot(targets: Array, classes: int) -> Array:
    return np.asarray(np.arange(classes)[:, None] == targets, np.float32).T


@dataclass(frozen=True)
class Point:
    """The objective at one setting of the parameters."""

    parameters: Array
    value: float
    gradient: Array
    loss: float
    accuracy: float


@dataclass(frozen=True)
class Objective:
    family: Family
    features: Array
    targets: Array
    l2: float
    start: Sequence[Layer]
    """The layers that an optimizer starts from. They also give the parameters their shapes."""

    @property
    def count(self) -> int:
        return len(self.targets)

    @property
    def classes(self) -> int:
        return len(self.start[-1].bias)

    def at_start(self) -> Point:
        return self.at(flatten(self.start).astype(self.features.dtype))

    def layers(self, parameters: Array) -> tuple[Layer, ...]:
        return unflatten(parameters, self.start)

    def at(self, parameters: Array) -> Point:
        """The value and the gradient, in one pass over all the rows."""
        layers = self.layers(parameters)

        def sums(rows: slice) -> tuple[float, int, Array]:
            inputs, scores = forward(layers, self.features[rows])
            wanted = one_hot(self.targets[rows], self.classes)
            loss = float(self.family.loss(scores, wanted).sum(dtype=np.float64))
            right = int((scores.argmax(axis=1) == self.targets[rows]).sum())
            return loss, right, flatten(backward(layers, inputs, self.family.mean(scores) - wanted))

        loss, accuracy, gradient = 0.0, 0.0, np.zeros_like(parameters)
        for block_loss, block_right, block_gradient in in_blocks(sums, self.count):
            loss += block_loss
            accuracy += block_right
            gradient += block_gradient
        loss, accuracy = loss / self.count, accuracy / self.count
        penalty, pull = self.penalty(parameters)
        return Point(parameters, loss + penalty, gradient / self.count + pull, loss, accuracy)

    def batch_gradient(self, parameters: Array, rows: Array) -> Array:
        """The gradient as a few rows estimate it."""
        layers = self.layers(parameters)
        inputs, scores = forward(layers, self.features[rows])
        error = (self.family.mean(scores) - one_hot(self.targets[rows], self.classes)) / len(rows)
        return np.asarray(flatten(backward(layers, inputs, error)) + self.l2_each * parameters)

    def penalty(self, parameters: Array) -> tuple[float, Array]:
        """The L2 penalty and its gradient."""
        pull = self.l2_each * parameters
        return float((pull * parameters).sum(dtype=np.float64)) / 2, pull

    @cached_property
    def l2_each(self) -> Array:
        """`l2` for each weight and 0 for each bias."""
        mask = flatten([Layer(np.ones_like(w), np.zeros_like(b)) for w, b in self.start])
        return np.where(mask, self.l2, 0).astype(self.features.dtype)
