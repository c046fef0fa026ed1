"""Adapt a model to one person's hand: refit on their drawings, held close to the base weights.

"Close" is measured by effect. Weights are costly to change along directions in which the training
rows vary a lot, since that would change the old answers, and cheap along the rest.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from digitpad.dataset import keys_of
from digitpad.engine.arrays import Array, Images, Parameters, Targets
from digitpad.engine.fast.algebra import covariance, inverse_root
from digitpad.engine.fast.blocks import one_blas_thread
from digitpad.engine.fast.objective import FastObjective
from digitpad.engine.fitting import Schedule, solve
from digitpad.engine.network import Layer, flatten, layer_inputs
from digitpad.engine.optimizers.lbfgs import LBFGS
from digitpad.ink.strokes import FINE_PEN, Drawing, render_drawings
from digitpad.ink.styles import drawn_rows
from digitpad.model.soundness import require_sound
from digitpad.model.trained import Model

ROWS_PER_DRAWING = 12
TYPICAL_ROWS = 3000
RIDGE = 0.3  # of the features' mean variance: no direction is free to change
BIAS_STIFFNESS = 100  # times the weights'; left free, the biases would favour the most taught class
STIFFNESS, LEAST_STIFFNESS = 0.1, 5e-5
STEPS, TOLERANCE = 28, 1e-5


@dataclass(frozen=True, eq=False)
class Anchored(FastObjective):
    """The penalty pulls toward the starting layer, bias and all, instead of toward zero."""

    @cached_property
    def l2_each(self) -> Parameters:
        each = np.full_like(flatten(self.start), self.l2)
        each[-self.columns :] *= BIAS_STIFFNESS
        return each

    def penalised(self, parameters: Parameters) -> Parameters:
        return np.asarray(parameters - flatten(self.start))

    def head_start(self) -> None:
        """It starts near its minimum."""


def teach(model: Model, drawings: Sequence[Drawing]) -> Model:
    """The model, adapted to the drawings whose labels it knows."""
    usable = [d for d in drawings if d.strokes and d.label in model.classes]
    if not usable:
        return model
    with one_blas_thread():
        images, targets = drawn_rows(usable, model.classes, model.pen, ROWS_PER_DRAWING)
        taught = adapt(model, images, targets, len(usable))
    require_sound(taught, "The model that these drawings would give")
    keys = keys_of_drawings(usable, model.classes, model.pen)
    return replace(taught, seen=np.union1d(model.seen, keys))


def keys_of_drawings(drawings: Sequence[Drawing], classes: Sequence[str], pen: float) -> Array:
    """The keys of those that can be learnt: with this pen, and as a data set first draws them."""
    usable = [d.strokes for d in drawings if d.strokes and d.label in classes]
    return keys_of(np.concatenate([render_drawings(usable, each) for each in {pen, FINE_PEN}]))


def adapt(model: Model, images: Images, targets: Targets, drawings: int) -> Model:
    """Refit the last layer to `images`, which are `drawings` drawings and variations of them."""

    def last_inputs(features: Array) -> Array:
        return layer_inputs(model.layers, features)[-1]

    # In whitened coordinates, a plain distance between weights is the distance that we want.
    features = model.feature_map(images)
    typical = model.typical.sample(TYPICAL_ROWS) if model.typical else features
    mean, spread = covariance(last_inputs(typical))
    spread[np.diag_indices_from(spread)] += RIDGE * max(float(spread.diagonal().mean()), 1e-6)
    whiten = inverse_root(spread).T
    inputs = (last_inputs(features) - mean) @ whiten
    start = Layer(whiten.T @ (spread @ model.weights), model.layers[-1](mean))

    # Dividing by the count makes the penalty a fixed prior, which more drawings can move further.
    l2 = stiffness(model) * len(spread) / drawings
    objective = Anchored(model.family, inputs, targets, l2, [start])
    optimizer = LBFGS(tolerance=TOLERANCE, fresh_looks=(5,))
    ((weights, bias),) = solve(objective, optimizer, Schedule(STEPS, tolerance=TOLERANCE))
    return replace(
        model,
        layers=(*model.layers[:-1], Layer(whiten @ weights, bias - mean @ whiten @ weights)),
        doubt=model.doubt and model.doubt.knowing(images[:drawings], targets[:drawings]),
        trained_on=model.trained_on._replace(drawings=model.trained_on.drawings + drawings),
    )


def stiffness(model: Model) -> float:
    """A weak model has many rows near its boundaries, and so loses more by moving them."""
    loss = model.results.get("validation_loss", model.results.get("loss", 0))
    return max(STIFFNESS * loss**2 * model.family.steepness, LEAST_STIFFNESS)
