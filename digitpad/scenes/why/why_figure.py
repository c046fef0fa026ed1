"""The figure of Why: one of its three pages, and the comparison of two classes."""

from collections.abc import Collection
from functools import partial

import numpy as np
from matplotlib.figure import Figure, SubFigure

from digitpad.colours import INK
from digitpad.engine.arrays import Array
from digitpad.figures.galleries import best_columns, draw_gallery
from digitpad.figures.model_note import model_note
from digitpad.figures.number_table import Row, draw_table, tinted
from digitpad.figures.page import brief, fill, page, styled
from digitpad.figures.panels import Panel, column_of_panels, side_by_side
from digitpad.figures.weight_pictures import show
from digitpad.model.explanation import signed_limit
from digitpad.model.model_words import feature_words, standing
from digitpad.scenes.why.explained_digit import ExplainedDigit
from digitpad.scenes.why.flow_figure import flow_note, flow_panels
from digitpad.scenes.why.score_arithmetic import ABOUT_OFFSET, Arithmetic, is_baseline_the_bias
from digitpad.wording import signed

MOST_CLASSES = 10  # for those that score highest; the two that are compared are always among them
HEADING_LETTERS = 18  # on a line
STANDING_LETTERS = 26  # on a line
FEATURES_SHAPE = 1.8  # the width of their room, over its height


@styled
def plot_why(
    digit: ExplainedDigit, parts: Collection[str], title: str, model_name: str, true_class: int
) -> Figure:
    """Draw these parts of Why. The arithmetic works out the loss for `true_class`."""
    classes = classes_to_draw(digit, true_class)
    stages = [part.removeprefix("flow.") for part in parts if part.startswith("flow.")]
    figure = page(title, note_on(digit, parts, stages, classes, model_name))

    main = flow_panels(digit, stages, classes)
    if "feature_pictures" in parts:
        main.append(Panel(8, partial(draw_features, digit)))
    if "arithmetic" in parts:
        main.append(Panel(8, partial(draw_arithmetic, digit, true_class, classes)))

    side = []
    if "image" in stages or "feature_pictures" in parts or "arithmetic" in parts:
        side.append(Panel(2, partial(draw_image, digit)))
    if "contrast" in parts and not digit.is_blank:
        side.append(Panel(3, partial(draw_contrast, digit)))
    side_by_side(figure, [*column_of_panels(2.2, side), *main])
    return figure


def classes_to_draw(digit: ExplainedDigit, true_class: int) -> Array:
    """The numbers of the classes that there is room for, rising."""
    by_score = np.argsort(-digit.scores, kind="stable").tolist()
    by_importance = list(dict.fromkeys([digit.first, digit.second, true_class, *by_score]))
    return np.sort(by_importance[:MOST_CLASSES])


def note_on(
    digit: ExplainedDigit,
    parts: Collection[str],
    stages: Collection[str],
    classes: Array,
    model_name: str,
) -> str:
    sentences = flow_note(digit, stages)
    if "feature_pictures" in parts:
        sentences.append(feature_words(digit.model.feature_map).tiles)
    if "arithmetic" in parts and not is_baseline_the_bias(digit):
        sentences.append(ABOUT_OFFSET)
    has_scores = "arithmetic" in parts or "scores" in stages or "probabilities" in stages
    if has_scores and digit.shift:
        sentences.append(f"{signed(digit.shift, '+.1f')} is added to every score.")
    if has_scores and len(digit.model.bias) == 1:
        sentences.append("Logistic regression has one score, so the first class’s counts as 0.")
    count = len(digit.model.classes)
    draws_classes = has_scores or any(stage != "image" for stage in stages)
    if draws_classes and len(classes) < count:
        sentences.append(f"Only {len(classes)} of the {count:,} classes are drawn.")
    return f"{' '.join(sentences)}\n{model_note(digit.model, model_name)}".strip()


def draw_image(digit: ExplainedDigit, room: SubFigure) -> None:
    axes = room.subplots()
    show(axes, digit.image)
    axes.set_title("The image", loc="center")


def draw_contrast(digit: ExplainedDigit, room: SubFigure) -> None:
    """Draw what each pixel adds to one class's lead over the other."""
    first = brief(digit.model.classes[digit.first], 10)
    second = brief(digit.model.classes[digit.second], 10)
    contrast = digit.why.contrast(digit.first, digit.second)
    lead = standing(digit.model, first, second, digit.why.lead(digit.first, digit.second))
    axes = room.subplots()
    show(axes, contrast, signed_limit([contrast]))
    axes.set_title(fill(f"Why {first} and not {second}", HEADING_LETTERS), loc="center")
    colours = f"orange: {first}, blue: {second}"
    words = f"{fill(colours, STANDING_LETTERS)}\n{fill(lead, STANDING_LETTERS)}"
    axes.set_xlabel(words, size=12, color=INK)


def draw_features(digit: ExplainedDigit, room: SubFigure) -> None:
    tiles = digit.model.feature_map.tiles(digit.why.features)
    columns = best_columns(len(tiles), FEATURES_SHAPE)
    axes = room.subplots()
    limit = digit.features_limit or signed_limit([digit.why.features])
    draw_gallery(axes, list(tiles.values()), list(tiles), columns, limit)
    axes.set_anchor("C")


def draw_arithmetic(
    digit: ExplainedDigit, true_class: int, classes: Array, room: SubFigure
) -> None:
    arithmetic = Arithmetic.of(digit, true_class)
    wanted = {digit.model.classes[number] for number in classes}
    rows: list[Row] = []
    for score, label in enumerate(arithmetic.labels):
        row = [brief(label, 10), *(column.text(score) for column in arithmetic.columns)]
        if label in wanted:
            rows.append(tinted(row) if arithmetic.targets[score] else row)
    axes = room.subplots()
    headings = ["class", *(column.heading for column in arithmetic.columns)]
    draw_table(axes, rows, headings, least_rows=6)
    axes.set_title(fill(arithmetic.loss_in_words, 64))
