"""Classes in a plane, with the regions that a model gives to each as it is fitted."""

from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent

from digitpad.errors import InputError
from digitpad.gui.actions import Actions
from digitpad.gui.figure_saving import Plotter, plotter
from digitpad.gui.look import theme
from digitpad.gui.tabs.tab import SPACING, Tab
from digitpad.gui.widgets.controls import Button, Combo, Slider
from digitpad.gui.widgets.key import Entry, Key
from digitpad.gui.widgets.layout import STRETCH, Card, column, panel, row
from digitpad.gui.widgets.painting import rgb
from digitpad.gui.widgets.plot import Backdrop, Mover, Plot, curve, dots
from digitpad.gui.widgets.text import Label, TextLine, named, note
from digitpad.scenes.boundary import Boundary
from digitpad.scenes.clouds import TOYS
from digitpad.scenes.controls_of_scenes import BOUNDARY
from digitpad.wording import counted, plain_value, title
from digitpad.workspace import Workspace

SLIDERS: dict[str, tuple[str, str, list[Any]]] = {
    "degree": ("degree", "Polynomial degree", list(range(1, 10))),
    "hidden": ("boundary_hidden", "Hidden units", [0, 1, 2, 3, 4, 8, 16, 32]),
    "l2": ("boundary_l2", "Penalty (L2)", [10.0**power for power in range(-7, 2)]),
    "rows": ("sample_size", "Points", [10, 20, 30, 50, 100, 200, 300, 500, 1000, 2000]),
}
SYMBOLS, MARKS = ("o", "t1", "s", "d"), ("circle", "triangle", "square", "diamond")
NO_THIRD = "none"
SIDE = 150  # of the grid that the regions are worked out on
FRAME_MS, LINEAR_STEP_MS = 25, 160  # Newton's method needs so few steps that each can linger


