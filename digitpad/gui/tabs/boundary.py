"""Two or three classes in a plane, with the regions that a model gives to each."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF

from digitpad.analysis.boundary import EXTENT, TOYS, Boundary, Cloud
from digitpad.dataset import Dataset
from digitpad.engine.arrays import Array
from digitpad.errors import InputError
from digitpad.gui.actions import Actions
from digitpad.gui.figures import Plotter
from digitpad.gui.look import theme
from digitpad.gui.tabs.tab import SPACING, Tab
from digitpad.gui.widgets.controls import Combo, Slider, Tick
from digitpad.gui.widgets.key import Entry, Key
from digitpad.gui.widgets.layout import STRETCH, Card, column, panel, row
from digitpad.gui.widgets.plot import Plot, dots
from digitpad.gui.widgets.source_picker import SourcePicker
from digitpad.gui.widgets.text import Label, Line, named, note
from digitpad.wording import plain_value
from digitpad.workspace import Workspace
from digitpad.workspace.job import Job
from digitpad.workspace.sources import Source

SIZES = (10, 20, 30, 50, 100, 200, 300, 500, 1000)
HIDDEN_UNITS = 16
SYMBOLS, MARKS = ("o", "t1", "s"), ("circle", "triangle", "square")
NO_THIRD = "none"
ADVICE = (
    "Raise the degree with few points and little L2 to see "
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


class View(Tab):
    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__(work, actions)
        self._job = Job(work.inbox)
        self._cloud: Cloud | None = None
        self._boundary: Boundary | None = None
        hint = "Images, or a toy set that no straight line can split."
        self._data = SourcePicker(work.sources, "points", "Points", hint, list(TOYS))
        self._classes = [
            Combo(
                f"{place}_class",
                f"The {place} class",
                "A class to plot.",
                self._reload,
                [label],
                least=46,
            )
            for place, label in (("first", "3"), ("second", "6"), ("third", "7"))
        ]
        self._class_row = panel(row(*self._classes, gap=4))
        self._degree = Slider(
            "degree",
            "Degree",
            "The highest power of x and y among the features.",
            range(1, 10),
            1,
            self.outdate,
        )
        self._l2 = Slider(
            "boundary_l2",
            "L2",
            "The penalty on large weights.",
            [10.0**power for power in range(-7, 2)],
            1e-3,
            self.outdate,
        )
        self._size = Slider(
            "sample_size",
            "Points",
            "How many points the model is fitted to.",
            SIZES,
            200,
            self.outdate,
        )
        hint = f"Add {HIDDEN_UNITS} hidden units, which bend the boundary without polynomials."
        self._hidden = Tick("hidden_layer", "Hidden layer", hint, lambda _: self.outdate())
        self._titles = [Line(), Line(), Line()]
        self._scores = named(Label(style="strong").wrapped(), "boundary_accuracy")
        self._about, self._key = named(note(), "boundary_note"), Key()

        self._plot = Plot("decision_regions", "Decision regions", has_grid=False)
        self._plot.frame((-EXTENT, EXTENT), (-EXTENT, EXTENT), padding=0)
        self._regions = pg.ImageItem(axisOrder="row-major")
        self._points = [dots([], [], None, 8, symbol) for symbol in SYMBOLS]
        self._drawing = dots([], [], None, 26, "star")
        for item in (self._regions, *self._points, self._drawing):
            self._plot.item.addItem(item)

        pairs = zip(self._titles, (self._degree, self._l2, self._size), strict=True)
        side = column(
            Card(Label("The points", "heading"), self._data, self._class_row),
            (
                Card(
                    Label("The model", "heading"),
                    *(column(*pair, gap=0) for pair in pairs),
                    self._hidden,
                    STRETCH,
                    self._scores,
                    note(ADVICE),
                ),
                1,
            ),
            gap=SPACING,
        )
        main = Card(
            row((Line("Where it draws the line", "title"), 1), self._key),
            self._about,
            (self._plot, 1),
            gap=2,
        )
        self.setLayout(row((main, 7), (side, 3), gap=SPACING))
        self._data.changed.connect(self._reload)
        self._job.failed.connect(self._show_problem)
        work.pad.changed.connect(self._move_drawing)

    def refresh(self) -> None:
        degree, l2, size = self._degree.picked, self._l2.picked, self._size.picked
        titles = (
            f"Polynomial degree: {degree}",
            f"Weight penalty (L2): {plain_value(l2)}",
            f"Points to learn from: {size:,}",
        )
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
                box.offer(items, len(classes) if label is None else classes.index(label))
        self._plot.name_axes(*cloud.axes)
        self.outdate()

    def _show_problem(self, problem: str) -> None:
        self._scores.setText(problem)
        for item in (self._regions, *self._points, self._drawing):
            item.clear()

    def _draw(self, boundary: Boundary, probabilities: Array) -> None:
        self._boundary = boundary
        cloud, k = boundary.cloud, len(boundary.cloud.classes)
        colours = np.array([theme.series(i).getRgb()[:3] for i in range(k)])  # type: ignore[index]
        paper = np.array(theme.colour("card").getRgb()[:3])  # type: ignore[index]
        strength = 0.10 + 0.18 * (probabilities.max(axis=2, keepdims=True) * k - 1) / (k - 1)
        picture = paper + strength * (colours[probabilities.argmax(axis=2)] - paper)
        whole = QRectF(-EXTENT, -EXTENT, 2 * EXTENT, 2 * EXTENT)
        self._regions.setImage(picture.astype(np.uint8), levels=(0, 255), rect=whole)
        about = "Each point is an image, and the star is your drawing. " * bool(cloud.projection)
        self._about.setText(about + boundary.shape)
        self._key.show_entries(
            [Entry(name, at, MARKS[at]) for at, name in enumerate(cloud.classes)]
        )
        points, targets = cloud.points[: boundary.rows], cloud.targets[: boundary.rows]
        for number, item in enumerate(self._points):
            item.setData(pos=points[targets == number])
            item.setBrush(theme.series(number))
            item.setPen(theme.colour("card"))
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
            self._drawing.setData(pos=[inside], brush=theme.colour("ink"), pen=theme.colour("card"))
