"""The figure of Boundary: the class that a model gives each place in a plane."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure

from digitpad.colours import INK, MUTED, SERIES
from digitpad.engine.arrays import Array
from digitpad.figures.charts import add_key
from digitpad.figures.page import brief, page, styled
from digitpad.scenes.boundary.regions import Boundary
from digitpad.wording import counted, score_in_words, setting_value

MARKERS = "o", "^", "s", "D"
GRID_SIDE = 500


@styled
def plot_boundary(boundary: Boundary, data_name: str, drawing: Array | None = None) -> Figure:
    """Draw a boundary. `drawing` is the place of the user's drawing, if that has one."""
    cloud = boundary.cloud
    note = f"{note_on(boundary)}\n{about_model(boundary, data_name)}"
    figure = page("Decision regions: the class that the model gives each place", note)
    axes = figure.subplots()
    draw_regions(axes, boundary)

    key = []
    for target, label in enumerate(cloud.classes):
        name = brief(label, 24)
        look = marker_look(SERIES[target], MARKERS[target % len(MARKERS)], size=8)
        axes.plot(*boundary.points[boundary.targets == target].T, label=name, **look)
        key.append((name, look))
    if drawing is not None:
        look = marker_look(INK, "*", size=22)
        axes.plot(*drawing, label="your drawing", **look)
        key.append(("your drawing", look))
    axes.set(xlim=cloud.frame[0], ylim=cloud.frame[1], xlabel=cloud.axes[0], ylabel=cloud.axes[1])
    add_key(figure, key)
    return figure


def note_on(boundary: Boundary) -> str:
    fitted, _ = boundary.accuracies()
    unseen = boundary.validation_score()
    note = f"{boundary.description} {fitted:.1%} right on these training points"
    if unseen is None:
        return f"{note}."
    return f"{note}, and {score_in_words(unseen, 'on validation points', 1)}."


def about_model(boundary: Boundary, data_name: str) -> str:
    state = boundary.state
    settings = [f"degree {state.degree}", setting_value("l2", state.l2)]
    if state.hidden:
        settings.insert(1, counted(state.hidden, "hidden unit"))
    points = counted(len(boundary.points), "point")
    steps = counted(boundary.steps, "step")
    return f"Model: Softmax, {', '.join(settings)}, after {steps} on {points} of “{data_name}”."


def draw_regions(axes: Axes, boundary: Boundary) -> None:
    classes = len(boundary.cloud.classes)
    across, up = boundary.cloud.frame
    axes.imshow(
        boundary.regions(GRID_SIDE).argmax(axis=2),
        ListedColormap(SERIES[:classes]),
        vmin=0,
        vmax=classes - 1,
        alpha=0.2,
        origin="lower",
        extent=(*across, *up),
        aspect="auto",
    )
    axes.plot(*boundary.unit_lines().T, color=MUTED, linewidth=0.7)


def marker_look(colour: str, marker: str, size: float) -> dict[str, Any]:
    return {
        "color": colour,
        "marker": marker,
        "markersize": size,
        "markeredgecolor": "white",
        "markeredgewidth": 0.7,
        "linestyle": "",
    }
