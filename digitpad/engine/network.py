"""Layers. A linear model is a network of one layer; any before the last learn features for it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from digitpad.engine.arrays import Bias, Features, Parameters, Scores, Weights


class Layer(NamedTuple):
    """The function XW + b. A gradient is kept in the same shape, as dW and db."""

    weights: Weights
    bias: Bias

    def __call__(self, inputs: Features) -> Scores:
        return np.asarray(inputs @ self.weights + self.bias)


def relu(scores: Scores) -> Features:
    """A hidden unit's output is its score, cut off at zero."""
    return np.asarray(np.maximum(scores, 0))


def layer_inputs(layers: Sequence[Layer], features: Features) -> list[Features]:
    """What each layer is given: the features, then what each hidden layer makes of them."""
    inputs = [features]
    for hidden_layer in layers[:-1]:
        inputs.append(relu(hidden_layer(inputs[-1])))
    return inputs


def forward(layers: Sequence[Layer], features: Features) -> Scores:
    """The last layer's scores."""
    last_inputs = layer_inputs(layers, features)[-1]
    return layers[-1](last_inputs)


def backward(layers: Sequence[Layer], inputs: Sequence[Features], dZ: Scores) -> list[Layer]:
    """Backpropagation: the hidden layers' gradients, given the gradient by the last scores."""
    gradients: list[Layer] = []
    for depth in reversed(range(1, len(layers))):
        is_active = inputs[depth] > 0  # ReLU passes nothing back through a unit that is off
        dZ = (dZ @ layers[depth].weights.T) * is_active
        dW = inputs[depth - 1].T @ dZ
        db = dZ.sum(axis=0)
        gradients.insert(0, Layer(dW, db))
    return gradients


def initial_layers(features: int, hidden: int, columns: int, seed: int = 0) -> list[Layer]:
    """The layers to start from. All is zero but a hidden layer's weights, which are random.

    Hidden units that started out equal would get equal gradients, and so stay equal.
    """
    if not hidden:
        return [layer_of_zeros(features, columns)]
    hidden_layer = layer_of_zeros(features, hidden)
    spread = np.sqrt(2 / features)  # this makes the units' outputs about as large as their inputs
    hidden_layer.weights[:] = np.random.default_rng(seed).normal(0, spread, (features, hidden))
    return [hidden_layer, layer_of_zeros(hidden, columns)]


def layer_of_zeros(inputs: int, outputs: int) -> Layer:
    return Layer(np.zeros((inputs, outputs), np.float32), np.zeros(outputs, np.float32))


def flatten(layers: Sequence[Layer]) -> Parameters:
    """All the weights and biases as one vector, which is what an optimizer moves."""
    return np.concatenate([array.ravel() for layer in layers for array in layer])


def unflatten(vector: Parameters, like: Sequence[Layer]) -> tuple[Layer, ...]:
    """Cut a vector of parameters into layers with the shapes of `like`."""
    layers = []
    start = 0
    for weights, bias in like:
        bias_start = start + weights.size
        end = bias_start + bias.size
        W = vector[start:bias_start].reshape(weights.shape)
        b = vector[bias_start:end]
        layers.append(Layer(W, b))
        start = end
    return tuple(layers)
