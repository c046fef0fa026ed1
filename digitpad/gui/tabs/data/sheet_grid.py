"""A photographed sheet's characters in their rows, each over a label that can be typed over."""

from PySide6.QtCore import QAbstractItemModel, QRectF, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QStandardItemModel
from PySide6.QtWidgets import (
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from digitpad.gui.look import theme
from digitpad.gui.widgets.images import picture_of
from digitpad.gui.widgets.keyboard import is_delete
from digitpad.gui.widgets.painting import in_units, painting
from digitpad.gui.widgets.table_views import Index, State
from digitpad.gui.widgets.text import named
from digitpad.workspace.writer_sheet import WriterSheet

IMAGE_SIDE = 48
CELL_WIDTH = 58
CELL_HEIGHT = 78
LEFT_OUT_OPACITY = 0.3


class SheetCells(QStyledItemDelegate):
    """The painter of a character with its label, which also passes on a label that is typed."""

    typed = Signal(str)

    def __init__(self, parent: QWidget, sheet: WriterSheet) -> None:
        super().__init__(parent)
        self._sheet = sheet

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row = self._sheet.rows[index.row()]
        if index.column() >= len(row):
            return
        place = (index.row(), index.column())
        label = self._sheet.label(place)
        is_disputed = self._sheet.is_disputed(place)
        cell = in_units(option.rect)
        square = QRectF(cell.center().x() - IMAGE_SIDE / 2, cell.top() + 4, IMAGE_SIDE, IMAGE_SIDE)
        below_image = cell.adjusted(2, 4 + IMAGE_SIDE, -2, -4)
        with painting(painter) as brush:
            if option.state & State.State_Selected:
                brush.box(cell.adjusted(1, 0, -1, -1), "tint", "fill", theme.RADIUS)
            if label is None:
                brush.text(below_image, "left out", "tiny", "muted")
                painter.setOpacity(LEFT_OUT_OPACITY)
            else:
                brush.number(below_image, label, "strong", "warning" if is_disputed else "ink")
            image = picture_of(row[index.column()].image)
            if is_disputed:
                brush.picture(square, image, edge="for", width=2)
            else:
                brush.picture(square, image)

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        editor.setGeometry(option.rect.adjusted(0, theme.px(IMAGE_SIDE), 0, 0))

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, QLineEdit) and editor.text():
            self.typed.emit(editor.text())


class SheetGrid(QTableView):
    """Typing gives the selected characters a label, and Delete leaves them out."""

    corrected = Signal(object, str)
    """These places are to have this label, or with "", none."""

    def __init__(self, sheet: WriterSheet) -> None:
        super().__init__()
        named(self, "sheet_characters", "The sheet’s characters")
        self._sheet = sheet
        self.setModel(QStandardItemModel(len(sheet.rows), max(map(len, sheet.rows)), self))
        cells = SheetCells(self, sheet)
        cells.typed.connect(self._correct_selected)
        self.setItemDelegate(cells)
        self.setEditTriggers(self.EditTrigger.AnyKeyPressed | self.EditTrigger.DoubleClicked)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.horizontalHeader().hide()
        self.horizontalHeader().setDefaultSectionSize(theme.px(CELL_WIDTH))
        self.verticalHeader().setDefaultSectionSize(theme.px(CELL_HEIGHT))
        self.verticalHeader().setSectionResizeMode(self.verticalHeader().ResizeMode.Fixed)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_delete(event):
            self._correct_selected("")
        else:
            super().keyPressEvent(event)

    def _correct_selected(self, label: str) -> None:
        selected = {(index.row(), index.column()) for index in self.selectedIndexes()}
        self.corrected.emit(selected.intersection(self._sheet.places), label)
