"""What training minimises, `mean loss + l2/2 · ‖W‖²`, as a function of one vector of parameters."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from math import nan
from operator import getitem
from typing import NamedTuple, Protocol, TypeVar

import numpy as np

from digitpad.engine.arrays import (
    Array,
    Features,
    OneHot,
    Parameters,
    Probabilities,
    Scores,
    Targets,
)
from digitpad.engine.families import Family, per_class, wanted_outputs
from digitpad.engine.network import Layer, backward, flatten, forward, layer_inputs, unflatten
from digitpad.engine.penalty import Penalty
from digitpad.engine.row_weights import EVEN, RowWeights
from digitpad.engine.softmax import loss_and_gradient

T = TypeVar("T")
LinearMap = Callable[[Parameters], Parameters]


class Measures(NamedTuple):
    """How good some parameters are."""

    value: float
    """The objective: the loss plus the penalty."""
    loss: float
    accuracy: float


UNMEASURED = Measures(nan, nan, nan)


@dataclass(frozen=True)
class Point:
    """The objective at one setting of the parameters."""

    parameters: Parameters
    gradient: Parameters
    measures: Measures = UNMEASURED
    means: Probabilities = field(default_factory=lambda: np.empty((0, 0)), repr=False)
    """Each row's probabilities P, which are kept because the Hessian depends on them."""

    @property
    def value(self) -> float:
        return self.measures.value


class BlockMap(Protocol):
    """Cuts the features into blocks of rows, and gives `work(block, its rows)` for each in turn."""

    def __call__(self, work: Callable[[Features, slice], T], features: Features) -> Iterable[T]: ...


def in_one_block(work: Callable[[Features, slice], T], features: Features) -> Iterable[T]:
    """The plainest `BlockMap`, which takes all the rows as one block."""
    return [work(features, slice(None))]


