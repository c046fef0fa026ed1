"""Figures made of small pictures: weights, evidence and the classes' mean images."""

from collections.abc import Sequence
from math import ceil, sqrt

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.image import AxesImage

from digitpad.engine.arrays import Array
from digitpad.figures.page import RULE, SIGNED, brief, page, styled
from digitpad.model.explanation import class_pictures, signed_limit
from digitpad.model.trained import Model
from digitpad.wording import weights_note

MAX_CAPTIONED = 60
FOR_AND_AGAINST = "Weight: orange is for, blue against"


def plot_weights(model: Model) -> Figure:
    """A picture of each class's weights, all on one scale."""
    title = "What the model looks for in each class"
    return plot_pictures(*class_pictures(model), title, weights_note(model), FOR_AND_AGAINST)


@styled
def plot_pictures(
    pictures: Sequence[Array] | Array,
    captions: Sequence[str],
    title: str,
    note: str,
    scale: str,
    signed: bool = True,
) -> Figure:
    """`scale` names the colour bar. Unsigned pictures are ink, from 0 to 255."""
    figure, count = page(title, note), len(pictures)
    limit = signed_limit(pictures) if signed else 0
    rows = max(round(sqrt(count / 2.2)), 1)
    columns = ceil(count / rows)
    if count > MAX_CAPTIONED:  # a set of axes for each would take seconds to lay out
        shown = show(figure.subplots(), tiled(pictures, columns), limit)
    else:
        figure.set_layout_engine("compressed")
        for place, picture in enumerate(pictures):
            shown = show(axes := figure.add_subplot(rows, columns, place + 1), picture, limit)
            if captions:
                size = min(18, 110 / columns)
                axes.set_title(brief(captions[place], 80 // columns), loc="center", size=size)
    figure.colorbar(
        shown, ax=figure.axes, label=scale, aspect=25, extend="both" if signed else "neither"
    )
    return figure


def show(axes: Axes, picture: Array, limit: float = 0) -> AxesImage:
    """Signed values up to ± `limit`; without one, ink."""
    axes.set(xticks=[], yticks=[])
    axes.spines[:].set(visible=True, color=RULE)
    if limit:
        return axes.imshow(picture, SIGNED, vmin=-limit, vmax=limit)
    return axes.imshow(picture, "gray_r", vmin=0, vmax=255)


def tiled(pictures: Sequence[Array] | Array, columns: int) -> Array:
    padded = np.pad(np.asarray(pictures), ((0, -len(pictures) % columns), (1, 1), (1, 1)))
    return np.block([list(row) for row in padded.reshape(-1, columns, *padded.shape[1:])])
