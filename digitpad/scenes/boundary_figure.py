"""The figure of a boundary: the class that a model gives each place in a plane."""

from typing import Any

from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure

from digitpad.colours import SERIES
from digitpad.engine.arrays import Array
from digitpad.figures.charts import add_key
from digitpad.figures.page import INK, MUTED, brief, page, styled
from digitpad.scenes.boundary import Boundary

MARKERS = "o", "^", "s", "D"


@styled
def plot_boundary(boundary: Boundary, drawing: Array | None = None) -> Figure:
    cloud, (fitted, unseen) = boundary.cloud, boundary.accuracies()
    note = f"{boundary.shape} {fitted:.1%} right on these training points"
    note += "." if unseen is None else f", and {unseen:.1%} on validation points."
    figure, k = (
        page("Decision regions: the class that the model gives each place", note),
        len(cloud.classes),
    )
    axes, regions = figure.subplots(), boundary.regions(500).argmax(axis=2)
    whole = *cloud.frame[0], *cloud.frame[1]
    colours = ListedColormap(SERIES[:k])
    axes.imshow(
        regions, colours, vmin=0, vmax=k - 1, alpha=0.2, origin="lower", extent=whole, aspect="auto"
    )
    axes.plot(*boundary.unit_lines().T, color=MUTED, linewidth=0.7)
    points, targets = boundary.points, boundary.targets
    marks: list[tuple[str, Array, dict[str, Any]]] = [
        (
            brief(name, 24),
            points[targets == at],
            {"color": SERIES[at], "marker": MARKERS[at % len(MARKERS)], "ms": 8},
        )
        for at, name in enumerate(cloud.classes)
    ]
    if drawing is not None:
        marks.append(("your drawing", drawing[None], {"color": INK, "marker": "*", "ms": 22}))
    for name, own, look in marks:
        look |= {"ls": "", "mec": "white", "mew": 0.7}
        axes.plot(*own.T, label=name, **look)
    axes.set(xlim=whole[:2], ylim=whole[2:], xlabel=cloud.axes[0], ylabel=cloud.axes[1])
    add_key(figure, [(name, look) for name, _, look in marks])
    return figure
