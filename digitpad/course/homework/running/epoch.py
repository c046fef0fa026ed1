"""One pass over the rows, in which a student's five functions do all the learning."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from digitpad.course.homework.calls import Caller, CallTrouble, Failure
from digitpad.engine.arrays import Array, Bias, Features, OneHot, Weights


@dataclass(frozen=True)
class LearntEpoch:
    """What the student's code made of the rows."""

    weights: Weights
    bias: Bias
    loss: float
    """The mean of what their own `loss` said of the batches. It may be NaN or infinite."""


@dataclass(frozen=True)
class Halt:
    """Training could not go on."""

    function: str
    failure: Failure


class HaltError(Exception):
    def __init__(self, function: str, failure: Failure) -> None:
        self.halt = Halt(function, failure)


def run_epoch(
    caller: Caller, batches: Iterable[tuple[Features, OneHot]], W: Weights, b: Bias, rate: float
) -> LearntEpoch | Halt:
    def call(name: str, *arguments: Array | float, shapes: list[tuple[int, ...]]) -> list[Array]:
        values = values_of(caller, name, arguments, len(shapes))
        return [usable(name, value, shape) for value, shape in zip(values, shapes, strict=True)]

    losses = []
    sizes = []
    try:
        for X, Y in batches:
            (Z,) = call("scores", X, W, b, shapes=[Y.shape])
            (P,) = call("softmax", Z, shapes=[Y.shape])
            # No step depends on the loss, so even a NaN there stops nothing.
            (loss,) = values_of(caller, "loss", (P, Y), count=1)
            dW, db = call("gradient", X, Y, P, shapes=[W.shape, b.shape])
            W, b = call("step", W, b, dW, db, rate, shapes=[W.shape, b.shape])
            losses.append(np.mean(loss))
            sizes.append(len(X))
    except HaltError as error:
        return error.halt
    return LearntEpoch(W, b, float(np.average(losses, weights=sizes)))


def values_of(
    caller: Caller, name: str, arguments: tuple[Array | float, ...], count: int
) -> tuple[Array, ...]:
    outcome = caller(name, arguments)
    if isinstance(outcome, Failure):
        raise HaltError(name, outcome)
    if len(outcome.values) != count:
        wanted = "one thing" if count == 1 else "two things"
        raise unusable(name, f"It has to return {wanted}, not {len(outcome.values)}.")
    return outcome.values


def usable(name: str, value: Array, shape: tuple[int, ...]) -> Array:
    """The value in the shape that the next function needs, stretched as NumPy would stretch it."""
    if not np.isfinite(value).all():
        raise unusable(name, "It gave NaN or infinity, from which nothing can be learnt.")
    try:
        # The extra axis lets a bias be a table of one row.
        stretched = np.broadcast_to(value, (1, *shape))[0]
    except ValueError:
        message = f"It gave an array of shape {value.shape}, and training needs {shape}."
        raise unusable(name, message) from None
    return np.array(stretched, dtype=float)


def unusable(name: str, message: str) -> HaltError:
    return HaltError(name, Failure(CallTrouble.NOT_NUMBERS, message))
