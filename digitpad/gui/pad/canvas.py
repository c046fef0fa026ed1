"""The drawing surface. Qt turns a stylus's tip into the same events as the mouse's.

The pad keeps strokes in a *unit square*, whose corners are (0, 0) and (1, 1). The canvas turns the
pointer's pixels into those coordinates, and back again to paint.
"""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPointingDevice,
    QResizeEvent,
    QShowEvent,
    QTabletEvent,
)

from digitpad.data.predicting import Photo
from digitpad.gui.look import theme
from digitpad.gui.pad.boxes import CLICK_WOBBLE, box_at, boxes_in, paint_boxes
from digitpad.gui.pad.doubts import with_doubts_marked
from digitpad.gui.pad.fingers import TOUCH_SCREEN, Fingers
from digitpad.gui.pad.ink_layer import PEN_WIDTH, InkLayer
from digitpad.gui.pad.photo_layer import PhotoLayer, boxes_on_photo, fitted_frame
from digitpad.gui.widgets.images import picture_of
from digitpad.gui.widgets.keyboard import is_by_tab_key
from digitpad.gui.widgets.painted import Painted
from digitpad.gui.widgets.painting import Brush, in_units, painting, shrunk
from digitpad.gui.widgets.text import named
from digitpad.ink.retracing import strokes_of
from digitpad.workspace.pad import Pad

DECIMALS = 4  # of a point in the unit square; finer than any pixel
SMALLEST_ZOOM = 0.2
PHOTO_INSET = 8  # pixels at a photo's sides, and below it
ROOM_FOR_CAPTION = 30  # above a photo or a picture
MARGIN_AROUND_INK = 3  # pixels between a character and its box
LEAST_CANVAS = 160, 130
CAPTION_INSET = 7
CAPTION_HEIGHT = 20

ERASER = QPointingDevice.PointerType.Eraser

PICK_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
COMMAND_KEYS = (
    Qt.KeyboardModifier.ControlModifier
    | Qt.KeyboardModifier.AltModifier
    | Qt.KeyboardModifier.MetaModifier
)


