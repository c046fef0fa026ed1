"""Where scores and swept values go on a chart. The live plots and the figures share this."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from digitpad.engine.arrays import Array

WIDE = 15  # values whose largest is this many times their smallest get a log scale


class RunCurves(NamedTuple):
    name: str
    colour: int
    curves: Mapping[str, Array]


def on_axis(measure: str, scores: Array, log: bool = False) -> Array:
    """Accuracy in per cent. For a log scale, the error rate, and nothing as low as zero."""
    is_share = measure.endswith("accuracy")
    if is_share:
        scores = 100 * (1 - scores if log else scores)
    return np.maximum(scores, 0.01 if is_share else 1e-6) if log else scores


def places_of(values: Sequence[Any]) -> dict[Any, float]:
    """Names stand evenly. On a log scale, zero stands a step before the smallest value."""
    if not all(isinstance(value, int | float) for value in values):
        return {value: float(place) for place, value in enumerate(values)}
    positive = [value for value in values if value > 0]
    if not positive or max(positive) < WIDE * min(positive):
        return {value: float(value) for value in values}
    return {value: float(np.log10(max(value, min(positive) / 10))) for value in values}
