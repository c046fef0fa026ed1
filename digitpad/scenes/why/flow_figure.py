"""Why's flow in a figure. A slide is wide, so each class has a column, and each stage a row."""

from collections.abc import Callable, Collection
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import SubFigure

from digitpad.colours import ACCENT, AGAINST, FOR, INK, MUTED, PALE
from digitpad.engine.arrays import Array
from digitpad.figures.galleries import best_columns, draw_gallery, name_columns, place_picture, ring
from digitpad.figures.page import brief
from digitpad.figures.panels import Panel, column_of_panels
from digitpad.model.explanation import signed_limit
from digitpad.model.model_words import family_words, feature_words, weights_note
from digitpad.scenes.why.explained_digit import SHOWN_UNITS, ExplainedDigit
from digitpad.wording import percent, signed

PICTURE_STAGES = "weights", "evidence"
BAR_STAGES = "scores", "probabilities"
GRID_SHAPE = 2  # the width of the room for a stage that is shown alone, over its height


def flow_panels(digit: ExplainedDigit, stages: Collection[str], classes: Array) -> list[Panel]:
    """The panel with these stages after the image, or none if there are no such stages."""
    pictured = [stage for stage in PICTURE_STAGES if stage in stages]
    barred = [stage for stage in BAR_STAGES if stage in stages]
    if len(stages) == 1 and pictured:
        return [Panel(8, partial(draw_grid, digit, pictured[0], classes))]
    panels = []
    if digit.model.hidden and pictured:
        panels.append(Panel(1.5, partial(draw_units, digit)))
        pictured = []
    rows = [*pictured, *barred]
    if rows:
        panels.append(Panel(len(rows) + 0.5, partial(draw_rows, digit, rows, classes)))
    return column_of_panels(8, panels)


def flow_note(digit: ExplainedDigit, stages: Collection[str]) -> list[str]:
    """What a reader must know about the pictures of these stages."""
    pictured = [stage for stage in PICTURE_STAGES if stage in stages]
    if not pictured:
        return []
    if digit.model.hidden and len(stages) > 1:
        return ["Each picture is what a hidden unit looks for, over how far it is on."]
    if len(pictured) == 2 and digit.is_likeness:
        about = "The pictures are estimates, since this model is not given the pixels."
    elif "evidence" in pictured:
        about = f"Evidence: {feature_words(digit.model.feature_map).evidence}"
    else:
        about = weights_note(digit.model)
    return [about, "Orange is for, and blue against."]


def pictures_of(digit: ExplainedDigit, stage: str) -> tuple[Array, float]:
    """A stage's picture for each class, and the value at the end of their colour scale."""
    pictures = digit.weights.of_classes if stage == "weights" else digit.evidence
    return pictures, signed_limit(pictures)


def draw_grid(digit: ExplainedDigit, stage: str, classes: Array, room: SubFigure) -> None:
    pictures, limit = pictures_of(digit, stage)
    names = [brief(digit.model.classes[number]) for number in classes]
    axes = room.subplots()
    draw_gallery(axes, pictures[classes], names, best_columns(len(classes), GRID_SHAPE), limit)
    axes.set_anchor("C")


def draw_units(digit: ExplainedDigit, room: SubFigure) -> None:
    levels = digit.unit_levels
    units = digit.brightest_units
    captions = [f"{levels[unit]:.2f}" for unit in units]
    axes = room.subplots()
    draw_gallery(axes, digit.weights.pictures[units], captions, SHOWN_UNITS, digit.weights.limit)
    axes.set_anchor("C")
    axes.set_title(f"Hidden units: {np.count_nonzero(levels):,} of {len(levels):,} are on")


def draw_rows(digit: ExplainedDigit, stages: list[str], classes: Array, room: SubFigure) -> None:
    drawers: dict[str, Callable[[ExplainedDigit, Array, Axes], None]] = {
        "weights": partial(draw_pictures, "weights"),
        "evidence": partial(draw_pictures, "evidence"),
        "scores": draw_scores,
        "probabilities": draw_outputs,
    }
    rows = room.subplots(len(stages), squeeze=False)[:, 0]
    for stage, axes in zip(stages, rows, strict=True):
        drawers[stage](digit, classes, axes)
        axes.set(xlim=(-0.5, len(classes) - 0.5), xticks=[], yticks=[])
        axes.spines[:].set_visible(False)
        axes.yaxis.label.set(color=INK, size=13)
    name_columns(rows[0], [digit.model.classes[number] for number in classes])


def draw_pictures(stage: str, digit: ExplainedDigit, classes: Array, axes: Axes) -> None:
    pictures, limit = pictures_of(digit, stage)
    axes.set(ylim=(0, 1), ylabel=stage.capitalize())
    for place, number in enumerate(classes):
        picture = place_picture(axes, (place - 0.46, 0, 0.92, 1), pictures[number], limit)
        if stage == "evidence" and digit.is_picked_out(number):
            ring(picture)


def draw_scores(digit: ExplainedDigit, classes: Array, axes: Axes) -> None:
    scores = digit.scores[classes]
    colours = [FOR[1] if score > 0 else AGAINST[1] for score in scores]
    draw_bars(axes, scores, colours, [signed(score, "+z.1f") for score in scores], lowest=-1)
    axes.set_ylabel("Score")


def draw_outputs(digit: ExplainedDigit, classes: Array, axes: Axes) -> None:
    outputs = digit.outputs[classes]
    colours = [ACCENT if digit.is_picked_out(number) else PALE for number in classes]
    draw_bars(axes, outputs, colours, [percent(output) for output in outputs], lowest=0)
    axes.set_ylabel(family_words(digit.model).output)


def draw_bars(
    axes: Axes, values: Array, colours: list[str], numbers: list[str], lowest: float
) -> None:
    """The scale covers at least `lowest` to 1, so that tiny values look tiny."""
    bars = axes.bar(range(len(values)), values, 0.6, color=colours)
    axes.bar_label(bars, numbers, padding=2, size=12)
    axes.axhline(0, color=MUTED, linewidth=0.8)
    low = values.min(initial=lowest)
    high = values.max(initial=1)
    room_for_numbers = 0.3 * (high - low)
    axes.set_ylim(low - room_for_numbers if low < 0 else 0, high + room_for_numbers)
