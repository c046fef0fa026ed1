"""The drawing surface. Qt turns stylus and touch input into the same events as the mouse's."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from digitpad.engine.arrays import Array
from digitpad.files.predicting import Photo
from digitpad.gui import theme
from digitpad.gui.pad.boxes import paint_boxes
from digitpad.gui.widgets.basics import named
from digitpad.gui.widgets.pictures import to_image
from digitpad.ink.strokes import Strokes
from digitpad.workspace.pad import Pad

PEN_WIDTH = 0.026  # of the canvas's side
INSET = 8  # pixels around a picture
DRAG = 4  # pixels that a press may move, and still be a click


class Canvas(QWidget):
    typed = Signal(str)

    def __init__(self, pad: Pad) -> None:
        super().__init__()
        self._pad = pad
        # Strokes are painted once onto a sheet of ink, so a pen move costs only its own piece.
        self._ink = QPixmap()
        self._inked: Strokes = ()
        self._press: QPointF | None = None
        named(self, "Canvas")
        self.setAccessibleDescription(
            "Draw here. Click a character to pick it, and right-click a stroke to remove it."
        )
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        pad.changed.connect(lambda: self.update())

    def minimumSizeHint(self) -> QSize:
        return QSize(160, 160)

    def square(self) -> QRectF:
        side = min(self.width(), self.height())
        return QRectF((self.width() - side) // 2, (self.height() - side) // 2, side, side)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.RightButton:
            self._pad.remove_near(*self._place(event.position()))
        elif event.button() == Qt.MouseButton.LeftButton:
            # On a character's box, it is not yet known whether this picks or draws.
            self._press = None if self._box_at(event.position()) is None else event.position()
            if self._press is None:
                self._pad.begin(*self._place(event.position()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._press is not None and (event.position() - self._press).manhattanLength() > DRAG:
            self._pad.begin(*self._place(self._press))
            self._press = None
        self._pad.extend(*self._place(event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.mouseMoveEvent(event)
            if self._press is not None and (index := self._box_at(self._press)) is not None:
                self._pad.pick(index)
            self._press = None
            self._pad.end()

    def boxes(self) -> list[QRectF]:
        """Each character's, on the canvas. A lone drawn character needs none."""
        characters, photo = self._pad.reading.characters, self._pad.sheet.photo
        if len(characters) < 2 and not photo:
            return []
        frame = self._photo_frame(photo) if photo else self.square()
        scale = max(frame.width(), frame.height()) / (photo.side if photo else 1)
        margin = 2 if photo else PEN_WIDTH * scale / 2 + 3
        boxes = (
            QRectF(QPointF(*c.box[:2]) * scale, QPointF(*c.box[2:]) * scale) for c in characters
        )
        return [
            b.translated(frame.topLeft()).adjusted(-margin, -margin, margin, margin) for b in boxes
        ]

    def _box_at(self, point: QPointF) -> int | None:
        around = [
            (box.width() * box.height(), n)
            for n, box in enumerate(self.boxes())
            if box.contains(point)
        ]
        return min(around)[1] if around else None

    def _photo_frame(self, photo: Photo) -> QRectF:
        room = self.square().adjusted(INSET, INSET, -INSET, -INSET)
        size = QSizeF(*photo.pixels.shape[1::-1]).scaled(
            room.size(), Qt.AspectRatioMode.KeepAspectRatio
        )
        frame = QRectF(room.topLeft(), size)
        frame.moveCenter(room.center())
        return frame

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys = Qt.KeyboardModifier
        is_command = event.modifiers() & (
            keys.ControlModifier | keys.AltModifier | keys.MetaModifier
        )
        if event.text() and not is_command and not event.isAutoRepeat():
            self.typed.emit(event.text())
        if step := {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key())):
            self._pad.pick(self._pad.picked + step)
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
                painter.drawImage(square.adjusted(INSET, INSET, -INSET, -INSET), picture)
            if sheet.photo:
                frame, pixels = self._photo_frame(sheet.photo), sheet.photo.pixels
                height, width, _ = pixels.shape
                photo = QImage(pixels.data, width, height, 3 * width, QImage.Format.Format_RGB888)
                size = (frame.size() * self.devicePixelRatioF()).toSize()
                painter.drawImage(
                    frame, photo.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
                )
            painter.setPen(theme.muted())
            if sheet.is_blank:
                painter.drawText(
                    square, Qt.AlignmentFlag.AlignCenter, "Draw a digit or a number here"
                )
            note = sheet.caption or ("" if self._pad.framing else "Framing is off for this lesson")
            note = self.fontMetrics().elidedText(
                note, Qt.TextElideMode.ElideMiddle, int(square.width()) - 20
            )
            painter.setPen(theme.muted() if sheet.caption else theme.warning())
            painter.drawText(square.adjusted(10, 6, 0, 0), note)
            painter.drawPixmap(square.topLeft(), self._ink)
            paint_boxes(painter, self.boxes(), self._pad.reading.characters, self._pad.picked)

    def _place(self, position: QPointF) -> tuple[float, float]:
        square = self.square()
        point = (position - square.topLeft()) / square.width()
        return round(point.x(), 4), round(point.y(), 4)

    def _update_ink(self) -> None:
        strokes, ratio = self._pad.sheet.strokes, self.devicePixelRatioF()
        size = (self.square().size() * ratio).toSize()
        only_grew = len(strokes) >= len(self._inked) and all(
            np.array_equal(new[: len(old)], old)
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
