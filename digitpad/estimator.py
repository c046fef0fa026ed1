"""The engine as a scikit-learn classifier, for dense tables of numbers. It needs scikit-learn."""

import warnings
from collections.abc import Mapping
from dataclasses import replace
from numbers import Integral, Real
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from digitpad.engine.arrays import Array, Features, Targets
from digitpad.engine.families import ONE_VS_ALL, SOFTMAX, per_class
from digitpad.engine.fast.accelerating import accelerated
from digitpad.engine.fast.algebra import axes_among_rows, mean_row
from digitpad.engine.fast.blocks import one_blas_thread
from digitpad.engine.fast.discriminant import discriminant_layer
from digitpad.engine.fast.scaling import Scaling
from digitpad.engine.fitting import Schedule, fit, last_of
from digitpad.engine.network import Layer, flatten, initial_layers
from digitpad.engine.objective import Objective
from digitpad.engine.optimizers import Ending, Optimizer
from digitpad.engine.optimizers.lbfgs import LBFGS
from digitpad.engine.optimizers.newton import Newton
from digitpad.engine.penalty import Penalty
from digitpad.engine.row_weights import EVEN, RowWeights
from digitpad.wording import ENDINGS

try:
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_is_fitted, validate_data
except ImportError as error:
    raise ImportError(
        "digitpad.estimator needs scikit-learn: install digitpad[sklearn]."
    ) from error

CHEAP_HESSIAN = 5e6  # with fewer multiplications than this in H, Newton's fewer steps pay for it
WIDE = 4  # a table with this many times more columns than rows is worth giving fewer axes

ClassWeight = Mapping[Any, float] | Literal["balanced"] | None


