"""The figure of Your drawing: one step of learning, with a column for each class."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from digitpad.engine.arrays import Array
from digitpad.figures.page import MUTED, brief, page, styled
from digitpad.figures.weight_pictures import show
from digitpad.model.explanation import signed_limit
from digitpad.scenes.your_drawing.stepping import WorkedStep
from digitpad.scenes.your_drawing.your_drawing_state import YourDrawingState

MAX_COLUMNS = 13
LINE_SPACING = 1.7


@styled
def plot_your_drawing(state: YourDrawingState, step: WorkedStep) -> Figure:
    """Draw the step that a scene worked out for a state, whose label must be filled in."""
    figure = page(
        f"One step of learning, on a {brief(state.label)}",
        f"p is the model’s answer, and y the truth. After = before − {state.rate:g} × gradient.",
    )
    columns = most_telling(step)
    cells = figure.subplots(4, len(columns), squeeze=False, height_ratios=[1.3, 1, 1, 1])
    numbers, gradient, before, after = cells
    draw_numbers(numbers, step, columns)
    weight_limit = signed_limit(step.weights_after)
    draw_pictures(gradient, "Gradient", step.gradient[columns], signed_limit(step.gradient))
    draw_pictures(before, "Before", step.weights_before[columns], weight_limit)
    draw_pictures(after, "After", step.weights_after[columns], weight_limit)
    figure.colorbar(gradient[0].images[0], ax=gradient, label="Slope", aspect=7, pad=0.01)
    figure.colorbar(after[0].images[0], ax=cells[2:], label="Weight", aspect=15, pad=0.01)
    return figure


def most_telling(step: WorkedStep) -> Array:
    """The scores that there is room for: the true class's, and those with the largest errors."""
    by_error = np.argsort(-np.abs(step.p - step.y))
    return np.union1d(by_error[: MAX_COLUMNS - 1], [step.y.argmax()])


def draw_numbers(row: Sequence[Axes], step: WorkedStep, columns: Array) -> None:
    for axes, column in zip(row, columns, strict=True):
        p = step.p[column]
        y = step.y[column]
        lines = f"{p:z.2f}\n{y:.0f}\n{p - y:+z.2f}".replace("-", "−")
        axes.text(0.5, 0.45, lines, ha="center", va="center", linespacing=LINE_SPACING)
        axes.set_title(brief(step.names[column], 8), loc="center", size=18)
        axes.axis("off")
    names = "p\ny\np − y"
    row[0].text(-0.12, 0.45, names, ha="right", va="center", linespacing=LINE_SPACING, color=MUTED)


def draw_pictures(row: Sequence[Axes], name: str, pictures: Array, limit: float) -> None:
    for axes, picture in zip(row, pictures, strict=True):
        show(axes, picture, limit)
    row[0].set_ylabel(name)
