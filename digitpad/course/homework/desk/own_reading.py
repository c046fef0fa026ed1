"""Read a drawing with a student's own `scores` and `softmax`."""

from typing import NamedTuple

import numpy as np

from digitpad.course.homework.calls import Caller, Failure
from digitpad.course.homework.running.epoch import HaltError, usable, values_of
from digitpad.engine.arrays import Array
from digitpad.engine.softmax import softmax
from digitpad.model.trained import Model

TOLERANCE = 1e-3  # on each probability


class OwnReading(NamedTuple):
    outcome: Array | Failure
    """A probability for each class, or the reason why there are none."""
    is_right: bool = False
    """Whether the engine gives the same probabilities, with the same weights."""


def read_with(caller: Caller, image: Array, model: Model) -> OwnReading:
    (layer,) = model.layers
    X = image.reshape(1, -1) / 255
    W = layer.weights.astype(float)
    b = layer.bias.astype(float)

    def call(name: str, *arguments: Array) -> Array:
        (value,) = values_of(caller, name, arguments, count=1)
        return usable(name, value, shape=(1, len(b)))

    try:
        P = call("softmax", call("scores", X, W, b))
    except HaltError as error:
        failure = error.halt.failure
        message = f"The reading stopped in `{error.halt.function}`. {failure.message}"
        return OwnReading(Failure(failure.trouble, message, failure.line))
    return OwnReading(P[0], is_right=np.allclose(P, softmax(X @ W + b), atol=TOLERANCE))
