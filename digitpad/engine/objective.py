"""What training minimises, `mean loss + l2/2 · ‖W‖²`, as a function of one vector of parameters."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations_with_replacement
from math import nan
from typing import NamedTuple, Self

import numpy as np

from digitpad.engine.arrays import Array, Features, OneHot, Parameters, Probabilities, Targets
from digitpad.engine.families import Family, per_class, wanted
from digitpad.engine.network import Layer, backward, flatten, forward, layer_inputs, unflatten
from digitpad.engine.softmax import work_through

LinearMap = Callable[[Parameters], Parameters]


class Measures(NamedTuple):
    value: float
    loss: float
    accuracy: float


@dataclass(frozen=True)
class Point:
    """The objective at one setting of the parameters."""

    parameters: Parameters
    gradient: Parameters
    measures: Measures = Measures(nan, nan, nan)  # noqa: RUF009

    @property
    def value(self) -> float:
        return self.measures.value


@dataclass(frozen=True, eq=False)
class Objective:
    family: Family
    features: Features
    targets: Targets
    l2: float
    start: Sequence[Layer]
    """The layers that an optimizer starts from. They also give the parameters their shapes."""

    @property
    def count(self) -> int:
        return len(self.targets)

    @property
    def columns(self) -> int:
        return len(self.start[-1].bias)

    @property
    def is_linear(self) -> bool:
        return len(self.start) == 1

    @cached_property
    def one_hot(self) -> OneHot:
        return wanted(self.targets, self.columns)

    @cached_property
    def l2_each(self) -> Parameters:
        """`l2` for each weight and 0 for each bias."""
        mask = flatten([Layer(np.ones_like(w), np.zeros_like(b)) for w, b in self.start])
        return np.where(mask, self.l2, 0).astype(self.features.dtype)

    def first_parameters(self) -> Parameters:
        return flatten(self.start).astype(self.features.dtype)

    def layers(self, parameters: Parameters) -> tuple[Layer, ...]:
        return unflatten(parameters, self.start)

    def of_rows(self, rows: Array) -> Self:
        return replace(self, features=self.features[rows], targets=self.targets[rows])

    def at(self, parameters: Parameters) -> Point:
        *hidden, (W, b) = layers = self.layers(parameters)
        inputs, family = layer_inputs(layers, self.features), self.family
        last = work_through(inputs[-1], self.one_hot, W, b, self.l2, family.mean, family.loss)
        value, gradients = last.objective, []
        for (V, _), (dV, dc) in zip(hidden, backward(layers, inputs, last.error), strict=True):
            value += self.l2 / 2 * float((V**2).sum())
            gradients.append(Layer(dV / self.count + self.l2 * V, dc / self.count))
        gradient = flatten([*gradients, Layer(last.weights_gradient, last.bias_gradient)])
        accuracy = np.mean(per_class(last.scores).argmax(axis=1) == self.targets)
        measures = Measures(value, float(last.losses.mean(dtype=float)), float(accuracy))
        return Point(parameters, gradient, measures)

    def measure(self, parameters: Parameters) -> Measures:
        return self.at(parameters).measures

    def estimate(self, parameters: Parameters, rows: Array) -> Point:
        """The gradient as a batch of rows sees it."""
        return self.of_rows(rows).at(parameters)

    # With a 1 appended to each row x for the bias, a linear model's Hessian is
    # `mean(x xᵀ ⊗ S) + l2`, where S is the k × k Hessian of the row's loss by its scores.

    def means(self, parameters: Parameters) -> Probabilities:
        return self.family.mean(forward(self.layers(parameters), self.features))

    def hessian(self, parameters: Parameters) -> Array:
        """The whole matrix, in double precision. Its size is the parameter count squared."""
        k, x = self.columns, with_ones(self.features.astype(float))
        mean = self.family.mean(x @ parameters.reshape(-1, k))
        blocks = np.empty((x.shape[1], k, x.shape[1], k))
        for a, b in combinations_with_replacement(range(k), 2):
            score_a_rises = np.broadcast_to(np.eye(k)[a], mean.shape)
            s_ab = self.family.mean_change(mean, score_a_rises)[:, b]
            blocks[:, a, :, b] = blocks[:, b, :, a] = (x.T * s_ab) @ x / self.count
        return np.asarray(blocks.reshape(parameters.size, -1) + np.diag(self.l2_each))

    def hessian_product(self, parameters: Parameters) -> LinearMap:
        """`v → Hv` for the price of one gradient, without ever forming H."""
        mean = self.means(parameters)

        def times(vector: Parameters) -> Parameters:
            change = self.family.mean_change(mean, forward(self.layers(vector), self.features))
            product = flatten([Layer(self.features.T @ change, change.sum(axis=0))])
            return np.asarray(product / self.count + self.l2_each * vector)

        return times

    def without_shift(self, direction: Parameters) -> Parameters:
        """Take out "add the same to every class", where that changes no probability."""
        if not (self.family.ignores_shift and self.is_linear):
            return direction
        by_class = direction.reshape(-1, self.columns)
        return np.asarray((by_class - by_class.mean(axis=1, keepdims=True)).ravel())

    # Two hints for the optimizers. They change how soon one arrives, and not where.

    def inverse_hessian_guess(self, parameters: Parameters | None = None) -> LinearMap:
        """A rough `v → H⁻¹v`: a heavy penalty makes the weights far stiffer than the biases."""
        return lambda vector: vector / (1 + self.l2_each)

    def head_start(self) -> Parameters | None:
        """Parameters near the minimum, if some can be had cheaply."""
        return None


def with_ones(features: Features) -> Features:
    return np.column_stack([features, np.ones(len(features), features.dtype)])
