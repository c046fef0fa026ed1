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
from digitpad.gui.widgets.painting import RIGHT, Paint, in_units, painting, shrunk
from digitpad.gui.widgets.text import named

Index = QModelIndex | QPersistentModelIndex
State = QStyle.StateFlag

PICKED = State.State_Selected | State.State_HasFocus
SUMMARY_SIZE = 36  # the height of a row of totals, and the width of a column of them


class NumberPainter(QStyledItemDelegate):
    """The painter of a table's cells. A cell may have a background and a text colour of its own."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        box = shrunk(in_units(option.rect), 1)
        text = index.data() or ""
        background = index.data(Qt.ItemDataRole.BackgroundRole)
        foreground = index.data(Qt.ItemDataRole.ForegroundRole)
        ink: Paint = foreground.color() if foreground else "ink"
        with painting(painter) as brush:
            if isinstance(background, QBrush):
                brush.box(box, background.color())
            if option.state & PICKED:
                brush.box(box, fill=None, edge="accent", width=2)
            brush.number(box.adjusted(1, 0, -1, 0), text, "body", ink)


class Headings(QHeaderView):
    """The names of a table's rows, or of its columns."""

    def paintSection(self, painter: QPainter, box: QRect, section: int) -> None:
        text = self.model().headerData(section, self.orientation()) or ""
        room = in_units(box)
        with painting(painter) as brush:
            if self.orientation() == Qt.Orientation.Vertical:
                brush.number(room.adjusted(0, 0, -6, 0), text, "small", "muted", RIGHT)
            else:
                brush.number(room, text, "small", "muted")


class Numbers(QTableWidget):
    """A table that stretches to its room, and cannot be edited.

    `least` is the smallest width and height that a cell may have, before the table scrolls.
    """

    def __init__(self, key: str, name: str, least: tuple[int, int]) -> None:
        super().__init__()
        self._least_cell = least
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
        width, height = self._least_cell
        self.horizontalHeader().setMinimumSectionSize(theme.px(width))
        self.verticalHeader().setMinimumSectionSize(theme.px(height))

    def lay_out(self, rows: list[str], columns: list[str]) -> None:
        """Give the table a row and a column for each of these headings."""
        self.setRowCount(len(rows))
        self.setColumnCount(len(columns))
        self.setVerticalHeaderLabels(rows)
        self.setHorizontalHeaderLabels(columns)

    def narrow_the_last(self) -> None:
        """Keep the last row and the last column small, where they only sum up the others."""
        for header in (self.horizontalHeader(), self.verticalHeader()):
            last = header.count() - 1
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
            header.setSectionResizeMode(last, QHeaderView.ResizeMode.Fixed)
            header.resizeSection(last, theme.px(SUMMARY_SIZE))

    def put(self, row: int, column: int, text: str) -> QTableWidgetItem:
        """Set a cell's text, and return the cell."""
        cell = self.item(row, column)
        if cell is None:
            cell = QTableWidgetItem()
            with QSignalBlocker(self):
                self.setItem(row, column, cell)
        cell.setText(text)
        return cell
