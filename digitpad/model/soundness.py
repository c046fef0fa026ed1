"""Check that a model can be used. Training, teaching, saving and opening all apply this test."""

from collections.abc import Iterable, Iterator
from dataclasses import fields

import numpy as np

from digitpad.dataset import in_order
from digitpad.engine.arrays import SIDE, Array, Images
from digitpad.engine.network import forward
from digitpad.errors import InputError
from digitpad.model.own_features import OwnFeatures, probes
from digitpad.model.trained import Model

NOT_FINITE = "some of its numbers are NaN or infinite"
MISMATCHED = "its arrays do not fit together"
OVERFLOWING = "its numbers are too large to calculate with"


def require_sound(model: Model, subject: str) -> None:
    """Refuse a model that has a flaw. `subject` names the model in the message."""
    flaw = flaw_of(model)
    if flaw:
        raise InputError(f"{subject} cannot be used: {flaw}.")


def flaw_of(model: Model) -> str:
    """Say what would make the model fail at its first stroke. A sound model gives ""."""
    if not are_all_finite(stored_arrays(model)):
        return NOT_FINITE
    if not biases_fit_weights(model):
        return MISMATCHED
    if not has_distinct_classes(model):
        return MISMATCHED
    try:
        with np.errstate(all="ignore"):
            outcomes = trial_outcomes(model)
    except (ValueError, IndexError):  # NumPy raises these for shapes that do not match
        return MISMATCHED
    if not are_all_finite(outcomes):
        return OVERFLOWING
    return ""


def are_all_finite(arrays: Iterable[Array]) -> bool:
    return all(np.isfinite(array).all() for array in arrays)


def biases_fit_weights(model: Model) -> bool:
    return all(layer.bias.shape == layer.weights.shape[1:] for layer in model.layers)


def has_distinct_classes(model: Model) -> bool:
    """Tell whether the model has two classes or more, none of which is repeated."""
    has_repeats = len(in_order(model.classes)) != len(model.classes)
    return len(model.classes) >= 2 and not has_repeats


def stored_arrays(model: Model) -> Iterator[Array]:
    for layer in model.layers:
        yield layer.weights
        yield layer.bias
    for part in (model.feature_map, model.doubt, model.typical):
        if part:
            for field in fields(part):
                yield getattr(part, field.name)
    yield from model.curves.values()


def trial_outcomes(model: Model) -> list[Array]:
    """Use each part of the model once, and return the arrays that come of it."""
    images = trial_images(model)
    model.read(images)  # this fails unless there is an output for each class
    scores, strangeness = model.assess(images)

    first_layer = model.layers[0]
    pictures = model.feature_map.pictures(first_layer.weights)
    every_unit = np.arange(len(first_layer.bias))  # indexing fails if one has no picture
    outcomes = [scores, strangeness, pictures[every_unit]]
    if model.typical:
        outcomes.append(forward(model.layers, model.typical.sample(1)))
    return outcomes


def trial_images(model: Model) -> Images:
    if isinstance(model.feature_map, OwnFeatures):
        return probes()  # a student's function need not expect anything but digits
    diagonal_line = np.eye(SIDE, dtype=np.uint8) * 255
    return diagonal_line[None]
