"""Two or three classes in a plane, with the regions that a model gives to each."""

import html
from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF

from digitpad.analysis.boundary import EXTENT, TOYS, Boundary, Cloud
from digitpad.dataset import Dataset
from digitpad.engine.arrays import Array
from digitpad.errors import InputError
from digitpad.gui import theme
from digitpad.gui.figures import Plotter
from digitpad.gui.tabs.tab import Tab
from digitpad.gui.widgets.basics import (
    STRETCH,
    Label,
    checkbox,
    column,
    combo,
    named,
    offer,
    panel,
    row,
    slider,
)
from digitpad.gui.widgets.plot import Plot
from digitpad.gui.widgets.source_picker import SourcePicker
from digitpad.workspace import Workspace
from digitpad.workspace.job import Job
from digitpad.workspace.sources import Source

SIZES = (10, 20, 30, 50, 100, 200, 300, 500, 1000)
HIDDEN_UNITS = 16
SYMBOLS = ("o", "t1", "s")
NO_THIRD = "(none)"
ADVICE = (
    "At degree 1 every boundary is straight. Raise the degree with few points and little L2 to see "
    "overfitting: right on its own points, wrong on new ones."
)


def cloud_of(source: Source | str, wanted: Sequence[str]) -> tuple[Cloud, tuple[str, ...]]:
    """The points of the wanted classes where the source has them, and all its classes."""
    if isinstance(source, str):
        return TOYS[source](), ()
    data: Dataset = source.load("training")
    if len(data.classes) < 2:
        raise InputError(f"{source.name} needs two labelled classes or more to have a boundary.")
    known = [label for label in dict.fromkeys(wanted) if label in data.classes]
    others = [label for label in data.classes if label not in known]
    return Cloud.of_images(data, (known + others)[: max(len(known), 2)]), data.classes


