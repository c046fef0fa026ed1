"""Three generalised linear models. Each turns scores into a mean, and has a matching loss.

The pairs are made so that the loss's derivative by the scores is always `mean − one_hot`.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from digitpad.engine.arrays import Array


@dataclass(frozen=True)
class Family:
    title: str
    mean: Callable[[Array], Array]
    loss: Callable[[Array, Array], Array]
    """Each row's loss, from its scores and its one-hot target."""
    mean_change: Callable[[Array, Array], Array]
    """How a mean moves when its scores change a little: the loss's Hessian times that change."""
    variance: Callable[[Array], Array]
    """The diagonal of that Hessian, which is the variance of a target with this mean."""
    steepness: float
    """Roughly the loss's largest second derivative, relative to softmax. It scales the rate."""
    mean_title: str
    loss_title: str
    caveat: str = ""
    """What the bars must say, where the means are not probabilities that sum to one."""


def log_softmax(scores: Array) -> Array:
    # Subtracting the largest score changes no probability, and keeps exp from overflowing.
    shifted = scores - scores.max(axis=1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True)))


def softmax(scores: Array) -> Array:
    return np.exp(log_softmax(scores))


def cross_entropy(scores: Array, one_hot: Array) -> Array:
    return np.asarray(-(one_hot * log_softmax(scores)).sum(axis=1))


def softmax_change(mean: Array, change: Array) -> Array:
    return np.asarray(mean * (change - (mean * change).sum(axis=1, keepdims=True)))


def softplus(scores: Array) -> Array:
    """log(1 + exp(score)), written so that it cannot overflow."""
    return np.asarray(np.maximum(scores, 0) + np.log1p(np.exp(-np.abs(scores))))


def sigmoid(scores: Array) -> Array:
    return np.exp(-softplus(-scores))


def logistic_loss(scores: Array, one_hot: Array) -> Array:
    return np.asarray((softplus(scores) - one_hot * scores).sum(axis=1))


def bernoulli_variance(mean: Array) -> Array:
    return np.asarray(mean * (1 - mean))


def half_squared_error(scores: Array, one_hot: Array) -> Array:
    return np.asarray(((scores - one_hot) ** 2).sum(axis=1) / 2)


SOFTMAX = Family(
    "Softmax",
    mean=softmax,
    loss=cross_entropy,
    mean_change=softmax_change,
    variance=bernoulli_variance,
    steepness=1,
    mean_title="÷ sum = probability",
    loss_title="−log(its probability)",
)
ONE_VS_ALL = Family(
    "One-vs-all logistic",
    mean=sigmoid,
    loss=logistic_loss,
    mean_change=lambda mean, change: bernoulli_variance(mean) * change,
    variance=bernoulli_variance,
    steepness=1,
    mean_title="sigmoid(score)",
    loss_title="the sum of −log(probability of the right yes or no)",
    caveat="Separate yes-or-no answers: these do not sum to 100%.",
)
LEAST_SQUARES = Family(
    "Least squares",
    mean=lambda scores: scores,
    loss=half_squared_error,
    mean_change=lambda mean, change: change,
    variance=np.ones_like,
    steepness=15,
    mean_title="output",
    loss_title="half the sum of (output − target)²",
    caveat="Not probabilities: these can fall below 0% or pass 100%.",
)

FAMILIES = {"softmax": SOFTMAX, "one-vs-all": ONE_VS_ALL, "least-squares": LEAST_SQUARES}
