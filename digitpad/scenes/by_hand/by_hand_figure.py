"""The figure of By hand: the whole calculation on one image, with a row for each class."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Colormap
from matplotlib.figure import Figure

from digitpad.engine.arrays import Array
from digitpad.figures.page import INK, SIGNED, page, styled
from digitpad.scenes.by_hand.by_hand_state import ByHandState
from digitpad.scenes.by_hand.working import one_image_worked

PALENESS = 2  # the scale goes this many times as far as the values, so their numbers can be read


@styled
def plot_by_hand(state: ByHandState) -> Figure:
    """Draw the true softmax of a state, whatever its switches say."""
    X, Y, W, b, lines = one_image_worked(state)
    p_true = lines.P[0, state.target]
    figure = page(
        f"Softmax regression by hand, on an image of a {state.truth}",
        f"The loss is −ln {p_true:.3g} = {lines.L:.2f}. "
        "A weight’s slope is its pixel times its class’s p − y.",
    )
    columns = {
        "Bias\nb": b,
        "Score\nz": lines.Z[0],
        "\nexp(z)": np.exp(lines.Z[0]),
        "Probability\np": lines.P[0],
        "Truth\ny": Y[0],
        "Error\np − y": lines.dZ[0],
    }
    cells = figure.subplots(state.classes, 4, width_ratios=[1, 1, 4.6, 1])
    images, weights, numbers, slopes = cells.T

    for axes in images:
        axes.axis("off")
    draw_square(images[0], X[0], "gray_r", 0, 1)
    weight_limit = PALENESS * max(np.abs(W).max(), 1)
    for target, label in enumerate(state.labels):
        draw_square(weights[target], W[:, target], SIGNED, -weight_limit, weight_limit)
        weights[target].set_ylabel(f"Class {label}", color=INK, weight="bold")
        draw_numbers(numbers[target], [values[target] for values in columns.values()])
        draw_square(slopes[target], lines.dW[:, target], SIGNED, -PALENESS, PALENESS)

    for axes, title in (
        (images[0], "Pixels\nx"),
        (weights[0], "Weights\nw"),
        (slopes[0], "Slopes\nx (p − y)"),
    ):
        axes.set_title(title, loc="center", size=13)
    for place, title in enumerate(columns):
        numbers[0].text(place, 1.05, title, ha="center", va="bottom", size=13, weight="bold")
    return figure


def written(value: float) -> str:
    return f"{round(float(value), 2):z.5g}".replace("-", "−")


def draw_square(
    axes: Axes, values: Array, colours: Colormap | str, low: float, high: float
) -> None:
    """Draw four numbers where their pixels are."""
    square = values.reshape(2, 2)
    picture = axes.imshow(square, cmap=colours, vmin=low, vmax=high)
    for (row, column), value in np.ndenumerate(square):
        is_dark = np.mean(picture.to_rgba(np.array(value))[:3]) < 0.45
        colour = "white" if is_dark else INK
        axes.text(column, row, written(value), ha="center", va="center", color=colour)
    axes.axis("on")
    axes.set_anchor("N")
    axes.set(xticks=[], yticks=[])
    axes.spines[:].set_visible(True)


def draw_numbers(axes: Axes, values: list[float]) -> None:
    for place, value in enumerate(values):
        axes.text(place, 0.5, written(value), ha="center", va="center", size=18)
    axes.set(xlim=(-0.5, len(values) - 0.5), ylim=(0, 1))
    axes.axis("off")
