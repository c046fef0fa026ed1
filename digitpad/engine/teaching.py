"""Adapt a model to one person's hand: refit on their drawings, held close to the base weights.

"Close" is measured by effect. Weights are costly to change along directions in which the training
rows vary a lot, since that would change the old answers, and cheap along the rest.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.engine.blocks import covariance
from digitpad.engine.dataset import keys_of
from digitpad.engine.fitting import solve
from digitpad.engine.model import Model
from digitpad.engine.network import Layer, flatten, forward
from digitpad.engine.objective import Objective
from digitpad.engine.optimizers import OPTIMIZERS
from digitpad.engine.optimizers.stepping import Schedule


@dataclass(frozen=True)
class Anchored(Objective):
    """The penalty pulls toward the starting weights instead of toward zero.

    It holds the biases too: left free, they would favour whichever class was taught most.
    """

    def penalty(self, parameters: Array) -> tuple[float, Array]:
        return super().penalty(parameters - flatten(self.start))

    @cached_property
    def l2_each(self) -> Array:
        each = np.full_like(flatten(self.start), self.l2)
        each[-self.classes :] *= 100
        return each


def adapt(model: Model, images: Array, targets: Array, drawings: int) -> Model:
    """Refit the last layer to `images`, which are `drawings` drawings and variations of them."""

    def last_inputs(features: Array) -> Array:
        return forward(model.layers, features)[0][-1]

    # In whitened coordinates, a plain distance between weights is the distance that we want.
    mean, spread = covariance(last_inputs(model.typical.sample(3000)))
    scale = max(float(spread.diagonal().mean()), 1e-6)
    root = np.linalg.cholesky(spread + 0.3 * scale * np.eye(len(spread), dtype=np.float32))
    whiten = np.linalg.inv(root).T
    inputs = (last_inputs(model.feature_map(images)) - mean) @ whiten
    start = Layer(root.T @ model.weights, model.layers[-1](mean))

    # Dividing by the count makes the penalty a fixed prior, which more drawings can move further.
    l2 = stiffness(model) * len(spread) / drawings
    objective = Anchored(model.family, inputs, targets, l2, [start])
    schedule = Schedule(28, tolerance=1e-5)  # ends before L-BFGS's second, costly fresh look
    ((weights, bias),) = solve(objective, OPTIMIZERS["lbfgs"], schedule)
    return replace(
        model,
        layers=(*model.layers[:-1], Layer(whiten @ weights, bias - mean @ whiten @ weights)),
        doubt=model.doubt.knowing(images[:drawings], targets[:drawings]),
        seen=np.union1d(model.seen, keys_of(images[:drawings])),
        trained_on=model.trained_on._replace(drawings=model.trained_on.drawings + drawings),
    )


def stiffness(model: Model) -> float:
    """A weak model has many rows near its boundaries, and so loses more by moving them."""
    loss = model.results.get("validation_loss", model.results.get("loss", 0))
    return max(0.1 * loss**2 * model.family.steepness, 5e-5)
