"""The table of writers. Only the lines in view are painted, so its length costs nothing."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QListView, QSizePolicy, QStyledItemDelegate, QStyleOptionViewItem

from digitpad.gui.look import theme
from digitpad.gui.widgets.painting import (
    LEFT,
    RIGHT,
    SHORTEST_BAR,
    Brush,
    Painted,
    in_units,
    painting,
    picture_of,
    place_of,
    square_at,
)
from digitpad.gui.widgets.table_views import Index, State
from digitpad.gui.widgets.text import named, tooltip
from digitpad.scenes.data_view.roster import HAND_SIZE, WriterLine

LINE_HEIGHT = 44
HEADINGS_HEIGHT = 26
TICK_WIDTH = 28
TICK_SIDE = 15
IMAGE_SIDE = 30
IMAGE_PITCH = 32
COUNT_WIDTH = 62
SHARE_WIDTH = 46
BAR_HEIGHT = 9
ROOMY_WIDTH = 660  # a narrower table has no bars, and fewer images
LEFT_OUT_OPACITY = 0.45
Role = Qt.ItemDataRole


class Columns(NamedTuple):
    """Where each part of a line lies."""

    tick: QRectF
    name: QRectF
    hand: QRectF
    drawings: QRectF
    bar: QRectF
    share: QRectF
    flags: QRectF


def columns_in(line: QRectF) -> Columns:
    is_roomy = line.width() >= ROOMY_WIDTH
    name_width = line.width() * 0.17
    hand_width = IMAGE_PITCH * (HAND_SIZE if is_roomy else HAND_SIZE // 2)
    bar_width = 110 if is_roomy else theme.ROOM
    boxes = []
    left = line.left()
    for width in (TICK_WIDTH, name_width, hand_width, COUNT_WIDTH, bar_width, SHARE_WIDTH):
        boxes.append(QRectF(left, line.top(), width, line.height()))
        left += width
    flags = QRectF(line)
    flags.setLeft(left + theme.PADDING + theme.TIGHT)
    return Columns._make([*boxes, flags])


class WriterLines(QAbstractListModel):
    """The lines, with words for screen readers and tooltips. `LinePainter` draws what is seen."""

    def __init__(self, parent: QListView) -> None:
        super().__init__(parent)
        self.lines: Sequence[WriterLine] = ()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.lines)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        line = self.lines[index.row()]
        if role == Role.ToolTipRole:
            return tooltip(line.in_words)
        if role == Role.AccessibleTextRole:
            return line.in_words
        return line.name if role == Role.DisplayRole else None  # typing a name finds its line


class LinePainter(QStyledItemDelegate):
    def __init__(self, lines: WriterLines) -> None:
        super().__init__(lines)
        self._lines = lines

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, theme.px(LINE_HEIGHT))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line = self._lines.lines[index.row()]
        box = in_units(option.rect)
        columns = columns_in(box)
        with painting(painter) as brush:
            if option.state & State.State_Selected:
                brush.box(box, "tint", radius=0)
            brush.box(QRectF(box.left(), box.bottom() - 1, box.width(), 1), "rule", radius=0)
            paint_tick(brush, columns.tick, not line.is_left_out)
            if theme.width_of(line.remark, "small") > columns.flags.width():
                painter.setClipRect(box)
                brush.paragraph(columns.flags, line.remark, "small", "warning", LEFT)
            else:
                brush.text(columns.flags, line.remark, "small", "warning", LEFT)
            if line.is_left_out:
                painter.setOpacity(LEFT_OUT_OPACITY)
            brush.text(columns.name.adjusted(0, 0, -theme.GAP, 0), line.name, "strong", side=LEFT)
            paint_hand(brush, columns.hand, line)
            brush.number(columns.drawings, f"{line.count:,}", side=RIGHT)
            paint_bar(brush, columns.bar, line)
            brush.number(columns.share, line.share, side=RIGHT)


def paint_tick(brush: Brush, room: QRectF, is_ticked: bool) -> None:
    square = square_at(room.center(), TICK_SIDE)
    if is_ticked:
        brush.box(square, "fill", "fill")
        brush.icon(room.center(), "check", "on_fill", side=12)
    else:
        brush.box(square, "card", "muted")


def paint_hand(brush: Brush, room: QRectF, line: WriterLine) -> None:
    for place, image in enumerate(line.hand[: round(room.width() / IMAGE_PITCH)]):
        middle = QPointF(room.left() + place * IMAGE_PITCH + IMAGE_SIDE / 2, room.center().y())
        brush.picture(square_at(middle, IMAGE_SIDE), picture_of(image))


def paint_bar(brush: Brush, room: QRectF, line: WriterLine) -> None:
    track = room.adjusted(theme.PADDING + theme.TIGHT, 0, 0, 0)
    if track.width() <= 0:
        return
    track.setTop(room.center().y() - BAR_HEIGHT / 2)
    track.setHeight(BAR_HEIGHT)
    brush.box(track, "track")
    if line.accuracy is not None:
        track.setWidth(max(track.width() * line.accuracy, SHORTEST_BAR))
        brush.box(track, "for" if line.is_far_behind else "fill")


class WritersTable(QListView):
    """A line for each writer. A click on its tick, or Space, leaves the writer out or back in."""

    ticked = Signal(str, bool)
    """The writer of this name is to be used, or left out."""
    picked = Signal(str)
    """The user has picked the writer of this name, or with "", nobody."""

    def __init__(self) -> None:
        super().__init__()
        named(self, "writers", "Writers")
        self._model = WriterLines(self)
        self._is_filling = False
        self.setModel(self._model)
        self.setItemDelegate(LinePainter(self._model))
        self.setUniformItemSizes(True)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the labels
        self.selectionModel().selectionChanged.connect(self._tell_picked)

    @property
    def lines(self) -> Sequence[WriterLine]:
        return self._model.lines

    @property
    def first_place_in_view(self) -> int:
        return round(self.verticalScrollBar().value() / theme.px(LINE_HEIGHT))

    def show_lines(self, lines: Sequence[WriterLine], picked: str) -> None:
        """Show other lines. The table stays scrolled as it was."""
        self._is_filling = True
        scrolled = self.verticalScrollBar().value()
        self._model.beginResetModel()
        self._model.lines = lines
        self._model.endResetModel()
        for place, line in enumerate(lines):
            if line.name == picked:
                self.setCurrentIndex(self._model.index(place))
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        self._is_filling = False

    def restyle(self) -> None:
        self.doItemsLayout()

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
        self.ticked.emit(line.name, line.is_left_out)

    def _tell_picked(self) -> None:
        if not self._is_filling:
            names = [self.lines[index.row()].name for index in self.selectedIndexes()]
            self.picked.emit(names[0] if names else "")


class WriterHeadings(Painted):
    """The names of a table's columns, to go above it."""

    def __init__(self, table: WritersTable) -> None:
        super().__init__(least=(320, HEADINGS_HEIGHT))
        self._table = table
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        table.verticalScrollBar().rangeChanged.connect(lambda: self.update())

    def paint(self, brush: Brush) -> None:
        line = self.area
        line.setWidth(in_units(self._table.viewport().rect()).width())
        columns = columns_in(line)
        score = columns.bar.united(columns.flags).adjusted(theme.PADDING + theme.TIGHT, 0, 0, 0)
        writer = columns.tick.united(columns.name).adjusted(theme.GAP - 1, 0, 0, 0)
        brush.text(writer, "Writer", "small", "muted", LEFT)
        brush.text(columns.hand, "Their hand", "small", "muted", LEFT)
        brush.text(columns.drawings, "Drawings", "small", "muted", RIGHT)
        brush.text(score, "Read rightly", "small", "muted", LEFT)
        brush.box(QRectF(0, line.bottom() - 1, line.width(), 1), "rule", radius=0)
