"""The calculation of By hand, from the pixels to a step. The engine does the mathematics."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.engine.softmax import Calculation, loss_and_gradient, one_hot
from digitpad.scenes.by_hand.by_hand_state import LARGEST_BIAS, LARGEST_WEIGHT, ByHandState
from digitpad.scenes.by_hand.number_names import LABELS, Number

NUDGE = 0.01


class TinyImage(NamedTuple):
    pixels: tuple[float, ...]
    label: str


A_ONE = TinyImage((0, 1, 0, 1), "1")
A_FOUR = TinyImage((0.5, 0, 1, 1), "4")
A_SEVEN = TinyImage((1, 1, 0, 0.5), "7")


class Working(NamedTuple):
    """What the engine was given for some images, and every line that it worked out."""

    X: Array
    Y: Array
    W: Array
    b: Array
    lines: Calculation

    @property
    def p_true(self) -> Array:
        """The probability that each image gives its true class."""
        return np.asarray((self.lines.P * self.Y).sum(axis=1))

    @property
    def likelihood(self) -> float:
        return float(self.p_true.prod())

    def slope_of(self, which: Number) -> float:
        """The loss's slope by a weight, by a bias, or by a score of the first image."""
        if which.kind == "weight":
            return float(self.lines.dW[which.pixel, which.target])
        if which.kind == "bias":
            return float(self.lines.db[which.target])
        return float(self.lines.dZ[0, which.target])


def three_images(state: ByHandState) -> list[TinyImage]:
    """The state's own image, and two that never change."""
    third = A_FOUR if A_FOUR.label in state.labels else A_SEVEN
    return [TinyImage(state.pixels, state.truth), A_ONE, third]


def one_image_worked(state: ByHandState) -> Working:
    return worked(state, three_images(state)[:1])


def three_images_worked(state: ByHandState) -> Working:
    return worked(state, three_images(state))


def worked(state: ByHandState, images: Sequence[TinyImage]) -> Working:
    X = np.array([image.pixels for image in images], float)
    Y = one_hot(np.array([LABELS.index(image.label) for image in images]), state.classes)
    W = np.array(state.weights[: state.classes], float).T
    b = np.array(state.biases[: state.classes], float)
    return Working(X, Y, W, b, loss_and_gradient(X, Y, W, b, n=len(images)))


def loss_of(state: ByHandState) -> float:
    """The loss of the state's own image."""
    return one_image_worked(state).lines.L


def change_in_loss(state: ByHandState, which: Number) -> float:
    """Measure what raising one number by a nudge does to the loss. No gradient is used."""
    nudged = state.with_value(which, state.value_of(which) + NUDGE)
    return loss_of(nudged) - loss_of(state)


def after_a_step(state: ByHandState) -> ByHandState:
    """The state after one step of gradient descent on its own image."""
    _, _, W, b, lines = one_image_worked(state)
    W = np.clip(W - state.rate * lines.dW, -LARGEST_WEIGHT, LARGEST_WEIGHT)
    b = np.clip(b - state.rate * lines.db, -LARGEST_BIAS, LARGEST_BIAS)

    # A class that is left out keeps its numbers.
    weights = (*map(tuple, W.T.tolist()), *state.weights[state.classes :])
    biases = (*b.tolist(), *state.biases[state.classes :])
    return replace(state, weights=weights, biases=biases, taken=state.taken + 1)


def score_that_gives(state: ByHandState, p_true: float) -> float:
    """The score at which the true class has this probability, while the others keep theirs."""
    others = np.delete(state.class_scores, state.target)
    odds = p_true / (1 - p_true)
    return float(np.log(odds * np.exp(others).sum()))
