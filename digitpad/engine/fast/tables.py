"""Numbers of any scale: work in coordinates that are alike in scale, and bring the weights back.

The objective stays the same, since each weight's penalty is scaled to match.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np

from digitpad.engine.arrays import Array, Features, Parameters
from digitpad.engine.fast.objective import FastObjective
from digitpad.engine.network import Layer, flatten
from digitpad.engine.objective import LinearMap, Objective

MAX_BLOCKS = 3e7  # numbers in the preconditioner, beyond which it costs more than it saves


@dataclass(frozen=True, eq=False)
class Standardised(FastObjective):
    """The same objective, on columns with a mean of 0 and a spread of about 1."""

    mean: Array = field(kw_only=True)
    scale: Array = field(kw_only=True)

    @classmethod
    def of(cls, raw: Objective) -> Self:
        mean = raw.features.mean(axis=0, dtype=float).astype(raw.features.dtype)
        X = np.subtract(raw.features, mean, order="C")
        scale = np.sqrt(np.einsum("ij,ij->j", X, X, dtype=float) / len(X) + raw.l2).astype(X.dtype)
        scale[scale == 0] = 1
        X /= scale
        least_l2 = raw.l2 / float(scale.max()) ** 2  # which the test of an ending counts on
        return cls(raw.family, X, raw.targets, least_l2, raw.start, mean=mean, scale=scale)

    @cached_property
    def l2_each(self) -> Parameters:
        (W, b), *later = self.layers(super().l2_each * self.scale.max() ** 2)
        return flatten([Layer(W / self.scale[:, None] ** 2, b), *later])

    def inverse_hessian_guess(self, parameters: Parameters | None = None) -> LinearMap:
        if self.columns * self.features.shape[1] ** 2 > MAX_BLOCKS:
            return Objective.inverse_hessian_guess(self)
        return super().inverse_hessian_guess(parameters)

    def to_raw(self, parameters: Parameters) -> Parameters:
        (W, b), *later = self.layers(parameters)
        W = W / self.scale[:, None]
        return flatten([Layer(W, b - self.mean @ W), *later])

    def from_raw(self, parameters: Parameters) -> Parameters:
        (W, b), *later = self.layers(parameters)
        return flatten([Layer(W * self.scale[:, None], b + self.mean @ W), *later])

    def gradient_from_raw(self, gradient: Parameters) -> Parameters:
        (dW, db), *later = self.layers(gradient)
        return flatten([Layer((dW - np.outer(self.mean, db)) / self.scale[:, None], db), *later])


@dataclass(frozen=True, eq=False)
class Unscaled(FastObjective):
    """The columns stay as they are, for gradient descent to feel; only the hints standardise."""

    @cached_property
    def inner(self) -> Standardised:
        return Standardised.of(self)

    def first_parameters(self) -> Parameters:
        (W, b), *later = self.layers(super().first_parameters())
        sizes = np.abs(self.features[:: self.count // 1000 + 1]).max(axis=0).clip(1)
        return flatten([Layer(W / sizes[:, None], b), *later])  # hidden units expect about 0 to 1

    def inverse_hessian_guess(self, parameters: Parameters | None = None) -> LinearMap:
        inner = self.inner
        guess = inner.inverse_hessian_guess(
            None if parameters is None else inner.from_raw(parameters)
        )
        return lambda vector: inner.to_raw(guess(inner.gradient_from_raw(vector)))

    def head_start(self) -> Parameters | None:
        near = self.inner.head_start()
        return None if near is None else self.inner.to_raw(near)


def among_the_rows(X: Features) -> tuple[Features, Array]:
    """Fewer axes for a table that is wider than tall, since the best weights are a mix of its
    centred rows: each row's place on those axes, and the axes."""
    centred = X - X.mean(axis=0)
    values, vectors = np.linalg.eigh((centred @ centred.T).astype(float))
    kept = values >= values[-1] * 10 * np.finfo(X.dtype).eps
    lengths = np.sqrt(values[kept].clip(np.finfo(float).tiny))
    axes = centred.T @ (vectors[:, kept] / lengths).astype(X.dtype)
    return (vectors[:, kept] * lengths).astype(X.dtype), axes
