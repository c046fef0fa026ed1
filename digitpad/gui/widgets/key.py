"""A plot's key: a sample of each line, beside its name."""

from collections.abc import Sequence
from math import ceil, inf
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from digitpad.gui.look import theme
from digitpad.gui.widgets.painted import Painted
from digitpad.gui.widgets.painting import LEFT, Brush, pen

ROW_HEIGHT = 18
MARK_WIDTH = 24  # the room for the sample, before a name
WIDEST_NAME = 260
MARGIN = 4  # before an entry
WIDTH_STEP = 12  # widths are rounded up to this, so that entries keep still as their numbers change
DASHES = [2, 2.5]  # the lengths of a dash and a gap, in widths of the line


class KeyEntry(NamedTuple):
    """One line, or one kind of point, in a key."""

    name: str
    colour: int | theme.Colour | None = None
    """The number of its colour in `theme.series`, or one of the theme's own. None is grey."""
    mark: str = "line"
    """The sample to draw: "line", "dashes", or the name of an icon."""


class Key(Painted):
    """Entries in a line. A key that `wraps` takes more lines where one is too short."""

    def __init__(self, wraps: bool = False) -> None:
        super().__init__(least=(0, 0))
        self._wraps = wraps
        self.entries: Sequence[KeyEntry] = []
        across = QSizePolicy.Policy.Expanding if wraps else QSizePolicy.Policy.Fixed
        self.setSizePolicy(across, QSizePolicy.Policy.Fixed)

    def show_entries(self, entries: Sequence[KeyEntry]) -> "Key":
        """Replace the entries, and return the key."""
        if entries != self.entries:
            self.entries = entries
            self.setAccessibleName(", ".join(entry.name for entry in entries))
            self._ask_for_room()
            self.update()
        return self

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._ask_for_room()

    def _ask_for_room(self) -> None:
        corner = self._boxes()[-1].bottomRight() if self.entries else QPointF()
        self.need(0 if self._wraps else corner.x(), corner.y())

    def _boxes(self) -> list[QRectF]:
        """Where each entry goes. One that a wrapping key has no room for starts the next line."""
        room = max(self.area.width(), 1) if self._wraps else inf
        boxes = []
        left = 0.0
        top = 0
        for entry in self.entries:
            width = min(width_of_entry(entry), room)
            if left + width > room:
                left = 0
                top += ROW_HEIGHT
            boxes.append(QRectF(left, top, width, ROW_HEIGHT))
            left += width
        return boxes

    def paint(self, brush: Brush) -> None:
        for entry, box in zip(self.entries, self._boxes(), strict=True):
            box.setLeft(box.left() + MARGIN)
            paint_mark(brush, box, entry)
            ink: theme.Colour = "muted" if entry.colour is None else "ink"
            for_name = box.adjusted(MARK_WIDTH - 1, 0, 0, 0)
            brush.text(for_name, name_within(entry, for_name.width()), "small", ink, LEFT)


def name_within(entry: KeyEntry, width: float) -> str:
    """A long name loses its middle, since runs of one recipe differ only in their last words."""
    metrics = QFontMetricsF(theme.font("small"))
    return metrics.elidedText(entry.name, Qt.TextElideMode.ElideMiddle, width)


def width_of_entry(entry: KeyEntry) -> int:
    name_width = min(theme.width_of(entry.name, "small"), WIDEST_NAME)
    return WIDTH_STEP * ceil((name_width + MARK_WIDTH + MARGIN) / WIDTH_STEP)


def paint_mark(brush: Brush, box: QRectF, entry: KeyEntry) -> None:
    """Paint an entry's sample at the left end of its box."""
    if isinstance(entry.colour, int):
        colour = theme.series(entry.colour)
    else:
        colour = theme.colour(entry.colour or "muted")
    thickness = 1.5 if entry.colour is None else 2.5
    y = box.center().y()
    if entry.mark in ("line", "dashes"):
        line_pen = pen(colour, thickness)
        if entry.mark == "dashes":
            line_pen.setDashPattern(DASHES)
        brush.painter.setPen(line_pen)
        brush.painter.drawLine(QPointF(box.x() + 1, y), QPointF(box.x() + MARK_WIDTH - 7, y))
    else:
        brush.icon(QPointF(box.x() + MARK_WIDTH / 2, y), entry.mark, colour, side=11)
