"""A table of numbers, whose cells shrink their type rather than cut a number short."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSignalBlocker, Qt
from PySide6.QtGui import QBrush, QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
)

from digitpad.gui.look import theme
from digitpad.gui.widgets.painting import CENTRE, RIGHT, in_units, painting
from digitpad.gui.widgets.text import named

Index = QModelIndex | QPersistentModelIndex
State = QStyle.StateFlag


class NumberPainter(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        box = in_units(option.rect).adjusted(1, 1, -1, -1)
        fill, ink = (
            index.data(role)
            for role in (Qt.ItemDataRole.BackgroundRole, Qt.ItemDataRole.ForegroundRole)
        )
        with painting(painter) as brush:
            if isinstance(fill, QBrush):
                brush.box(box, fill.color())
            if option.state & (State.State_Selected | State.State_HasFocus):
                brush.box(box, None, "accent", width=2)
            brush.number(
                box.adjusted(1, 0, -1, 0), index.data() or "", "body", ink.color() if ink else "ink"
            )


class Headings(QHeaderView):
    def paintSection(self, painter: QPainter, box: QRect, at: int) -> None:
        text, is_down = (
            self.model().headerData(at, self.orientation()),
            self.orientation() == Qt.Orientation.Vertical,
        )
        with painting(painter) as brush:
            room = in_units(box).adjusted(0, 0, -6 * is_down, 0)
            brush.number(room, text or "", "small", "muted", RIGHT if is_down else CENTRE)


class Numbers(QTableWidget):
    def __init__(self, key: str, name: str, least: tuple[int, int]) -> None:
        """`least` is the smallest that a cell may get, before the table scrolls."""
        super().__init__()
        self._least = least
        named(self, key, name)
        self.setItemDelegate(NumberPainter(self))
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setCornerButtonEnabled(False)
        self.setHorizontalHeader(Headings(Qt.Orientation.Horizontal))
        self.setVerticalHeader(Headings(Qt.Orientation.Vertical))
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.restyle()

    def restyle(self) -> None:
        self.horizontalHeader().setMinimumSectionSize(theme.px(self._least[0]))
        self.verticalHeader().setMinimumSectionSize(theme.px(self._least[1]))

    def lay_out(self, rows: list[str], columns: list[str]) -> None:
        self.setRowCount(len(rows))
        self.setColumnCount(len(columns))
        self.setVerticalHeaderLabels(rows)
        self.setHorizontalHeaderLabels(columns)

    def narrow_the_last(self) -> None:
        """For a last row and column that only sum up the others."""
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
            header.setSectionResizeMode(last := header.count() - 1, QHeaderView.ResizeMode.Fixed)
            header.resizeSection(last, theme.px(36))

    def put(self, row: int, column: int, text: str) -> QTableWidgetItem:
        if (item := self.item(row, column)) is None:
            with QSignalBlocker(self):
                self.setItem(row, column, item := QTableWidgetItem())
        item.setText(text)
        return item
