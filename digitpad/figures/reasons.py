"""The figure of why a model answers as it does for one image."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from digitpad.colours import AGAINST, FOR
from digitpad.engine.arrays import Array
from digitpad.figures.page import ACCENT, INK, MUTED, brief, page, styled
from digitpad.figures.weight_pictures import show
from digitpad.model.explanation import explain, signed_limit
from digitpad.model.trained import Model
from digitpad.wording import family_words, feature_words, percent, standing

MAX_BARS = 13  # for the classes that score highest; the two that are compared always have theirs


@styled
def plot_why(model: Model, image: Array, first: int, second: int) -> Figure:
    """The ink that speaks for one class against another, and the scores that come of it."""
    why = explain(model, image)
    names = [brief(label) for label in model.classes]
    lead = standing(model, names[first], names[second], why.lead(first, second))
    note = f"{lead}\n{feature_words(model.feature_map).evidence}"
    figure = page(f"Why {names[first]} and not {names[second]}", note)
    image_axes, evidence_axes, score_axes, output_axes = figure.subplots(
        1, 4, width_ratios=[2, 4, 2.4, 2.4]
    )

    show(image_axes, image)
    image_axes.set_title("Image")
    sides = f"Blue speaks for {names[second]}, orange for {names[first]}"
    draw_evidence(figure, evidence_axes, why.contrast(first, second), sides)

    highest = np.argsort(-why.class_scores)[:MAX_BARS]
    classes = np.union1d(highest, [first, second])
    class_names = [names[number] for number in classes]
    draw_scores(score_axes, why.class_scores[classes])
    name_bars(score_axes, "Score", class_names)
    score_axes.set_ylabel("Class")
    draw_outputs(output_axes, model.family.outputs(why.scores[None])[0, classes])
    name_bars(output_axes, family_words(model).output, class_names)
    return figure


def draw_evidence(figure: Figure, axes: Axes, contrast: Array, scale_title: str) -> None:
    picture = show(axes, contrast, signed_limit([contrast]))
    strip_below = axes.inset_axes((0, -0.09, 1, 0.05))
    figure.colorbar(picture, cax=strip_below, orientation="horizontal", label=scale_title)
    axes.set_title("Evidence")


def draw_scores(axes: Axes, scores: Array) -> None:
    colours = [FOR[1] if score > 0 else AGAINST[1] for score in scores]
    bars = axes.barh(range(len(scores)), scores, color=colours)
    numbers = [f"{score:+z.1f}".replace("-", "−") for score in scores]
    axes.bar_label(bars, numbers, padding=3, size=12)
    axes.margins(x=0.45)  # room for the numbers


def draw_outputs(axes: Axes, outputs: Array) -> None:
    bars = axes.barh(range(len(outputs)), outputs, color=ACCENT)
    axes.bar_label(bars, [percent(output) for output in outputs], padding=3, size=12)
    # The numbers need room beyond the bars, and least squares can leave the range from 0 to 1.
    axes.set_xlim(min(2.5 * outputs.min(), 0), 1.5 * max(outputs.max(), 1))


def name_bars(axes: Axes, title: str, names: Sequence[str]) -> None:
    """Name the bars from the top down, and leave no frame but a line at zero."""
    axes.set_yticks(range(len(names)), names, color=INK)
    axes.set(xticks=[], title=title)
    axes.spines[:].set_visible(False)
    axes.axvline(0, color=MUTED, linewidth=0.8)
    axes.invert_yaxis()
