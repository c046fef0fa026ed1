"""Painting in the theme's units, so that a widget need not know the scale or the scheme."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QImage,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QPolygonF,
    QSinglePointEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from digitpad.engine.arrays import Array
from digitpad.gui.look import icons, theme
from digitpad.gui.widgets.text import elided

Paint = theme.Colour | QColor
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
ONE_LINE = (Qt.TextFlag.TextDontClip | Qt.TextFlag.TextSingleLine).value
SMALLEST_TYPE = 8


def colour_of(paint: Paint) -> QColor:
    return theme.colour(paint) if isinstance(paint, str) else paint


def rgb(paint: Paint) -> Array:
    colour = colour_of(paint)
    return np.array([colour.red(), colour.green(), colour.blue()], np.float32)


def pen(paint: Paint, width: float = 1) -> QPen:
    return QPen(_pen(colour_of(paint).rgba(), width))


@lru_cache(256)
def _pen(rgba: int, width: float) -> QPen:
    return QPen(
        QColor.fromRgba(rgba), width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin
    )


def in_units(box: QRect | QRectF) -> QRectF:
    return QRectF(QPointF(box.topLeft()) / theme.now.scale, QRectF(box).size() / theme.now.scale)


def square_at(middle: QPointF, side: float) -> QRectF:
    return QRectF(middle.x() - side / 2, middle.y() - side / 2, side, side)


def to_image(levels: Array, colours: Sequence[int]) -> QImage:
    """Places in a table of colours, as an image that owns its pixels."""
    height, width = levels.shape
    data = levels.astype(np.uint8).tobytes()
    image = QImage(data, width, height, width, QImage.Format.Format_Indexed8)
    image.setColorTable(colours)
    return image.convertToFormat(QImage.Format.Format_RGB32)


def rgb_image(pixels: Array) -> QImage:
    height, width, _ = pixels.shape
    data = pixels.astype(np.uint8).tobytes()
    return QImage(data, width, height, 3 * width, QImage.Format.Format_RGB888).copy()


def signed_levels(values: Array, limit: float) -> Array:
    """Places in the signed table."""
    return np.asarray(np.rint((values / limit).clip(-1, 1) * 127 + 127), np.uint8)


def picture_of(values: Array, limit: float = 0) -> QImage:
    """Signed values up to ± `limit`; without one, ink from 0 to 255."""
    if limit:
        return to_image(signed_levels(values, limit), theme.signed_table())
    return to_image(values.clip(0, 255), theme.ink_table())


def path_of_polygons(polygons: list[Array], size: float) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for polygon in polygons:
        path.addPolygon(QPolygonF([QPointF(x, y) for x, y in (polygon * size).tolist()]))
    return path


class Brush:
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
        if edge is not None:  # on whole pixels, or the edge would blur
            box = QRectF(box.toRect()).adjusted(width / 2, width / 2, -width / 2, -width / 2)
        self._tools(fill, edge, width)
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
        self._tools(fill, edge, width)
        self.painter.drawEllipse(middle, radius, radius)

    def line(self, start: QPointF, end: QPointF, paint: Paint, width: float = 1) -> None:
        self.painter.setPen(pen(paint, width))
        self.painter.drawLine(start, end)

    def link(self, start: QPointF, end: QPointF, paint: Paint, width: float = 1) -> None:
        """A curve that leaves and arrives level."""
        path, middle = QPainterPath(start), (start.x() + end.x()) / 2
        path.cubicTo(QPointF(middle, start.y()), QPointF(middle, end.y()), end)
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
        """On one line, which ends in … if it is too long."""
        self.painter.setFont(font := theme.font(style, size))
        self.painter.setPen(colour_of(paint))
        if theme.width_of(text, style, size) > box.width() + 1:
            text = elided(text, QFontMetricsF(font), box.width() + 1)
        self.painter.drawText(box, side.value | ONE_LINE, text)

    def number(
        self,
        box: QRectF,
        text: str,
        style: theme.Type = "body",
        paint: Paint = "ink",
        side: Qt.AlignmentFlag = CENTRE,
    ) -> None:
        """Half a number would be another number, so it takes smaller type instead."""
        share = min(box.width() / max(theme.width_of(text, style), 1), 1)
        self.text(
            box, text, style, paint, side, max(int(theme.TYPES[style][0] * share), SMALLEST_TYPE)
        )

    def paragraph(
        self,
        box: QRectF,
        text: str,
        style: theme.Type = "body",
        paint: Paint = "muted",
        side: Qt.AlignmentFlag = CENTRE,
    ) -> None:
        self.painter.setFont(theme.font(style))
        self.painter.setPen(colour_of(paint))
        self.painter.drawText(box, side | Qt.TextFlag.TextWordWrap, text)

    def icon(self, middle: QPointF, name: str, paint: Paint = "muted", side: float = 14) -> None:
        icons.drawing(name, colour_of(paint).name()).render(self.painter, square_at(middle, side))

    def picture(self, box: QRectF, image: QImage, edge: Paint = "rule", width: float = 1) -> None:
        self.box(box, "card", None)
        self.painter.drawImage(QRectF(box.toRect()).adjusted(2, 2, -2, -2), image)
        self.box(box, None, edge, width=width)

    def scale(self, box: QRectF) -> None:
        """The signed colours, from against on the left to for on the right."""
        self.painter.drawImage(box, to_image(np.arange(255)[None], theme.signed_table()))

    def bar(self, track: QRectF, share: float, is_best: bool) -> None:
        self.box(track, "track")
        length = max(track.width() * min(share, 1), 2)
        self.box(
            QRectF(track.x(), track.y(), length, track.height()), "fill" if is_best else "pale"
        )

    def _tools(self, fill: Paint | None, edge: Paint | None, width: float) -> None:
        self.painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else colour_of(fill))
        self.painter.setPen(QPen(Qt.PenStyle.NoPen) if edge is None else pen(edge, width))


@contextmanager
def painting(on: QWidget | QPainter) -> Iterator[Brush]:
    painter = on if isinstance(on, QPainter) else QPainter(on)
    painter.save()
    try:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(theme.now.scale, theme.now.scale)
        yield Brush(painter)
    finally:
        painter.restore()
        if painter is not on:
            painter.end()


class Painted(QWidget):
    """A widget that paints itself, in `paint`."""

    least: tuple[float, float] = 40, 40

    def __init__(self, least: tuple[float, float] | None = None) -> None:
        super().__init__()
        self.least = least or self.least
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    @property
    def area(self) -> QRectF:
        return in_units(self.rect())

    def paint(self, brush: Brush) -> None:
        raise NotImplementedError

    def part(self, name: str) -> QRectF:
        """For a lesson to point at."""
        return self.area

    def need(self, width: float, height: float) -> None:
        if (width, height) != self.least:
            self.least = width, height
            self.updateGeometry()

    def restyle(self) -> None:
        self.updateGeometry()
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(*map(theme.px, self.least))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as brush:
            self.paint(brush)


def place_of(event: QSinglePointEvent) -> QPointF:
    return event.position() / theme.now.scale
