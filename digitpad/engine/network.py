"""Layers. A linear model is a network of one; any before the last learn features for it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from digitpad.engine.arrays import Array, Bias, Features, Parameters, Scores, Weights


class Layer(NamedTuple):
    weights: Weights
    bias: Bias

    def __call__(self, inputs: Features) -> Scores:
        return np.asarray(inputs @ self.weights + self.bias)


def layer_inputs(layers: Sequence[Layer], features: Features) -> list[Features]:
    """The features, then what each hidden layer makes of them."""
    inputs = [features]
    for layer in layers[:-1]:
        inputs.append(np.maximum(layer(inputs[-1]), 0))  # ReLU
    return inputs


def forward(layers: Sequence[Layer], features: Features) -> Scores:
    return layers[-1](layer_inputs(layers, features)[-1])


def backward(layers: Sequence[Layer], inputs: Sequence[Features], error: Array) -> list[Layer]:
    """Backpropagation: the hidden layers' gradients, given the derivative by the last scores."""
    gradients = []
    for depth in reversed(range(1, len(layers))):
        error = (error @ layers[depth].weights.T) * (inputs[depth] > 0)
        gradients.append(Layer(inputs[depth - 1].T @ error, error.sum(axis=0)))
    return gradients[::-1]


def initial_layers(features: int, hidden: int, columns: int, seed: int = 0) -> list[Layer]:
    """Zeros, except that hidden units must start out different to learn different things."""
    widths = [features, hidden, columns] if hidden else [features, columns]
    layers = [
        Layer(np.zeros((inputs, outputs), np.float32), np.zeros(outputs, np.float32))
        for inputs, outputs in pairwise(widths)
    ]
    for weights, _ in layers[:-1]:
        weights[:] = np.random.default_rng(seed).normal(0, np.sqrt(2 / features), weights.shape)
    return layers


def flatten(layers: Sequence[Layer]) -> Parameters:
    """All the weights and biases as one vector, which is what an optimizer moves."""
    return np.concatenate([array.ravel() for layer in layers for array in layer])


def unflatten(vector: Parameters, like: Sequence[Layer]) -> tuple[Layer, ...]:
    layers, start = [], 0
    for weights, bias in like:
        middle, end = start + weights.size, start + weights.size + bias.size
        layers.append(Layer(vector[start:middle].reshape(weights.shape), vector[middle:end]))
        start = end
    return tuple(layers)
