"""Rows that count for more or less than others. Only the scikit-learn estimator has them.

A row of weight w counts as w copies of that row would. So its loss, its gradient and its curvature
are each multiplied by w, and nothing else changes.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from digitpad.engine.arrays import Array, Bias, Features, Losses, OneHot, Scores, Weights
from digitpad.engine.softmax import Calculation


@dataclass(frozen=True, eq=False)
class RowWeights:
    """How much each row counts."""

    values: Array | None = None
    """n numbers above 0, whose mean is 1. With None, every row counts once."""

    def __getitem__(self, rows: Array | slice) -> "RowWeights":
        return self if self.values is None else RowWeights(self.values[rows])

    def with_mean_one(self) -> "RowWeights":
        return self if self.values is None else RowWeights(self.values / self.values.mean())

    def times(self, by_row: Array) -> Array:
        """Multiply each row of an array, or each number of a vector, by that row's weight."""
        if self.values is None:
            return by_row
        return np.asarray((by_row.T * self.values).T)

    def applied_to(self, calculate: Callable[..., Calculation]) -> Callable[..., Calculation]:
        """The weighted form of `loss_and_gradient`.

        That function subtracts Y from P. Given wY and wP in their place, it finds w(P − Y).
        """
        if self.values is None:
            return calculate

        def calculate_weighted(
            X: Features,
            Y: OneHot,
            W: Weights,
            b: Bias,
            n: int,
            mean: Callable[[Scores], Array],
            loss: Callable[[Scores, OneHot], Losses],
        ) -> Calculation:
            def weighted_mean(Z: Scores) -> Array:
                return self.times(mean(Z))

            def weighted_loss(Z: Scores, _: OneHot) -> Losses:
                return self.times(loss(Z, Y))

            calculation = calculate(X, self.times(Y), W, b, n, weighted_mean, weighted_loss)
            return calculation._replace(P=mean(calculation.Z))

        return calculate_weighted


EVEN = RowWeights()
