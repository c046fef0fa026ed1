"""Painting in the theme's units, so that a widget need not know the zoom or the scheme."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QImage,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
    QSinglePointEvent,
)
from PySide6.QtWidgets import QWidget

from digitpad.engine.arrays import Array
from digitpad.gui.look import icons, theme
from digitpad.gui.widgets.images import indexed_image
from digitpad.gui.widgets.text import elided

Paint = theme.Colour | QColor
"""The name of one of the theme's colours, or any other colour."""

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
ONE_LINE = (Qt.TextFlag.TextDontClip | Qt.TextFlag.TextSingleLine).value

SMALLEST_TYPE = 8
SHORTEST_BAR = 2  # so that a share of nearly nothing still shows
PICTURE_INSET = 2  # between a picture and the outside of its frame


def colour_of(paint: Paint) -> QColor:
    return theme.colour(paint) if isinstance(paint, str) else paint


def rgb(paint: Paint) -> Array:
    """Return a colour's red, green and blue, each from 0 to 255."""
    colour = colour_of(paint)
    return np.array([colour.red(), colour.green(), colour.blue()], np.float32)


def pen(paint: Paint, width: float = 1) -> QPen:
    """Return a pen with round ends and corners. It is a copy, which the caller may change."""
    return QPen(_cached_pen(colour_of(paint).rgba(), width))


@lru_cache(256)
def _cached_pen(rgba: int, width: float) -> QPen:
    round_pen = QPen(QColor.fromRgba(rgba), width)
    round_pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    round_pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    return round_pen


def in_units(box: QRect | QRectF) -> QRectF:
    """Turn a box in pixels into the theme's units."""
    scale = theme.now.scale
    return QRectF(box.x() / scale, box.y() / scale, box.width() / scale, box.height() / scale)


def place_of(event: QSinglePointEvent) -> QPointF:
    """Return where in its widget a mouse event happened, in the theme's units."""
    return event.position() / theme.now.scale


def square_at(middle: QPointF, side: float) -> QRectF:
    return QRectF(middle.x() - side / 2, middle.y() - side / 2, side, side)


def shrunk(box: QRectF, inset: float) -> QRectF:
    """Move every side of a box inward by `inset`."""
    return box.adjusted(inset, inset, -inset, -inset)


def path_of_polygons(polygons: list[Array], size: float) -> QPainterPath:
    """Join outlines, each of points × 2, into one shape that is `size` times as large."""
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for polygon in polygons:
        corners = [QPointF(x, y) for x, y in (polygon * size).tolist()]
        path.addPolygon(QPolygonF(corners))
    return path


