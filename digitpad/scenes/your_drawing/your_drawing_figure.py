"""The figure of Your drawing: one step of learning, with a column for each class."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from digitpad.colours import ACCENT, MUTED
from digitpad.engine.arrays import Array
from digitpad.figures.galleries import best_columns, draw_gallery, name_columns, place_picture
from digitpad.figures.page import brief, page, styled
from digitpad.figures.panels import Panel, side_by_side
from digitpad.model.trained import Model
from digitpad.scenes.your_drawing.feeding import score_on_test_digits
from digitpad.scenes.your_drawing.step_lines import (
    LINES,
    NUMBER_LINES,
    about_scales,
    lines_among,
    needs_a_drawing,
    numbers_of,
    pictures_of,
)
from digitpad.scenes.your_drawing.stepping import WorkedStep
from digitpad.scenes.your_drawing.your_drawing_state import YourDrawingState
from digitpad.wording import score_in_brief, signed

MOST_COLUMNS = 10
NUMBER_LINE_HEIGHT = 0.4  # as a share of a line of pictures
GRID_SHAPE = 1.8  # the width of the room for a lone line of pictures, over its height
LEAST_STEPS_PLOTTED = 10


@styled
def plot_your_drawing(
    state: YourDrawingState,
    step: WorkedStep,
    parts: Collection[str] | None,
    about_copy: str,
    accuracies: Mapping[float, float],
) -> Figure:
    """Draw these parts of the step that a scene worked out for a state, or with None, all.

    The state's label must be filled in. `accuracies` has the test accuracy after so many steps.
    """
    lines = lines_among(parts)
    panels = []
    if len(lines) == 1 and lines[0] not in NUMBER_LINES:
        panels.append(Panel(7, partial(draw_grid, step, lines[0])))
    elif lines:
        panels.append(Panel(7, partial(draw_lines, step, lines)))
    # The whole view gives its room to the step, until there is a curve to see.
    shows_accuracy = len(accuracies) > 1 if parts is None else "test_accuracy" in parts
    if shows_accuracy:
        panels.append(Panel(3, partial(draw_accuracies, step.before, accuracies)))

    title = "Learning, step by step"
    if needs_a_drawing(lines):
        title = f"One step of learning, on an image labelled {brief(state.label)}"
    figure = page(title, f"{note_on(state, step, lines)}\n{about_copy}".strip())
    side_by_side(figure, panels)
    return figure


def note_on(state: YourDrawingState, step: WorkedStep, lines: Sequence[str]) -> str:
    sentences = []
    if "after" in lines:
        sentences.append(f"After a step, the weights are W − {state.rate:g} × gradient.")
    sentences.append(about_scales(pictures_of(step, is_blank=False), lines))
    if lines and len(step.p) > MOST_COLUMNS:
        sentences.append(f"Only {MOST_COLUMNS} of the {len(step.p):,} classes are drawn.")
    return " ".join(filter(None, sentences))


def most_telling(step: WorkedStep) -> Array:
    """The scores that there is room for: the true class's, and those with the largest errors."""
    by_error = np.argsort(-np.abs(step.p - step.y), kind="stable").tolist()
    by_importance = list(dict.fromkeys([int(step.y.argmax()), *by_error]))
    return np.sort(by_importance[:MOST_COLUMNS])


def draw_grid(step: WorkedStep, line: str, room: SubFigure) -> None:
    columns = most_telling(step)
    pictures, limit = pictures_of(step, is_blank=False)[line]
    names = [brief(step.names[column]) for column in columns]
    axes = room.subplots()
    draw_gallery(axes, pictures[columns], names, best_columns(len(columns), GRID_SHAPE), limit)
    axes.set_anchor("C")
    axes.set_title(LINES[line][0].capitalize())


def draw_lines(step: WorkedStep, lines: Sequence[str], room: SubFigure) -> None:
    columns = most_telling(step)
    heights = [NUMBER_LINE_HEIGHT if line in NUMBER_LINES else 1 for line in lines]
    rows = room.subplots(len(lines), squeeze=False, height_ratios=heights)[:, 0]
    for line, axes in zip(lines, rows, strict=True):
        axes.set(xlim=(-0.5, len(columns) - 0.5), ylim=(0, 1), xticks=[], yticks=[])
        axes.spines[:].set_visible(False)
        title, formula = LINES[line]
        if line in NUMBER_LINES:
            draw_numbers(axes, *numbers_of(step)[line], columns)
            title = f"{title}, {formula}"
        else:
            pictures, limit = pictures_of(step, is_blank=False)[line]
            for place, column in enumerate(columns):
                place_picture(axes, (place - 0.46, 0, 0.92, 1), pictures[column], limit)
        axes.set_ylabel(title, rotation=0, ha="right", va="center", size=13, color=MUTED)
    name_columns(rows[0], [step.names[column] for column in columns])


def draw_numbers(axes: Axes, values: Array, number_format: str, columns: Array) -> None:
    for place, value in enumerate(values[columns]):
        axes.text(place, 0.5, signed(value, number_format), ha="center", va="center", size=12)


def draw_accuracies(model: Model, accuracies: Mapping[float, float], room: SubFigure) -> None:
    steps = list(accuracies)
    shares = list(accuracies.values())
    axes = room.subplots()
    axes.plot(steps, shares, "o-", color=ACCENT, markevery=[-1] if steps else None, clip_on=False)
    axes.set(xlim=(0, max([LEAST_STEPS_PLOTTED, *steps])), ylim=(0, 1))
    axes.set(xlabel="Steps", ylabel="Test digits read correctly")
    if shares:
        score = score_on_test_digits(model, shares[-1])
        axes.set_title(f"{score_in_brief(score, decimals=1)} right")
    else:
        axes.set_title("Not tested")
    axes.xaxis.set_major_locator(MaxNLocator(4, integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y")
