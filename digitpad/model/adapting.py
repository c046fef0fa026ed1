"""Adapt a model to one person's hand: refit on their drawings, held close to the base weights.

"Close" is measured by effect. Weights are costly to change along directions in which the training
rows vary a lot, since that would change the old answers, and cheap along the rest.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from digitpad.dataset import keys_of
from digitpad.engine.arrays import Array, Images, Targets
from digitpad.engine.fast.accelerating import accelerated
from digitpad.engine.fast.algebra import covariance, inverse_root
from digitpad.engine.fast.blocks import one_blas_thread
from digitpad.engine.fitting import Schedule, solve
from digitpad.engine.network import Layer, flatten, layer_inputs
from digitpad.engine.objective import Objective
from digitpad.engine.optimizers.lbfgs import LBFGS
from digitpad.engine.penalty import Penalty
from digitpad.ink.rendering import FINE_PEN, render_drawings
from digitpad.ink.strokes import Drawing
from digitpad.ink.styles import drawn_rows, learnable
from digitpad.model.earlier_scores import loss_in_training, with_scores_set_aside
from digitpad.model.soundness import require_sound
from digitpad.model.trained import Model

ROWS_PER_DRAWING = 12  # a drawing is learnt as its own image and eleven variations
TYPICAL_ROWS = 3000  # this many sampled rows stand in for the training data

# This share of the mean variance is added to every feature's, so no direction is free to change.
RIDGE = 0.3
LEAST_VARIANCE = 1e-6  # it stands in for the mean variance when no feature varies

STIFFNESS = 0.1  # the penalty on change, for a model whose loss is 1
LEAST_STIFFNESS = 5e-5  # the penalty on change, for a model that makes hardly any mistakes
# Biases are this many times stiffer than weights. Free ones would favour the most taught class.
BIAS_STIFFNESS = 100

MAX_STEPS = 28  # of the optimizer
TOLERANCE = 1e-5  # the optimizer stops early once it has converged this closely


def teach(model: Model, drawings: Sequence[Drawing]) -> Model:
    """Return the model, adapted to those drawings whose labels it knows."""
    usable = learnable(drawings, model.classes)
    if not usable:
        return model
    with one_blas_thread():
        images, targets = drawn_rows(usable, model.classes, model.pen, ROWS_PER_DRAWING)
        taught = adapt(model, images, targets, len(usable))
    require_sound(taught, "The model that these drawings would give")
    keys = keys_of_drawings(usable, model.classes, model.pen)
    return replace(with_scores_set_aside(taught), seen=np.union1d(model.seen, keys))


def keys_of_drawings(drawings: Sequence[Drawing], classes: Sequence[str], pen: float) -> Array:
    """Return the keys by which the images of the learnable drawings can be recognised later.

    A data set first draws with the fine pen, so a drawing has a key for that pen as well.
    """
    strokes = [drawing.strokes for drawing in learnable(drawings, classes)]
    images = [render_drawings(strokes, width) for width in {pen, FINE_PEN}]
    return keys_of(np.concatenate(images))


def adapt(model: Model, images: Images, targets: Targets, drawing_count: int) -> Model:
    """Refit the last layer to `images`: first the drawings themselves, then their variations."""
    last_layer = refitted_last_layer(model, images, targets, drawing_count)
    doubt = model.doubt
    if doubt:
        doubt = doubt.knowing(images[:drawing_count], targets[:drawing_count])
    origin = model.trained_on._replace(drawings=model.trained_on.drawings + drawing_count)
    return replace(model, layers=(*model.layers[:-1], last_layer), doubt=doubt, trained_on=origin)


def refitted_last_layer(
    model: Model, images: Images, targets: Targets, drawing_count: int
) -> Layer:
    """Minimise the images' mean loss, plus a penalty on how far the last layer moves.

    Typical inputs x of that layer have a mean m and a covariance S. The fit is made on the
    whitened inputs (x − m) A, where A Aᵀ = S⁻¹. There the plain distance between two sets of
    weights measures how much the scores of typical rows differ.
    """
    features = model.feature_map(images)
    typical_features = model.typical.sample(TYPICAL_ROWS) if model.typical else features
    mean, spread = covariance(last_layer_inputs(model, typical_features))
    mean_variance = max(float(spread.diagonal().mean()), LEAST_VARIANCE)
    spread[np.diag_indices_from(spread)] += RIDGE * mean_variance
    whiten = inverse_root(spread).T

    # On whitened inputs, the same scores come from the weights A⁻¹ W = Aᵀ S W and the bias m W + b.
    inputs = (last_layer_inputs(model, features) - mean) @ whiten
    start = Layer(whiten.T @ (spread @ model.weights), model.layers[-1](mean))

    # Dividing by the count makes the penalty a fixed prior, which more drawings can move further.
    l2 = stiffness(model) * len(spread) / drawing_count
    objective = accelerated(
        Objective(model.family, inputs, targets, pull_toward(start, l2), [start])
    )
    optimizer = LBFGS(tolerance=TOLERANCE)
    ((weights, bias),) = solve(objective, optimizer, Schedule(MAX_STEPS, tolerance=TOLERANCE))

    # Undo the whitening, so that the layer takes the model's own inputs again.
    return Layer(whiten @ weights, bias - mean @ whiten @ weights)


def pull_toward(layer: Layer, l2: float) -> Penalty:
    """Return a penalty that pulls toward a layer, bias and all, instead of toward zero."""
    on_weights = np.full_like(layer.weights, l2)
    on_bias = np.full_like(layer.bias, BIAS_STIFFNESS * l2)
    return Penalty(flatten([Layer(on_weights, on_bias)]), anchor=flatten([layer]))


def last_layer_inputs(model: Model, features: Array) -> Array:
    return layer_inputs(model.layers, features)[-1]


def stiffness(model: Model) -> float:
    """Return how firmly the model's weights are held in place.

    A weak model has many rows near its boundaries, and so loses more by moving them.
    """
    loss = loss_in_training(model)
    return max(STIFFNESS * loss**2 * model.family.steepness, LEAST_STIFFNESS)
