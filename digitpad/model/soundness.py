"""Whether a model can be used. Training, teaching, saving and opening all apply this one test."""

from collections.abc import Iterator
from dataclasses import fields

import numpy as np

from digitpad.dataset import in_order
from digitpad.engine.arrays import SIDE, Array
from digitpad.engine.network import forward
from digitpad.errors import InputError
from digitpad.model.own_features import OwnFeatures, probes
from digitpad.model.trained import Model

NOT_FINITE = "some of its numbers are NaN or infinite"
MISMATCHED = "its arrays do not fit together"
OVERFLOWING = "its numbers are too large to calculate with"


def require_sound(model: Model, subject: str) -> None:
    if flaw := flaw_of(model):
        raise InputError(f"{subject} cannot be used: {flaw}.")


def flaw_of(model: Model) -> str:
    """What would make it fail at its first stroke, in words. Empty for a sound model."""
    if not all(np.isfinite(array).all() for array in arrays_of(model)):
        return NOT_FINITE
    if any(layer.bias.shape != layer.weights.shape[1:] for layer in model.layers):
        return MISMATCHED
    if not len(in_order(model.classes)) == len(model.classes) > 1:
        return MISMATCHED
    try:
        with np.errstate(all="ignore"):
            outcomes = tried_out(model)
    except (ValueError, IndexError):  # as NumPy tells of shapes that do not match
        return MISMATCHED
    return "" if all(np.isfinite(outcome).all() for outcome in outcomes) else OVERFLOWING


def arrays_of(model: Model) -> Iterator[Array]:
    for layer in model.layers:
        yield from layer
    for part in (model.feature_map, model.doubt, model.typical):
        if part:
            yield from (getattr(part, field.name) for field in fields(part))
    yield from model.curves.values()


def tried_out(model: Model) -> list[Array]:
    """What comes of using each of its parts once."""
    if isinstance(model.feature_map, OwnFeatures):
        images = probes()  # a student's function need not expect anything but digits
    else:
        images = np.eye(SIDE, dtype=np.uint8)[None] * 255
    model.read(images)
    first = model.layers[0]
    pictures = model.feature_map.pictures(first.weights)
    outcomes = [*model.assess(images), pictures[np.arange(len(first.bias))]]
    if model.typical:
        outcomes.append(forward(model.layers, model.typical.sample(1)))
    return outcomes
