"""The objective in blocks of rows, on every core, with better hints for the optimizers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from digitpad.engine.arrays import Array, Features, OneHot, Parameters, Probabilities, Scores
from digitpad.engine.families import per_class
from digitpad.engine.fast.algebra import times, transposed_times
from digitpad.engine.fast.blocks import in_blocks
from digitpad.engine.fast.pixels import SCALE, PixelRows
from digitpad.engine.fast.preconditioner import exact_preconditioner, preconditioner
from digitpad.engine.fitting import Schedule, solve
from digitpad.engine.network import Layer, backward, flatten, layer_inputs
from digitpad.engine.objective import LinearMap, Measures, Objective, Point
from digitpad.engine.optimizers.lbfgs import LBFGS

# The head start is a fit to one row in so many, with as many times the L2, as suits fewer rows.
ONE_IN = 15
HEAD_START_STEPS = 20
FEWEST_SAMPLE_ROWS = 800


class Visit(NamedTuple):
    point: Point
    means: Probabilities


@dataclass(frozen=True, eq=False)
class FastObjective(Objective):
    _last: list[Visit] = field(default_factory=list, init=False, repr=False)
    """A line search ends on the point that the fit, and then a guess at H⁻¹, ask about next."""

    @cached_property
    def _one_hot(self) -> OneHot:
        return np.asfortranarray(self.one_hot)

    def penalised(self, parameters: Parameters) -> Parameters:
        """What `l2_each` pulls toward zero."""
        return parameters

    def at(self, parameters: Parameters) -> Point:
        return self._visit(parameters).point

    def means(self, parameters: Parameters) -> Probabilities:
        return self._visit(parameters).means

    def _visit(self, parameters: Parameters) -> Visit:
        if self._last and self._last[0].point.parameters is parameters:
            return self._last[0]
        layers = self.layers(parameters)
        means = np.empty_like(self._one_hot, parameters.dtype)

        def sums(rows: slice) -> tuple[Array, Parameters]:
            scores, gradient_of = self._forward(layers, rows)
            means[rows] = self.family.mean(scores)
            return self._tally(scores, rows), gradient_of(means[rows] - self._one_hot[rows])

        tally, gradient = np.zeros(2), np.zeros_like(parameters)
        for block_tally, block_gradient in in_blocks(sums, self.count):
            tally += block_tally
            gradient += block_gradient
        gradient = gradient / self.count + self.l2_each * self.penalised(parameters)
        self._last[:] = [
            Visit(Point(parameters, gradient, self._measures(parameters, tally)), means)
        ]
        return self._last[0]

    def measure(self, parameters: Parameters) -> Measures:
        layers = self.layers(parameters)

        def tally(rows: slice) -> Array:
            return self._tally(self._forward(layers, rows)[0], rows)

        return self._measures(parameters, np.asarray(sum(in_blocks(tally, self.count))))

    def _tally(self, scores: Scores, rows: slice) -> Array:
        """The sum of the losses, and the number right."""
        loss = self.family.loss(scores, self._one_hot[rows]).sum(dtype=float)
        right = np.count_nonzero(per_class(scores).argmax(axis=1) == self.targets[rows])
        return np.array([loss, right])

    def _measures(self, parameters: Parameters, tally: Array) -> Measures:
        loss, accuracy = (tally / self.count).tolist()
        penalty = float((self.l2_each * self.penalised(parameters) ** 2).sum(dtype=float)) / 2
        return Measures(loss + penalty, loss, accuracy)

    def estimate(self, parameters: Parameters, rows: Array) -> Point:
        scores, gradient_of = self._forward(self.layers(parameters), rows)
        error = (self.family.mean(scores) - self.one_hot.take(rows, axis=0)) / len(rows)
        return Point(parameters, gradient_of(error) + self.l2_each * parameters)

    def hessian(self, parameters: Parameters) -> Array:
        def share(rows: slice) -> Array:
            part = Objective(self.family, self.features[rows], self.targets[rows], 0, self.start)
            return part.hessian(parameters) * (part.count / self.count)

        return np.asarray(sum(in_blocks(share, self.count)) + np.diag(self.l2_each))

    def hessian_product(self, parameters: Parameters) -> LinearMap:
        means = self.means(parameters)

        def product(vector: Parameters) -> Parameters:
            direction = self.layers(vector)

            def block_sum(rows: slice) -> Parameters:
                change, gradient_of = self._forward(direction, rows)
                return gradient_of(self.family.mean_change(means[rows], change))

            total = sum(in_blocks(block_sum, self.count))
            return np.asarray(total / self.count + self.l2_each * vector)

        return product

    @cached_property
    def _exact_inverse(self) -> LinearMap:
        return exact_preconditioner(self)

    def inverse_hessian_guess(self, parameters: Parameters | None = None) -> LinearMap:
        if self.is_linear and self.family.is_quadratic:
            return self._exact_inverse
        if self.is_linear and parameters is not None:
            return preconditioner(self, self.means(parameters))
        return super().inverse_hessian_guess()

    def head_start(self) -> Parameters | None:
        count = self.count // ONE_IN
        if count < FEWEST_SAMPLE_ROWS or not self.is_linear or self.family.is_quadratic:
            return None
        rows = np.sort(np.random.default_rng(0).choice(self.count, count, replace=False))
        sample = replace(self.of_rows(rows), l2=self.l2 * ONE_IN)
        return flatten(solve(sample, LBFGS(fresh_looks=()), Schedule(HEAD_START_STEPS)))

    def _forward(
        self, layers: Sequence[Layer], rows: slice | Array
    ) -> tuple[Scores, Callable[[Scores], Parameters]]:
        """Some rows' scores, and the way back from a derivative by those to a summed gradient."""
        features: Any = self.features
        if not (isinstance(features, PixelRows) and isinstance(rows, slice)):
            scores, back = forward(layers, features[rows])
            return scores, lambda error: flatten(back(error))
        (weights, bias), *later = layers
        columns, values = features.inked(rows)
        scores, back = forward([Layer(weights[columns] * SCALE, bias), *later], values)

        def gradient_of(error: Scores) -> Parameters:
            first, *others = back(error)
            whole = np.zeros_like(weights)
            whole[columns] = first.weights * SCALE
            return flatten([Layer(whole, first.bias), *others])

        return scores, gradient_of


def forward(
    layers: Sequence[Layer], features: Features
) -> tuple[Scores, Callable[[Scores], list[Layer]]]:
    inputs = layer_inputs(layers, features)
    # Stored class by class, sums over the classes run several times faster.
    scores = np.asfortranarray(times(inputs[-1], layers[-1].weights))
    scores += layers[-1].bias

    def back(error: Scores) -> list[Layer]:
        last = Layer(transposed_times(inputs[-1], error), error.sum(axis=0))
        return [*backward(layers, inputs, error), last]

    return scores, back
