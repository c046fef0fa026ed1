"""Bare weights do not say what input they were trained on, so MNIST is asked.

The weights are never changed: the answer is a remark, which says how to convert them.
"""

import gzip
from functools import cache
from itertools import product
from math import log
from typing import NamedTuple

import numpy as np

from digitpad.engine.arrays import PIXELS, SIDE, Array, Images
from digitpad.engine.families import per_class
from digitpad.engine.network import forward
from digitpad.engine.softmax import cross_entropy, one_hot
from digitpad.model.trained import Model
from digitpad.places import RESOURCES
from digitpad.wording import percent

SAMPLE_ROWS = 2000
MEAN = 0.1307  # of MNIST's pixels, as PyTorch's examples have it
SPREAD = 0.3081  # their standard deviation
CLOSE = 0.015  # accuracies that differ by less cannot tell two inputs apart
FEWER_ERRORS = 0.8  # times as many, for an input to read clearly better
SIMILAR_LOSS = 1.5  # times the lowest; within that, the more usual input is named
READABLE = 0.5  # of the way from guessing to getting every row right
FLAT = 0.95  # of a guess's loss: the probabilities are all much the same


class InputScale(NamedTuple):
    """The input is `factor × pixel + offset`, for a pixel from 0 to 1."""

    name: str
    factor: float
    offset: float


SCALES = (
    InputScale("pixels from 0 to 1", 1, 0),
    InputScale("pixels from 0 to 255", 255, 0),
    InputScale(f"pixels standardised as (x − {MEAN}) / {SPREAD}", 1 / SPREAD, -MEAN / SPREAD),
    InputScale("pixels from −1 to 1", 2, -1),
)


class Input(NamedTuple):
    scale: InputScale
    is_inverted: bool
    is_transposed: bool

    @property
    def factor(self) -> float:
        return -self.scale.factor if self.is_inverted else self.scale.factor

    @property
    def offset(self) -> float:
        return self.scale.offset + self.scale.factor if self.is_inverted else self.scale.offset

    def of(self, images: Images) -> Array:
        turned = images.swapaxes(1, 2) if self.is_transposed else images
        return np.asarray(turned.reshape(-1, PIXELS) * np.float32(self.factor / 255) + self.offset)

    def describe(self) -> str:
        words = [self.scale.name]
        if self.is_inverted:
            words.append("inverted (dark ink on light paper)")
        if self.is_transposed:
            words.append("transposed")
        return ", ".join(words)

    def conversion(self) -> str:
        """Python that folds this input into the first layer: (ax + c)W + b = x(aW) + (b + cΣW)."""
        lines = []
        if self.is_transposed:
            lines.append("W = W.reshape(28, 28, -1).swapaxes(0, 1).reshape(784, -1)")
        if self.offset:
            sign = "+" if self.offset > 0 else "-"
            lines.append(f"b = b {sign} {abs(self.offset):.5g} * W.sum(axis=0)")
        if self.factor != 1:
            lines.append(f"W = {self.factor:.5g} * W")
        return "; ".join(lines)


class TriedInput(NamedTuple):
    given: Input
    accuracy: float
    loss: float


def remark_on(model: Model) -> str:
    """How much of MNIST bare weights read, and which input they seem to expect."""
    kind = "bare weights, with ReLU for the hidden layer" if model.hidden else "bare weights"
    given = f"These are {kind}. They are given pixels from 0 to 1, row by row, with bright ink"
    if not model.suits_mnist:
        return f"{given}. Their classes are not all digits, so MNIST cannot check that."
    ours, *others = trials(model)
    said = f"{given}, and so read {percent(ours.accuracy)} of a sample of MNIST’s training rows"
    if len(model.classes) < 10:
        said += f" of the digits {', '.join(model.classes)}"
    guessing = 1 / len(model.classes)
    readable = guessing + READABLE * (1 - guessing)
    better = [
        other
        for other in others
        if other.accuracy > readable and is_clearly_better(other, ours, len(model.classes))
    ]
    if better:
        best = likeliest(better)
        layer = "the first layer’s W as 784 × units" if model.hidden else "W as 784 × classes"
        return (
            f"{said}. They seem to expect {best.given.describe()}: given those, they read "
            f"{percent(best.accuracy)}, with a loss of {best.loss:.2f} against {ours.loss:.2f}. "
            f"To convert them, with {layer}: {best.given.conversion()}"
        )
    if ours.accuracy <= readable:
        return (
            f"{said}. No other usual input reads well either, so they may be for other data, "
            "other features or another order of the classes."
        )
    return f"{said}."


def likeliest(trials: list[TriedInput]) -> TriedInput:
    """Scale hardly changes which class wins, so the loss decides among the most accurate inputs."""
    top = max(trial.accuracy for trial in trials)
    accurate = [trial for trial in trials if trial.accuracy > top - CLOSE]
    lowest = min(trial.loss for trial in accurate)
    # The trials come with the most usual input first. A loss that overflowed is NaN, and passes.
    return next(trial for trial in accurate if not trial.loss > SIMILAR_LOSS * lowest)


def is_clearly_better(other: TriedInput, ours: TriedInput, classes: int) -> bool:
    gain = other.accuracy - ours.accuracy
    errs_less = gain > CLOSE and 1 - other.accuracy < FEWER_ERRORS * (1 - ours.accuracy)
    # Weights for 0 to 255 can pick the right class and still give every class 10%.
    is_surer = gain > -CLOSE and ours.loss > FLAT * log(classes) and other.loss < ours.loss / 2
    return errs_less or is_surer


def trials(model: Model) -> list[TriedInput]:
    """One for each usual input. The first is ours."""
    images, digits = mnist_sample()
    places = [model.classes.index(d) if d in model.classes else -1 for d in "0123456789"]
    targets = np.array(places)[digits]
    is_known = targets >= 0
    images = images[is_known]
    targets = targets[is_known]
    wanted = one_hot(targets, len(model.classes))
    found = []
    for choice in product(SCALES, (False, True), (False, True)):
        given = Input(*choice)
        with np.errstate(all="ignore"):  # the wrong input may overflow, and then it reads badly
            scores = per_class(forward(model.layers, given.of(images)))
            loss = cross_entropy(scores, wanted).mean()
        accuracy = np.mean(scores.argmax(axis=1) == targets)
        found.append(TriedInput(given, float(accuracy), float(loss)))
    return found


@cache
def mnist_sample() -> tuple[Images, Array]:
    """The first training rows and their digits. Unpacking the rest would take far longer."""

    def start_of(name: str, header: int, size: int) -> Array:
        with gzip.open(RESOURCES / "mnist" / name) as file:
            return np.frombuffer(file.read(header + size), np.uint8, offset=header)

    images = start_of("train-images-idx3-ubyte.gz", 16, SAMPLE_ROWS * PIXELS)
    return images.reshape(-1, SIDE, SIDE), start_of("train-labels-idx1-ubyte.gz", 8, SAMPLE_ROWS)
