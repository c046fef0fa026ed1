"""What speaks for one class against another, painted on the user's own strokes."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QBrush, QPainter, QPen, QTransform

from digitpad.engine.arrays import SIDE, Array
from digitpad.gui.pad.ink_layer import PIECE
from digitpad.gui.widgets.images import picture_of
from digitpad.gui.widgets.painted import Painted
from digitpad.gui.widgets.painting import Brush, pen, square_at
from digitpad.gui.widgets.text import named
from digitpad.ink.examples import evenly
from digitpad.ink.rendering import places_in_image, places_unframed
from digitpad.ink.retracing import strokes_of
from digitpad.ink.strokes import Figure
from digitpad.model.explanation import along_strokes, nearness, signed_limit
from digitpad.scenes.why.explained_digit import ExplainedDigit

# These are in the pixels of the 28 × 28 image.
POINT_SPACING = 0.6  # along a stroke, unless that would make more than MAX_POINTS
BLEND_REACH = 0.8  # how far a point's colour spreads
LEAST_EXTENT = 14  # a smaller drawing is not enlarged to fill the view

MAX_POINTS = 160
COLOURS_PER_PIXEL = 2  # each way
PEN_SHARE = 0.085  # of the picture's side, for the pen's width


class ContrastView(Painted):
    """The strokes in orange where they speak for the first class, and in blue for the second."""

    def __init__(self) -> None:
        super().__init__((120, 110))
        self.picture: Array | None = None
        """What each pixel adds to the first class's lead; None without a drawing."""
        self.strokes: list[Array] = []
        """The strokes in the image's pixels. Without any, the picture itself is shown."""
        self.values: list[Array] = []
        """The evidence at each point of each stroke."""
        named(self, "contrast", "Your strokes, coloured by the class that they speak for")

    def show_digit(self, digit: ExplainedDigit, ink: Figure, is_framed: bool) -> None:
        self.picture = None if digit.is_blank else digit.why.contrast(digit.first, digit.second)
        self.strokes = []
        # A plug-in's evidence may be in a grid of its own, on which strokes have no place.
        if ink and self.picture is not None and self.picture.shape == digit.image.shape:
            self.strokes = strokes_in_image(ink, digit.model.pen, is_framed)
            self.values = along_strokes(digit.model, digit.image, self.picture, self.strokes)
        self.update()

    def paint(self, brush: Brush) -> None:
        side = min(self.area.width(), self.area.height())
        middle = self.area.center()
        if self.picture is None:
            brush.icon(middle - QPointF(0, 30), "pencil-line", side=26)
            invitation = "Draw on the pad, and your strokes appear here in colour."
            brush.paragraph(self.area.adjusted(0, 40, 0, 0), invitation)
        elif not self.strokes:
            image = picture_of(self.picture, signed_limit([self.picture]))
            brush.picture(square_at(middle, side), image)
        else:
            self._paint_strokes(brush.painter, PEN_SHARE * side)

    def _paint_strokes(self, painter: QPainter, pen_width: float) -> None:
        points = np.concatenate(self.strokes)
        corner, scale = self._placing(points, margin=1.6 * pen_width)
        lines = [
            [corner + QPointF(x, y) for x, y in (stroke * scale).tolist()]
            for stroke in self.strokes
        ]
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        if len(points) < MAX_POINTS:  # a scribble needs no rim
            draw_lines(painter, lines, pen("edge", pen_width + 2))

        # The pen paints through a smooth picture of the values, so they blend without steps.
        smooth_values = blended(points, np.concatenate(self.values))
        colours = QBrush(picture_of(smooth_values, signed_limit(self.values)))
        zoom = scale / COLOURS_PER_PIXEL
        colours.setTransform(QTransform.fromTranslate(corner.x(), corner.y()).scale(zoom, zoom))
        coloured_pen = pen("edge", pen_width)
        coloured_pen.setBrush(colours)
        draw_lines(painter, lines, coloured_pen)

    def _placing(self, points: Array, margin: float) -> tuple[QPointF, float]:
        """Where the image's corner goes, and its scale, for these points to fill the view."""
        low = points.min(axis=0)
        high = points.max(axis=0)
        room = np.array([self.area.width(), self.area.height()]) - margin
        scale = float((room / np.maximum(high - low, LEAST_EXTENT)).min())
        middle_x, middle_y = (low + high) / 2 * scale
        return self.area.center() - QPointF(middle_x, middle_y), scale


def strokes_in_image(ink: Figure, pen_width: float, is_framed: bool) -> list[Array]:
    """The strokes of the ink, as evenly spaced points in the image's pixels."""
    strokes = strokes_of(ink)
    placed = places_in_image(ink, strokes, pen_width) if is_framed else places_unframed(strokes)
    length = sum(np.linalg.norm(np.diff(stroke, axis=0), axis=1).sum() for stroke in placed)
    spacing = max(POINT_SPACING, length / MAX_POINTS)
    return [evenly(stroke, spacing) for stroke in placed]


def draw_lines(painter: QPainter, lines: list[list[QPointF]], line_pen: QPen) -> None:
    """Draw each line in short pieces, which Qt does far faster than a long one."""
    painter.setPen(line_pen)
    for line in lines:
        painter.drawPoint(line[0])  # a stroke may be a single dot
        for start in range(0, len(line) - 1, PIECE):
            painter.drawPolyline(line[start : start + PIECE + 1])


def blended(points: Array, values: Array) -> Array:
    """A picture in which each place has the mean of the points' values, weighted by nearness."""
    places = (np.arange(SIDE * COLOURS_PER_PIXEL) + 0.5) / COLOURS_PER_PIXEL
    across, down = nearness(points, places, BLEND_REACH)
    weighted_sums = (down.T * values) @ across
    total_weights = down.T @ across + 1e-200  # far from every point, the weights round to zero
    return np.asarray(weighted_sums / total_weights)
