"""Strokes as smooth ink. They are painted once onto a sheet, so a pen move costs only its piece."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen, QPixmap

from digitpad.engine.arrays import Array
from digitpad.gui.widgets.painting import Paint, pen
from digitpad.ink.strokes import Strokes

PEN_WIDTH = 0.034  # of the unit square's side
ROUNDING = 0.03  # of the same: how far before a corner the line starts to turn
PIECE = 16  # corners; Qt is slow on long lines that cross themselves


class Ink:
    def __init__(self) -> None:
        self._sheet = QPixmap()
        self._inked: Strokes = ()
        self._look: object = None

    def paint(
        self, painter: QPainter, strokes: Strokes, size: QSize, square: QRectF, colour: Paint
    ) -> None:
        """`square` is where the unit square lies on a canvas of that size."""
        ratio, nib = painter.device().devicePixelRatioF(), pen(colour, PEN_WIDTH)
        only_grew = len(strokes) >= len(self._inked) and all(
            np.array_equal(new[: len(old)], old)
            for new, old in zip(strokes, self._inked, strict=False)
        )
        if (look := (size, ratio, square, nib.color())) != self._look or not only_grew:
            self._sheet, self._inked, self._look = QPixmap(size * ratio), (), look
            self._sheet.setDevicePixelRatio(ratio)
            self._sheet.fill(Qt.GlobalColor.transparent)
        with QPainter(self._sheet) as lasting:
            enter(lasting, square, nib)
            for number, stroke in enumerate(strokes):
                done = len(self._inked[number]) if number < len(self._inked) else 0
                for start in range(max(done - 1, 1), len(stroke) - 1, PIECE):
                    lasting.drawPath(rounded(stroke[start - 1 : start + PIECE + 1]))
        self._inked = strokes
        painter.drawPixmap(0, 0, self._sheet)
        painter.save()
        enter(painter, square, nib)
        for stroke in strokes:  # a stroke's two ends, of which the last may still move
            for end, inner in ((stroke[0], stroke[:2]), (stroke[-1], stroke[-2:])):
                painter.drawLine(QPointF(*end), QPointF(*inner.mean(axis=0) + 1e-6))
        painter.restore()


def enter(painter: QPainter, square: QRectF, nib: QPen) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(square.topLeft())
    painter.scale(square.width(), square.width())
    painter.setPen(nib)


def rounded(points: Array) -> QPainterPath:
    """From the middle of the first segment to that of the last, with each corner rounded."""
    steps = np.diff(points, axis=0)
    cuts = steps * np.minimum(ROUNDING / np.hypot(*steps.T).clip(1e-9), 0.5)[:, None]
    path = QPainterPath(QPointF(*points[:2].mean(axis=0)))
    for corner, before, after in zip(points[1:-1], cuts, cuts[1:], strict=False):
        path.lineTo(*(corner - before))
        path.quadTo(*corner, *(corner + after))
    path.lineTo(*points[-2:].mean(axis=0))
    return path
