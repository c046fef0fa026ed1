"""The figure of Two numbers: the model's curve, and the paths down its landscape."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, PowerNorm
from matplotlib.figure import Figure, SubFigure

from digitpad.colours import AGAINST, FOR, INK, MUTED, SERIES
from digitpad.errors import InputError
from digitpad.figures.number_table import draw_table
from digitpad.figures.page import fill, page, styled
from digitpad.figures.panels import Panel, one_over_another, row_of_panels
from digitpad.scenes.grids import Frame, grid, levels_of
from digitpad.scenes.two_numbers.comparisons import SHARES, Bowl, before_the_move, with_a_sigmoid
from digitpad.scenes.two_numbers.landscape import Landscape
from digitpad.scenes.two_numbers.step_terms import StepTerm, terms_of_distances
from digitpad.scenes.two_numbers.two_numbers_scene import DescentChart
from digitpad.scenes.two_numbers.two_numbers_state import measure_caption
from digitpad.scenes.two_numbers.walking import Trail
from digitpad.wording import plain_value

DEPTHS = LinearSegmentedColormap.from_list("depths", ["white", "#9fb0d8"])
CLASS_LOOKS: list[dict[str, Any]] = [
    {"color": colour, "marker": "o", "linestyle": ""} for colour in (AGAINST[1], FOR[1])
]
KEY_LOOK: dict[str, Any] = {"fontsize": 12, "labelspacing": 0.2, "handlelength": 1.5}
MOST_TRAILS_OVER_A_STEP = 2  # the key to more takes the room of the step's arithmetic
ABOUT_LETTERS = 34  # on a line, over a term
GRID_SIDE = 120
CURVE_OVERHANG = 0.3  # how far the curve goes beyond the outermost points


@styled
def plot_two_numbers(chart: DescentChart, parts: Collection[str] | None = None) -> Figure:
    """Draw these parts or, with None, the whole view."""
    plots = {
        "fitted_curve": Panel(5, partial(draw_model, chart)),
        "landscape": Panel(6, partial(draw_walks, chart)),
    }
    lines = {"step_arithmetic": Panel(1, partial(draw_terms, "The next step", chart.next_terms))}
    if parts is None and len(chart.trails) > MOST_TRAILS_OVER_A_STEP:
        lines.clear()
    if chart.bowl:
        plots["parabola"] = Panel(4, partial(draw_bowl, chart.bowl, chart.trails["newton"]))
    if chart.bowl and parts is not None:  # the whole view has no room for a second line
        terms = terms_of_distances(chart.landscape, chart.trails["newton"].path)
        terms = terms or [StepTerm("It is at the bottom.")]
        lines["distances"] = Panel(1, partial(draw_terms, "How far from the bottom", terms))

    def shown(panels: Mapping[str, Panel]) -> list[Panel]:
        return [panel for part, panel in panels.items() if parts is None or part in parts]

    panels = [*row_of_panels(3.6, shown(plots)), *shown(lines)]
    if not panels:
        raise InputError("There is nothing to draw until Newton’s method is picked.")
    has_map = parts is None or "landscape" in parts
    title = "Downhill, one step at a time" if has_map else "A model of two numbers, w and b"
    figure = page(title, note_on(chart, has_map))
    one_over_another(figure, panels)
    return figure


def note_on(chart: DescentChart, has_map: bool) -> str:
    state = chart.state
    first, second = state.digits
    model = "Least squares" if chart.landscape.family.is_quadratic else "Logistic regression"
    penalty = f", with L2 {plain_value(state.l2)}," if state.l2 else ""
    data = f"{len(chart.landscape.x)} of MNIST’s test images of {first} and {second}"
    note = f"{model}{penalty} on {data}, from one number: {measure_caption(state.measure)}."
    if not has_map:
        return note
    cross = " The cross is the best of them." if chart.landscape.has_bottom else ""
    return f"Each place on the map is one curve.{cross}\n{note}"


def draw_model(chart: DescentChart, room: SubFigure) -> None:
    """Draw the points, and the curve of the place where the followed trail ends."""
    state = chart.state
    landscape = chart.landscape
    trail = chart.trails[state.followed]
    axes = room.subplots()
    for target, look in enumerate(CLASS_LOOKS):
        x = landscape.x[landscape.targets == target]
        label = f"{state.digits[target]}s"
        axes.plot(x, np.full(len(x), target), alpha=0.8, markersize=9, label=label, **look)
    left = landscape.x.min() - CURVE_OVERHANG
    right = landscape.x.max() + CURVE_OVERHANG
    across = np.linspace(left, right, 200)
    axes.plot(across, landscape.curve(trail.path[-1], across), color=SERIES[trail.colour])
    for label, dashes, other in (
        ("before the move", "-", before_the_move(landscape, chart.unmoved)),
        ("best sigmoid", "--", with_a_sigmoid(landscape)),
    ):
        if other:
            answers = other.curve(other.bottom, across)
            axes.plot(across, answers, dashes, color=MUTED, linewidth=1.2, label=label)
    axes.set(
        title="The model",
        xlabel="x, rescaled (1 is average)",
        ylabel=f"p, its answer for {state.digits[1]}",
        ylim=(-0.25, 1.25),
        yticks=[0, 0.5, 1],
    )
    axes.grid(axis="y")
    axes.legend(loc="best", **KEY_LOOK)


def draw_walks(chart: DescentChart, room: SubFigure) -> None:
    axes = room.subplots()
    draw_map(axes, chart.landscape, chart.frame)
    for trail in chart.trails.values():
        colour = SERIES[trail.colour]
        path = trail.path.T
        axes.plot(*path, "o-", color=colour, markersize=5, linewidth=1.8, label=trail.summary)
        axes.plot(*trail.path[-1], "o", color=colour, markersize=11, markeredgecolor="white")
    room.legend(loc="outside lower left", **KEY_LOOK)


def draw_bowl(bowl: Bowl, trail: Trail, room: SubFigure) -> None:
    colour = SERIES[trail.colour]
    axes = room.subplots()
    axes.plot(SHARES, bowl.loss, color=MUTED, label="the loss")
    axes.plot(SHARES, bowl.parabola, "--", color=colour, label="parabola")
    axes.plot([0, 1], [1, 0], "o", color=colour, markersize=9)
    axes.set_xticks([0, 1], ["now", "its bottom"])
    axes.set(title="Newton’s bowl", xlabel="Along the step", ylim=bowl.heights_in_view, yticks=[])
    axes.legend(loc="upper center", **KEY_LOOK)


def draw_terms(title: str, terms: Sequence[StepTerm], room: SubFigure) -> None:
    axes = room.subplots()
    headings = [fill(term.about, ABOUT_LETTERS) for term in terms]
    draw_table(axes, [[term.text for term in terms]], headings)
    axes.set_title(title)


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
        axes.plot(*landscape.bottom, "+", color=INK, markersize=14, markeredgewidth=1.8, zorder=3)
    axes.set(title="The loss", xlabel="Weight w", ylabel="Bias b", xlim=frame[0], ylim=frame[1])
