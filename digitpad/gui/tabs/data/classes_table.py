"""The table of classes, in which a name is changed where it stands."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QLineEdit,
    QListView,
    QSizePolicy,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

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
    square_at,
)
from digitpad.gui.widgets.table_views import Index, State
from digitpad.gui.widgets.text import named, tooltip
from digitpad.workspace.class_list import EXAMPLES, ClassLine

LINE_HEIGHT = 44
HEADINGS_HEIGHT = 26
AVERAGE_SIDE = 38
IMAGE_SIDE = 30
IMAGE_PITCH = 32
BAR_HEIGHT = 9
INDENT = 20  # before the bar, and before the remark
ROOMY_WIDTH = 660  # a narrower table has no bars, and fewer images
Role = Qt.ItemDataRole


class ClassColumns(NamedTuple):
    """Where each part of a line lies."""

    average: QRectF
    name: QRectF
    examples: QRectF
    images: QRectF
    bar: QRectF
    share: QRectF
    remark: QRectF

    @classmethod
    def within(cls, line: QRectF) -> "ClassColumns":
        is_roomy = line.width() >= ROOMY_WIDTH
        examples_width = IMAGE_PITCH * (EXAMPLES if is_roomy else EXAMPLES // 2)
        bar_width = 110 if is_roomy else INDENT
        boxes = []
        left = line.left()
        for width in (66, line.width() * 0.14, examples_width, 62, bar_width, 46):
            boxes.append(QRectF(left, line.top(), width, line.height()))
            left += width
        remark = QRectF(line)
        remark.setLeft(left + INDENT)
        return cls._make([*boxes, remark])


class ClassLines(QAbstractListModel):
    """The lines, with words for screen readers and tooltips. `ClassPainter` draws what is seen."""

    typed = Signal(str, str)
    """The class of the first name is to have the second."""

    def __init__(self, parent: QListView) -> None:
        super().__init__(parent)
        self.lines: Sequence[ClassLine] = ()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.lines)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        line = self.lines[index.row()]
        if role == Role.ToolTipRole:
            return tooltip(line.in_words)
        if role == Role.AccessibleTextRole:
            return line.in_words
        return line.name if role in (Role.DisplayRole, Role.EditRole) else None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        self.typed.emit(self.lines[index.row()].name, value)
        return True


class ClassPainter(QStyledItemDelegate):
    """The painter of a class's line, which also gives the field for its new name."""

    def __init__(self, lines: ClassLines) -> None:
        super().__init__(lines)
        self._lines = lines

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, theme.px(LINE_HEIGHT))

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        return named(QLineEdit(parent), "new_class_name", "The class’s new name")

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        columns = ClassColumns.within(in_units(option.rect))
        field = columns.name.united(columns.examples).adjusted(-8, 6, 0, -6)
        edges = field.x(), field.y(), field.width(), field.height()
        editor.setGeometry(QRect(*map(theme.px, edges)))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line = self._lines.lines[index.row()]
        box = in_units(option.rect)
        columns = ClassColumns.within(box)
        with painting(painter) as brush:
            if option.state & State.State_Selected:
                brush.box(box, "tint", radius=0)
            brush.box(QRectF(box.left(), box.bottom() - 1, box.width(), 1), "rule", radius=0)
            middle = QPointF(box.left() + theme.GAP + AVERAGE_SIDE / 2, box.center().y())
            brush.picture(square_at(middle, AVERAGE_SIDE), picture_of(line.average))
            brush.text(columns.name.adjusted(0, 0, -theme.GAP, 0), line.name, "heading", side=LEFT)
            paint_examples(brush, columns.examples, line)
            brush.number(columns.images, f"{line.count:,}", side=RIGHT)
            if line.recall is not None:
                paint_recall(brush, columns.bar.adjusted(INDENT, 0, 0, 0), line.recall)
                brush.number(columns.share, line.share, side=RIGHT)
            tone: theme.Colour = "warning" if line.look_alikes else "muted"
            brush.text(columns.remark, line.remark, "small", tone, LEFT)


def paint_examples(brush: Brush, room: QRectF, line: ClassLine) -> None:
    for place, image in enumerate(line.examples[: round(room.width() / IMAGE_PITCH)]):
        middle = QPointF(room.left() + place * IMAGE_PITCH + IMAGE_SIDE / 2, room.center().y())
        brush.picture(square_at(middle, IMAGE_SIDE), picture_of(image))


def paint_recall(brush: Brush, room: QRectF, recall: float) -> None:
    if room.width() > 0:
        bar = QRectF(room.left(), room.center().y() - BAR_HEIGHT / 2, room.width(), BAR_HEIGHT)
        brush.box(bar, "track")
        bar.setWidth(max(bar.width() * recall, SHORTEST_BAR))
        brush.box(bar, "fill")


class ClassesTable(QListView):
    """A line for each class. A double click, or F2, opens its name for typing."""

    def __init__(self) -> None:
        super().__init__()
        named(self, "class_table", "Classes")
        self.classes = ClassLines(self)
        self.setModel(self.classes)
        self.setItemDelegate(ClassPainter(self.classes))
        self.setUniformItemSizes(True)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setEditTriggers(self.EditTrigger.DoubleClicked | self.EditTrigger.EditKeyPressed)

    @property
    def picked(self) -> ClassLine | None:
        return next((self.classes.lines[index.row()] for index in self.selectedIndexes()), None)

    def show_lines(self, lines: Sequence[ClassLine], picked: str) -> None:
        """Show other lines. If the classes are the same, a name that is being typed stays."""
        if [line.name for line in lines] == [line.name for line in self.classes.lines]:
            self.classes.lines = lines
            self.viewport().update()
            return
        self.classes.beginResetModel()
        self.classes.lines = lines
        self.classes.endResetModel()
        for place, line in enumerate(lines):
            if line.name == picked:
                self.setCurrentIndex(self.classes.index(place))

    def restyle(self) -> None:
        self.doItemsLayout()


class ClassHeadings(Painted):
    """The names of a table's columns, to go above it."""

    def __init__(self, table: ClassesTable) -> None:
        super().__init__(least=(320, HEADINGS_HEIGHT))
        self._table = table
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        table.verticalScrollBar().rangeChanged.connect(lambda: self.update())

    def paint(self, brush: Brush) -> None:
        line = self.area
        line.setWidth(in_units(self._table.viewport().rect()).width())
        columns = ClassColumns.within(line)
        brush.text(columns.average.adjusted(theme.GAP, 0, 0, 0), "Average", "small", "muted", LEFT)
        brush.text(columns.name, "Class", "small", "muted", LEFT)
        brush.text(columns.examples, "Examples", "small", "muted", LEFT)
        brush.text(columns.images, "Images", "small", "muted", RIGHT)
        if any(each.recall is not None for each in self._table.classes.lines):
            score = columns.bar.united(columns.remark).adjusted(INDENT, 0, 0, 0)
            brush.text(score, "Read rightly", "small", "muted", LEFT)
        brush.box(QRectF(0, line.bottom() - 1, line.width(), 1), "rule", radius=0)
