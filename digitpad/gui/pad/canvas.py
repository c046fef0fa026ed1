"""The drawing surface. Qt turns stylus and touch input into the same events as the mouse's."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)

from digitpad.data.predicting import Photo
from digitpad.gui.look import theme
from digitpad.gui.pad.boxes import paint_boxes
from digitpad.gui.pad.ink_layer import PEN_WIDTH, Ink
from digitpad.gui.widgets.painting import Brush, Painted, in_units, painting, picture_of, rgb_image
from digitpad.gui.widgets.text import named
from digitpad.workspace.pad import Pad

INSET = 8  # pixels around a picture
DRAG = 4  # pixels that a press may move, and still be a click


class Canvas(Painted):
    typed = Signal(str)

    def __init__(self, pad: Pad) -> None:
        super().__init__((160, 130))
        self._pad, self._ink = pad, Ink()
        self._shrink, self._shows_focus = 1.0, False
        self._photo: tuple[Photo, QImage] | None = None
        self._press: QPointF | None = None
        self.ask_for(None)
        named(self, "canvas", "Canvas")
        self.setAccessibleDescription(
            "Draw here. Click a character to pick it, and right-click a stroke to remove it."
        )
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        pad.changed.connect(self._follow)

    def ask_for(self, label: str | None) -> None:
        self._invitation = f"Draw {label or 'a digit or a number'} here"
        self.update()

    def square(self) -> QRectF:
        """Where the unit square lies. Ink may go beyond it, to the canvas's edges."""
        side = int(min(self.width(), self.height()) * self._shrink)
        return QRectF((self.width() - side) // 2, (self.height() - side) // 2, side, side)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A number that was written on a wider canvas stays in view."""
        self._shrink = 1
        if strokes := self._pad.sheet.strokes:
            reach = np.abs(np.concatenate(strokes) - 0.5).max(axis=0) + PEN_WIDTH
            room = np.array(self.size().toTuple()) / 2 / max(self.square().width(), 1)
            self._shrink = float(np.clip((room / reach).min(), 0.2, 1))

    def _follow(self) -> None:
        if not self._pad.sheet.ink or self._pad.sheet.is_example:
            self._shrink = 1
        self.update()

    def focusInEvent(self, event: QFocusEvent) -> None:
        reasons = Qt.FocusReason
        self._shows_focus = event.reason() in (reasons.TabFocusReason, reasons.BacktabFocusReason)
        self.update()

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
        room = QRectF(self.rect()).adjusted(INSET, theme.px(30), -INSET, -INSET)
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

    def paintEvent(self, event: QPaintEvent) -> None:
        sheet, boxes = self._pad.sheet, [in_units(box) for box in self.boxes()]
        with QPainter(self) as painter:
            with painting(painter) as brush:
                self._paint_ground(brush, boxes)
            if sheet.photo:
                painter.drawImage(
                    frame := self._photo_frame(sheet.photo), self._scaled(sheet.photo, frame)
                )
            colour: theme.Colour = "muted" if sheet.is_example else "ink"
            self._ink.paint(painter, sheet.strokes, self.size(), self.square(), colour)
            with painting(painter) as brush:
                paint_boxes(brush, boxes, self._pad.reading.characters, self._pad.picked)
                self._paint_caption(brush)

    def _paint_ground(self, brush: Brush, boxes: list[QRectF]) -> None:
        sheet, square = self._pad.sheet, in_units(self.square())
        if not self._pad.framing:
            brush.box(square.adjusted(1, 1, -1, -1), "card", "warning")
        if sheet.picture is not None:
            brush.picture(square.adjusted(18, 30, -18, -6), picture_of(sheet.picture))
        elif boxes and not sheet.photo:
            brush.box(boxes[self._pad.picked], "tint", radius=theme.RADIUS)
        elif sheet.is_blank:
            brush.icon(square.center() - QPointF(0, 14), "pencil-line", "muted", 26)
            brush.text(self.area.adjusted(0, 44, 0, 0), self._invitation, paint="muted")
        if self._shows_focus and self.hasFocus():
            brush.box(self.area, None, "accent", theme.RADIUS, 2)

    def _paint_caption(self, brush: Brush) -> None:
        sheet = self._pad.sheet
        if text := sheet.caption or "Not resized or centred" * (not self._pad.framing):
            pill = QRectF(7, 7, min(theme.width_of(text, "small") + 18, self.area.width() - 14), 20)
            brush.box(pill, "tint" if sheet.caption else "alarm", radius=10)
            brush.text(
                pill.adjusted(7, 0, -7, 0), text, "small", "accent" if sheet.caption else "warning"
            )

    def _scaled(self, photo: Photo, frame: QRectF) -> QImage:
        size: QSize = (frame.size() * self.devicePixelRatioF()).toSize()
        if not (self._photo and self._photo[0] is photo and self._photo[1].size() == size):
            smoothly = Qt.TransformationMode.SmoothTransformation
            self._photo = photo, rgb_image(photo.pixels).scaled(size, mode=smoothly)
        return self._photo[1]

    def _place(self, position: QPointF) -> tuple[float, float]:
        square = self.square()
        point = (position - square.topLeft()) / square.width()
        return round(point.x(), 4), round(point.y(), 4)
