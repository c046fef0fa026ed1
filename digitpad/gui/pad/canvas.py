"""The drawing surface. Qt turns stylus and touch input into the same events as the mouse's."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from digitpad.engine.arrays import Array
from digitpad.gui import theme
from digitpad.gui.state.pad import Pad
from digitpad.gui.widgets.basics import named
from digitpad.gui.widgets.pictures import to_image

PEN_WIDTH = 0.045  # of the canvas's side


class Canvas(QWidget):
    typed = Signal(str)

    def __init__(self, pad: Pad) -> None:
        super().__init__()
        self._pad = pad
        # Strokes are painted once onto a sheet of ink, so a pen move costs only its own piece.
        self._ink = QPixmap()
        self._inked: tuple[Array, ...] = ()
        named(self, "Canvas")
        self.setAccessibleDescription("Draw a digit here. Right-click a stroke to remove it.")
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        pad.changed.connect(self.update)

    def minimumSizeHint(self) -> QSize:
        return QSize(160, 160)

    def square(self) -> QRectF:
        side = min(self.width(), self.height())
        return QRectF((self.width() - side) // 2, (self.height() - side) // 2, side, side)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pad.begin(*self._place(event))
        elif event.button() == Qt.MouseButton.RightButton:
            self._pad.remove_near(*self._place(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pad.extend(*self._place(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pad.extend(*self._place(event))
            self._pad.end()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys = Qt.KeyboardModifier
        is_command = event.modifiers() & (
            keys.ControlModifier | keys.AltModifier | keys.MetaModifier
        )
        if event.text() and not is_command and not event.isAutoRepeat():
            self.typed.emit(event.text())
        super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._ink = QPixmap()

    def paintEvent(self, event: QPaintEvent) -> None:
        square, sheet = self.square(), self._pad.sheet
        self._update_ink()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme.rule() if self._pad.framing else QPen(theme.warning(), 2))
            painter.setBrush(theme.paper())
            painter.drawRoundedRect(square.adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
            if sheet.picture is not None:
                picture = to_image(sheet.picture, theme.ink_table())
                painter.drawImage(square.adjusted(8, 8, -8, -8), picture)
            painter.setPen(theme.muted())
            if sheet.is_blank:
                painter.drawText(square, Qt.AlignmentFlag.AlignCenter, "Draw a digit here")
            note = sheet.caption or ("" if self._pad.framing else "Framing is off for this lesson")
            note = self.fontMetrics().elidedText(
                note, Qt.TextElideMode.ElideMiddle, int(square.width()) - 20
            )
            painter.setPen(theme.muted() if sheet.caption else theme.warning())
            painter.drawText(square.adjusted(10, 6, 0, 0), note)
            painter.drawPixmap(square.topLeft(), self._ink)

    def _place(self, event: QMouseEvent) -> tuple[float, float]:
        square = self.square()
        point = (event.position() - square.topLeft()) / square.width()
        return round(point.x(), 4), round(point.y(), 4)

    def _update_ink(self) -> None:
        strokes, ratio = self._pad.sheet.strokes, self.devicePixelRatioF()
        size = (self.square().size() * ratio).toSize()
        only_grew = len(strokes) >= len(self._inked) and all(
            new is old or np.array_equal(new[: len(old)], old)
            for new, old in zip(strokes, self._inked, strict=False)
        )
        if self._ink.size() != size or not only_grew:
            self._ink, self._inked = QPixmap(size), ()
            self._ink.setDevicePixelRatio(ratio)
            self._ink.fill(Qt.GlobalColor.transparent)
        with QPainter(self._ink) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            side = self.square().width()
            painter.setPen(
                QPen(
                    theme.ink(),
                    PEN_WIDTH * side,
                    c=Qt.PenCapStyle.RoundCap,
                    j=Qt.PenJoinStyle.RoundJoin,
                )
            )
            for number, stroke in enumerate(strokes):
                done = len(self._inked[number]) if number < len(self._inked) else 0
                if done < len(stroke):
                    paint_stroke(painter, stroke[max(done - 1, 0) :] * side)
        self._inked = strokes


def paint_stroke(painter: QPainter, points: Array) -> None:
    corners = [QPointF(x, y) for x, y in points.tolist()]
    painter.drawPoint(corners[0])
    for start in range(0, len(corners) - 1, 16):  # Qt is slow on long lines that cross themselves
        painter.drawPolyline(corners[start : start + 17])
