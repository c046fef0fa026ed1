"""The table of writers. Only the lines in view are painted, so its length costs nothing."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QStyleOptionViewItem

from digitpad.gui.look import theme
from digitpad.gui.tabs.data.line_table import (
    LINE_HEIGHT,
    Columns,
    LineHeadings,
    LinePainter,
    LineTable,
    NamedLines,
    columns_in,
    paint_bar,
    paint_ground,
    paint_images,
)
from digitpad.gui.widgets.painting import (
    LEFT,
    RIGHT,
    Brush,
    in_units,
    painting,
    place_of,
    square_at,
)
from digitpad.gui.widgets.table_views import Index
from digitpad.gui.widgets.text import named
from digitpad.scenes.data_view.roster import WriterLine

TICK_WIDTH = 28
TICK_SIDE = 15
LEFT_OUT_OPACITY = 0.45


class WriterPainter(LinePainter):
    def __init__(self, lines: NamedLines[WriterLine]) -> None:
        super().__init__(lines)
        self._lines = lines

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line = self._lines.lines[index.row()]
        box = in_units(option.rect)
        columns = columns_in(box, TICK_WIDTH)
        with painting(painter) as brush:
            paint_ground(brush, option)
            if line.is_unused_file:
                paint_unused_file(brush, columns, line)
                return
            paint_tick(brush, columns.mark, not line.is_left_out)
            if theme.width_of(line.remark, "small") > columns.remark.width():
                painter.setClipRect(box)
                brush.paragraph(columns.remark, line.remark, "small", "warning", LEFT)
            else:
                brush.text(columns.remark, line.remark, "small", "warning", LEFT)
            if line.is_left_out:
                painter.setOpacity(LEFT_OUT_OPACITY)
            brush.text(columns.name.adjusted(0, 0, -theme.GAP, 0), line.name, "strong", side=LEFT)
            paint_images(brush, columns.images, line.hand)
            brush.number(columns.number, f"{line.count:,}", side=RIGHT)
            paint_bar(brush, columns.bar, line.accuracy, "for" if line.is_far_behind else "fill")
            brush.number(columns.share, line.share, side=RIGHT)


def paint_unused_file(brush: Brush, columns: Columns, line: WriterLine) -> None:
    brush.text(columns.name.adjusted(0, 0, -theme.GAP, 0), line.name, "strong", "muted", LEFT)
    brush.text(columns.images.united(columns.remark), line.remark, "small", "warning", LEFT)


def paint_tick(brush: Brush, room: QRectF, is_ticked: bool) -> None:
    square = square_at(room.center(), TICK_SIDE)
    if is_ticked:
        brush.box(square, "fill", "fill")
        brush.icon(room.center(), "check", "on_fill", side=12)
    else:
        brush.box(square, "card", "muted")


class WritersTable(LineTable):
    """A line for each writer. A click on its tick, or Space, leaves the writer out or back in."""

    ticked = Signal(str, bool)
    """The writer of this name is to be used, or left out."""
    picked = Signal(str)
    """The user has picked the writer of this name, or with "", nobody."""

    def __init__(self) -> None:
        super().__init__()
        named(self, "writers", "Writers")
        self._model: NamedLines[WriterLine] = NamedLines(self)
        self._is_filling = False
        self.setModel(self._model)
        self.setItemDelegate(WriterPainter(self._model))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the labels
        self.selectionModel().selectionChanged.connect(self._tell_picked)

    def make_headings(self) -> LineHeadings:
        return LineHeadings(self, TICK_WIDTH, ("Writer", "Samples", "Drawings"))

    @property
    def lines(self) -> Sequence[WriterLine]:
        return self._model.lines

    @property
    def first_place_in_view(self) -> int:
        return round(self.verticalScrollBar().value() / theme.px(LINE_HEIGHT))

    def show_lines(self, lines: Sequence[WriterLine], picked: str) -> None:
        """Show other lines. The table stays scrolled as it was."""
        self._is_filling = True
        self.refill(self._model, lines, picked)
        self._is_filling = False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if index.isValid() and place_of(event).x() < TICK_WIDTH:
            self._toggle(index)
        elif index.isValid() and index not in self.selectedIndexes():
            self.setCurrentIndex(index)
        else:
            self.clearSelection()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """A hand that slips in a click must not pick a line."""

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentIndex().isValid():
            self._toggle(self.currentIndex())
        elif event.key() == Qt.Key.Key_Escape and self.selectedIndexes():
            self.clearSelection()
        else:
            super().keyPressEvent(event)

    def _toggle(self, index: Index) -> None:
        line = self.lines[index.row()]
        if not line.is_unused_file:
            self.ticked.emit(line.name, line.is_left_out)

    def _tell_picked(self) -> None:
        if not self._is_filling:
            lines = [self.lines[index.row()] for index in self.selectedIndexes()]
            names = [line.name for line in lines if not line.is_unused_file]
            self.picked.emit(names[0] if names else "")
