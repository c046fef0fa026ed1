"""Figures of learning itself: paths down a landscape, and one step worked out."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.colors import LinearSegmentedColormap, PowerNorm
from matplotlib.figure import Figure

from digitpad.colours import AGAINST, FOR, SERIES
from digitpad.engine.arrays import Array
from digitpad.figures.charts import add_key
from digitpad.figures.page import INK, MUTED, brief, page, styled
from digitpad.figures.weight_pictures import show
from digitpad.model.explanation import signed_limit
from digitpad.scenes.landscape import Frame, Landscape, grid, levels_of
from digitpad.scenes.stepping import WorkedStep

MAX_COLUMNS = 13
DEPTHS = LinearSegmentedColormap.from_list("depths", ["white", "#9fb0d8"])


@styled
def plot_descent(
    landscape: Landscape,
    frame: Frame,
    paths: Mapping[str, tuple[int, Array]],
    classes: Sequence[str],
    measure: str,
) -> Figure:
    """Each path has a colour's number. The first one's end is the curve that is drawn."""
    figure = page(
        "Downhill, one step at a time",
        "Each place on the map is one curve. The cross is the best of them.",
    )
    left, right = figure.subplots(1, 2)
    x, (number, followed) = (
        np.linspace(landscape.x.min() - 0.3, landscape.x.max() + 0.3, 200),
        next(iter(paths.values())),
    )
    key: list[tuple[str, Mapping[str, Any]]] = []
    for target, colour in enumerate((AGAINST[1], FOR[1])):
        own, look = (
            landscape.x[landscape.targets == target],
            {"color": colour, "marker": "o", "ls": ""},
        )
        left.plot(own, np.full(len(own), target), alpha=0.8, ms=9, **dict[str, Any](look))
        key.append((f"a {classes[target]}", look))
    left.plot(x, landscape.curve(followed[-1], x), color=SERIES[number % len(SERIES)])
    left.set(
        title="The model",
        xlabel=f"x: {measure}",
        ylabel=f"Its answer: is it a {classes[1]}?",
        ylim=(-0.25, 1.25),
        yticks=[0, 0.5, 1],
    )
    left.grid(axis="y")

    heights = landscape.heights(places := grid(frame, 120))
    shown = right.imshow(
        heights,
        DEPTHS,
        norm=PowerNorm(0.45),
        origin="lower",
        extent=(*frame[0], *frame[1]),
        aspect="auto",
        interpolation="bilinear",
    )
    right.contour(
        places[..., 0], places[..., 1], heights, levels_of(heights), colors="white", linewidths=0.9
    )
    figure.colorbar(shown, label="Loss")
    if landscape.has_bottom:
        right.plot(*landscape.bottom, "+", color=INK, ms=14, mew=1.8)
    for name, (number, path) in paths.items():
        key.append((name, look := {"color": SERIES[number % len(SERIES)], "marker": "o"}))
        right.plot(*path.T, ms=5, lw=1.8, label=name, **dict[str, Any](look))
    right.set(title="The loss", xlabel="Weight w", ylabel="Bias b", xlim=frame[0], ylim=frame[1])
    add_key(figure, key)
    return figure


@styled
def plot_step(step: WorkedStep[Any], label: str, rate: float) -> Figure:
    note = f"p is the model’s answer, and y the truth. After = before − {rate:g} × gradient."
    figure, true = page(f"One step of learning, on a {brief(label)}", note), int(step.y.argmax())
    kept = np.union1d(np.argsort(-np.abs(step.p - step.y))[: MAX_COLUMNS - 1], [true])
    rows = {"Gradient": step.gradient, "Before": step.weights_before, "After": step.weights_after}
    cells = figure.subplots(4, len(kept), squeeze=False, height_ratios=[1.3, 1, 1, 1])
    limits = [signed_limit(step.gradient), *[signed_limit(step.weights_after)] * 2]
    for axes, at in zip(cells[0], kept, strict=True):
        numbers = f"{step.p[at]:z.2f}\n{step.y[at]:.0f}\n{step.p[at] - step.y[at]:+z.2f}".replace(
            "-", "−"
        )
        axes.text(0.5, 0.45, numbers, ha="center", va="center", linespacing=1.7)
        axes.set_title(brief(step.names[at], 8), loc="center", size=18)
        axes.axis("off")
    cells[0, 0].text(
        -0.12, 0.45, "p\ny\np − y", ha="right", va="center", linespacing=1.7, color=MUTED
    )
    for line, (name, pictures), limit in zip(cells[1:], rows.items(), limits, strict=True):
        for axes, at in zip(line, kept, strict=True):
            show(axes, pictures[at], limit)
        line[0].set_ylabel(name)
    figure.colorbar(cells[1, 0].images[0], ax=cells[1], label="Slope", aspect=7, pad=0.01)
    figure.colorbar(cells[3, 0].images[0], ax=cells[2:], label="Weight", aspect=15, pad=0.01)
    return figure