class BoundaryTab(Tab):
    def __init__(self, work: Workspace) -> None:
        super().__init__(work)
        self._job = Job(work.inbox)
        self._cloud: Cloud | None = None
        self._boundary: Boundary | None = None
        self._data = SourcePicker(
            work.sources,
            "Points",
            "Images, or a toy set that no straight line can split.",
            list(TOYS),
        )
        self._classes = [
            combo(f"{place} class", "A class to plot.", self._reload, [label])
            for place, label in (("First", "3"), ("Second", "6"), ("Third", "7"))
        ]
        self._class_row = panel(row(*self._classes))
        self._degree = slider(
            "Degree", "The highest power of x and y among the features.", 1, 9, 1, self.outdate
        )
        self._l2 = slider("Boundary L2", "The penalty on large weights.", -7, 1, -3, self.outdate)
        self._size = slider(
            "Sample size",
            "How many points the model is fitted to.",
            0,
            len(SIZES) - 1,
            5,
            self.outdate,
        )
        self._hidden = checkbox(
            "Hidden layer",
            f"Add {HIDDEN_UNITS} hidden units, which bend the boundary without polynomials.",
            self.outdate,
        )
        self._titles = [Label(), Label(), Label()]
        self._scores = named(Label(tone="heading").wrapped(), "Boundary accuracy")
        self._about = Label(tone="muted").wrapped()

        self._plot = Plot("Decision regions", "x", "y")
        self._plot.frame((-EXTENT, EXTENT), (-EXTENT, EXTENT), padding=0)
        self._regions = pg.ImageItem(axisOrder="row-major")
        self._points = [pg.ScatterPlotItem(symbol=symbol, size=8) for symbol in SYMBOLS]
        self._drawing = pg.ScatterPlotItem(symbol="star", size=26)
        self._legend = self._plot.item.addLegend(offset=(-8, 8))
        for item in (self._regions, *self._points, self._drawing):
            self._plot.item.addItem(item)

        sliders = (self._degree, self._l2, self._size)
        for widget in sliders:
            widget.setPageStep(1)
        pairs = (widget for pair in zip(self._titles, sliders, strict=True) for widget in pair)
        controls = panel(
            column(
                self._data,
                self._class_row,
                *pairs,
                self._hidden,
                self._scores,
                self._about,
                Label(ADVICE, "muted").wrapped(),
                STRETCH,
            )
        )
        controls.setFixedWidth(self.fontMetrics().averageCharWidth() * 36)
        self.setLayout(layout := row(controls, (self._plot, 1)))
        layout.setSpacing(14)
        self._data.changed.connect(self._reload)
        self._job.failed.connect(self._show_problem)
        work.pad.changed.connect(self._move_drawing)

    def refresh(self) -> None:
        degree, l2, size = self._degree.value(), 10.0 ** self._l2.value(), SIZES[self._size.value()]
        titles = f"Polynomial degree: {degree}", f"L2: {l2:g}", f"Sample size: {size:,}"
        for label, title in zip(self._titles, titles, strict=True):
            label.setText(title)
        self._class_row.setVisible(self._data.source is not None)
        cloud, hidden = self._cloud, HIDDEN_UNITS * self._hidden.isChecked()
        if cloud is None:
            source = self._data.source or self._data.currentText()
            wanted = [box.currentText() for box in self._classes]
            self._scores.setText("Loading…")
            self._job.start(lambda: cloud_of(source, wanted), self._take_cloud)
            return

        def fit() -> tuple[Boundary, Array]:
            boundary = Boundary.fit(cloud, size, degree, l2, hidden)
            return boundary, boundary.regions()

        self._job.start(fit, lambda result: self._draw(*result))

    def figure(self) -> Plotter:
        if not (boundary := self._boundary):
            raise InputError("There is no boundary to draw yet.")
        image = self.work.pad.image
        place = boundary.cloud.place(image) if image.any() else None
        return lambda figures: figures.plot_boundary(boundary, place)

    def _reload(self) -> None:
        self._job.cancel()
        self._cloud = None
        self.outdate()

    def _take_cloud(self, result: tuple[Cloud, tuple[str, ...]]) -> None:
        cloud, classes = result
        self._cloud = cloud
        if classes:
            for box, label in zip(self._classes, (*cloud.classes, None), strict=False):
                items = [*classes, NO_THIRD] if box is self._classes[2] else list(classes)
                offer(box, items, len(classes) if label is None else classes.index(label))
        names = ("first principal axis", "second principal axis") if classes else ("x", "y")
        for side, name in zip(("bottom", "left"), names, strict=True):
            self._plot.item.setLabel(side, name)
        self._about.setText(
            "Each point is an image, on the two axes along which these classes vary most. "
            "Draw on the pad: the star is your drawing." * bool(classes)
        )
        self.outdate()

    def _show_problem(self, problem: str) -> None:
        self._scores.setText(problem)
        for item in (self._regions, *self._points, self._drawing, self._legend):
            item.clear()

    def _draw(self, boundary: Boundary, probabilities: Array) -> None:
        self._boundary = boundary
        cloud, k = boundary.cloud, len(boundary.cloud.classes)
        colours = np.array([theme.series(i).getRgb()[:3] for i in range(k)])  # type: ignore[index]
        paper = np.array(theme.paper().getRgb()[:3])  # type: ignore[index]
        strength = 0.10 + 0.18 * (probabilities.max(axis=2, keepdims=True) * k - 1) / (k - 1)
        picture = paper + strength * (colours[probabilities.argmax(axis=2)] - paper)
        whole = QRectF(-EXTENT, -EXTENT, 2 * EXTENT, 2 * EXTENT)
        self._regions.setImage(picture.astype(np.uint8), levels=(0, 255), rect=whole)
        self._legend.clear()
        self._legend.setBrush(theme.paper())
        self._legend.setLabelTextColor(theme.ink())
        points, targets = cloud.points[: boundary.rows], cloud.targets[: boundary.rows]
        for number, item in enumerate(self._points):
            item.setData(pos=points[targets == number])
            item.setBrush(theme.series(number))
            item.setPen(theme.series(number).darker(150))
            if number < k:
                self._legend.addItem(item, html.escape(cloud.classes[number]))
        fitted, unseen = boundary.accuracies()
        self._scores.setText(
            f"{fitted:.1%} right on its own points\n{unseen:.1%} right on new ones"
        )
        self._move_drawing()

    def _move_drawing(self) -> None:
        image = self.work.pad.image
        place = self._cloud.place(image) if self._cloud and image.any() else None
        if place is None:
            self._drawing.clear()
        else:
            inside = place.clip(-0.97 * EXTENT, 0.97 * EXTENT)
            self._drawing.setData(pos=[inside], brush=theme.ink(), pen=theme.paper())
