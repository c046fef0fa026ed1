"""Softmax regression, from the features to the gradient.

With n rows, d features and k classes:

    Z  = XW + b                       n × k   a score for each class
    P  = softmax(Z)                   n × k   the scores as probabilities
    L  = mean(−log P[true class])             the loss
    dZ = (P − Y) / n                  n × k   ∂L/∂Z, where Y holds the true classes, one-hot
    dW = Xᵀ dZ                        d × k   ∂L/∂W
    db = the sum of dZ's rows         k       ∂L/∂b

Every training run gets its gradient from `loss_and_gradient`, and objective.py adds the penalty.

See C. M. Bishop, Pattern Recognition and Machine Learning (2006), section 4.3.4, "Multiclass
logistic regression", which sums over the rows where we average.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from digitpad.engine.arrays import (
    Bias,
    Features,
    Losses,
    OneHot,
    Probabilities,
    Scores,
    Targets,
    Weights,
)


def one_hot(targets: Targets, classes: int) -> OneHot:
    """Each row gets a 1 in the column of its class, and 0 in the others."""
    # This equals np.eye(classes)[targets], stored class by class, which is quicker to sum.
    return np.eye(classes, dtype=np.float32).take(targets, axis=1).T


def softmax(Z: Scores) -> Probabilities:
    """P = exp(Z) / Σ exp(Z), with the sum taken along each row."""
    # Subtracting the largest score changes no probability, and keeps exp from overflowing.
    exponentials = np.exp(Z - Z.max(axis=1, keepdims=True))
    return np.asarray(exponentials / exponentials.sum(axis=1, keepdims=True))


def cross_entropy(Z: Scores, Y: OneHot) -> Losses:
    """Each row's −log P[true class], which is log Σ exp(Z) − Z[true class].

    It is worked out from the scores, because a tiny P would round to 0, which has no logarithm.
    """
    Z = Z - Z.max(axis=1, keepdims=True)  # this keeps exp from overflowing, as in `softmax`
    log_of_total = np.log(np.exp(Z).sum(axis=1))
    true_class_score = (Y * Z).sum(axis=1)
    return np.asarray(log_of_total - true_class_score)


class Calculation(NamedTuple):
    """Every line of the calculation, named as at the top of this file."""

    Z: Scores
    P: Probabilities
    L: float
    dZ: Scores
    dW: Weights
    db: Bias


def loss_and_gradient(
    X: Features,
    Y: OneHot,
    W: Weights,
    b: Bias,
    n: int,
    mean: Callable[[Scores], Probabilities] = softmax,
    loss: Callable[[Scores, OneHot], Losses] = cross_entropy,
) -> Calculation:
    """The mean loss of n rows, and its gradient.

    X may be just a block of the n rows. The blocks' L, dW and db then add up to the whole.
    Logistic regression and least squares have the same gradient, so they use this function too,
    with their own `mean` in place of the softmax and their own `loss` (see families.py).
    """
    Z = X @ W + b
    P = mean(Z)
    L = loss(Z, Y).sum(dtype=float) / n

    dZ = (P - Y) / n
    dW = X.T @ dZ
    db = dZ.sum(axis=0)
    return Calculation(Z, P, float(L), dZ, dW, db)
