"""What speaks for one class against another, painted on the user's own strokes."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QBrush, QPainter, QTransform

from digitpad.engine.arrays import SIDE, Array
from digitpad.gui.pad.ink_layer import PIECE
from digitpad.gui.tabs.why.explained_digit import ExplainedDigit
from digitpad.gui.widgets.painting import Brush, Painted, pen, picture_of, square_at
from digitpad.gui.widgets.text import named
from digitpad.ink.examples import evenly
from digitpad.ink.retracing import strokes_of
from digitpad.ink.strokes import Figure, places_in_image, places_unframed
from digitpad.model.explanation import along_strokes, signed_limit

FINE = 2  # colours to a pixel of the image
PACE, MAX_POINTS = 0.6, 160  # pixels of the image between points, unless there would be too many
PEN = 0.085  # of the picture's side


class ContrastView(Painted):
    def __init__(self) -> None:
        super().__init__((120, 110))
        self.picture: Array | None = None
        self.strokes: list[Array] = []
        self.values: list[Array] = []
        named(self, "contrast", "Your strokes, coloured by the class that they speak for")

    def show_case(self, case: ExplainedDigit, ink: Figure, is_framed: bool) -> None:
        self.picture = None if case.is_blank else case.why.contrast(case.first, case.second)
        self.strokes = []
        if ink and self.picture is not None and self.picture.shape == case.image.shape:
            strokes = strokes_of(ink)
            placed = (
                places_in_image(ink, strokes, case.model.pen)
                if is_framed
                else places_unframed(strokes)
            )
            length = sum(np.hypot(*np.diff(stroke, axis=0).T).sum() for stroke in placed)
            self.strokes = [evenly(stroke, max(PACE, length / MAX_POINTS)) for stroke in placed]
            self.values = along_strokes(case.model, case.image, self.picture, self.strokes)
        self.update()

    def paint(self, brush: Brush) -> None:
        side, middle = min(self.area.width(), self.area.height()), self.area.center()
        if self.picture is None:
            brush.icon(middle - QPointF(0, 30), "pencil-line", side=26)
            brush.paragraph(
                self.area.adjusted(0, 40, 0, 0),
                "Draw a digit, and its strokes appear here in colour.",
            )
        elif not self.strokes:
            brush.picture(
                square_at(middle, side), picture_of(self.picture, signed_limit([self.picture]))
            )
        else:
            self._paint_strokes(brush, side, middle)

    def _paint_strokes(self, brush: Brush, side: float, middle: QPointF) -> None:
        points, painter = np.concatenate(self.strokes), brush.painter
        low, high = points.min(axis=0), points.max(axis=0)
        room = np.array(self.area.size().toTuple()) - 1.6 * PEN * side
        scale = (room / np.maximum(high - low, 14)).min()
        corner = middle - QPointF(*(low + high) / 2 * scale)
        # The pen paints through a smooth picture of the values, so they blend without steps.
        colours = QBrush(
            picture_of(blended(points, np.concatenate(self.values)), signed_limit(self.values))
        )
        colours.setTransform(
            QTransform.fromTranslate(*corner.toTuple()).scale(scale / FINE, scale / FINE)
        )
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        rim, nib = pen("edge", PEN * side + 2), pen("edge", PEN * side)
        nib.setBrush(colours)
        lines = [[corner + QPointF(x, y) for x, y in (s * scale).tolist()] for s in self.strokes]
        for each in (rim, nib) if len(points) < MAX_POINTS else (nib,):  # a scribble needs no rim
            painter.setPen(each)
            for line in lines:
                painter.drawPoint(line[0])
                for start in range(0, len(line) - 1, PIECE):
                    painter.drawPolyline(line[start : start + PIECE + 1])


def blended(points: Array, values: Array) -> Array:
    """Each place of the image takes the mean of the values near it."""
    places = (np.arange(SIDE * FINE) + 0.5) / FINE
    across, down = np.exp(-((points.T[:, :, None] - places) ** 2) / (2 * 0.8**2))
    return np.asarray((down.T * values) @ across / (down.T @ across + 1e-200))
