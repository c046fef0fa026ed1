"""A scrolling grid of images. Only the cells in view exist, so its length costs nothing."""

from collections.abc import Callable
from math import ceil

import numpy as np
from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QRectF,
    Qt,
    Signal,
)
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from digitpad.engine.arrays import Array
from digitpad.gui.look import theme
from digitpad.gui.widgets.painting import in_units, painting, picture_of
from digitpad.gui.widgets.table_views import Index, State
from digitpad.gui.widgets.text import named

SIZE = 60


class Cells(QAbstractTableModel):
    images: Array = np.empty(0)
    rows: Array = np.empty(0, int)
    columns = 1

    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.caption: Callable[[int], str] = str

    def row_at(self, index: Index) -> int | None:
        place = index.row() * self.columns + index.column()
        return int(self.rows[place]) if index.isValid() and place < len(self.rows) else None

    def rowCount(self, parent: Index | None = None) -> int:
        return ceil(len(self.rows) / self.columns)

    def columnCount(self, parent: Index | None = None) -> int:
        return self.columns

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        row = self.row_at(index) if role == Qt.ItemDataRole.AccessibleTextRole else None
        return None if row is None else self.caption(row)


class CellPainter(QStyledItemDelegate):
    def __init__(self, cells: Cells) -> None:
        super().__init__(cells)
        self._cells = cells

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if (row := self._cells.row_at(index)) is None:
            return
        box = in_units(option.rect)
        square = QRectF(round(box.center().x() - SIZE / 2), box.top() + 4, SIZE, SIZE)
        is_picked = bool(option.state & (State.State_Selected | State.State_HasFocus))
        with painting(painter) as brush:
            if option.state & State.State_Selected:
                brush.box(box.adjusted(1, 0, -1, -1), "tint", radius=theme.RADIUS)
            brush.picture(
                square,
                picture_of(self._cells.images[row]),
                "fill" if is_picked else "rule",
                1 + is_picked,
            )
            brush.number(
                box.adjusted(2, SIZE + 4, -2, -2), self._cells.caption(row), "small", "muted"
            )


class Thumbnails(QTableView):
    moved_to = Signal(int)
    """By a click or an arrow key."""
    opened = Signal(int)
    """By a click or Enter."""

    def __init__(self, key: str, name: str) -> None:
        super().__init__()
        self.cells, self.hint = Cells(self), ""
        named(self, key, name)
        self.setModel(self.cells)
        self.setItemDelegate(CellPainter(self.cells))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.restyle()
        self.clicked.connect(self._open)
        self.activated.connect(self._open)
        self.selectionModel().currentChanged.connect(self._move)

    def restyle(self) -> None:
        self.verticalHeader().setDefaultSectionSize(theme.px(SIZE + 26))

    def show_rows(
        self, images: Array, rows: Array, caption: Callable[[int], str], hint: str
    ) -> None:
        """Show `images[rows]`, or the hint if there are none."""
        self.cells.beginResetModel()
        self.cells.images, self.cells.rows, self.cells.caption = images, rows, caption
        self.cells.endResetModel()
        self.hint = hint

    def show_hint(self, hint: str) -> None:
        self.show_rows(np.empty(0), np.empty(0, int), str, hint)

    def selected_rows(self) -> list[int]:
        rows = map(self.cells.row_at, self.selectedIndexes())
        return [row for row in rows if row is not None]

    def resizeEvent(self, event: QResizeEvent) -> None:
        width = theme.px(SIZE + 10)
        if (columns := max(self.viewport().width() // width, 1)) != self.cells.columns:
            self.cells.beginResetModel()
            self.cells.columns = columns
            self.cells.endResetModel()
        super().resizeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not len(self.cells.rows):
            with painting(self.viewport()) as brush:
                brush.paragraph(in_units(self.viewport().rect()).adjusted(20, 0, -20, 0), self.hint)

    def _open(self, index: QModelIndex) -> None:
        if (row := self.cells.row_at(index)) is not None:
            self.opened.emit(row)

    def _move(self, index: QModelIndex) -> None:
        if (row := self.cells.row_at(index)) is not None:
            self.moved_to.emit(row)
