"""What the tables of writers and of classes share. Only the lines in view are painted."""

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from PySide6.QtCore import QAbstractListModel, QPointF, QRectF, QSize, Qt
from PySide6.QtWidgets import QListView, QSizePolicy, QStyledItemDelegate, QStyleOptionViewItem

from digitpad.engine.arrays import Array
from digitpad.gui.look import theme
from digitpad.gui.widgets.images import picture_of
from digitpad.gui.widgets.painted import Painted
from digitpad.gui.widgets.painting import LEFT, RIGHT, SHORTEST_BAR, Brush, in_units, square_at
from digitpad.gui.widgets.table_views import Index, State
from digitpad.gui.widgets.text import tooltip
from digitpad.scenes.data_view.roster import HAND_SIZE

LINE_HEIGHT = 44
HEADINGS_HEIGHT = 26
IMAGE_SIDE = 30
IMAGE_PITCH = 32
COUNT_WIDTH = 62
SHARE_WIDTH = 46
BAR_HEIGHT = 9
INDENT = theme.PADDING + theme.TIGHT  # before the bar, and before the remark
ROOMY_WIDTH = 660  # a narrower table has no bars, and fewer images
Role = Qt.ItemDataRole


class Columns(NamedTuple):
    """Where each part of a line lies. It begins with a mark: a tick, or an average image."""

    mark: QRectF
    name: QRectF
    images: QRectF
    number: QRectF
    bar: QRectF
    share: QRectF
    remark: QRectF


def columns_in(line: QRectF, mark_width: float) -> Columns:
    is_roomy = line.width() >= ROOMY_WIDTH
    name_width = line.width() * 0.2
    images_width = IMAGE_PITCH * (HAND_SIZE if is_roomy else HAND_SIZE // 2)
    bar_width = 110 if is_roomy else theme.ROOM
    boxes = []
    left = line.left()
    for width in (mark_width, name_width, images_width, COUNT_WIDTH, bar_width, SHARE_WIDTH):
        boxes.append(QRectF(left, line.top(), width, line.height()))
        left += width
    remark = QRectF(line)
    remark.setLeft(left + INDENT)
    return Columns._make([*boxes, remark])


class NamedLine(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def in_words(self) -> str: ...


AnyLine = TypeVar("AnyLine", bound=NamedLine)


class NamedLines(QAbstractListModel, Generic[AnyLine]):
    """The lines, with words for screen readers and tooltips. A painter draws what is seen."""

    def __init__(self, parent: QListView) -> None:
        super().__init__(parent)
        self.lines: Sequence[AnyLine] = ()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.lines)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        line = self.lines[index.row()]
        if role == Role.ToolTipRole:
            return tooltip(line.in_words)
        if role == Role.AccessibleTextRole:
            return line.in_words
        # Typing a name finds its line.
        return line.name if role in (Role.DisplayRole, Role.EditRole) else None


class LinePainter(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, theme.px(LINE_HEIGHT))


def paint_ground(brush: Brush, option: QStyleOptionViewItem) -> None:
    box = in_units(option.rect)
    if option.state & State.State_Selected:
        brush.box(box, "tint", radius=0)
    paint_rule_under(brush, box)


def paint_rule_under(brush: Brush, box: QRectF) -> None:
    brush.box(QRectF(box.left(), box.bottom() - 1, box.width(), 1), "rule", radius=0)


def paint_images(brush: Brush, room: QRectF, images: Sequence[Array] | Array) -> None:
    for place, image in enumerate(images[: round(room.width() / IMAGE_PITCH)]):
        middle = QPointF(room.left() + place * IMAGE_PITCH + IMAGE_SIDE / 2, room.center().y())
        brush.picture(square_at(middle, IMAGE_SIDE), picture_of(image))


def paint_bar(brush: Brush, room: QRectF, share: float | None, colour: theme.Colour) -> None:
    track = room.adjusted(INDENT, 0, 0, 0)
    if track.width() <= 0:
        return
    track.setTop(room.center().y() - BAR_HEIGHT / 2)
    track.setHeight(BAR_HEIGHT)
    brush.box(track, "track")
    if share is not None:
        track.setWidth(max(track.width() * share, SHORTEST_BAR))
        brush.box(track, colour)


class LineTable(QListView):
    """A list of lines of one height."""

    def __init__(self) -> None:
        super().__init__()
        self.setUniformItemSizes(True)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def refill(self, model: NamedLines[AnyLine], lines: Sequence[AnyLine], picked: str) -> None:
        """Give the table's model other lines. The table stays scrolled as it was."""
        scrolled = self.verticalScrollBar().value()
        model.beginResetModel()
        model.lines = lines
        model.endResetModel()
        for place, line in enumerate(lines):
            if line.name == picked:
                self.setCurrentIndex(model.index(place))
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def restyle(self) -> None:
        self.doItemsLayout()


class LineHeadings(Painted):
    """The names of a table's columns, to go above it. The first is over the mark and the name."""

    def __init__(self, table: LineTable, mark_width: float, names: tuple[str, str, str]) -> None:
        super().__init__(least=(320, HEADINGS_HEIGHT))
        self._table = table
        self._mark_width = mark_width
        self._names = names
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        table.verticalScrollBar().rangeChanged.connect(lambda: self.update())

    def paint(self, brush: Brush) -> None:
        line = self.area
        line.setWidth(in_units(self._table.viewport().rect()).width())
        columns = columns_in(line, self._mark_width)
        of_names, of_images, of_numbers = self._names
        first = columns.mark.united(columns.name).adjusted(theme.GAP - 1, 0, 0, 0)
        score = columns.bar.united(columns.remark).adjusted(INDENT, 0, 0, 0)
        brush.text(first, of_names, "small", "muted", LEFT)
        brush.text(columns.images, of_images, "small", "muted", LEFT)
        brush.text(columns.number, of_numbers, "small", "muted", RIGHT)
        brush.text(score, "Read correctly", "small", "muted", LEFT)
        paint_rule_under(brush, line)