class Brush:
    """The shapes and the text that digitpad paints. `painting` gives one.

    A shape has a `fill` and an `edge`, and None leaves either out. `width` is the thickness of an
    edge or a line. A text's `side` is LEFT, CENTRE or RIGHT.
    """

    def __init__(self, painter: QPainter) -> None:
        self.painter = painter

    def box(
        self,
        box: QRectF,
        fill: Paint | None,
        edge: Paint | None = None,
        radius: float = 4,
        width: float = 1,
    ) -> None:
        """Paint a rectangle whose corners are rounded by `radius`."""
        if edge is not None:  # an edge would blur unless it lay on whole pixels
            box = shrunk(QRectF(box.toRect()), width / 2)
        self._set_fill_and_edge(fill, edge, width)
        radius = min(radius, box.width() / 2, box.height() / 2)
        self.painter.drawRoundedRect(box, radius, radius)

    def dot(
        self,
        middle: QPointF,
        radius: float,
        fill: Paint | None,
        edge: Paint | None = None,
        width: float = 1.5,
    ) -> None:
        self._set_fill_and_edge(fill, edge, width)
        self.painter.drawEllipse(middle, radius, radius)

    def line(self, start: QPointF, end: QPointF, paint: Paint, width: float = 1) -> None:
        self.painter.setPen(pen(paint, width))
        self.painter.drawLine(start, end)

    def link(self, start: QPointF, end: QPointF, paint: Paint, width: float = 1) -> None:
        """Paint a curve that is level where it leaves and where it arrives."""
        halfway = (start.x() + end.x()) / 2
        path = QPainterPath(start)
        path.cubicTo(QPointF(halfway, start.y()), QPointF(halfway, end.y()), end)
        self.painter.strokePath(path, pen(paint, width))

    def text(
        self,
        box: QRectF,
        text: str,
        style: theme.Type = "body",
        paint: Paint = "ink",
        side: Qt.AlignmentFlag = CENTRE,
        size: float = 0,
    ) -> None:
        """Write one line, which ends in … if it is too long. `size` replaces the style's own."""
        font = theme.font(style, size)
        room = box.width() + 1  # a box made to measure may have been rounded down
        if theme.width_of(text, style, size) > room:
            text = elided(text, QFontMetricsF(font), room)
        self.painter.setFont(font)
        self.painter.setPen(colour_of(paint))
        self.painter.drawText(box, side.value | ONE_LINE, text)

    def number(
        self,
        box: QRectF,
        text: str,
        style: theme.Type = "body",
        paint: Paint = "ink",
        side: Qt.AlignmentFlag = CENTRE,
    ) -> None:
        """Write a number, in smaller type if it is too long: half of it would be another number."""
        full_width = max(theme.width_of(text, style), 1)
        share_that_fits = min(box.width() / full_width, 1)
        size = max(int(theme.TYPES[style].size * share_that_fits), SMALLEST_TYPE)
        self.text(box, text, style, paint, side, size)

    def paragraph(
        self,
        box: QRectF,
        text: str,
        style: theme.Type = "body",
        paint: Paint = "muted",
        side: Qt.AlignmentFlag = CENTRE,
    ) -> None:
        """Write a text over as many lines as it needs."""
        self.painter.setFont(theme.font(style))
        self.painter.setPen(colour_of(paint))
        self.painter.drawText(box, side | Qt.TextFlag.TextWordWrap, text)

    def icon(self, middle: QPointF, name: str, paint: Paint = "muted", side: float = 14) -> None:
        """Paint one of Lucide's icons, in a square with sides of this length."""
        drawing = icons.drawing(name, colour_of(paint).name())
        drawing.render(self.painter, square_at(middle, side))

    def picture(self, box: QRectF, image: QImage, edge: Paint = "rule", width: float = 1) -> None:
        """Paint an image in a frame."""
        self.box(box, "card")
        self.painter.drawImage(shrunk(QRectF(box.toRect()), PICTURE_INSET), image)
        self.box(box, fill=None, edge=edge, width=width)

    def scale(self, box: QRectF) -> None:
        """Paint the signed colours, from "against" on the left to "for" on the right."""
        every_level = np.arange(theme.SIGNED_LEVELS).reshape(1, -1)
        self.painter.drawImage(box, indexed_image(every_level, theme.signed_table()))

    def bar(self, track: QRectF, share: float, is_best: bool, lowest: float = 0) -> None:
        """Paint a bar in a track that runs from `lowest`, which is at most 0, up to 1.

        A share below zero goes left from the zero line. The best bar has the stronger colour.
        """
        length_of_one = track.width() / (1 - lowest)
        zero = track.x() - lowest * length_of_one
        length = min(share, 1) * length_of_one
        self.box(track, "track")
        if share < 0:
            self.box(QRectF(zero + length, track.y(), -length, track.height()), "against")
        else:
            filled = QRectF(zero, track.y(), max(length, SHORTEST_BAR), track.height())
            self.box(filled, "fill" if is_best else "pale")
        if lowest < 0:
            self.line(QPointF(zero, track.top() - 2), QPointF(zero, track.bottom() + 2), "muted")

    def _set_fill_and_edge(self, fill: Paint | None, edge: Paint | None, width: float) -> None:
        self.painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else colour_of(fill))
        self.painter.setPen(QPen(Qt.PenStyle.NoPen) if edge is None else pen(edge, width))


@contextmanager
def painting(on: QWidget | QPainter) -> Iterator[Brush]:
    """Give a brush for a widget, or for a painter that is at work and is left as it was found."""
    is_borrowed = isinstance(on, QPainter)
    painter = on if isinstance(on, QPainter) else QPainter(on)
    painter.save()
    try:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(theme.now.scale, theme.now.scale)
        yield Brush(painter)
    finally:
        painter.restore()
        if not is_borrowed:
            painter.end()
