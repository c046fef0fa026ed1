"""The pad's photo with its boxes, in a view that can be zoomed and moved."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent

from digitpad.data.predicting import Photo
from digitpad.gui.look import theme
from digitpad.gui.pad.boxes import CLICK_WOBBLE, box_at, paint_boxes
from digitpad.gui.pad.doubts import with_doubts_marked
from digitpad.gui.pad.photo_layer import PhotoLayer, boxes_on_photo, fitted_frame
from digitpad.gui.widgets.painted import Painted
from digitpad.gui.widgets.painting import in_units, painting
from digitpad.gui.widgets.text import named
from digitpad.workspace.pad import Pad

LARGEST_ZOOM = 16
ZOOM_STEP = 1.25
WHEEL_NOTCH = 120  # Qt's measure of one click of a mouse's wheel
KEY_MOVE = 60  # pixels

ZOOM_KEYS = {
    Qt.Key.Key_Plus: ZOOM_STEP,
    Qt.Key.Key_Equal: ZOOM_STEP,
    Qt.Key.Key_Minus: 1 / ZOOM_STEP,
    Qt.Key.Key_0: 1 / LARGEST_ZOOM,
}
MOVE_KEYS = {
    Qt.Key.Key_Left: QPointF(KEY_MOVE, 0),
    Qt.Key.Key_Right: QPointF(-KEY_MOVE, 0),
    Qt.Key.Key_Up: QPointF(0, KEY_MOVE),
    Qt.Key.Key_Down: QPointF(0, -KEY_MOVE),
}


class PhotoView(Painted):
    """The wheel zooms the photo, a drag moves it, and a click picks a character on the pad."""

    def __init__(self, pad: Pad) -> None:
        super().__init__(least=(240, 180))
        self._pad = pad
        self._layer = PhotoLayer()
        self.zoom = 1.0
        """At 1, the whole photo just fits."""
        self._offset = QPointF()  # of the photo's middle from the view's, in pixels
        self._press = QPointF()
        self._last_position = QPointF()
        named(self, "large_photo", "The photo")
        self.setAccessibleDescription("Plus and minus zoom, the arrows move, and 0 shows it all.")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.OpenHandCursor)

    # Where things are, in pixels.

    def _frame(self, photo: Photo) -> QRectF:
        """Return where the photo lies. However far it was dragged, it leaves no needless gap."""
        view = QRectF(self.rect())
        frame = fitted_frame(photo, view)
        frame.setSize(frame.size() * self.zoom)
        spare_x = max(frame.width() - view.width(), 0) / 2
        spare_y = max(frame.height() - view.height(), 0) / 2
        x = min(max(self._offset.x(), -spare_x), spare_x)
        y = min(max(self._offset.y(), -spare_y), spare_y)
        frame.moveCenter(view.center() + QPointF(x, y))
        return frame

    def _middle(self) -> QPointF:
        return QRectF(self.rect()).center()

    def boxes(self) -> list[QRectF]:
        photo = self._pad.sheet.photo
        if not photo:
            return []
        return boxes_on_photo(self._pad.reading.characters, photo, self._frame(photo))

    # What the user does.

    def _move_by(self, step: QPointF) -> None:
        photo = self._pad.sheet.photo
        if photo:
            self._offset += step
            self._offset = self._frame(photo).center() - self._middle()
            self.update()

    def _zoom_by(self, factor: float, fixed_point: QPointF) -> None:
        """Zoom so that the place at `fixed_point` stays where it is."""
        zoom = min(max(self.zoom * factor, 1), LARGEST_ZOOM)
        growth = zoom / self.zoom - 1
        self.zoom = zoom
        self._move_by((self._middle() + self._offset - fixed_point) * growth)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._zoom_by(ZOOM_STEP ** (event.angleDelta().y() / WHEEL_NOTCH), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._press = event.position()
        self._last_position = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._move_by(event.position() - self._last_position)
        self._last_position = event.position()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        is_click = (event.position() - self._press).manhattanLength() <= CLICK_WOBBLE
        index = box_at(self.boxes(), event.position())
        if is_click and index is not None:
            self._pad.pick(index)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._zoom_by(1 / LARGEST_ZOOM, self._middle())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in ZOOM_KEYS:
            self._zoom_by(ZOOM_KEYS[key], self._middle())
        elif key in MOVE_KEYS:
            self._move_by(MOVE_KEYS[key])
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        photo = self._pad.sheet.photo
        if not photo:
            return
        boxes = [in_units(box) for box in self.boxes()]
        with QPainter(self) as painter:
            self._layer.paint(painter, photo, self._frame(photo))
            with painting(painter) as brush:
                characters = with_doubts_marked(self._pad.reading, self._pad.found)
                paint_boxes(brush, boxes, characters, self._pad.picked)
                if self.hasFocus():
                    brush.box(self.area, fill=None, edge="pale", radius=theme.RADIUS)
