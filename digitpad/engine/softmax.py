"""Softmax regression, from the features to the gradient.

    Z = XW + b                        a score for each class
    P = softmax(Z)                    scores become probabilities
    J = mean(−log P[true class]) + λ/2 · ‖W‖²
    ∂J/∂W = Xᵀ(P − Y)/n + λW          Y holds the true classes, one-hot

See C. M. Bishop, Pattern Recognition and Machine Learning (2006), section 4.3.4, "Multiclass
logistic regression", which sums over the rows where we average, and has no penalty.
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
    return np.eye(classes, dtype=np.float32)[targets]


def softmax(Z: Scores) -> Probabilities:
    # Subtracting the largest score changes no probability, and keeps exp from overflowing.
    raised = np.exp(Z - Z.max(axis=1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=1, keepdims=True))


def cross_entropy(Z: Scores, Y: OneHot) -> Losses:
    """−log P[true class]. It is worked out from the scores, because a tiny P would round to 0."""
    Z = Z - Z.max(axis=1, keepdims=True)
    return np.asarray(np.log(np.exp(Z).sum(axis=1)) - (Y * Z).sum(axis=1))


class Working(NamedTuple):
    """Every line of the calculation."""

    scores: Scores
    probabilities: Probabilities
    losses: Losses
    objective: float
    error: Scores
    weights_gradient: Weights
    bias_gradient: Bias


def work_through(
    X: Features,
    Y: OneHot,
    W: Weights,
    b: Bias,
    l2: float,
    mean: Callable[[Scores], Probabilities] = softmax,
    loss: Callable[[Scores, OneHot], Losses] = cross_entropy,
) -> Working:
    """Another family changes only `mean` and `loss`: its gradient has the same form."""
    n = len(X)
    Z = X @ W + b
    P = mean(Z)
    losses = loss(Z, Y)
    J = losses.mean(dtype=float) + l2 / 2 * (W**2).sum(dtype=float)
    error = P - Y
    return Working(Z, P, losses, float(J), error, X.T @ error / n + l2 * W, error.mean(axis=0))
