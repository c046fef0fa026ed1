"""Three generalised linear models. Each turns scores into a mean, and has a matching loss.

The mean is the model's prediction: for softmax, the probabilities. Each loss is chosen so that its
derivative by the scores is always `mean − Y`, which is why one gradient serves all three.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from digitpad.engine.arrays import Array, Losses, OneHot, Probabilities, Scores, Targets
from digitpad.engine.softmax import cross_entropy, one_hot, softmax


@dataclass(frozen=True)
class Family:
    """How scores become predictions, with the loss that suits that, and its curvature."""

    id: str
    mean: Callable[[Scores], Probabilities]
    """What the model expects Y to be, given the scores."""
    loss: Callable[[Scores, OneHot], Losses]
    mean_change: Callable[[Probabilities, Scores], Array]
    """Given a mean and a small change of its scores, how far the mean moves.

    That is the loss's Hessian times the change.
    """
    variance: Callable[[Probabilities], Array]
    """The variance of a target with this mean, which is the diagonal of the loss's Hessian."""
    steepness: float = 1
    """Roughly the loss's largest second derivative, relative to softmax. It scales the rate."""
    ignores_shift: bool = False
    """Whether adding one number to all of a row's scores leaves its mean as it is."""
    is_quadratic: bool = False
    """Whether the loss is a parabola, whose Hessian is the same everywhere."""
    is_yes_or_no: bool = False
    """Whether each score asks "is it this class?" by itself. Two classes then need one score."""
    takes_hidden_layer: bool = False
    """Whether the family is offered with a hidden layer, which needs rates that suit it."""

    def columns(self, classes: int) -> int:
        """How many scores a row gets."""
        if self.is_yes_or_no and classes == 2:
            return 1
        return classes

    def outputs(self, scores: Scores) -> Probabilities:
        """A mean for each class. If two classes share one score, its mean is the second class's."""
        mean = self.mean(scores)
        if scores.shape[1] == 1:
            return np.hstack([1 - mean, mean])
        return mean


def wanted_outputs(targets: Targets, columns: int) -> OneHot:
    """Y, the outputs that a perfect model would give.

    If two classes share one score, Y is one column: 0 for the first class and 1 for the second.
    """
    if columns == 1:
        return targets[:, None].astype(np.float32)
    return one_hot(targets, columns)


def per_class(scores: Scores) -> Scores:
    """A score for each class. If two classes share one score, the first gets 0, the second that."""
    if scores.shape[1] == 1:
        return np.concatenate([np.zeros_like(scores), scores], axis=1)
    return scores


def softmax_change(mean: Probabilities, change: Scores) -> Array:
    """(diag(p) − p pᵀ) · change, for each row's probabilities p."""
    average_change = (mean * change).sum(axis=1, keepdims=True)
    return np.asarray(mean * (change - average_change))


def softplus(scores: Scores) -> Array:
    """log(1 + exp(score)), written so that it cannot overflow."""
    return np.asarray(np.maximum(scores, 0) + np.log1p(np.exp(-np.abs(scores))))


def sigmoid(scores: Scores) -> Probabilities:
    """1 / (1 + exp(−score)), written so that it cannot overflow."""
    return np.asarray(np.exp(np.minimum(scores, 0)) / (1 + np.exp(-np.abs(scores))))


def logistic_loss(scores: Scores, Y: OneHot) -> Losses:
    """−log of the probability that each yes-or-no question gets its right answer, summed."""
    return np.asarray((softplus(scores) - Y * scores).sum(axis=1))


def bernoulli_variance(mean: Probabilities) -> Array:
    """p(1 − p), the variance of a target that is 1 with the probability p, and otherwise 0."""
    return np.asarray(mean * (1 - mean))


def half_squared_error(scores: Scores, Y: OneHot) -> Losses:
    """½ Σ (score − Y)² for each row. The half makes its derivative just `score − Y`."""
    return np.asarray(((scores - Y) ** 2).sum(axis=1) / 2)


SOFTMAX = Family(
    "softmax",
    mean=softmax,
    loss=cross_entropy,
    mean_change=softmax_change,
    variance=bernoulli_variance,
    ignores_shift=True,
    takes_hidden_layer=True,
)
ONE_VS_ALL = Family(
    "one-vs-all",
    mean=sigmoid,
    loss=logistic_loss,
    mean_change=lambda mean, change: bernoulli_variance(mean) * change,
    variance=bernoulli_variance,
    is_yes_or_no=True,
)
LEAST_SQUARES = Family(
    "least-squares",
    mean=lambda scores: scores,
    loss=half_squared_error,
    mean_change=lambda mean, change: np.ones_like(mean) * change,
    variance=np.ones_like,
    steepness=15,
    is_quadratic=True,
)

FAMILIES = {family.id: family for family in (SOFTMAX, ONE_VS_ALL, LEAST_SQUARES)}