class Canvas(Painted):
    """A view of the pad, which passes the user's strokes and clicks on to it."""

    typed = Signal(str)
    """The user has typed this character while the canvas had the focus."""

    def __init__(self, pad: Pad) -> None:
        super().__init__(least=LEAST_CANVAS)
        self._pad = pad
        self._ink = InkLayer()
        self._grey_ink = InkLayer()
        self._photo = PhotoLayer()
        self._zoom = 1.0  # below 1 only while the ink would not fit otherwise
        self._shows_focus = False
        # A press on a character's box waits here, until it proves to be a click or a stroke.
        self._undecided_press: QPointF | None = None
        self._fingers = Fingers(self, surface=self)
        self._is_pen_down = False  # a stylus's tip, or the mouse's button
        self._eraser_place: tuple[float, float] | None = None
        self._wanted_class: str | None = None
        self._is_for_digits = True
        named(self, "canvas", "Canvas")
        self.setAccessibleDescription(
            "Draw here. Click a character to pick it, and right-click a stroke to remove it."
        )
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        pad.changed.connect(self._follow_pad)

    def ask_for(self, label: str | None) -> None:
        """Name the class that a blank canvas invites the user to draw. None is any class."""
        self._wanted_class = label
        self.update()

    def invite_digits(self, is_for_digits: bool) -> None:
        """Say whether the model reads digits. If not, a blank canvas does not ask for one."""
        self._is_for_digits = is_for_digits
        self.update()

    @property
    def invitation(self) -> str:
        usual = "a digit, a number or a sum" if self._is_for_digits else "one of its classes"
        return f"Draw {self._wanted_class or usual} here"

    def _follow_pad(self) -> None:
        sheet = self._pad.sheet
        if not sheet.ink or sheet.is_example:
            self._zoom = 1
        self.update()

    # Where things are, in pixels.

    def square(self) -> QRectF:
        """Return where the unit square lies. Ink may go beyond it, to the canvas's edges."""
        side = int(min(self.width(), self.height()) * self._zoom)
        return QRectF((self.width() - side) // 2, (self.height() - side) // 2, side, side)

    def _in_unit_square(self, position: QPointF) -> tuple[float, float]:
        square = self.square()
        point = (position - square.topLeft()) / square.width()
        return round(point.x(), DECIMALS), round(point.y(), DECIMALS)

    def _photo_frame(self, photo: Photo) -> QRectF:
        room = shrunk(QRectF(self.rect()), PHOTO_INSET)
        room.setTop(theme.px(ROOM_FOR_CAPTION))
        return fitted_frame(photo, room)

    def boxes(self) -> list[QRectF]:
        """Return the box around each character. A lone drawn character needs none."""
        photo = self._pad.sheet.photo
        characters = self._pad.reading.characters
        if photo:
            return boxes_on_photo(characters, photo, self._photo_frame(photo))
        if len(characters) > 1:
            square = self.square()
            pen_radius = PEN_WIDTH * square.width() / 2
            return boxes_in(characters, square, square.width(), pen_radius + MARGIN_AROUND_INK)
        return []

    # What the user does.

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Zoom out if need be, so that a number written on a wider canvas stays in view."""
        self._zoom = 1
        strokes = self._pad.sheet.strokes
        if not strokes:
            return
        # Both are an x and a y, measured from the middle in sides of the unit square.
        ink_reach = np.abs(np.concatenate(strokes) - 0.5).max(axis=0) + PEN_WIDTH
        canvas_reach = np.array([self.width(), self.height()]) / 2 / max(self.square().width(), 1)
        self._zoom = float(np.clip((canvas_reach / ink_reach).min(), SMALLEST_ZOOM, 1))

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._shows_focus = is_by_tab_key(event)
        self.update()

    def showEvent(self, event: QShowEvent) -> None:
        self._fingers.watch_window()

    @property
    def is_stylus_down(self) -> bool:
        return self._is_pen_down or self._eraser_place is not None

    def tabletEvent(self, event: QTabletEvent) -> None:
        """Rub out the strokes that a stylus's eraser passes over."""
        is_eraser = event.pointerType() == ERASER
        event.setAccepted(is_eraser)
        if is_eraser and event.buttons() & Qt.MouseButton.LeftButton:
            self._fingers.forget()
            place = self._in_unit_square(event.position())
            self._pad.rub_out(self._eraser_place or place, place)
            self._eraser_place = place
        else:
            self._eraser_place = None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.RightButton:
            self._pad.remove_near(*self._in_unit_square(event.position()))
        elif event.button() == Qt.MouseButton.LeftButton and is_from_pen(event):
            self._fingers.forget()
            self._is_pen_down = True
            self.press(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._is_pen_down and is_from_pen(event):
            self.move_to(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and is_from_pen(event):
            self.mouseMoveEvent(event)
            self._is_pen_down = False
            self.lift()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_command = event.modifiers() & COMMAND_KEYS
        if event.text() and not is_command and not event.isAutoRepeat():
            self.typed.emit(event.text())
        step = PICK_STEPS.get(Qt.Key(event.key()))
        if step:
            self._pad.pick(self._pad.picked + step)
        super().keyPressEvent(event)

    # A stroke or a click, by a mouse, a stylus or a finger.

    def press(self, position: QPointF) -> None:
        self.setFocus(Qt.FocusReason.MouseFocusReason)  # Qt does so only for the first contact
        if box_at(self.boxes(), position) is None:
            self._begin_stroke(position)
        else:
            self._undecided_press = position

    def _begin_stroke(self, position: QPointF) -> None:
        self._undecided_press = None
        self._pad.begin(*self._in_unit_square(position))

    def move_to(self, position: QPointF) -> None:
        press = self._undecided_press
        if press is not None and (position - press).manhattanLength() > CLICK_WOBBLE:
            self._begin_stroke(press)
        self._pad.extend(*self._in_unit_square(position))

    def lift(self) -> None:
        if self._undecided_press is not None:  # it never moved, so it was a click
            index = box_at(self.boxes(), self._undecided_press)
            if index is not None:
                self._pad.pick(index)
        self._undecided_press = None
        self._pad.end()

    def abandon(self) -> None:
        self._undecided_press = None
        self._pad.abandon()

    # Painting, from the back to the front.

    def paintEvent(self, event: QPaintEvent) -> None:
        sheet = self._pad.sheet
        boxes = [in_units(box) for box in self.boxes()]
        with QPainter(self) as painter:
            with painting(painter) as brush:
                self._paint_ground(brush, boxes)
            if sheet.photo:
                self._photo.paint(painter, sheet.photo, self._photo_frame(sheet.photo))
            self._paint_strokes(painter)
            with painting(painter) as brush:
                characters = with_doubts_marked(self._pad.reading, self._pad.found)
                paint_boxes(brush, boxes, characters, self._pad.picked)
                self._paint_caption(brush)

    def _paint_ground(self, brush: Brush, boxes: list[QRectF]) -> None:
        sheet = self._pad.sheet
        square = in_units(self.square())
        if not self._pad.framing:  # the model then sees exactly this square
            brush.box(shrunk(square, 1), fill="card", edge="warning")
        if sheet.picture is not None:
            below_caption = square.adjusted(18, ROOM_FOR_CAPTION, -18, -6)
            brush.picture(below_caption, picture_of(sheet.picture))
        elif boxes and not sheet.photo:
            brush.box(boxes[self._pad.picked], "tint", radius=theme.RADIUS)
        elif sheet.is_blank:
            brush.icon(square.center() - QPointF(0, 14), "pencil-line", side=26)
            below_icon = self.area.adjusted(0, 44, 0, 0)
            brush.text(below_icon, self.invitation, paint="muted")
        if self._shows_focus and self.hasFocus():
            brush.box(self.area, fill=None, edge="accent", radius=theme.RADIUS, width=2)

    def _paint_strokes(self, painter: QPainter) -> None:
        sheet = self._pad.sheet
        left_out = self._pad.strokes_left_out
        if left_out:
            self._grey_ink.paint(painter, strokes_of(left_out), self.size(), self.square(), "edge")
        others = [piece for piece in sheet.ink if piece not in left_out]
        colour: theme.Colour = "muted" if sheet.is_example else "ink"
        self._ink.paint(painter, strokes_of(others), self.size(), self.square(), colour)

    def _paint_caption(self, brush: Brush) -> None:
        if self._pad.sheet.caption and not self._would_cover_example():
            self._paint_pill(brush, self._pad.sheet.caption, fill="tint", ink="accent")
        elif not self._pad.framing:
            self._paint_pill(brush, "Not resized or centred", fill="alarm", ink="warning")

    def _would_cover_example(self) -> bool:
        """Whether the canvas is so low that an example's ink reaches up under the caption."""
        sheet = self._pad.sheet
        if not (sheet.is_example and sheet.strokes):
            return False
        square = self.square()
        top = square.top() + square.height() * min(stroke[:, 1].min() for stroke in sheet.strokes)
        return bool(top < theme.px(2 * CAPTION_INSET + CAPTION_HEIGHT))

    def _paint_pill(self, brush: Brush, text: str, fill: theme.Colour, ink: theme.Colour) -> None:
        width = min(theme.width_of(text, "small") + 18, self.area.width() - 2 * CAPTION_INSET)
        pill = QRectF(CAPTION_INSET, CAPTION_INSET, width, CAPTION_HEIGHT)
        brush.box(pill, fill, radius=CAPTION_HEIGHT / 2)
        brush.text(pill.adjusted(7, 0, -7, 0), text, "small", ink)


def is_from_pen(event: QMouseEvent) -> bool:
    """Whether a mouse or a stylus's tip sent this. Fingers and erasers send such echoes too."""
    return event.deviceType() != TOUCH_SCREEN and event.pointerType() != ERASER
