"""Strokes as smooth ink.

The ink is kept in a picture, so a move of the pen costs only the painting of its new corner.
"""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen, QPixmap

from digitpad.engine.arrays import Array
from digitpad.gui.widgets.painting import Paint, pen
from digitpad.ink.strokes import Strokes

PEN_WIDTH = 0.034  # as a share of the unit square's side
TURN_DISTANCE = 0.03  # how far before a corner a line starts to turn, in the unit square
PIECE = 16  # corners in one path; Qt is slow on long paths that cross themselves
NUDGE = 1e-6  # Qt would not paint a dot for a line with no length


class InkLayer:
    """A transparent picture of the strokes so far, which is added to as they grow."""

    def __init__(self) -> None:
        self._picture = QPixmap()
        self._strokes_in_picture: Strokes = ()
        self._look_of_picture: object = None

    def paint(
        self, painter: QPainter, strokes: Strokes, size: QSize, square: QRectF, colour: Paint
    ) -> None:
        """Paint strokes on a canvas of this size, where the unit square lies at `square`."""
        pixel_ratio = painter.device().devicePixelRatioF()
        nib = pen(colour, PEN_WIDTH)
        look = (size, pixel_ratio, square, nib.color())
        if look != self._look_of_picture or not only_grew(self._strokes_in_picture, strokes):
            self._start_new_picture(size, pixel_ratio)
            self._look_of_picture = look
        self._add_new_corners(strokes, square, nib)
        painter.drawPixmap(0, 0, self._picture)
        paint_ends(painter, strokes, square, nib)

    def _start_new_picture(self, size: QSize, pixel_ratio: float) -> None:
        self._picture = QPixmap(size * pixel_ratio)
        self._picture.setDevicePixelRatio(pixel_ratio)
        self._picture.fill(Qt.GlobalColor.transparent)
        self._strokes_in_picture = ()

    def _add_new_corners(self, strokes: Strokes, square: QRectF, nib: QPen) -> None:
        old_lengths = dict(enumerate(map(len, self._strokes_in_picture)))
        with QPainter(self._picture) as painter:
            enter_unit_square(painter, square, nib)
            for index, stroke in enumerate(strokes):
                # Every point is a corner but the first and the last, so the old last one is new.
                first_new_corner = max(old_lengths.get(index, 0) - 1, 1)
                for corner in range(first_new_corner, len(stroke) - 1, PIECE):
                    with_neighbours = stroke[corner - 1 : corner + PIECE + 1]
                    painter.drawPath(rounded_path(with_neighbours))
        self._strokes_in_picture = strokes


def only_grew(old_strokes: Strokes, new_strokes: Strokes) -> bool:
    """Tell whether the new strokes are the old ones, with nothing but more points or strokes."""
    if len(new_strokes) < len(old_strokes):
        return False
    pairs = zip(old_strokes, new_strokes, strict=False)
    return all(np.array_equal(old, new[: len(old)]) for old, new in pairs)


def paint_ends(painter: QPainter, strokes: Strokes, square: QRectF, nib: QPen) -> None:
    """Paint the half segment at each end of each stroke, which `rounded_path` leaves out.

    The ends stay out of the layer's picture, because a last point may yet become a corner.
    """
    painter.save()
    enter_unit_square(painter, square, nib)
    for stroke in strokes:
        middle_of_first = stroke[:2].mean(axis=0) + NUDGE
        middle_of_last = stroke[-2:].mean(axis=0) + NUDGE
        painter.drawLine(QPointF(*stroke[0]), QPointF(*middle_of_first))
        painter.drawLine(QPointF(*stroke[-1]), QPointF(*middle_of_last))
    painter.restore()


def enter_unit_square(painter: QPainter, square: QRectF, nib: QPen) -> None:
    """Set a painter up to draw with the nib, in the coordinates of the strokes."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(square.topLeft())
    painter.scale(square.width(), square.width())
    painter.setPen(nib)


def rounded_path(points: Array) -> QPainterPath:
    """Join n × 2 points with round corners, from the first segment's middle to the last one's."""
    segments = np.diff(points, axis=0)
    lengths = np.linalg.norm(segments, axis=1, keepdims=True).clip(min=1e-9)
    # The part of each segment that a turn replaces. Each of its two turns may have half at most.
    turns = segments * np.minimum(TURN_DISTANCE / lengths, 0.5)
    path = QPainterPath(QPointF(*points[:2].mean(axis=0)))
    for corner, turn_in, turn_out in zip(points[1:-1], turns[:-1], turns[1:], strict=True):
        path.lineTo(*(corner - turn_in))
        path.quadTo(*corner, *(corner + turn_out))
    path.lineTo(*points[-2:].mean(axis=0))
    return path
