"""Three generalised linear models. Each turns scores into a mean, and has a matching loss.

The pairs are made so that the loss's derivative by the scores is always `mean − Y`.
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
    """How a mean moves when its scores change a little: the loss's Hessian times that change."""
    variance: Callable[[Probabilities], Array]
    """The variance of a target with this mean, which is the diagonal of the loss's Hessian."""
    steepness: float = 1
    """Roughly the loss's largest second derivative, relative to softmax. It scales the rate."""
    ignores_shift: bool = False
    """Adding the same to every score changes nothing, so no step needs to do it."""
    is_quadratic: bool = False
    """The Hessian is the same everywhere."""
    is_yes_or_no: bool = False
    """Each score answers a question of its own. With two classes, one question settles both."""
    takes_hidden_layer: bool = False
    """The usual rates and starting weights are known to suit a hidden layer."""

    def columns(self, classes: int) -> int:
        """How many scores a row gets."""
        if self.is_yes_or_no and classes == 2:
            return 1
        return classes

    def outputs(self, scores: Scores) -> Probabilities:
        """A mean for each class. A lone score is the second class's."""
        mean = self.mean(scores)
        if scores.shape[1] == 1:
            return np.hstack([1 - mean, mean])
        return mean


def wanted(targets: Targets, columns: int) -> OneHot:
    """Y, the outputs that a perfect model would give. A lone column is 1 for the second class."""
    if columns == 1:
        return targets[:, None].astype(np.float32)
    return one_hot(targets, columns)


def per_class(scores: Scores) -> Scores:
    """A score for each class. A lone score is the second's lead over a first that scores 0."""
    if scores.shape[1] == 1:
        return np.concatenate([np.zeros_like(scores), scores], axis=1)
    return scores


def softmax_change(mean: Probabilities, change: Scores) -> Array:
    """(diag(p) − p pᵀ) · change, for each row's probabilities p."""
    return np.asarray(mean * (change - (mean * change).sum(axis=1, keepdims=True)))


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
    return np.asarray(mean * (1 - mean))


def half_squared_error(scores: Scores, Y: OneHot) -> Losses:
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
