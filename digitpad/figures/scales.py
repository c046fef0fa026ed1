"""The scores that charts plot, and the scales that they plot them on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, NamedTuple

import numpy as np

from digitpad.engine.arrays import Array

# A log scale has no zero, so anything smaller is drawn at these heights.
LEAST_LOSS = 1e-6
LEAST_ERRORS = 0.01  # per cent

# Swept values get a log scale if the largest is at least this many times the smallest.
WIDE_RANGE = 15


class RunCurves(NamedTuple):
    """A run as a chart knows it: its name, its colour's number and each result at every epoch."""

    name: str
    colour: int
    curves: Mapping[str, Array]


class ScoreKind(StrEnum):
    """The two ways in which a model is scored."""

    LOSS = "loss"
    ACCURACY = "accuracy"


@dataclass(frozen=True)
class ScoredRows:
    """The training rows or the validation rows, as charts tell them apart."""

    name: str
    prefix: str
    """What the keys of their scores begin with, among a run's results."""
    is_dashed: bool

    @property
    def label(self) -> str:
        return f"{self.name} rows"

    def key(self, kind: ScoreKind) -> str:
        return f"{self.prefix}{kind}"


TRAINING = ScoredRows("training", prefix="", is_dashed=False)
VALIDATION = ScoredRows("validation", prefix="validation_", is_dashed=True)
BOTH_ROWS = (TRAINING, VALIDATION)


@dataclass(frozen=True)
class ScoreAxis:
    """The upright axis of a plot of scores."""

    kind: ScoreKind
    heading: str
    meaning: str
    """The heading in plain words."""
    title: str
    """What is written along the axis, where the plot has no heading."""
    unit: str = ""
    is_log: bool = False

    @property
    def is_higher_worse(self) -> bool:
        return self.kind is ScoreKind.LOSS or self.is_log

    def heights(self, scores: Array) -> Array:
        """The values to plot for these scores. On a log scale, accuracy turns into errors."""
        if self.kind is ScoreKind.LOSS:
            return np.maximum(scores, LEAST_LOSS) if self.is_log else scores
        if self.is_log:
            errors: Array = 100 * (1 - scores)
            return errors.clip(min=LEAST_ERRORS)
        return 100 * scores


LOSS_AXIS = ScoreAxis(ScoreKind.LOSS, "Loss", "how wrong", "Loss (lower is better)")
ACCURACY_AXIS = ScoreAxis(ScoreKind.ACCURACY, "Accuracy", "how often right", "Accuracy (%)", "%")
LOG_LOSS_AXIS = replace(LOSS_AXIS, is_log=True)
LOG_ERRORS_AXIS = ScoreAxis(
    ScoreKind.ACCURACY, "Errors", "how often wrong", "Errors (%)", "%", is_log=True
)


def places_of(values: Sequence[Any]) -> dict[Any, float]:
    """Where each of a sweep's values stands along the axis.

    Names stand evenly, in the order given. Numbers stand at their own value or, if they range
    widely, at its logarithm. Zero has no logarithm, so it stands one step before the smallest.
    """
    if not all(isinstance(value, int | float) for value in values):
        return {value: float(place) for place, value in enumerate(values)}
    positive = [value for value in values if value > 0]
    if not positive or max(positive) < WIDE_RANGE * min(positive):
        return {value: float(value) for value in values}
    in_place_of_zero = min(positive) / 10
    return {value: float(np.log10(max(value, in_place_of_zero))) for value in values}
