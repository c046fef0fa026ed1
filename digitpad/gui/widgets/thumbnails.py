"""A scrolling grid of images. Only the cells in view are painted, so its length costs nothing.

A *row* here is a row of the data set, which is one image, unless it is Qt's `index.row()`.
"""

from collections.abc import Callable
from math import ceil

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from digitpad.engine.arrays import Array
from digitpad.gui.look import theme
from digitpad.gui.widgets.images import picture_of
from digitpad.gui.widgets.painting import in_units, painting
from digitpad.gui.widgets.table_views import PICKED, Index, State
from digitpad.gui.widgets.text import named

IMAGE_SIDE = 60
ABOVE_IMAGE = 4
BESIDE_IMAGE = 10  # at least; the cells stretch to fill the grid
ABOVE_AND_BELOW = 26  # with the caption


class Cells(QAbstractTableModel):
    """The images `images[rows]`, dealt into a table from left to right."""

    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.images: Array = np.empty(0)
        self.rows: Array = np.empty(0, int)
        self.caption: Callable[[int], str] = str
        self.columns = 1
        self.marked: int | None = None
        """The row whose image is ringed, whether or not it is selected."""

    def set_images(self, images: Array, rows: Array, caption: Callable[[int], str]) -> None:
        self.beginResetModel()
        self.images = images
        self.rows = rows
        self.caption = caption
        self.marked = None
        self.endResetModel()

    def set_columns(self, columns: int) -> None:
        if columns != self.columns:
            self.beginResetModel()
            self.columns = columns
            self.endResetModel()

    def row_at(self, index: Index) -> int | None:
        """Return the data set's row that a cell shows, or None if the cell is empty."""
        place = index.row() * self.columns + index.column()
        if index.isValid() and place < len(self.rows):
            return int(self.rows[place])
        return None

    def rowCount(self, parent: Index | None = None) -> int:
        return ceil(len(self.rows) / self.columns)

    def columnCount(self, parent: Index | None = None) -> int:
        return self.columns

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        """Give a screen reader the caption. `CellPainter` draws everything that is seen."""
        if role != Qt.ItemDataRole.AccessibleTextRole:
            return None
        row = self.row_at(index)
        return None if row is None else self.caption(row)


class CellPainter(QStyledItemDelegate):
    """The painter of one image, with its caption below it."""

    def __init__(self, cells: Cells, side: int) -> None:
        super().__init__(cells)
        self._side = side
        self._cells = cells

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row = self._cells.row_at(index)
        if row is None:
            return
        cell = in_units(option.rect)
        left = round(cell.center().x() - self._side / 2)
        square = QRectF(left, cell.top() + ABOVE_IMAGE, self._side, self._side)
        below_image = cell.adjusted(2, ABOVE_IMAGE + self._side, -2, -2)
        image = picture_of(self._cells.images[row])
        with painting(painter) as brush:
            if option.state & State.State_Selected:
                brush.box(cell.adjusted(1, 0, -1, -1), "tint", radius=theme.RADIUS)
            if option.state & PICKED or row == self._cells.marked:
                brush.picture(square, image, edge="fill", width=2)
            else:
                brush.picture(square, image)
            brush.number(below_image, self._cells.caption(row), "small", "muted")


class Thumbnails(QTableView):
    """Captioned images, in as many columns as fit."""

    moved_to = Signal(int)
    """The user has reached the image of this row, by a click or an arrow key."""
    opened = Signal(int)
    """The user has chosen the image of this row, by a click or Enter."""

    def __init__(self, key: str, name: str, side: int = IMAGE_SIDE) -> None:
        super().__init__()
        self._side = side
        self.cells = Cells(self)
        self.hint = ""
        named(self, key, name)
        self.setModel(self.cells)
        self.setItemDelegate(CellPainter(self.cells, side))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.restyle()
        self.clicked.connect(self._tell_opened)
        self.activated.connect(self._tell_opened)
        self.selectionModel().currentChanged.connect(self._tell_moved)

    def restyle(self) -> None:
        self.verticalHeader().setDefaultSectionSize(theme.px(self._side + ABOVE_AND_BELOW))

    def show_rows(
        self, images: Array, rows: Array, caption: Callable[[int], str], hint: str
    ) -> None:
        """Show `images[rows]`, with `caption(row)` under each, or the hint if there are none."""
        self.cells.set_images(images, rows, caption)
        self.hint = hint

    def show_hint(self, hint: str) -> None:
        """Show a sentence in place of any images."""
        self.show_rows(images=np.empty(0), rows=np.empty(0, int), caption=str, hint=hint)

    def mark(self, row: int) -> None:
        """Ring the image of a row, and bring it into view. The selection stays as it is."""
        if row != self.cells.marked:
            self.cells.marked = row
            self._scroll_to_marked()
            self.viewport().update()

    def _scroll_to_marked(self) -> None:
        for place in np.flatnonzero(self.cells.rows == self.cells.marked).tolist():
            self.scrollTo(self.cells.index(*divmod(place, self.cells.columns)))

    @property
    def first_place_in_view(self) -> int:
        """How many images have been scrolled past."""
        return max(self.rowAt(0), 0) * self.cells.columns

    def selected_rows(self) -> list[int]:
        rows = map(self.cells.row_at, self.selectedIndexes())
        return [row for row in rows if row is not None]

    def resizeEvent(self, event: QResizeEvent) -> None:
        columns_that_fit = self.viewport().width() // theme.px(self._side + BESIDE_IMAGE)
        self.cells.set_columns(max(columns_that_fit, 1))
        super().resizeEvent(event)
        self._scroll_to_marked()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if len(self.cells.rows) == 0:
            room = in_units(self.viewport().rect()).adjusted(20, 0, -20, 0)
            with painting(self.viewport()) as brush:
                brush.paragraph(room, self.hint)

    def _tell_opened(self, index: QModelIndex) -> None:
        row = self.cells.row_at(index)
        if row is not None:
            self.opened.emit(row)

    def _tell_moved(self, index: QModelIndex) -> None:
        row = self.cells.row_at(index)
        if row is not None:
            self.moved_to.emit(row)
