"""A start that saves Newton's method about half of its steps on a small table."""

import numpy as np

from digitpad.engine.network import Layer
from digitpad.engine.objective import Objective
from digitpad.engine.softmax import one_hot

RIDGE = 0.06  # is added to each feature's variance in a class, so that the start is not too sure
PENALTY_RIDGE = 10  # the penalty's strength counts as this many times as much variance


def discriminant_layer(objective: Objective) -> Layer:
    """The best layer if the classes were Gaussians with one covariance C, which takes no search.

    A class with mean m and a share s of the rows gets w = C⁻¹m, and b = log s − m·w / 2. This is
    linear discriminant analysis. The features must be standardised, and every class have a row.
    """
    X = objective.features
    row_weights = objective.row_weights
    counts = np.bincount(objective.targets, row_weights.values)
    Y = row_weights.times(one_hot(objective.targets, len(counts)))
    means = Y.T @ X / counts[:, None]
    within = X - means[objective.targets]
    (strengths,) = objective.layers(objective.penalty.strengths)
    ridge = RIDGE + PENALTY_RIDGE * strengths.weights[:, 0]
    covariance = within.T @ row_weights.times(within) / len(X) + np.diag(ridge)

    W = np.linalg.solve(covariance, means.T)
    b = np.log(counts) - (means.T * W).sum(axis=0) / 2
    if objective.columns == 1:  # a lone score is the second class's lead over the first
        return Layer(np.diff(W), np.diff(b))
    return Layer(W - W.mean(axis=1, keepdims=True), b - b.mean())
