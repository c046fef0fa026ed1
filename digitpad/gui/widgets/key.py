"""The names of a plot's lines."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtWidgets import QSizePolicy

from digitpad.gui.look import theme
from digitpad.gui.widgets.painting import LEFT, Brush, Painted, pen

PITCH, MARK, LONGEST = 18, 24, 130


class Entry(NamedTuple):
    name: str
    colour: int | None = None
    """Its place among the series. None is grey."""
    mark: str = "line"
    """Or "dashes", or an icon's name."""


class Key(Painted):
    def __init__(self, rows: int = 1) -> None:
        super().__init__((0, PITCH))
        self._rows = rows
        self.entries: Sequence[Entry] = []
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def show_entries(self, entries: Sequence[Entry]) -> "Key":
        if entries != self.entries:
            self.entries = entries
            self.setAccessibleName(", ".join(entry.name for entry in entries))
            self.need(sum(self._widths()), PITCH * min(len(entries), self._rows))
            self.update()
        return self

    def _widths(self) -> list[float]:
        widths = [min(theme.width_of(entry.name, "small"), LONGEST) for entry in self.entries]
        return [
            max(widths[at : at + self._rows]) + MARK + 8 for at in range(0, len(widths), self._rows)
        ]

    def paint(self, brush: Brush) -> None:
        widths = self._widths()
        if self._rows > 1:  # it lies on the plot
            veil = theme.colour("card")
            veil.setAlpha(215)
            brush.box(self.area, veil)
        for at, (name, number, mark) in enumerate(self.entries):
            column, line = divmod(at, self._rows)
            box = QRectF(sum(widths[:column]) + 4, line * PITCH, widths[column] - 4, PITCH)
            colour, y = (
                theme.colour("muted") if number is None else theme.series(number),
                box.center().y(),
            )
            if mark in ("line", "dashes"):
                stroke = pen(colour, 1.5 if number is None else 2.5)
                stroke.setDashPattern([2, 2.5] if mark == "dashes" else [])
                brush.painter.setPen(stroke)
                brush.painter.drawLine(QPointF(box.x() + 1, y), QPointF(box.x() + MARK - 7, y))
            else:
                brush.icon(QPointF(box.x() + MARK - 12, y), mark, colour, 11)
            brush.text(
                box.adjusted(MARK - 1, 0, 0, 0),
                name,
                "small",
                "muted" if number is None else "ink",
                LEFT,
            )
