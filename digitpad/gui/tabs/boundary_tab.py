"""The Boundary tab: classes in a plane, and the region that a model gives each as it is fitted."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent

from digitpad.colours import SERIES
from digitpad.engine.arrays import Array
from digitpad.errors import InputError
from digitpad.gui.actions import Actions
from digitpad.gui.figure_saving import Plotter, plotter
from digitpad.gui.look import theme
from digitpad.gui.tabs.tab import SPACING, Tab
from digitpad.gui.widgets.controls import Button, Combo
from digitpad.gui.widgets.key import Key, KeyEntry
from digitpad.gui.widgets.layout import STRETCH, Card, column, panel, row
from digitpad.gui.widgets.painting import rgb
from digitpad.gui.widgets.parts import (
    in_part,
    set_visible,
)
from digitpad.gui.widgets.plot import Backdrop, Mover, Plot, curve, dots
from digitpad.gui.widgets.scene_controls import PlayButton, SceneControls
from digitpad.gui.widgets.text import Label, TextLine, named, note
from digitpad.scenes.boundary.regions import Boundary
from digitpad.wording import counted, score_in_brief
from digitpad.workspace import Workspace

SLIDER_IDS = {
    "degree": "degree",
    "hidden": "boundary_hidden",
    "l2": "boundary_l2",
    "rows": "sample_size",
}
CLASS_IDS = "first_class", "second_class", "third_class"
# The shapes that the classes take in turn: each one's name in the key, and in pyqtgraph.
SHAPES = ("circle", "o"), ("triangle", "t1"), ("square", "s"), ("diamond", "d")
GRID_SIDE = 150  # of the grid that the regions are worked out on
STAR_REACH = 0.97  # of the frame; the star stops there, so that it stays in view
NETWORK_STEP_MS = 25
LINEAR_STEP_MS = 160  # Newton's method needs so few steps that each can linger


class BoundaryTab(Tab):
    """Draws `work.plane`."""

    wait_ms = 0

    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__(work, actions)
        self._plane = work.plane
        self._controls = SceneControls(self._plane, work.messages)
        main = column((self._plot_card(), 1), self._buttons_card(), gap=SPACING)
        self._side = column(self._points_card(), (self._model_card(), 1), gap=SPACING)
        self._halves = row((main, 7), (panel(self._side), 3), gap=SPACING)
        self.setLayout(self._halves)
        self.restyle()
        self._plane.changed.connect(self.outdate)
        work.sources.changed.connect(self.outdate)
        work.pad.changed.connect(self._move_star)
        self._plane.open()

    def _points_card(self) -> Card:
        points = self._controls.combo("points", "points")
        self._classes = panel(row(*self._controls.combos("classes", CLASS_IDS, least=46), gap=4))
        hint = "The class of the points that a click adds."
        self._class_to_add = Combo("adding", "The class to add", hint, picked=lambda: None)
        heading = Label("The points", "heading")
        adding = panel(row("Click adds", (self._class_to_add, 1)))
        advice = note("Drag to move. Right-click to remove.")
        for widget in (heading, adding, advice):
            in_part(widget, "boundary_points")
        return Card(heading, points, self._classes, adding, advice, gap=6)

    def _model_card(self) -> Card:
        self._captions = {name: self._controls.caption(name) for name in SLIDER_IDS}
        self._sliders = column(gap=6)
        for name, key in SLIDER_IDS.items():
            slider = panel(column(self._captions[name], self._controls.slider(name, key), gap=0))
            self._sliders.addWidget(in_part(slider, key))
        heading = in_part(Label("The model", "heading"), *SLIDER_IDS.values())
        return Card(heading, self._sliders, STRETCH, gap=6)

    def _plot_card(self) -> Card:
        self._key = Key()
        self._note = named(note(), "boundary_note")
        self._note.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._plot = Plot("decision_regions", "Decision regions", has_grid=False)
        self._plot.box.grab = self._grab
        self._plot.on_click(self._add)
        self._plot.on_click(self._remove, Qt.MouseButton.RightButton)
        title = TextLine("Where it draws the line", "title")
        for widget in (title, self._key, self._plot):
            in_part(widget, "decision_regions")
        return Card(row((title, 1), self._key), self._note, (self._plot, 1), gap=2)

    def _buttons_card(self) -> Card:
        plane = self._plane
        self._play = PlayButton("boundary_play", "Let the fit run, or hold it.", plane, "primary")
        step = Button("boundary_step", "Step", "Take one step of the fit.", plane.step)
        hint = "Put the points back, and forget the fit."
        reset = Button("boundary_reset", "Reset", hint, plane.reset)
        self._accuracy = named(TextLine(style="strong"), "boundary_accuracy")
        self._steps = TextLine("", "small", "muted")
        in_part(self._accuracy, "decision_regions")
        in_part(self._steps, "decision_regions")
        in_part(reset, "boundary_points")
        progress = column(self._accuracy, self._steps, gap=0).padded(8, 0, 0, 0)
        card = Card(row(self._play, step, reset, (progress, 1), gap=6))
        card.box.padded(14, 8, 14, 8)
        return card

    def arrange(self) -> None:
        """A lesson's few controls go in a line under the plot."""
        self._halves.stack(not self.is_whole)
        self._halves.keep_last_small(not self.is_whole)
        self._side.stack(self.is_whole)
        self._sliders.stack(self.is_whole)

    def restyle(self) -> None:
        """Make the plot's items afresh, in the theme's colours."""
        self._regions = Backdrop()
        self._unit_lines = curve("muted", 1)
        self._unit_lines.setOpacity(0.55)
        self._points = []
        for target in range(len(SERIES)):
            shape, symbol = SHAPES[target % len(SHAPES)]
            size = 10 if shape == "triangle" else 8  # a triangle looks smaller than it is
            self._points.append(dots([], [], theme.series(target), size, symbol, "card"))
        self._star = dots([], [], "ink", 26, "star", "card")
        self._plot.item.clear()
        for item in (self._regions, self._unit_lines, *self._points, self._star):
            self._plot.item.addItem(item)
        self._drawn_points: dict[int, bytes] = {}
        self._note.setFixedHeight(theme.px(32))
        self.outdate()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._move_star()

    def refresh(self) -> None:
        plane = self._plane
        boundary = plane.boundary
        self._play.refresh(NETWORK_STEP_MS if plane.state.hidden else LINEAR_STEP_MS)
        self._controls.refresh()
        set_visible(self._classes, bool(plane.image_classes))
        for item in (self._regions, self._unit_lines, *self._points):
            item.setVisible(boundary is not None)
        if boundary:
            self._draw(boundary)
            self._describe(boundary)
        else:
            self._note.setText(plane.problem or "Loading…")
            self._accuracy.clear()
            self._steps.clear()
        self._move_star()

    def figure(self) -> Plotter:
        boundary = self._plane.boundary
        if not boundary:
            raise InputError("There is no boundary to draw yet.")
        drawing = self._place_of_drawing(boundary)
        points = self._plane.offered("points").get(boundary.state.points, "")
        return plotter("scenes.boundary.boundary_figure:plot_boundary", boundary, points, drawing)

    def figure_name(self) -> str:
        state = self._plane.state
        return f"{state.points} degree {state.degree} hidden {state.hidden} l2 {state.l2:g}"

    def _draw(self, boundary: Boundary) -> None:
        cloud = boundary.cloud
        self._regions.cover(colours_of_regions(boundary.regions(GRID_SIDE)), cloud.frame)
        self._unit_lines.setData(*boundary.unit_lines().T)
        for target, item in enumerate(self._points):
            points = boundary.points[boundary.targets == target]
            if self._drawn_points.get(target) != points.tobytes():  # drawing points is slow
                self._drawn_points[target] = points.tobytes()
                item.setData(*points.T)
        self._plot.name_axes(*cloud.axes)
        self._plot.frame(*cloud.frame, padding=0)

    def _describe(self, boundary: Boundary) -> None:
        classes = boundary.cloud.classes
        self._class_to_add.offer(classes)
        entries = [key_entry(label, target) for target, label in enumerate(classes)]
        if not self.is_whole and self._place_of_drawing(boundary) is not None:
            entries.append(KeyEntry("your drawing", "ink", "star"))  # in place of the note
        self._key.show_entries(entries)
        # The caption counts the points that are there, which the user may have added to.
        self._captions["rows"].setText(self._controls.words("rows", len(boundary.targets)))

        description = boundary.description
        if boundary.cloud.projection:
            description = f"Each point is an image, and the star is your drawing. {description}"
        self._note.setText(description)

        fitted, _ = boundary.accuracies()
        unseen = boundary.validation_score()
        accuracy = f"{fitted:.1%} right"
        if unseen is not None:
            accuracy += f" · {score_in_brief(unseen, 1)} on validation points"
        self._accuracy.setText(accuracy)
        steps = f"after {counted(boundary.steps, 'step')}"
        self._steps.setText(f"{steps}, settled" if self._plane.is_settled else steps)

    def _place_of_drawing(self, boundary: Boundary) -> Array | None:
        """A sign belongs to none of the classes, so it has no place among them."""
        pad = self.work.pad
        return None if pad.sign else boundary.cloud.place(pad.image)

    def _move_star(self) -> None:
        """Put the star where the pad's drawing lies among the images."""
        boundary = self._plane.boundary
        if not (boundary and self.isVisible()):
            self._star.clear()
            return
        place = self._place_of_drawing(boundary)
        if place is None:
            self._star.clear()
        else:
            low, high = STAR_REACH * np.transpose(boundary.cloud.frame)
            self._star.setData(pos=[place.clip(low, high)])

    def _row_at(self, x: float, y: float) -> int | None:
        """Which point is there to be moved or removed, if any."""
        boundary = self._plane.boundary
        if not (boundary and self.shows("boundary_points")):
            return None
        return self._plot.box.nearest(boundary.points, x, y)

    def _grab(self, x: float, y: float) -> Mover | None:
        point = self._row_at(x, y)
        return None if point is None else partial(self._plane.move, point)

    def _add(self, x: float, y: float) -> None:
        if self.shows("boundary_points"):
            self._plane.add(x, y, self._class_to_add.currentIndex())

    def _remove(self, x: float, y: float) -> None:
        point = self._row_at(x, y)
        if point is not None:
            self._plane.remove(point)


def key_entry(label: str, target: int) -> KeyEntry:
    shape, _ = SHAPES[target % len(SHAPES)]
    return KeyEntry(label, target, shape)


def colours_of_regions(probabilities: Array) -> Array:
    """Tint each place with its likeliest class's colour, the more so the surer the model is."""
    classes = probabilities.shape[2]
    highest = probabilities.max(axis=2, keepdims=True)
    sureness = (highest * classes - 1) / (classes - 1)  # from 0 at a tie, to 1
    # The tint comes in quickly from nothing, so a boundary is crisp but an untrained model blank.
    strength = np.minimum(4 * sureness, 0.1 + 0.2 * sureness)
    paper = rgb("card")
    tints = np.array([rgb(theme.series(target)) for target in range(classes)]) - paper
    return np.asarray(paper + strength * tints[probabilities.argmax(axis=2)])
