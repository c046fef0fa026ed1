"""A plot's key: a sample of each line, beside its name."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtWidgets import QSizePolicy

from digitpad.gui.look import theme
from digitpad.gui.widgets.painting import LEFT, Brush, Painted, pen

ROW_HEIGHT = 18
MARK_WIDTH = 24  # the room for the sample, before a name
WIDEST_NAME = 130
MARGIN = 4  # on each side of a column
VEIL_OPACITY = 215  # of 255
DASHES = [2, 2.5]  # the lengths of a dash and a gap, in widths of the line


class Entry(NamedTuple):
    """One line, or one kind of point, in a key."""

    name: str
    colour: int | None = None
    """The number of its colour in `theme.series`. None is grey."""
    mark: str = "line"
    """The sample to draw: "line", "dashes", or the name of an icon."""


class Key(Painted):
    """Entries in columns, with at most `rows` of them in each."""

    def __init__(self, rows: int = 1) -> None:
        super().__init__(least=(0, ROW_HEIGHT))
        self._rows = rows
        self.entries: Sequence[Entry] = []
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def show_entries(self, entries: Sequence[Entry]) -> "Key":
        """Replace the entries, and return the key."""
        if entries != self.entries:
            self.entries = entries
            self.setAccessibleName(", ".join(entry.name for entry in entries))
            self.need(sum(self._column_widths()), ROW_HEIGHT * min(len(entries), self._rows))
            self.update()
        return self

    def _column_widths(self) -> list[float]:
        widths = []
        for start in range(0, len(self.entries), self._rows):
            in_column = self.entries[start : start + self._rows]
            longest_name = max(theme.width_of(entry.name, "small") for entry in in_column)
            widths.append(min(longest_name, WIDEST_NAME) + MARK_WIDTH + 2 * MARGIN)
        return widths

    def paint(self, brush: Brush) -> None:
        if self._rows > 1:  # a key of several rows lies on its plot, and must hide the lines there
            veil = theme.colour("card")
            veil.setAlpha(VEIL_OPACITY)
            brush.box(self.area, veil)
        widths = self._column_widths()
        for index, entry in enumerate(self.entries):
            column, row = divmod(index, self._rows)
            left = sum(widths[:column]) + MARGIN
            box = QRectF(left, row * ROW_HEIGHT, widths[column] - MARGIN, ROW_HEIGHT)
            paint_mark(brush, box, entry)
            ink: theme.Colour = "muted" if entry.colour is None else "ink"
            brush.text(box.adjusted(MARK_WIDTH - 1, 0, 0, 0), entry.name, "small", ink, LEFT)


def paint_mark(brush: Brush, box: QRectF, entry: Entry) -> None:
    """Paint an entry's sample at the left end of its box."""
    if entry.colour is None:
        colour = theme.colour("muted")
        thickness = 1.5
    else:
        colour = theme.series(entry.colour)
        thickness = 2.5
    y = box.center().y()
    if entry.mark in ("line", "dashes"):
        line_pen = pen(colour, thickness)
        if entry.mark == "dashes":
            line_pen.setDashPattern(DASHES)
        brush.painter.setPen(line_pen)
        brush.painter.drawLine(QPointF(box.x() + 1, y), QPointF(box.x() + MARK_WIDTH - 7, y))
    else:
        brush.icon(QPointF(box.x() + MARK_WIDTH / 2, y), entry.mark, colour, side=11)
