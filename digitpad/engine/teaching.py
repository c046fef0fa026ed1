"""Adapt a model to one person's hand: refit on their drawings, held close to the base weights."""

from collections import deque
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.engine.fitting import fit
from digitpad.engine.model import Model
from digitpad.engine.network import flatten, forward
from digitpad.engine.objective import Objective
from digitpad.engine.optimizers import OPTIMIZERS
from digitpad.engine.optimizers.stepping import Schedule

STIFFNESS = 0.03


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
        each[-self.classes :] *= 1000
        return each


def adapt(model: Model, images: Array, targets: Array, drawings: int) -> Model:
    """Refit the last layer to `images`, which are `drawings` drawings and variations of them."""
    inputs = forward(model.layers, model.feature_map(images))[0][-1]
    # Relative to the features' size, one stiffness suits every feature map. Dividing by the
    # count makes it a fixed prior, which more drawings can move further.
    l2 = STIFFNESS * float((inputs**2).sum(axis=1).mean()) / drawings
    objective = Anchored(model.family, inputs, targets, l2, model.layers[-1:])
    (last,) = deque(fit(objective, OPTIMIZERS["lbfgs"], Schedule(epochs=60)), maxlen=1)
    return replace(
        model,
        layers=model.layers[:-1] + objective.layers(last.point.parameters),
        doubt=model.doubt.knowing(images[:drawings], targets[:drawings]),
        trained_on=model.trained_on._replace(drawings=model.trained_on.drawings + drawings),
    )
