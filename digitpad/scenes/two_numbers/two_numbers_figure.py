"""The figure of Two numbers: the model's curve, and the paths down its landscape."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, PowerNorm
from matplotlib.figure import Figure

from digitpad.colours import AGAINST, FOR, SERIES
from digitpad.figures.charts import add_key
from digitpad.figures.page import INK, page, styled
from digitpad.scenes.grids import Frame, grid, levels_of
from digitpad.scenes.two_numbers.landscape import Landscape
from digitpad.scenes.two_numbers.two_numbers_state import TwoNumbersState, measure_caption
from digitpad.scenes.two_numbers.walking import Trail

DEPTHS = LinearSegmentedColormap.from_list("depths", ["white", "#9fb0d8"])
CLASS_LOOKS: list[dict[str, Any]] = [
    {"color": colour, "marker": "o", "linestyle": ""} for colour in (AGAINST[1], FOR[1])
]
GRID_SIDE = 120
CURVE_OVERHANG = 0.3  # how far the curve goes beyond the outermost points


@styled
def plot_two_numbers(
    state: TwoNumbersState, landscape: Landscape, frame: Frame, trails: Mapping[str, Trail]
) -> Figure:
    """Draw a state, given the landscape, the frame and the trails that its scene worked out."""
    figure = page(
        "Downhill, one step at a time",
        "Each place on the map is one curve. The cross is the best of them.",
    )
    left, right = figure.subplots(1, 2)
    draw_curve(left, state, landscape, trails[state.followed])
    draw_map(right, landscape, frame)

    key = [(f"a {digit}", look) for digit, look in zip(state.digits, CLASS_LOOKS, strict=True)]
    for trail in trails.values():
        look: dict[str, Any] = {"color": SERIES[trail.colour], "marker": "o"}
        right.plot(*trail.path.T, markersize=5, linewidth=1.8, label=trail.caption, **look)
        key.append((trail.caption, look))
    add_key(figure, key)
    return figure


def draw_curve(axes: Axes, state: TwoNumbersState, landscape: Landscape, trail: Trail) -> None:
    """Draw the points, and the curve of the place where a trail ends."""
    for target, look in enumerate(CLASS_LOOKS):
        x = landscape.x[landscape.targets == target]
        axes.plot(x, np.full(len(x), target), alpha=0.8, markersize=9, **look)
    left = landscape.x.min() - CURVE_OVERHANG
    right = landscape.x.max() + CURVE_OVERHANG
    across = np.linspace(left, right, 200)
    axes.plot(across, landscape.curve(trail.path[-1], across), color=SERIES[trail.colour])
    axes.set(
        title="The model",
        xlabel=f"x: {measure_caption(state.measure)}, rescaled (1 is average)",
        ylabel=f"Its answer: is it a {state.digits[1]}?",
        ylim=(-0.25, 1.25),
        yticks=[0, 0.5, 1],
    )
    axes.grid(axis="y")


def draw_map(axes: Axes, landscape: Landscape, frame: Frame) -> None:
    """Draw the loss as shades and contours, with a cross at the bottom."""
    places = grid(frame, GRID_SIDE)
    heights = landscape.heights(places)
    shades = axes.imshow(
        heights,
        DEPTHS,
        norm=PowerNorm(0.45),  # which spends most of the shades on the low ground
        origin="lower",
        extent=(*frame[0], *frame[1]),
        aspect="auto",
        interpolation="bilinear",
    )
    weights = places[..., 0]
    biases = places[..., 1]
    axes.contour(weights, biases, heights, levels_of(heights), colors="white", linewidths=0.9)
    axes.figure.colorbar(shades, label="Loss + penalty" if landscape.l2 else "Loss")
    if landscape.has_bottom:
        axes.plot(*landscape.bottom, "+", color=INK, markersize=14, markeredgewidth=1.8)
    axes.set(title="The loss", xlabel="Weight w", ylabel="Bias b", xlim=frame[0], ylim=frame[1])
