"""A scrolling grid of images. Only the cells in view exist, so its length costs nothing."""

from collections.abc import Callable
from math import ceil

import numpy as np
from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from digitpad.engine.arrays import Array
from digitpad.gui import theme
from digitpad.gui.widgets.basics import named
from digitpad.gui.widgets.pictures import CENTRED, to_image

Index = QModelIndex | QPersistentModelIndex

SIZE = 56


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
        box = option.rect
        square = QRect(box.center().x() - SIZE // 2, box.top() + 2, SIZE, SIZE)
        painter.drawImage(square, to_image(self._cells.images[row], theme.ink_table()))
        painter.setPen(theme.muted())
        text = option.fontMetrics.elidedText(
            self._cells.caption(row), Qt.TextElideMode.ElideRight, box.width()
        )
        painter.drawText(box.adjusted(0, SIZE, 0, 0), CENTRED, text)
        if option.state & QStyle.StateFlag.State_Selected:
            wash = theme.accent()
            wash.setAlpha(70)
            painter.fillRect(box, wash)


class Thumbnails(QTableView):
    moved_to = Signal(int)
    """By a click or an arrow key."""
    opened = Signal(int)
    """By a click or Enter."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.cells, self.hint = Cells(self), ""
        named(self, name)
        self.setModel(self.cells)
        self.setItemDelegate(CellPainter(self.cells))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(SIZE + self.fontMetrics().height() + 6)
        self.clicked.connect(self._open)
        self.activated.connect(self._open)
        self.selectionModel().currentChanged.connect(self._move)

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
        width = max(SIZE + 10, self.fontMetrics().horizontalAdvance("8→3 100%") + 6)
        if (columns := max(self.viewport().width() // width, 1)) != self.cells.columns:
            self.cells.beginResetModel()
            self.cells.columns = columns
            self.cells.endResetModel()
        super().resizeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not len(self.cells.rows):
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme.muted())
                box = self.viewport().rect().adjusted(20, 0, -20, 0)
                painter.drawText(box, CENTRED | Qt.TextFlag.TextWordWrap, self.hint)

    def _open(self, index: QModelIndex) -> None:
        if (row := self.cells.row_at(index)) is not None:
            self.opened.emit(row)

    def _move(self, index: QModelIndex) -> None:
        if (row := self.cells.row_at(index)) is not None:
            self.moved_to.emit(row)
