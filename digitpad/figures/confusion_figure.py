"""The confusion matrix as a figure."""

from collections.abc import Sequence
from math import ceil

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.ticker import MaxNLocator

from digitpad.colours import ACCENT, FOR, INK
from digitpad.figures.confusion_chart import ConfusionChart, confusion_chart
from digitpad.figures.number_table import TypeFitter, write
from digitpad.figures.page import brief, page, styled
from digitpad.model.evaluation import Evaluation

MISTAKE_SHADES = LinearSegmentedColormap.from_list("mistakes", ["white", *reversed(FOR)])
RIGHT_ANSWER_TINT = (ACCENT, 0.12)
DARK_SHADE = 0.72  # a darker cell has its number in white

MAX_NUMBERED_CLASSES = 26  # with more, the cells are too small to hold a number
MAX_NAMED_CLASSES = 26  # along an axis
MAX_LEVEL_LETTERS = 40  # names with more letters than this between them are turned on their side


@styled
def plot_confusion(evaluation: Evaluation) -> Figure:
    """Draw the confusion matrix of a result of `evaluate`, and return the matplotlib figure.

    The matrix counts how many images of each true class were read as each class.
    """
    chart = confusion_chart(evaluation)
    figure = page(chart.headline, f"{chart.scored_on} The diagonal counts the right answers.")
    draw_confusion(figure.subplots(), chart)
    return figure


def draw_confusion(
    axes: Axes, chart: ConfusionChart, most_numbered: int = MAX_NUMBERED_CLASSES
) -> None:
    """Draw the matrix. With more classes than `most_numbered`, only shades tell the counts."""
    shades = shade_cells(axes, chart)
    axes.figure.colorbar(shades, label="Rows misread", ticks=MaxNLocator(integer=True))
    if len(chart.classes) <= most_numbered:
        number_cells(axes, chart)
    name_classes(axes, chart.classes)
    axes.set(xlabel="Read as", ylabel="True class")


def shade_cells(axes: Axes, chart: ConfusionChart) -> AxesImage:
    count = len(chart.classes)
    shades = np.zeros((count, count))
    for cell in chart.cells:
        shades[cell.true, cell.read] = cell.shade
    # The colour bar counts rows. Masked cells, those of the diagonal, take the "bad" colour.
    mistakes = np.ma.masked_array(shades * chart.darkest_count, np.eye(count, dtype=bool))
    colours = MISTAKE_SHADES.with_extremes(bad=RIGHT_ANSWER_TINT)
    return axes.imshow(mistakes, colours, aspect="auto", vmin=0, vmax=chart.darkest_count)


def number_cells(axes: Axes, chart: ConfusionChart) -> None:
    for cell in chart.cells:
        write(axes, cell.read, cell.true, cell.text, "white" if cell.shade > DARK_SHADE else INK)
    count = len(chart.classes)
    longest = max(len(cell.text) for cell in chart.cells)
    axes.add_artist(TypeFitter(count * longest, count, largest=14))


def name_classes(axes: Axes, classes: Sequence[str]) -> None:
    step = ceil(len(classes) / MAX_NAMED_CLASSES)
    ticks = range(0, len(classes), step)
    names = [brief(name) for name in classes[::step]]
    size = min(14, 290 / len(names))
    is_crowded = len("".join(names)) > MAX_LEVEL_LETTERS
    axes.set_xticks(ticks, names, size=size, rotation=90 if is_crowded else 0)
    axes.set_yticks(ticks, names, size=size)
