"""The axes of a small graph with one curve, and a dot on it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPolygonF

from digitpad.engine.arrays import Array
from digitpad.gui.look import theme
from digitpad.gui.widgets.painting import LEFT, RIGHT, Brush, Paint, pen, square_at
from digitpad.scenes.by_hand.written_numbers import short

DOT_RADIUS = 8
LINE_HEIGHT = 18


@dataclass
class SmallGraph:
    """Each axis runs from its first tick to its last. `room` holds the ticks and the names too."""

    brush: Brush
    room: QRectF
    x_ticks: Sequence[float]
    y_ticks: Sequence[float]

    @property
    def frame(self) -> QRectF:
        return self.room.adjusted(34, LINE_HEIGHT + 10, -14, -2 * LINE_HEIGHT - 6)

    def place(self, x: float, y: float) -> QPointF:
        frame = self.frame
        across = (x - self.x_ticks[0]) / (self.x_ticks[-1] - self.x_ticks[0])
        up = (y - self.y_ticks[0]) / (self.y_ticks[-1] - self.y_ticks[0])
        return QPointF(frame.left() + across * frame.width(), frame.bottom() - up * frame.height())

    def x_at(self, place: QPointF) -> float:
        ends = self.frame.left(), self.frame.right()
        return float(np.interp(place.x(), ends, (self.x_ticks[0], self.x_ticks[-1])))

    def draw_axes(self, x_name: str, y_name: str) -> None:
        brush = self.brush
        frame = self.frame
        for y in self.y_ticks:
            left = self.place(self.x_ticks[0], y)
            brush.line(left, self.place(self.x_ticks[-1], y), "rule")
            tick = QRectF(left.x() - 40, left.y() - LINE_HEIGHT / 2, 30, LINE_HEIGHT)
            brush.text(tick, short(y), "small", "muted", RIGHT)
        for x in self.x_ticks:
            tick = QRectF(self.place(x, 0).x() - 20, frame.bottom() + 6, 40, LINE_HEIGHT)
            brush.text(tick, short(x), "small", "muted")
        below = QRectF(frame.left(), self.room.bottom() - LINE_HEIGHT, frame.width(), LINE_HEIGHT)
        above = QRectF(self.room.left(), self.room.top(), frame.width(), LINE_HEIGHT)
        brush.text(below, x_name, "small", "muted")
        brush.text(above, y_name, "small", "muted", LEFT)

    def draw_curve(self, x: Array, y: Array, paint: Paint = "fill", width: float = 3) -> None:
        painter = self.brush.painter
        painter.save()
        painter.setClipRect(self.frame.adjusted(-2, -2, 2, 2))
        painter.setPen(pen(paint, width))
        painter.drawPolyline(QPolygonF([self.place(*point) for point in zip(x, y, strict=True)]))
        painter.restore()

    def draw_dot(self, x: float, y: float, paint: Paint, words: str, is_falling: bool) -> QRectF:
        """Draw the dot with its words clear of the curve, and return its box.

        A dot that is beyond an axis waits at its end.
        """
        frame = self.frame
        x = min(max(x, self.x_ticks[0]), self.x_ticks[-1])
        dot = self.place(x, min(y, self.y_ticks[-1]))
        dashed = pen("muted")
        dashed.setStyle(Qt.PenStyle.DashLine)
        corner = [QPointF(frame.left(), dot.y()), dot, QPointF(dot.x(), frame.bottom())]
        self.brush.painter.setPen(dashed)
        self.brush.painter.drawPolyline(QPolygonF(corner))
        self._write_beside(dot, words, is_falling)
        self.brush.dot(dot, DOT_RADIUS, paint, "card", width=2)
        return square_at(dot, 2 * DOT_RADIUS + 4)

    def _write_beside(self, dot: QPointF, words: str, is_falling: bool) -> None:
        """Write above the dot, on the side where the curve is lower."""
        width = theme.width_of(words, "heading") + 8
        left = dot.x() + DOT_RADIUS if is_falling else dot.x() - DOT_RADIUS - width
        left = min(max(left, self.frame.left()), self.room.right() - width)
        box = QRectF(left, dot.y() - DOT_RADIUS - LINE_HEIGHT - 2, width, LINE_HEIGHT + 2)
        self.brush.box(box, "card")
        self.brush.text(box, words, "heading")
