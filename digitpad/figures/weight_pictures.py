"""Figures of a model's weights, as a grid of small pictures."""

from collections.abc import Sequence
from math import ceil, sqrt

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.image import AxesImage

from digitpad.colours import RULE
from digitpad.engine.arrays import Array
from digitpad.errors import InputError
from digitpad.figures.page import SIGNED, brief, page, styled
from digitpad.figures.weight_rows import plot_weight_rows
from digitpad.figures.weight_table import DIVERGED, Compared, weight_table
from digitpad.model.explanation import class_pictures, signed_limit
from digitpad.model.model_words import weights_note
from digitpad.model.trained import Model
from digitpad.training.sweep import Sweep
from digitpad.wording import counted, setting_value

Pictures = Sequence[Array] | Array

FOR_AND_AGAINST = "Weight: orange is for, blue against"
COLUMNS_PER_ROW = 2.2  # the shape of a grid that fills the page
MAX_CAPTIONED = 60  # more pictures are joined into one, as axes for each take seconds to lay out


def plot_weights(*models: Model | Sweep, names: Sequence[str] = ()) -> Figure:
    """Draw a picture of each class's weights, and return the matplotlib figure.

    Orange counts for a class, and blue against it. Pass several models, or the result of `sweep`,
    to get a row of pictures for each model. A row is labelled with the settings that set its model
    apart, unless you pass `names` with a name for each.
    """
    compared = [row for each in models for row in rows_of(each)]
    if not compared:
        raise InputError("Give plot_weights a model, several models, or a sweep.")
    if names:
        if isinstance(names, str) or len(names) != len(compared):
            raise InputError(
                f"Give a list of {counted(len(compared), 'name')}, one for each model."
            )
        compared = [row._replace(name=str(name)) for row, name in zip(compared, names, strict=True)]
    first = models[0]
    if isinstance(first, Model) and len(models) == 1 and not names:
        return plot_classes(first)
    return plot_weight_rows(weight_table(compared))


def rows_of(given: Model | Sweep) -> list[Compared]:
    if isinstance(given, Model):
        return [Compared.of_model(given)]
    if not isinstance(given, Sweep):
        kind = type(given).__name__
        raise InputError(f"plot_weights takes models or a sweep, as in (*models); not a {kind}.")
    rows = []
    for point in given:
        name = setting_value(given.setting, point.value)
        if point.model:
            rows.append(Compared.of_model(point.model, name))
        else:
            rows.append(Compared(None, None, name, DIVERGED))
    return rows


def plot_classes(model: Model) -> Figure:
    """A picture of each class's weights, all on one scale."""
    pictures, captions = class_pictures(model)
    title = "What the model looks for in each class"
    return plot_pictures(pictures, captions, title, weights_note(model))


@styled
def plot_pictures(pictures: Pictures, captions: Sequence[str], title: str, note: str) -> Figure:
    """A grid of pictures of weights, all on the scale of one colour bar."""
    figure = page(title, note)
    limit = signed_limit(pictures)
    rows = max(round(sqrt(len(pictures) / COLUMNS_PER_ROW)), 1)
    columns = ceil(len(pictures) / rows)
    if len(pictures) > MAX_CAPTIONED:
        image = show(figure.subplots(), tiled(pictures, columns), limit)
    else:
        figure.set_layout_engine("compressed")
        for number, picture in enumerate(pictures):
            axes = figure.add_subplot(rows, columns, number + 1)
            image = show(axes, picture, limit)
            if captions:
                add_caption(axes, captions[number], columns)
    # Pointed ends say that the few largest values lie beyond the scale.
    figure.colorbar(image, ax=figure.axes, label=FOR_AND_AGAINST, aspect=25, extend="both")
    return figure


def add_caption(axes: Axes, caption: str, columns: int) -> None:
    """Write over a picture. The more columns share the page, the shorter and smaller the text."""
    axes.set_title(brief(caption, 80 // columns), loc="center", size=min(18, 110 / columns))


def show(axes: Axes, picture: Array, limit: float = 0) -> AxesImage:
    """Draw a picture of signed values up to ± `limit`, or of ink if there is no limit."""
    axes.set(xticks=[], yticks=[])
    axes.spines[:].set(visible=True, color=RULE)
    if limit:
        return axes.imshow(picture, SIGNED, vmin=-limit, vmax=limit)
    return axes.imshow(picture, "gray_r", vmin=0, vmax=255)


def tiled(pictures: Pictures, columns: int) -> Array:
    """The pictures as one, row by row, each within a blank border one pixel wide."""
    blanks_in_last_row = -len(pictures) % columns
    padded = np.pad(np.asarray(pictures), ((0, blanks_in_last_row), (1, 1), (1, 1)))
    grid = padded.reshape(-1, columns, *padded.shape[1:])
    return np.block([list(row) for row in grid])
