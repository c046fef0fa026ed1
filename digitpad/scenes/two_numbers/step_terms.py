"""The arithmetic of a step in live numbers, with a few words for each to say what it is."""

from math import floor, log10
from typing import NamedTuple

import numpy as np

from digitpad.engine.arrays import Array, Parameters
from digitpad.engine.optimizers.newton import Newton
from digitpad.scenes.two_numbers.landscape import Landscape
from digitpad.scenes.two_numbers.walking import Stride
from digitpad.wording import plain_value, signed

DIRECTIONS = {
    "gd": "gradient: mean of (p − y)·(x, 1)",
    "momentum": "gradient, plus momentum",
    "sgd": "gradient of the 4 ringed points",
    "adam": "mean gradient ÷ its usual size",
    "newton": "gradient ÷ curvature: H⁻¹g",
}
# A lesson may show a step before it has derived the gradient.
BRIEF_DIRECTIONS = DIRECTIONS | {"gd": "gradient: the slopes for (w, b)"}
PENALISED_DIRECTIONS = DIRECTIONS | {
    "gd": "gradient: mean of (p − y)·(x, 1) + (L2·w, 0)",
    "sgd": "gradient of the 4 ringed points + penalty",
}
MAX_DISTANCES = 6
LEAST_DISTANCE = 1e-13  # any less is rounding error
ARRIVED = 0.01  # a walk that ends this near the bottom has reached it
DIVERGED = 100  # a walk that ends this far from the bottom has diverged
LARGE = 100  # numbers of this size are written with no decimals


class StepTerm(NamedTuple):
    text: str
    about: str = ""


def pair(values: Array) -> str:
    """Two numbers in brackets, with as many decimals as suit the larger."""
    largest = np.abs(values).max()
    if largest < 0.1:
        form = "z.3f"
    elif largest < LARGE:
        form = "z.2f"
    else:
        form = "z.0f"
    return f"({signed(values[0], form)}, {signed(values[1], form)})"


def height_name(landscape: Landscape) -> str:
    return "loss + penalty" if landscape.l2 else "loss"


def height_text(height: float) -> str:
    return f"{height:.3f}" if height < LARGE else f"{height:,.0f}"


def terms_of_step(
    landscape: Landscape, stride: Stride, optimizer: str, rate: float | None, is_brief: bool = False
) -> list[StepTerm]:
    """`now − rate × direction = next`. The direction is read off the step that was really taken."""
    now = stride.point.parameters
    if optimizer == "newton":
        factor = share_of_newtons_step(landscape, stride)
        factor_name = "share"
    else:
        factor = rate or 1.0
        factor_name = "rate"
    before = landscape.objective.at(now).value
    after = landscape.objective.at(stride.to).value
    directions = BRIEF_DIRECTIONS if is_brief else DIRECTIONS
    if landscape.l2:
        directions = PENALISED_DIRECTIONS
    return [
        StepTerm(pair(now), "now: (w, b)"),
        StepTerm("−"),
        StepTerm(plain_value(factor), factor_name),
        StepTerm("×"),
        StepTerm(pair((now - stride.to) / factor), directions.get(optimizer, "its direction")),
        StepTerm("="),
        StepTerm(pair(stride.to), "next"),
        StepTerm(" "),
        StepTerm(f"{height_text(before)} → {height_text(after)}", height_name(landscape)),
    ]


def share_of_newtons_step(landscape: Landscape, stride: Stride) -> float:
    """How much of the whole step was taken. A line search halves one that would go uphill."""
    whole = Newton().direction(landscape.objective, stride.point)
    taken = stride.to - stride.point.parameters
    return float(f"{taken @ whole / (whole @ whole):.3g}")


def terms_at_the_end(landscape: Landscape, here: Parameters) -> list[StepTerm]:
    """Where a walk has ended, and why it has no next step."""
    distance = np.abs(here - landscape.bottom).max()
    if not landscape.has_bottom:
        reason = "There is no bottom: a steeper curve is always better. Add some L2."
    elif distance > DIVERGED:
        reason = "The steps grew and grew: it has diverged."
    elif distance < ARRIVED:
        reason = "At the bottom: the gradient is zero."
    else:
        reason = "It has no further step to take."
    return [StepTerm(pair(here), "now: (w, b)"), StepTerm(reason)]


def terms_of_distances(landscape: Landscape, path: Array) -> list[StepTerm]:
    """A path's last distances from the bottom, written out so that the zeros are seen to double."""
    terms = []
    for steps, distance in enumerate(np.linalg.norm(path - landscape.bottom, axis=1)):
        if distance > LEAST_DISTANCE:
            decimals = max(1 - floor(log10(distance)), 0)  # for two significant digits
            about = f"after step {steps}" if steps else "from the bottom"
            terms.append(StepTerm(f"{distance:.{decimals}f}", about))
    return terms[-MAX_DISTANCES:]
