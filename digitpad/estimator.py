"""The engine as a scikit-learn classifier, for any table of numbers. It needs scikit-learn."""

import warnings
from collections import deque
from dataclasses import replace
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from digitpad.engine.arrays import Array, Features, Targets
from digitpad.engine.families import ONE_VS_ALL, SOFTMAX, per_class
from digitpad.engine.fast.accelerating import accelerated
from digitpad.engine.fast.algebra import axes_among_rows, mean_row
from digitpad.engine.fast.blocks import one_blas_thread
from digitpad.engine.fast.discriminant import discriminant_layer
from digitpad.engine.fast.scaling import Scaling
from digitpad.engine.fitting import Schedule, fit
from digitpad.engine.network import Layer, flatten, initial_layers
from digitpad.engine.objective import Objective
from digitpad.engine.optimizers import Ending, Optimizer
from digitpad.engine.optimizers.lbfgs import LBFGS
from digitpad.engine.optimizers.newton import Newton
from digitpad.engine.penalty import Penalty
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


class SoftmaxRegression(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Minimise `mean cross-entropy + l2/2 · ‖W‖²`. The columns need no scaling.

    For three classes or more, that is `LogisticRegression(C=1 / (l2 * n_rows))`. With two it is
    `C=2 / (l2 * n_rows)`, and `coef_` is the difference of their weights. The fit ends once it
    expects to gain less than the share `tol` of the objective, or after `max_iter` steps.
    """

    def __init__(self, l2: float = 1e-4, tol: float = 1e-5, max_iter: int = 500) -> None:
        self.l2 = l2
        self.tol = tol
        self.max_iter = max_iter

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self._check_settings()
        table, labels = validate_data(self, X, y, dtype=[np.float64, np.float32])
        if labels.dtype.kind not in "iu":  # whole numbers always pass, and the check is slow
            check_classification_targets(labels)
        self.classes_, targets = np.unique(labels, return_inverse=True)
        if len(self.classes_) < 2:
            raise ValueError("Training needs two classes or more, and y has only one class.")

        rows, columns = table.shape
        fit_layer = self._fit_wide if columns > WIDE * rows else self._fit_standardised
        weights, bias = fit_layer(table, targets)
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
            if not (isinstance(value, kind) and 0 <= float(value) < np.inf):
                raise ValueError(f"{name} must be a number that is 0 or more, not {value!r}.")

    def _fit_wide(self, table: Features, targets: Targets) -> Layer:
        """The best weights are a mix of the centred rows, so the fit needs only their axes."""
        mean = mean_row(table)
        centred = table - mean
        _, axes = axes_among_rows(centred, len(table))
        if not axes.size:  # every row is the same
            return self._fit_standardised(table, targets)
        weights_along_axes, bias = self._fit_standardised(centred @ axes, targets)
        weights = axes @ weights_along_axes
        return Layer(weights, bias - mean @ weights)

    def _fit_standardised(self, table: Features, targets: Targets) -> Layer:
        """Fit on columns that are alike in scale, and give the layer for the table as it is."""
        scaling = Scaling.standardising(table, self.l2)
        objective = self._objective_of(scaling(table), targets, scaling.spread)
        optimizer: Optimizer
        if objective.count * objective.penalty.strengths.size**2 < CHEAP_HESSIAN:
            objective = replace(objective, start=[discriminant_layer(objective)])
            optimizer = Newton(tolerance=self.tol)
        else:
            objective = accelerated(objective)
            optimizer = LBFGS(tolerance=self.tol)

        schedule = Schedule(self.max_iter, tolerance=self.tol)
        with one_blas_thread():
            (last,) = deque(fit(objective, optimizer, schedule), maxlen=1)
        self.n_iter_ = last.number
        self._ending = last.ending
        (layer,) = objective.layers(last.parameters)
        return scaling.layer_for_raw(layer)

    def _objective_of(self, scaled: Features, targets: Targets, spread: Array) -> Objective:
        """The table's own objective: a weight on a scaled column has its penalty scaled too."""
        family = SOFTMAX
        l2 = float(self.l2)
        if len(self.classes_) == 2:
            # Softmax on two classes is logistic regression with half the L2, and half the weights.
            family = ONE_VS_ALL
            l2 /= 2
        columns = family.columns(len(self.classes_))
        on_weights = np.repeat(l2 / spread / spread, columns)
        penalty = Penalty(flatten([Layer(on_weights, np.zeros(columns, scaled.dtype))]))
        return Objective(family, scaled, targets, penalty, initial_layers(len(spread), 0, columns))
