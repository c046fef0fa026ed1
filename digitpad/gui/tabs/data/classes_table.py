"""The table of classes, in which a name is changed where it stands."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QLineEdit, QStyleOptionViewItem, QWidget

from digitpad.gui.look import theme
from digitpad.gui.tabs.data.line_table import (
    LineHeadings,
    LinePainter,
    LineTable,
    NamedLines,
    columns_in,
    paint_bar,
    paint_ground,
    paint_images,
)
from digitpad.gui.widgets.images import picture_of
from digitpad.gui.widgets.painting import LEFT, RIGHT, in_units, painting, square_at
from digitpad.gui.widgets.table_views import Index
from digitpad.gui.widgets.text import named
from digitpad.workspace.class_list import ClassLine

AVERAGE_SIDE = 38
AVERAGE_WIDTH = 54


class ClassLines(NamedLines[ClassLine]):
    """Lines whose names can be typed over."""

    typed = Signal(str, str)
    """The user has typed a new name. It gives the old name, and then the new."""

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        self.typed.emit(self.lines[index.row()].name, value)
        return True


class ClassPainter(LinePainter):
    """The painter of a class's line, which also gives the field for its new name."""

    def __init__(self, lines: ClassLines) -> None:
        super().__init__(lines)
        self._lines = lines

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        return named(QLineEdit(parent), "new_class_name", "The class’s new name")

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        columns = columns_in(in_units(option.rect), AVERAGE_WIDTH)
        field = columns.name.united(columns.images).adjusted(-theme.TIGHT, 6, 0, -6)
        edges = field.x(), field.y(), field.width(), field.height()
        editor.setGeometry(QRect(*map(theme.px, edges)))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line = self._lines.lines[index.row()]
        columns = columns_in(in_units(option.rect), AVERAGE_WIDTH)
        with painting(painter) as brush:
            paint_ground(brush, option)
            brush.picture(square_at(columns.mark.center(), AVERAGE_SIDE), picture_of(line.average))
            name = columns.name.adjusted(theme.TIGHT, 0, -theme.GAP, 0)
            brush.text(name, line.name, "heading", side=LEFT)
            paint_images(brush, columns.images, line.examples)
            brush.number(columns.number, f"{line.count:,}", side=RIGHT)
            paint_bar(brush, columns.bar, line.recall, "fill")
            brush.number(columns.share, line.share, side=RIGHT)
            tone: theme.Colour = "warning" if line.look_alikes else "muted"
            brush.text(columns.remark, line.remark, "small", tone, LEFT)


class ClassesTable(LineTable):
    """A line for each class. A double click, or F2, opens its name for typing."""

    def __init__(self) -> None:
        super().__init__()
        named(self, "class_table", "Classes")
        self.classes = ClassLines(self)
        self.setModel(self.classes)
        self.setItemDelegate(ClassPainter(self.classes))
        self.setEditTriggers(self.EditTrigger.DoubleClicked | self.EditTrigger.EditKeyPressed)

    def make_headings(self) -> LineHeadings:
        return LineHeadings(self, AVERAGE_WIDTH, ("Average, and class", "Examples", "Images"))

    @property
    def picked(self) -> ClassLine | None:
        return next((self.classes.lines[index.row()] for index in self.selectedIndexes()), None)

    def show_lines(self, lines: Sequence[ClassLine], picked: str) -> None:
        """Show other lines. If the classes are the same, a name that is being typed stays."""
        if [line.name for line in lines] == [line.name for line in self.classes.lines]:
            self.classes.lines = lines
            self.viewport().update()
        else:
            self.refill(self.classes, lines, picked)
            self.scrollTo(self.currentIndex())  # a new name may have moved it
