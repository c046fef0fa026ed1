"""The flow, left to right, with a row per class. The pointer or the arrow keys pick out a cell."""

from collections.abc import Collection
from functools import reduce

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent

from digitpad.gui.look import theme
from digitpad.gui.tabs.why.flow_bars import FlowBars
from digitpad.gui.tabs.why.flow_input import paint_input
from digitpad.gui.tabs.why.flow_layout import HEADINGS_HEIGHT, STAGES, FlowCell, FlowLayout
from digitpad.gui.tabs.why.flow_units import paint_units
from digitpad.gui.tabs.why.flow_weights import paint_links, paint_weights
from digitpad.gui.widgets.keyboard import ARROW_STEPS, PICKING_KEYS
from digitpad.gui.widgets.painted import Painted
from digitpad.gui.widgets.painting import RIGHT, Brush, in_units, place_of
from digitpad.gui.widgets.picture_grid import pixel_at
from digitpad.gui.widgets.text import named
from digitpad.scenes.why.explained_digit import ExplainedDigit

LEAST_WIDTH = 400
LEAST_ROW_HEIGHT = 28
LEAST_ROWS_HEIGHT = 220  # of all the rows together, which leaves room for the image
MOST_SQUEEZED_ROWS = 10  # so many share that height on a low screen; more are scrolled

# An arrow key goes to the nearest cell that is at least this far ahead.
LEAST_STEP = 8
SIDESTEP_COST = 4  # a distance to one side counts as this many times as far


class Flow(Painted):
    """The picture of how an image becomes probabilities, in which each number explains itself."""

    pointed = Signal(str)
    """Where the number under the pointer comes from; empty if there is none."""
    row_picked = Signal(int)
    features_picked = Signal()
    cursor_moved = Signal(int)
    """How far down, in pixels, the cell is that an arrow key has reached."""

    def __init__(self) -> None:
        super().__init__()
        self.digit: ExplainedDigit | None = None
        self.stages: Collection[str] = STAGES
        """The columns to paint."""
        self.cells: list[FlowCell] = []
        """The cells of the last painting."""
        self._pointed_key: object = None
        named(self, "flow", "From the image to the probabilities")
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_digit(self, digit: ExplainedDigit) -> None:
        self.digit = digit
        count = len(digit.model.classes)
        rows_height = LEAST_ROWS_HEIGHT if count <= MOST_SQUEEZED_ROWS else count * LEAST_ROW_HEIGHT
        self.need(LEAST_WIDTH, HEADINGS_HEIGHT + rows_height)
        self.update()

    def part(self, name: str) -> QRectF:
        boxes = [cell.box for cell in self.cells if cell.column == name]
        return reduce(QRectF.united, boxes) if boxes else self.area

    def paint(self, brush: Brush) -> None:
        digit = self.digit
        if digit is None:
            return
        in_sight = in_units(self.visibleRegion().boundingRect())
        view = self.area if in_sight.isEmpty() else in_sight
        layout = FlowLayout(digit.model, self.area, view, self.stages)
        if layout.bar_stages and digit.is_picked_out(digit.first):
            paint_highlight(brush, layout, digit.first)
        cells = []
        source = QPointF(layout.image_left, view.center().y())
        if layout.has_image:
            cells += paint_input(brush, digit, layout)
            source = QPointF(cells[-1].box.right(), cells[-1].box.center().y())
        if layout.has_units:
            cells += paint_units(brush, digit, layout, source, self._pointed_cell())
        elif layout.has_rows:
            if layout.has_image:
                paint_links(brush, digit, layout, source)
            cells += paint_weights(brush, digit, layout)
        if layout.has_rows:
            paint_class_names(brush, digit, layout)
        if layout.bar_stages:
            cells += FlowBars(brush, digit, layout).paint()
        self.cells = cells

        pointed = self._pointed_cell()
        if pointed:
            brush.box(pointed.box.adjusted(-1, -1, 1, 1), None, "accent", radius=5, width=2)

    def _pointed_cell(self) -> FlowCell | None:
        return next((cell for cell in self.cells if cell.key == self._pointed_key), None)

    def _point_at(self, cell: FlowCell | None, pointer: QPointF | None = None) -> None:
        key = cell.key if cell else None
        if key != self._pointed_key:
            self._pointed_key = key
            self.update()
        sentence = ""
        if cell and self.digit:
            pixel = pixel_at(pointer, cell.box, self.digit.image) if pointer else None
            sentence = cell.say(pixel)
        self.setAccessibleDescription(sentence)
        self.pointed.emit(sentence)

    def _pick_pointed_cell(self) -> None:
        cell = self._pointed_cell()
        if cell is None:
            return
        if cell.is_features:
            self.features_picked.emit()
        elif cell.row is not None:
            self.row_picked.emit(cell.row)

    def _step(self, direction: tuple[int, int]) -> None:
        """Point at the nearest cell in this direction, if there is one."""
        here = (self._pointed_cell() or self.cells[0]).box.center()
        offsets = np.array([(cell.box.center() - here).toTuple() for cell in self.cells])
        across, down = direction
        ahead = offsets @ (across, down)
        aside = np.abs(offsets @ (down, across))
        is_ahead = ahead > LEAST_STEP
        if is_ahead.any():
            distances = np.where(is_ahead, ahead + SIDESTEP_COST * aside, np.inf)
            cell = self.cells[int(distances.argmin())]
            self._point_at(cell)
            self.cursor_moved.emit(theme.px(cell.box.center().y()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pointer = place_of(event)
        cell = next((cell for cell in self.cells if cell.box.contains(pointer)), None)
        self._point_at(cell, pointer)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        self._pick_pointed_cell()

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._point_at(self.cells[0] if self.cells else None)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in ARROW_STEPS and self.cells:
            self._step(ARROW_STEPS[key])
        elif key in PICKING_KEYS:
            self._pick_pointed_cell()
        else:
            super().keyPressEvent(event)


def paint_highlight(brush: Brush, layout: FlowLayout, row: int) -> None:
    start = layout.start_of(row)
    top = start.y() - layout.row_height / 2
    band = QRectF(start.x(), top, layout.width - start.x(), layout.row_height)
    brush.box(band, "tint", radius=theme.RADIUS)


def paint_class_names(brush: Brush, digit: ExplainedDigit, layout: FlowLayout) -> None:
    width = layout.names_right - layout.names_left - 6
    for row in layout.rows:
        box = QRectF(layout.names_left, layout.middle_of(row) - 10, width, 20)
        style: theme.Type = "strong" if layout.bar_stages and digit.is_picked_out(row) else "body"
        brush.text(box, digit.model.classes[row], style, side=RIGHT)