class BoundaryTab(Tab):
    wait_ms = 0

    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__(work, actions)
        plane = self._plane = work.plane
        self._data = Combo(
            "points", "Points", "Images, a table of two features, or a toy.", self._pick_points
        )
        self._classes = [
            Combo(
                f"{place}_class",
                f"The {place} class",
                "A class to plot.",
                self._pick_classes,
                least=46,
            )
            for place in ("first", "second", "third")
        ]
        self._class_row = panel(row(*self._classes, gap=4))
        self._adding = Combo(
            "adding", "The class to add", "The class of the points that a click adds.", bool
        )
        self._sliders = {
            name: Slider(
                key, words, BOUNDARY[name].hint, stops, stops[0], partial(self._slide, name)
            )
            for name, (key, words, stops) in SLIDERS.items()
        }
        self._titles = {name: TextLine() for name in SLIDERS}
        self._scores, self._steps = (
            named(TextLine(style="strong"), "boundary_accuracy"),
            TextLine("", "small", "muted"),
        )
        self._about, self._key = named(note(), "boundary_note"), Key()
        self._about.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._play = Button(
            "boundary_play", "Play", "Let the fit run, or hold it.", plane.toggle_play, "primary"
        )
        step = Button("boundary_step", "Step", "Take one step of the fit.", self._step)
        reset = Button(
            "boundary_reset", "Reset", "Put the points back, and forget the fit.", plane.reset
        )

        self._plot = Plot("decision_regions", "Decision regions", has_grid=False)
        self._plot.box.grab = self._grab
        self._plot.on_click(self._add)
        self._plot.on_click(self._remove, Qt.MouseButton.RightButton)
        main = Card(
            row((TextLine("Where it draws the line", "title"), 1), self._key),
            self._about,
            (self._plot, 1),
            gap=2,
        )
        controls = Card(
            row(
                self._play,
                step,
                reset,
                (column(self._scores, self._steps, gap=0).padded(8, 0, 0, 0), 1),
                gap=6,
            )
        )
        controls.box.padded(14, 8, 14, 8)
        sliders = (column(self._titles[name], self._sliders[name], gap=0) for name in SLIDERS)
        side = column(
            Card(
                Label("The points", "heading"),
                self._data,
                self._class_row,
                row("Click adds", (self._adding, 1)),
                note("Drag to move. Right-click to remove."),
                gap=6,
            ),
            (Card(Label("The model", "heading"), *sliders, STRETCH, gap=6), 1),
            gap=SPACING,
        )
        self.setLayout(row((column((main, 1), controls, gap=SPACING), 7), (side, 3), gap=SPACING))
        self._player = QTimer(self, singleShot=True)
        self._player.timeout.connect(lambda: plane.tick())
        self.restyle()
        for signal in (plane.changed, work.sources.changed):
            signal.connect(self.outdate)
        work.sources.opened_file.connect(lambda: plane.change(points="file"))
        work.pad.changed.connect(self._move_drawing)
        if not (plane.boundary or plane.job.busy):
            plane.change(points="file" if work.sources.opened else "mnist")

    def restyle(self) -> None:
        self._plot.item.clear()
        self._regions, self._units = Backdrop(), curve("muted", 1)
        self._units.setOpacity(0.55)
        self._points = [
            dots([], [], theme.series(at), 10 if at == 1 else 8, SYMBOLS[at % 4], "card")
            for at in range(8)
        ]
        self._drawing = dots([], [], "ink", 26, "star", "card")
        for item in (self._regions, self._units, *self._points, self._drawing):
            self._plot.item.addItem(item)
        self._drawn: dict[int, bytes] = {}
        self._about.setFixedHeight(theme.px(32))
        self.outdate()

    def hideEvent(self, event: QHideEvent) -> None:
        self._player.stop()
        self.outdate()

    def refresh(self) -> None:
        plane, boundary = self._plane, self._plane.boundary
        if plane.is_playing and not self._player.isActive():
            self._player.start(FRAME_MS if boundary and boundary.hidden else LINEAR_STEP_MS)
        self._show_settings()
        self._play.show_as("Pause" if plane.is_playing else "Again" if plane.is_settled else "Play")
        for item in (self._regions, self._units, *self._points):
            item.setVisible(boundary is not None)
        if boundary:
            self._draw(boundary)
        else:
            self._about.setText(plane.problem or "Loading…")
            self._scores.clear()
        self._move_drawing()

    def figure(self) -> Plotter:
        if not (boundary := self._plane.boundary):
            raise InputError("There is no boundary to draw yet.")
        place = boundary.cloud.place(self.work.pad.image)
        return plotter("scenes.boundary_figure:plot_boundary", boundary, place)

    def _offered(self) -> dict[str, str]:
        sources = self.work.sources
        table = {"table": sources.table[0]} if sources.table else {}
        return (
            {str(s.kind): s.name for s in sources.all()} | table | {key: title(key) for key in TOYS}
        )

    def _show_settings(self) -> None:
        plane, offered = self._plane, self._offered()
        settings, boundary = plane.settings, plane.boundary
        self._data.offer(
            list(offered.values()),
            next((at for at, key in enumerate(offered) if key == settings["points"]), 0),
        )
        self._class_row.setVisible(bool(boundary and plane.offered))
        for name, slider in self._sliders.items():
            slider.show_value(value := settings[name])
            value = len(boundary.targets) if boundary and name == "rows" else value
            self._titles[name].setText(f"{SLIDERS[name][1]}: {plain_value(value)}")
        if boundary:
            classes = boundary.cloud.classes
            self._adding.offer(classes)
            self._key.show_entries(
                [Entry(name, at, MARKS[at % 4]) for at, name in enumerate(classes)]
            )
            for box, label in zip(
                self._classes, (*classes, NO_THIRD) if plane.offered else (), strict=False
            ):
                items = [*plane.offered, *[NO_THIRD] * (box is self._classes[2])]
                box.offer(items, items.index(label))

    def _draw(self, boundary: Boundary) -> None:
        cloud, k, regions = boundary.cloud, len(boundary.cloud.classes), boundary.regions(SIDE)
        colours, paper = np.array([rgb(theme.series(at)) for at in range(k)]), rgb("card")
        sureness = (regions.max(axis=2, keepdims=True) * k - 1) / (k - 1)
        strength = np.minimum(
            4 * sureness, 0.1 + 0.2 * sureness
        )  # an untrained model has no regions
        self._regions.cover(
            paper + strength * (colours - paper)[regions.argmax(axis=2)], cloud.frame
        )
        self._units.setData(*boundary.unit_lines().T)
        for at, item in enumerate(self._points):
            own = boundary.points[boundary.targets == at]
            if self._drawn.get(at) != own.tobytes():
                self._drawn[at] = own.tobytes()
                item.setData(*own.T)
        self._plot.name_axes(*cloud.axes)
        self._plot.frame(*cloud.frame, padding=0)
        self._about.setText(
            "Each point is an image, and the star is your drawing. " * bool(cloud.projection)
            + boundary.shape
        )
        fitted, unseen = boundary.accuracies()
        on_validation = "" if unseen is None else f" · {unseen:.1%} on validation points"
        self._scores.setText(f"{fitted:.1%} right{on_validation}")
        self._steps.setText(
            f"after {counted(boundary.steps, 'step')}{', settled' * self._plane.is_settled}"
        )

    def _move_drawing(self) -> None:
        boundary = self._plane.boundary if self.isVisible() else None
        if boundary and (place := boundary.cloud.place(self.work.pad.image)) is not None:
            self._drawing.setData(pos=[place.clip(*0.97 * np.transpose(boundary.cloud.frame))])
        else:
            self._drawing.clear()

    def _step(self) -> None:
        self._plane.is_playing = False
        self._plane.step()

    def _slide(self, name: str) -> None:
        self._plane.change(**{name: self._sliders[name].picked})

    def _pick_points(self) -> None:
        self._plane.change(points=list(self._offered())[self._data.currentIndex()])

    def _pick_classes(self) -> None:
        self._plane.change(classes=tuple(box.currentText() for box in self._classes))

    def _row_at(self, x: float, y: float) -> int | None:
        boundary = self._plane.boundary
        return self._plot.box.nearest(boundary.points, x, y) if boundary else None

    def _grab(self, x: float, y: float) -> Mover | None:
        return None if (row := self._row_at(x, y)) is None else partial(self._plane.move, row)

    def _add(self, x: float, y: float) -> None:
        self._plane.add(x, y, self._adding.currentIndex())

    def _remove(self, x: float, y: float) -> None:
        if (row := self._row_at(x, y)) is not None:
            self._plane.remove(row)
