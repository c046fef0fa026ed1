"""The engine as a scikit-learn classifier, for any table of numbers. It needs scikit-learn."""

import warnings
from collections import deque
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from digitpad.engine.arrays import Array
from digitpad.engine.families import SOFTMAX, per_class
from digitpad.engine.fast.blocks import one_blas_thread
from digitpad.engine.fast.tables import Standardised, among_the_rows
from digitpad.engine.fitting import Schedule, fit
from digitpad.engine.network import initial_layers
from digitpad.engine.objective import Objective
from digitpad.engine.optimizers import Ending
from digitpad.engine.optimizers.lbfgs import LBFGS
from digitpad.engine.optimizers.newton import Newton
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

TINY = 5e6  # a measure of the Hessian's cost, under which Newton's fewer steps pay for it


class SoftmaxRegression(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Minimise `mean cross-entropy + l2/2 · ‖W‖²`. The columns need no scaling.

    For three classes or more, that is `LogisticRegression(C=1 / (l2 * n_rows))`. With two it is
    `C=2 / (l2 * n_rows)`, and `coef_` is the difference of their weights. The fit ends once it
    expects to gain less than the share `tol` of the objective, or after `max_iter` steps.
    """

    def __init__(self, l2: float = 1e-4, tol: float = 1e-5, max_iter: int = 500) -> None:
        self.l2, self.tol, self.max_iter = l2, tol, max_iter

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        for name, kind in (("l2", Real), ("tol", Real), ("max_iter", Integral)):
            value: Any = getattr(self, name)
            if not (isinstance(value, kind) and 0 <= float(value) < np.inf):
                raise ValueError(f"{name} must be a number that is 0 or more, not {value!r}.")
        X, y = validate_data(self, X, y, dtype=[np.float64, np.float32])
        check_classification_targets(y)
        self.classes_, targets = np.unique(np.asarray(y), return_inverse=True)
        if len(self.classes_) < 2:
            raise ValueError("Training needs two classes or more, and y has only one class.")
        table = np.asarray(X)
        rows, axes = among_the_rows(table) if table.shape[1] > len(table) else (table, None)
        start = initial_layers(rows.shape[1], 0, len(self.classes_))
        objective = Standardised.of(Objective(SOFTMAX, rows, targets, self.l2, start))
        schedule = Schedule(self.max_iter, tolerance=self.tol)
        is_tiny = len(rows) * ((rows.shape[1] + 8) * len(self.classes_)) ** 2 < TINY
        optimizer = (Newton if is_tiny else LBFGS)(tolerance=self.tol)
        with one_blas_thread():
            (last,) = deque(fit(objective, optimizer, schedule), maxlen=1)
        if last.ending in (Ending.OUT_OF_EPOCHS, Ending.NO_MINIMUM):
            warnings.warn(ENDINGS[last.ending], ConvergenceWarning, stacklevel=2)
        ((weights, bias),) = objective.layers(objective.to_raw(last.parameters))
        if axes is not None:
            weights = axes @ weights
            bias = bias - table.mean(axis=0) @ weights
        if len(self.classes_) == 2:
            weights, bias = np.diff(weights), np.diff(bias)
        self.coef_, self.intercept_, self.n_iter_ = weights.T, bias, last.number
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
        return per_class(validate_data(self, X, reset=False) @ self.coef_.T + self.intercept_)