class SoftmaxRegression(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Minimise `mean cross-entropy + l2/2 · ‖W‖²`. The columns need no scaling.

    For three classes or more, that is `LogisticRegression(C=1 / (l2 * n_rows))`. With two it is
    `C=2 / (l2 * n_rows)`, and `coef_` is the difference of their weights. The fit ends once it
    expects to gain less than the share `tol` of the objective, or after `max_iter` steps.

    A row's weight is its `sample_weight` times its class's `class_weight`, and it counts as that
    many copies of the row would. `n_rows` is then the total weight. `class_weight` maps labels to
    weights, or is "balanced", which gives every class the same total. Sparse tables are refused.
    """

    def __init__(
        self,
        l2: float = 1e-4,
        tol: float = 1e-5,
        max_iter: int = 500,
        class_weight: ClassWeight = None,
    ) -> None:
        self.l2 = l2
        self.tol = tol
        self.max_iter = max_iter
        self.class_weight = class_weight

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        self._check_settings()
        table, labels = validate_data(self, X, y, dtype=[np.float64, np.float32])
        if labels.dtype.kind not in "iu":  # whole numbers always pass, and the check is slow
            check_classification_targets(labels)
        self.classes_, targets = np.unique(labels, return_inverse=True)
        if len(self.classes_) < 2:
            raise ValueError("Training needs two classes or more, and y has only one class.")

        if sample_weight is None and self.class_weight is None:
            weights, bias = self._fit_layer(table, targets, EVEN)
        else:
            row_weights = weights_of_rows(sample_weight, self.class_weight, self.classes_, targets)
            weights, bias = self._fit_weighted(table, targets, row_weights.astype(table.dtype))
        self.coef_ = weights.T
        self.intercept_ = bias
        if self._ending in (Ending.OUT_OF_EPOCHS, Ending.NO_MINIMUM):
            warnings.warn(ENDINGS[self._ending], ConvergenceWarning, stacklevel=2)
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        scores = self._scores(X)
        return scores[:, 1] if len(self.classes_) == 2 else scores

    def predict_proba(self, X: ArrayLike) -> Array:
        return SOFTMAX.mean(self._scores(X))

    def predict_log_proba(self, X: ArrayLike) -> Array:
        scores = self._scores(X)
        return np.asarray(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))

    def predict(self, X: ArrayLike) -> Array:
        best = self._scores(X).argmax(axis=1)
        return np.asarray(self.classes_[best])

    def _scores(self, X: ArrayLike) -> Array:
        check_is_fitted(self)
        table = validate_data(self, X, reset=False)
        return per_class(table @ self.coef_.T + self.intercept_)

    def _check_settings(self) -> None:
        for name, kind in (("l2", Real), ("tol", Real), ("max_iter", Integral)):
            value: Any = getattr(self, name)
            is_usable = isinstance(value, kind) and 0 <= float(value) < np.inf
            if not is_usable:
                raise ValueError(f"{name} must be a number that is 0 or more, not {value!r}.")

    def _fit_weighted(self, table: Features, targets: Targets, row_weights: Array) -> Layer:
        """Fit to the rows that have any weight. A class with no such row gets probability 0."""
        has_weight = row_weights > 0
        if not has_weight.all():
            table = table[has_weight]
        learnt_classes, targets = np.unique(targets[has_weight], return_inverse=True)
        if len(learnt_classes) < 2:
            raise ValueError("Training needs two classes or more whose weight is above zero.")
        layer = self._fit_layer(table, targets, RowWeights(row_weights[has_weight]).with_mean_one())
        if len(learnt_classes) == len(self.classes_):
            return layer
        return layer_for_all_classes(layer, learnt_classes, len(self.classes_))

    def _fit_layer(self, table: Features, targets: Targets, row_weights: RowWeights) -> Layer:
        rows, columns = table.shape
        if columns > WIDE * rows:
            return self._fit_wide(table, targets, row_weights)
        return self._fit_standardised(table, targets, row_weights)

    def _fit_wide(self, table: Features, targets: Targets, row_weights: RowWeights) -> Layer:
        """The best weights are a mix of the centred rows, so the fit needs only their axes."""
        mean = mean_row(table)
        centred = table - mean
        _, axes = axes_among_rows(centred, len(table))
        if not axes.size:  # every row is the same
            return self._fit_standardised(table, targets, row_weights)
        weights_along_axes, bias = self._fit_standardised(centred @ axes, targets, row_weights)
        weights = axes @ weights_along_axes
        return Layer(weights, bias - mean @ weights)

    def _fit_standardised(
        self, table: Features, targets: Targets, row_weights: RowWeights
    ) -> Layer:
        """Fit on columns that are alike in scale, and give the layer for the table as it is."""
        scaling = Scaling.standardising(table, self.l2, row_weights)
        objective = self._objective_of(scaling(table), targets, row_weights, scaling.spread)
        optimizer: Optimizer
        parameter_count = objective.penalty.strengths.size
        if objective.count * parameter_count**2 < CHEAP_HESSIAN:
            objective = replace(objective, start=[discriminant_layer(objective)])
            optimizer = Newton(tolerance=self.tol)
        else:
            objective = accelerated(objective)
            optimizer = LBFGS(tolerance=self.tol)

        schedule = Schedule(self.max_iter, tolerance=self.tol)
        with one_blas_thread():
            last = last_of(fit(objective, optimizer, schedule))
        self.n_iter_ = last.number
        self._ending = last.ending
        (layer,) = objective.layers(last.parameters)
        return scaling.layer_for_raw(layer)

    def _objective_of(
        self, scaled: Features, targets: Targets, row_weights: RowWeights, spread: Array
    ) -> Objective:
        """The table's own objective: a weight on a scaled column has its penalty scaled too."""
        family = SOFTMAX
        l2 = float(self.l2)
        classes = int(targets.max()) + 1
        if classes == 2:
            # Softmax on two classes is logistic regression with half the L2, and half the weights.
            family = ONE_VS_ALL
            l2 /= 2
        columns = family.columns(classes)
        on_weights = np.repeat(l2 / spread / spread, columns)
        penalty = Penalty(flatten([Layer(on_weights, np.zeros(columns, scaled.dtype))]))
        start = initial_layers(len(spread), 0, columns)
        return Objective(family, scaled, targets, penalty, start, row_weights)


def weights_of_rows(
    sample_weight: ArrayLike | None, class_weight: ClassWeight, classes: Array, targets: Targets
) -> Array:
    """Each row's own weight times its class's, as a share of the largest."""
    own = np.asarray(1 if sample_weight is None else sample_weight)
    if own.shape not in ((), targets.shape):
        raise ValueError(
            f"sample_weight needs a number for each of the {len(targets):,} rows, "
            f"and has the shape {own.shape}."
        )
    own = shares_of_largest(np.broadcast_to(own, targets.shape), "sample_weight")
    class_totals = np.bincount(targets, own)
    by_class = weights_of_classes(class_weight, classes, class_totals)
    return shares_of_largest(own * by_class[targets], "sample_weight times class_weight")


def weights_of_classes(class_weight: ClassWeight, classes: Array, totals: Array) -> Array:
    """A weight for each class. `totals` are the sums of the classes' sample weights."""
    if class_weight is None:
        return np.ones(len(classes))
    if isinstance(class_weight, str) and class_weight == "balanced":
        return np.asarray(1 / np.where(totals > 0, totals, 1))
    if not isinstance(class_weight, Mapping):
        raise ValueError(
            f'class_weight must be a dictionary, "balanced" or None, not {class_weight!r}.'
        )
    labels = classes.tolist()
    unknown = [label for label in class_weight if label not in labels]
    names_every_class = all(label in class_weight for label in labels)
    if unknown and not names_every_class:  # a spare label is harmless, but a mistyped one is not
        raise ValueError(f"class_weight names {unknown}, but the classes in y are {labels}.")
    return shares_of_largest([class_weight.get(label, 1) for label in labels], "class_weight")


def shares_of_largest(weights: ArrayLike, name: str) -> Array:
    """Check some weights, and divide them by the largest, so that no sum of them can overflow."""
    try:
        numbers = np.asarray(weights, float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold only numbers: {error}.") from None
    is_usable = np.isfinite(numbers) & (numbers >= 0)
    if not is_usable.all():
        raise ValueError(f"{name} must be finite and 0 or more, not {numbers[~is_usable][0]}.")
    if not numbers.any():
        raise ValueError(f"{name} is zero for every row.")
    return np.asarray(numbers / numbers.max())


def layer_for_all_classes(layer: Layer, learnt_classes: Array, classes: int) -> Layer:
    """Widen a layer that knows only some classes. The others score −∞, whatever the row."""
    if len(learnt_classes) == 2:  # its lone score is the second class's lead over the first
        halves = np.array([-0.5, 0.5])
        layer = Layer(layer.weights * halves, layer.bias * halves)
    weights = np.zeros((len(layer.weights), classes), layer.weights.dtype)
    weights[:, learnt_classes] = layer.weights
    bias = np.full(classes, -np.inf, layer.bias.dtype)
    bias[learnt_classes] = layer.bias
    return Layer(weights, bias)
