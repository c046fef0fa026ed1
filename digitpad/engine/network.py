"""From features to scores, and the derivative back. A linear model is a network of one layer."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from digitpad.engine.arrays import Array


class Layer(NamedTuple):
    weights: Array
    bias: Array

    def __call__(self, inputs: Array) -> Array:
        return np.asarray(inputs @ self.weights + self.bias)


def forward(layers: Sequence[Layer], features: Array) -> tuple[list[Array], Array]:
    """Each layer's input, and the last layer's scores."""
    inputs = [features]
    for layer in layers[:-1]:
        inputs.append(np.maximum(layer(inputs[-1]), 0))  # ReLU
    # Stored class by class, sums over the classes run several times faster.
    return inputs, np.asfortranarray(layers[-1](inputs[-1]))


def backward(layers: Sequence[Layer], inputs: Sequence[Array], error: Array) -> list[Layer]:
    """Backpropagation: each layer's gradient, given the derivative by the scores."""
    gradients = []
    for depth in reversed(range(len(layers))):
        gradients.append(Layer(inputs[depth].T @ error, error.sum(axis=0)))
        if depth > 0:
            error = (error @ layers[depth].weights.T) * (inputs[depth] > 0)
    return gradients[::-1]


def initial_layers(widths: Sequence[int], rng: np.random.Generator) -> list[Layer]:
    """Zeros, except that hidden units must start out different to learn different things."""
    layers = [
        Layer(np.zeros((inputs, outputs), np.float32), np.zeros(outputs, np.float32))
        for inputs, outputs in pairwise(widths)
    ]
    for weights, _ in layers[:-1]:
        weights[:] = rng.normal(0, np.sqrt(2 / len(weights)), weights.shape)
    return layers


def flatten(layers: Sequence[Layer]) -> Array:
    """All the weights and biases as one vector, which is what an optimizer moves."""
    return np.concatenate([array.ravel() for layer in layers for array in layer])


def unflatten(vector: Array, like: Sequence[Layer]) -> tuple[Layer, ...]:
    layers, start = [], 0
    for weights, bias in like:
        middle, end = start + weights.size, start + weights.size + bias.size
        layers.append(Layer(vector[start:middle].reshape(weights.shape), vector[middle:end]))
        start = end
    return tuple(layers)
