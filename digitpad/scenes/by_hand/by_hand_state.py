"""The state of By hand."""

import sys
from dataclasses import dataclass, replace
from typing import Any, Self, TypeVar

import numpy as np

from digitpad.errors import InputError
from digitpad.scenes.by_hand.number_names import LABELS, PARAMETER_NAMES, SCORE_NAMES, Number
from digitpad.scenes.view_state import ViewState, list_of, number, recorded, row_of, view_setting
from digitpad.training.setting import Setting

T = TypeVar("T")

# The furthest from zero that each may be, so that the exp of a score does not overflow.
LARGEST_WEIGHT = 20
LARGEST_SCORE = 20
LARGEST_BIAS = 100
REACH = 5  # from zero, that a weight, a bias or a score can be dragged
DECIMALS = 12  # enough to keep, and few enough that 0.1 + 0.2 is 0.3

WEIGHTS = (
    (-0.5, 1.0, -1.0, 1.5),
    (0.5, 1.0, -1.0, 0.5),
    (0.5, -1.0, 1.5, -0.5),
)
STAGE_CAPTIONS = {
    "scores": "Scores",
    "softmax": "Softmax",
    "sigmoid": "Sigmoid",
    "loss": "Loss",
    "nudges": "Nudges",
    "slopes": "Slopes",
    "chain": "Chain rule",
    "shapes": "Shapes",
    "step": "Step",
}
STAGE_PARTS = {
    "scores": {"hand.weights"},
    "softmax": {"hand.softmax", "hand.switches"},
    "sigmoid": {"hand.softmax", "hand.sigmoid"},
    "loss": {"hand.likelihood", "hand.loss"},
    "nudges": {"hand.softmax", "hand.loss", "hand.score_slopes"},
    "slopes": {"hand.slope", "hand.weight_slopes"},
    "chain": {"hand.chain"},
    "shapes": {"hand.shapes"},
    "step": {"hand.step"},
}
PARTS_WITH_A_TRUTH = {
    "hand.likelihood", "hand.loss", "hand.slope", "hand.score_slopes", "hand.weight_slopes",
    "hand.chain", "hand.shapes", "hand.step",
}  # fmt: skip

FOUR_PIXELS = row_of(*[number(0, 1)] * 4)
FOUR_WEIGHTS = row_of(*[number(-LARGEST_WEIGHT, LARGEST_WEIGHT)] * 4)
THREE_BIASES = row_of(*[number(-LARGEST_BIAS, LARGEST_BIAS)] * 3)
NUDGES = list_of(Setting("A nudge", "", None, options=SCORE_NAMES + PARAMETER_NAMES).checked)


def true_or_false(value: Any) -> bool:
    if not isinstance(value, bool):
        raise InputError("It must be true or false.")
    return value


def checked_scores(values: Any) -> tuple[float, ...]:
    scores = list_of(number(-LARGEST_SCORE, LARGEST_SCORE))(values)
    if len(scores) not in (2, 3):
        raise InputError("It must be a list with a score for each class.")
    return tuple(scores)


@dataclass(frozen=True)
class ByHandState(ViewState):
    """One image, its true class, the weights, and how far the calculation has been explored."""

    id = "by_hand"

    pixels: tuple[float, ...] = recorded((1.0, 0.5, 0.0, 1.0), FOUR_PIXELS)
    weights: tuple[tuple[float, ...], ...] = recorded(WEIGHTS, row_of(*[FOUR_WEIGHTS] * 3))
    """A row for each class."""
    biases: tuple[float, ...] = recorded((0.5, -0.5, 0.0), THREE_BIASES)

    # fmt: off
    truth: str = view_setting(
        "True class", "What the image really is.", "7", options={label: label for label in LABELS})
    classes: int = view_setting("Classes", "With 2, they are 1 and 7.", 3, int, 2, 3)
    rate: float = view_setting(
        "Learning rate", "How far a step goes.",
        0.5, float, 1e-4, 10, caption="Rate", stops=(0.01, 0.05, 0.1, 0.2, 0.5, 1, 2, 5))
    stage: str = view_setting(
        "Stage", "The part of the calculation that the whole view shows.",
        "scores", options=STAGE_CAPTIONS)
    # fmt: on

    exp: bool = recorded(True, true_or_false)
    """Whether the scores go through exp before they are divided by their total."""
    large: bool = recorded(False, true_or_false)
    """Whether 1000 is added to each score."""
    subtract: bool = recorded(False, true_or_false)
    """Whether the largest score is first subtracted from each."""

    focus: tuple[int, int] = recorded((1, 0), row_of(number(0, 2, int), number(0, 3, int)))
    """The class and the pixel of the weight that is followed, both counted from 0."""
    nudged: tuple[str, ...] = recorded((), NUDGES)
    """The names of the numbers whose slopes have been measured."""
    locked: tuple[str, ...] = recorded((), NUDGES)
    """The names of those that cannot be nudged."""
    chain_lines: int | None = recorded(None, number(0, 20, int))
    """How many lines of the chain rule are shown, if not all."""
    taken: int = recorded(0, number(0, sys.maxsize, int))
    """How many steps have been taken."""

    # A lesson's opening moves. `ByHand.set_up` makes them, and the fields above record the result.
    scores: tuple[float, ...] | None = recorded(None, checked_scores)
    steps: int = view_setting("Steps", "How many to take.", 0, int, 0, 1000)

    def __post_init__(self) -> None:
        if self.truth not in self.labels or self.focused.target >= self.classes:
            raise InputError("With 2 classes, neither the truth nor the focus can be class 4.")

    @property
    def labels(self) -> tuple[str, ...]:
        return LABELS[: self.classes]

    @property
    def target(self) -> int:
        """The true class's place among the classes."""
        return LABELS.index(self.truth)

    @property
    def focused(self) -> Number:
        return Number("weight", *self.focus)

    @property
    def class_scores(self) -> list[float]:
        return [self.value_of(Number("score", target)) for target in range(self.classes)]

    def value_of(self, which: Number) -> float:
        if which.kind == "pixel":
            return self.pixels[which.pixel]
        if which.kind == "weight":
            return self.weights[which.target][which.pixel]
        if which.kind == "bias":
            return self.biases[which.target]
        return round(self._weighted_sum(which.target) + self.biases[which.target], DECIMALS)

    def with_value(self, which: Number, value: float) -> Self:
        """The state with one number changed. A score is changed by way of its bias."""
        if which.kind == "pixel":
            return replace(self, pixels=with_item(self.pixels, which.pixel, value))
        if which.kind == "weight":
            row = with_item(self.weights[which.target], which.pixel, value)
            return replace(self, weights=with_item(self.weights, which.target, row))
        if which.kind == "score":
            value = round(value - self._weighted_sum(which.target), DECIMALS)
        return replace(self, biases=with_item(self.biases, which.target, value))

    def changed(self, **values: Any) -> Self:
        """A new stage begins with a softmax that works. The sigmoid's stage has two classes."""
        if "stage" not in values:
            return replace(self, **values)
        state = replace(self, exp=True, large=False, subtract=False, **values)
        if state.stage != "sigmoid":
            return replace(state, classes=3)
        last = 1  # the place of the second class
        truth = LABELS[min(state.target, last)]
        focus = min(state.focused.target, last), state.focused.pixel
        return replace(state, classes=2, truth=truth, focus=focus)

    def _weighted_sum(self, target: int) -> float:
        return float(np.dot(self.pixels, self.weights[target]))


def with_item(items: tuple[T, ...], place: int, item: T) -> tuple[T, ...]:
    return (*items[:place], item, *items[place + 1 :])
