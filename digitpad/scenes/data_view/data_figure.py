"""The figure of Data: the classes' mean images, the images, and the picked row."""

from collections.abc import Collection
from functools import partial

import numpy as np
from matplotlib.figure import Figure, SubFigure

from digitpad.colours import TINT
from digitpad.engine.arrays import Array
from digitpad.figures.galleries import best_columns, draw_gallery, ring
from digitpad.figures.number_table import TableCell, draw_table, ink_cell
from digitpad.figures.page import brief, page, styled
from digitpad.figures.panels import Panel, one_over_another, row_of_panels
from digitpad.figures.weight_pictures import show
from digitpad.scenes.data_view.class_survey import ClassSurvey
from digitpad.scenes.data_view.data_state import DataState
from digitpad.scenes.data_view.listing import RowsInView, pixel_text, summary_of, title_of_row

CLASSES_IN_A_STRIP = 10
CLASSES_IN_A_GRID = 33
GRID_SHAPE = 2.2  # the width of the means' room, over its height
MOST_ONE_HOT_CELLS = 12
COLUMNS_ALONE = 14
COLUMNS_BESIDE_ROW = 10
IMAGE_ROWS = 3
CAPTION_LETTERS = 7


@styled
def plot_data(
    state: DataState,
    survey: ClassSurvey,
    name: str,
    parts: Collection[str] | None,
    skipped: int = 0,
) -> Figure:
    """Draw these parts or, with None, the whole view, of the data set that has this name.

    The images begin after the `skipped` ones, which were scrolled past.
    """
    listing = RowsInView.of(survey.data, state)
    parts = parts_to_draw(state, listing, parts)
    has_row = "row" in parts or "row_values" in parts
    middle = []
    if "images" in parts:
        columns = COLUMNS_BESIDE_ROW if has_row else COLUMNS_ALONE
        middle.append(Panel(3, partial(draw_images, listing, skipped, columns)))
    if "row_values" in parts:
        middle.append(Panel(8, partial(draw_values, listing, state.view == "scaled")))
    elif "row" in parts:
        middle.append(Panel(1, partial(draw_row, listing)))

    panels = row_of_panels(3.2, middle)
    if "class_means" in parts:
        panels.insert(0, Panel(1.6, partial(draw_means, survey, listing.target, bool(middle))))
    if "one_hot" in parts:
        panels.append(Panel(1.1, partial(draw_one_hot, listing)))
    figure = page(title_of(listing, parts), note_on(state, listing, name, parts))
    one_over_another(figure, panels)
    return figure


def parts_to_draw(state: DataState, listing: RowsInView, parts: Collection[str] | None) -> set[str]:
    """The whole view has no room for a row's numbers beside the rest, so they are drawn alone."""
    shows_values = state.view != "picture"
    if parts is None:
        parts = ["row"] if shows_values else ["class_means", "images", "row"]
    drawn = set(parts)
    if shows_values and "row" in drawn:
        drawn.add("row_values")
    if not listing.data.classes:
        drawn.discard("class_means")
    return drawn


def title_of(listing: RowsInView, parts: Collection[str]) -> str:
    if "images" in parts:
        return summary_of(listing.data)
    if "class_means" in parts:
        return "The mean image of each class"
    return "One image, as the model gets it"


def note_on(state: DataState, listing: RowsInView, name: str, parts: Collection[str]) -> str:
    split = f", its {listing.data.split} split" if listing.data.split else ""
    sentences = [f"Data: {name}{split}."]
    if "row_values" in parts:
        full_ink = 1 if state.view == "scaled" else 255
        sentences.append(f"A pixel goes from 0, for paper, to {full_ink}, for ink.")
        sentences.append("Its blank margin is left out.")
    return " ".join(sentences)


def draw_means(survey: ClassSurvey, marked: int | None, is_strip: bool, room: SubFigure) -> None:
    count = len(survey.counts)
    drawn = some_around(marked or 0, count, CLASSES_IN_A_STRIP if is_strip else CLASSES_IN_A_GRID)
    captions = [
        f"{brief(survey.data.classes[number], CAPTION_LETTERS + 2)}\n{survey.counts[number]:,}"
        for number in drawn
    ]
    if max(map(len, survey.captions)) <= CAPTION_LETTERS + 2:
        captions = [survey.captions[number] for number in drawn]
    columns = CLASSES_IN_A_STRIP if is_strip else best_columns(len(drawn), GRID_SHAPE)
    axes = room.subplots()
    pictures = draw_gallery(axes, survey.means[list(drawn)], captions, columns)
    if marked is not None:
        ring(pictures[drawn.index(marked)])
    which = "Each class" if len(drawn) == count else f"{len(drawn)} of the {count:,} classes"
    axes.set_title(f"{which}: its mean image, and its count")


def some_around(wanted: int, count: int, most: int) -> range:
    """At most so many of the numbers below `count`: the first, unless they lack the wanted one."""
    start = max(wanted - most + 1, 0)
    return range(start, min(start + most, count))


def draw_images(listing: RowsInView, skipped: int, columns: int, room: SubFigure) -> None:
    rows = listing.rows[skipped : skipped + columns * IMAGE_ROWS].tolist()
    captions = [brief(listing.caption(row), CAPTION_LETTERS) for row in rows]
    axes = room.subplots()
    pictures = draw_gallery(axes, listing.data.images[rows], captions, columns)
    if listing.picked in rows:
        ring(pictures[rows.index(listing.picked)])
    of_class = "" if listing.target is None else f" of class {brief(listing.caption(rows[0]))}"
    axes.set_title(f"{len(rows):,} of the {len(listing.rows):,} images{of_class}")


def draw_row(listing: RowsInView, room: SubFigure) -> None:
    axes = room.subplots()
    show(axes, listing.data.images[listing.picked])
    axes.set_title(brief(title_of_row(listing.data, listing.picked), 26), loc="center", size=13)
    axes.set_anchor("N")


def draw_values(listing: RowsInView, is_scaled: bool, room: SubFigure) -> None:
    image = without_margin(listing.data.images[listing.picked])
    rows = [
        [ink_cell(pixel_text(value, is_scaled), value / 255) for value in line]
        for line in image.tolist()
    ]
    axes = room.subplots()
    draw_table(axes, rows, is_even=True)
    axes.set_title(brief(title_of_row(listing.data, listing.picked), 60))
    height, width = image.shape
    axes.set_box_aspect(height / width / 2.2)  # a number needs more width than height


def without_margin(image: Array) -> Array:
    """The smallest part of an image that has all its ink. A blank image stays whole."""
    rows, columns = np.nonzero(image)
    if not len(rows):
        return image
    return image[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]


def draw_one_hot(listing: RowsInView, room: SubFigure) -> None:
    classes = listing.data.classes
    label = listing.data.label(listing.picked)
    axes = room.subplots()
    if label is None:
        axes.set_title(f"Row {listing.picked + 1:,} has no label")
        axes.axis("off")
        return
    numbers = some_around(classes.index(label), len(classes), MOST_ONE_HOT_CELLS)
    drawn = [classes[number] for number in numbers]
    cells = [TableCell("1", TINT, True) if name == label else TableCell("0") for name in drawn]
    draw_table(axes, [cells], [brief(name, CAPTION_LETTERS) for name in drawn], is_even=True)
    rest = "" if len(drawn) == len(classes) else f": {len(drawn)} of its {len(classes):,} numbers"
    axes.set_title(f"The label of row {listing.picked + 1:,} as the model gets it (one-hot){rest}")
