"""The figure of Mistakes: the confusion matrix, the images of a cell, and each class's scores."""

from collections.abc import Collection
from functools import partial

import numpy as np
from matplotlib.figure import Figure, SubFigure
from matplotlib.patches import Rectangle

from digitpad.colours import ACCENT, MUTED
from digitpad.engine.arrays import Array
from digitpad.figures.confusion_chart import ConfusionChart, confusion_chart
from digitpad.figures.confusion_figure import MAX_NUMBERED_CLASSES, draw_confusion
from digitpad.figures.galleries import draw_gallery
from digitpad.figures.number_table import draw_table
from digitpad.figures.page import brief, page, styled
from digitpad.figures.panels import Panel, side_by_side
from digitpad.model.evaluation import Evaluation
from digitpad.scenes.mistakes.mistake_words import (
    ABOUT_THE_IMAGES,
    ABOUT_THE_SCORES,
    image_caption,
    image_words,
    images_title,
    recall_and_precision,
)
from digitpad.scenes.mistakes.mistakes_state import MistakesState
from digitpad.training.scoring import Selection

MOST_SCORED_CLASSES = 14  # for those with the lowest recall
MOST_NUMBERED_BESIDE = 15  # classes, in a matrix that has only part of the page
IMAGE_ROWS = 4
COLUMNS_ALONE = 10
COLUMNS_BESIDE = 4  # beside the matrix or the scores
SHORT_NAME = 1  # letter; with longer names, a caption has each class on a line of its own
CAPTION_LETTERS = 8

Cell = tuple[int, int] | None


@styled
def plot_mistakes(
    state: MistakesState,
    selection: Selection,
    evaluation: Evaluation,
    parts: Collection[str],
    about_model: str,
    skipped: int = 0,
) -> Figure:
    """Draw these parts. The images begin after the `skipped` ones, which were scrolled past."""
    chart = confusion_chart(evaluation)
    cell = state.cell_among(evaluation.classes)
    sentences = [chart.scored_on, *selection.remarks]
    panels = []
    if "confusion_matrix" in parts:
        panels.append(Panel(7, partial(draw_matrix, chart, cell, len(parts) == 1)))
    if "class_scores" in parts:
        sentences.append(ABOUT_THE_SCORES)
        panels.append(Panel(6, partial(draw_class_scores, evaluation)))
    if "mistakes" in parts:
        sentences.append(ABOUT_THE_IMAGES)
        columns = COLUMNS_BESIDE if panels else COLUMNS_ALONE
        images = selection.data.images
        panels.append(Panel(4, partial(draw_images, images, evaluation, cell, skipped, columns)))
    figure = page(chart.headline, f"{' '.join(sentences)}\n{about_model}")
    side_by_side(figure, panels)
    return figure


def draw_matrix(chart: ConfusionChart, cell: Cell, is_alone: bool, room: SubFigure) -> None:
    axes = room.subplots()
    draw_confusion(axes, chart, MAX_NUMBERED_CLASSES if is_alone else MOST_NUMBERED_BESIDE)
    if cell:
        true, read = cell
        corner = read - 0.5, true - 0.5
        axes.add_patch(Rectangle(corner, 1, 1, fill=False, edgecolor=ACCENT, linewidth=3))


def draw_class_scores(evaluation: Evaluation, room: SubFigure) -> None:
    counts = evaluation.confusion
    worst = np.sort(np.argsort(evaluation.recall, kind="stable")[:MOST_SCORED_CLASSES])
    rows = [
        [brief(evaluation.classes[number], 8), *recall_and_precision(counts, number)]
        for number in worst
    ]
    axes = room.subplots()
    draw_table(axes, rows, ["class", "recall", "precision"], least_rows=8)
    is_every_class = len(worst) == len(counts)
    axes.set_title("How each class does" if is_every_class else "The classes that it misses most")


def draw_images(
    images: Array, evaluation: Evaluation, cell: Cell, skipped: int, columns: int, room: SubFigure
) -> None:
    every_row = evaluation.rows[evaluation.most_confident(cell)]
    lines = IMAGE_ROWS
    caption_of = image_caption
    if max(map(len, evaluation.classes)) > SHORT_NAME:
        caption_of = narrow_caption
        columns = columns * 3 // 4
        lines -= 1
    rows = every_row[skipped : skipped + columns * lines]
    title = brief(images_title(evaluation, cell), 30)
    axes = room.subplots()
    if not len(rows):
        axes.set_title(title)
        axes.text(0.5, 0.5, "There are none.", ha="center", color=MUTED)
        axes.axis("off")
        return
    captions = [caption_of(evaluation, row) for row in rows]
    draw_gallery(axes, images[rows], captions, columns, least_rows=2)
    axes.set_title(f"{title}\n{len(rows):,} of {len(every_row):,}")


def narrow_caption(evaluation: Evaluation, data_row: int) -> str:
    """A caption in lines that are no wider than an image."""
    true, read, sureness = image_words(evaluation, data_row)
    return f"{brief(true, CAPTION_LETTERS)}\n→{brief(read, CAPTION_LETTERS - 1)}\n{sureness}"