@dataclass(frozen=True, eq=False)
class Objective:
    """A family's mean loss on some rows, plus a penalty."""

    family: Family
    features: Features
    targets: Targets
    l2: float | Penalty
    """The strength of the usual penalty on the weights, or another penalty in its place."""
    start: Sequence[Layer]
    """The layers that an optimizer starts from. They also give the parameters their shapes."""
    row_weights: RowWeights = EVEN
    """How much each row counts in the loss. Usually they all count the same."""

    # `fast/` fills in the rest. They change how soon a fit reaches the minimum, not where it is.
    _: KW_ONLY
    over_blocks: BlockMap = in_one_block
    batch_of: Callable[[Features, Array], Features] = getitem
    """Gives `features[rows]`."""
    preconditioner: Callable[[Point], LinearMap] | None = None
    """Gives a cheap stand-in for `v → H⁻¹v` at a point."""
    head_start: Callable[[], Parameters] | None = None
    """Gives parameters that are near the minimum."""

    @property
    def count(self) -> int:
        """n, the number of rows."""
        return len(self.targets)

    @property
    def columns(self) -> int:
        """k, the number of scores that a row gets."""
        return len(self.start[-1].bias)

    @property
    def is_linear(self) -> bool:
        return len(self.start) == 1

    @cached_property
    def one_hot(self) -> OneHot:
        """Y, the outputs that a perfect model would give for each row."""
        return wanted_outputs(self.targets, self.columns)

    @cached_property
    def penalty(self) -> Penalty:
        if isinstance(self.l2, Penalty):
            return self.l2
        return Penalty.on_weights(self.l2, self.start, self.features.dtype)

    def first_parameters(self) -> Parameters:
        return flatten(self.start).astype(self.features.dtype)

    def layers(self, parameters: Parameters) -> tuple[Layer, ...]:
        return unflatten(parameters, self.start)

    def at(self, parameters: Parameters) -> Point:
        """The value and the gradient, from every row."""
        return self._evaluate(
            parameters, self.features, self.one_hot, self.targets, self.row_weights
        )

    def estimate(self, parameters: Parameters, rows: Array) -> Point:
        """The value and the gradient, from a batch of the rows."""
        targets = self.targets[rows]
        Y = wanted_outputs(targets, self.columns)
        batch = self.batch_of(self.features, rows)
        return self._evaluate(parameters, batch, Y, targets, self.row_weights[rows])

    def _evaluate(
        self,
        parameters: Parameters,
        features: Features,
        Y: OneHot,
        targets: Targets,
        row_weights: RowWeights,
    ) -> Point:
        """Add up each block's share of the loss and of the gradient, and then the penalty's."""
        layers = self.layers(parameters)
        W, b = layers[-1]
        family = self.family
        n = len(targets)

        def share_of(X: Features, rows: slice) -> tuple[float, Parameters, int, Probabilities]:
            inputs = layer_inputs(layers, X)
            # Unless the rows have weights, `calculate` is `loss_and_gradient` itself.
            calculate = row_weights[rows].applied_to(loss_and_gradient)
            Z, P, L, dZ, dW, db = calculate(inputs[-1], Y[rows], W, b, n, family.mean, family.loss)
            hidden_gradients = backward(layers, inputs, dZ)  # a linear model has none
            gradient = flatten([*hidden_gradients, Layer(dW, db)])
            return L, gradient, count_right(Z, targets[rows]), P

        shares = self.over_blocks(share_of, features)
        losses, gradients, right_counts, means = zip(*shares, strict=True)
        penalty, penalty_gradient = self.penalty.value_and_gradient(parameters)
        loss = sum(losses)
        gradient = sum(gradients, start=penalty_gradient)
        measures = Measures(value=loss + penalty, loss=loss, accuracy=sum(right_counts) / n)
        return Point(parameters, gradient, measures, np.concatenate(means))

    def measure(self, parameters: Parameters) -> Measures:
        """The measures that `at` gives, for half the work, since they need no gradient."""
        layers = self.layers(parameters)
        Y = self.one_hot

        def totals_of(X: Features, rows: slice) -> tuple[float, int]:
            Z = np.asfortranarray(forward(layers, X))  # class by class, which is quicker to sum
            losses = self.row_weights[rows].times(self.family.loss(Z, Y[rows]))
            return float(losses.sum(dtype=float)), count_right(Z, self.targets[rows])

        losses, right_counts = zip(*self.over_blocks(totals_of, self.features), strict=True)
        penalty, _ = self.penalty.value_and_gradient(parameters)
        loss = sum(losses) / self.count
        return Measures(value=loss + penalty, loss=loss, accuracy=sum(right_counts) / self.count)

    def hessian(self, parameters: Parameters) -> Array:
        """A linear model's second derivatives, H = mean(x xᵀ ⊗ S) + the penalty's strengths.

        x is a row with a 1 appended for the bias, and S is the k × k Hessian of the row's loss by
        its scores. H has a row and a column for each parameter, in double precision.
        """
        k = self.columns

        def total_of(_: Features, rows: slice) -> Array:
            x = with_ones(self.features[rows]).astype(float, copy=False)
            # Stored class by class, the scores can be summed over the classes sooner.
            mean = self.family.mean(np.asfortranarray(x @ parameters.reshape(-1, k)))
            xT = np.ascontiguousarray(self.row_weights[rows].times(x).T)
            total = np.empty((len(xT), k, len(xT), k))
            for a, rise_of_score_a in enumerate(np.eye(k)):
                S_a = self.family.mean_change(mean, rise_of_score_a)  # row a of each row's S
                for b in range(a + 1):
                    between_a_and_b = (xT * S_a[:, b]) @ x
                    total[:, a, :, b] = between_a_and_b
                    total[:, b, :, a] = between_a_and_b  # H is symmetric
            return total.reshape(parameters.size, parameters.size)

        total = sum(self.over_blocks(total_of, self.features))
        return np.asarray(total / self.count + np.diag(self.penalty.strengths))

    def hessian_times(self, point: Point, vector: Parameters) -> Parameters:
        """A linear model's Hv, for the price of one gradient, without ever forming H."""
        direction = self.layers(vector)

        def total_of(X: Features, rows: slice) -> Parameters:
            change = self.family.mean_change(point.means[rows], forward(direction, X))
            change = self.row_weights[rows].times(change)
            return flatten([Layer(X.T @ change, change.sum(axis=0))])

        total = sum(self.over_blocks(total_of, self.features))
        return np.asarray(total / self.count + self.penalty.strengths * vector)

    def inverse_hessian_guess(self, point: Point | None = None) -> LinearMap:
        """A rough `v → H⁻¹v`. Without a point or a preconditioner, it goes by the penalty alone."""
        if point and self.preconditioner:
            return self.preconditioner(point)
        stiffness = 1 + self.penalty.strengths
        return lambda vector: vector / stiffness

    def without_shift(self, direction: Parameters) -> Parameters:
        """The direction without its part that adds the same to every class's score.

        Softmax ignores such a shift, so a step along it would be wasted.
        """
        if not (self.family.ignores_shift and self.is_linear):
            return direction
        by_class = direction.reshape(-1, self.columns)
        return np.asarray((by_class @ self._centring_matrix).ravel())

    @cached_property
    def _centring_matrix(self) -> Array:
        """The k × k matrix that takes from each number in a row the mean of that row."""
        return np.asarray(np.eye(self.columns) - 1 / self.columns, self.features.dtype)


def count_right(Z: Scores, targets: Targets) -> int:
    """How many rows give their highest score to their own class."""
    return int(np.count_nonzero(per_class(Z).argmax(axis=1) == targets))


def with_ones(features: Features) -> Features:
    """Append a column of ones, whose weights are then the biases."""
    ones = np.ones((len(features), 1), features.dtype)
    return np.concatenate([features, ones], axis=1)
