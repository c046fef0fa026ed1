"""The lines of a worked step's table, for the window and for its figure alike."""

from collections.abc import Collection, Mapping

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.model.explanation import signed_limit
from digitpad.scenes.your_drawing.stepping import WorkedStep

# Each line's title and formula.
NUMBER_LINES = {
    "answer": ("its answer", "p"),
    "truth": ("the truth", "y"),
    "error": ("the error", "p − y"),
}
PICTURE_LINES = {
    "gradient": ("gradient", "x (p − y)"),
    "before": ("weights now", "W"),
    "after": ("after a step", "W − rate × gradient"),
}
LINES = NUMBER_LINES | PICTURE_LINES
# The lines of each part that a lesson can show, or point at.
LINES_OF_PARTS = {
    "worked_step.probabilities": ("answer",),
    "worked_step.error": ("answer", "truth", "error"),
    "worked_step.gradient": ("gradient",),
    "worked_step.weights": ("before", "after"),
}


def lines_among(parts: Collection[str] | None) -> list[str]:
    """The lines that these parts show, in order. None is the whole view."""
    if parts is None:
        return list(LINES)
    wanted = {line for part in parts for line in LINES_OF_PARTS.get(part, ())}
    if wanted == {"before", "after"} and "practice_step" not in parts:
        return ["before"]  # no step is shown or offered
    return [line for line in LINES if line in wanted]


def needs_a_drawing(lines: Collection[str]) -> bool:
    return any(line != "before" for line in lines)


def about_scales(pictures: Mapping[str, tuple[Array, float]], lines: Collection[str]) -> str:
    """What the strongest colours of these lines stand for, which changes with each step."""
    scales = []
    for line, name in (("gradient", "gradient"), ("before", "weights")):
        if line in lines:
            _, limit = pictures[line]
            scales.append(f"±{limit:.2g} in the {name}")
    if not scales:
        return ""
    limits = " and ".join(scales)
    return f"Orange is above 0, blue below. Rescaled at each step: full colour is {limits}."


def numbers_of(step: WorkedStep) -> dict[str, tuple[Array, str]]:
    """Each line's numbers, with their format."""
    return {
        "answer": (step.p, "z.2f"),
        "truth": (step.y, ".0f"),
        "error": (step.p - step.y, "+z.2f"),
    }


def pictures_of(step: WorkedStep, is_blank: bool) -> dict[str, tuple[Array, float]]:
    """Each line's pictures, with their scale. On a blank pad no step is on offer."""
    gradient = np.zeros_like(step.gradient) if is_blank else step.gradient
    after = step.weights_before if is_blank else step.weights_after
    weight_limit = signed_limit(after)
    return {
        "gradient": (gradient, signed_limit(gradient)),
        "before": (step.weights_before, weight_limit),
        "after": (after, weight_limit),
    }
