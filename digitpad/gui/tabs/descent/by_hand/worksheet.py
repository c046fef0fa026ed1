"""A painted part of the calculation. It grows to fill its card, and its numbers can be dragged."""

from collections.abc import Callable, Collection
from math import ceil, floor
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QWidget

from digitpad.gui.look import theme
from digitpad.gui.tabs.descent.by_hand.marks import pixel_cell, signed_cell
from digitpad.gui.widgets.painted import Painted
from digitpad.gui.widgets.painting import Brush, place_of, shrunk
from digitpad.gui.widgets.text import named
from digitpad.scenes.by_hand.by_hand_scene import ByHand
from digitpad.scenes.by_hand.by_hand_state import REACH, ByHandState
from digitpad.scenes.by_hand.number_names import Kind, Number
from digitpad.scenes.by_hand.written_numbers import short

FINE_STEP = 0.1
STEPS: dict[Kind, float] = {"pixel": FINE_STEP, "weight": 0.5, "bias": 0.5, "score": FINE_STEP}
DRAG_PER_STEP = 10  # units that the pointer moves
RING_MARGIN = 3  # round the worksheet, so that the ring round a number is not cut off
ARROW_KEYS: dict[int, int] = {
    Qt.Key.Key_Up: 1,
    Qt.Key.Key_Right: 1,
    Qt.Key.Key_Down: -1,
    Qt.Key.Key_Left: -1,
}


class Grip(NamedTuple):
    """A place where a number can be taken hold of."""

    number: Number
    box: QRectF
    value_at: Callable[[QPointF], float] | None = None
    """The value that a place stands for. Without it, dragging up or right raises the number."""
    knob: QRectF | None = None
    """What to ring when it has the keyboard, if not the whole box."""

    @property
    def step(self) -> float:
        return FINE_STEP if self.value_at else STEPS[self.number.kind]


class Drag(NamedTuple):
    grip: Grip
    first_place: QPointF
    first_value: float


class Worksheet(Painted):
    """A subclass paints in `draw`, and adds to `grips` each number that can be moved.

    Tab goes from one grip to the next, and the arrow keys move its number.
    """

    id: str
    """The end of its part's name: a worksheet with the id "loss" is the part "hand.loss"."""
    heading = ""
    caption = ""
    natural: tuple[float, float] = (100, 100)
    """The width and the height that it needs at the usual size of type."""
    most_stretch: tuple[float, float] = (1.3, 1.5)
    """How many times that width and that height it can fill."""

    def __init__(self, scene: ByHand) -> None:
        super().__init__()
        self.scene = scene
        self.parts: Collection[str] = ()
        """All the parts that are in view. A worksheet may show more when another is beside it."""
        self.most_zoom = 1.0
        self.grips: list[Grip] = []
        self._picked = 0
        self._pointed_at: Number | None = None
        self._drag: Drag | None = None
        named(self, f"hand_{self.id}")
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    @property
    def state(self) -> ByHandState:
        return self.scene.state

    def controls(self) -> QWidget | None:
        """Make what goes below the worksheet, in its card."""
        return None

    def place_controls(self) -> None:
        """Move any widgets that lie on the worksheet to where it is now drawn."""

    def refresh(self) -> None:
        """Follow the state. A subclass also sets the words and the controls that depend on it."""
        self.setAccessibleName(self.heading)
        self.update()

    # Painting

    @property
    def zoom(self) -> float:
        width, height = self.natural
        area = shrunk(self.area, RING_MARGIN)
        return min(area.width() / width, area.height() / height, self.most_zoom)

    @property
    def room(self) -> QRectF:
        """Where to draw, in the units of `draw`, which are the theme's times the zoom."""
        area = shrunk(self.area, RING_MARGIN)
        width = min(area.width() / self.zoom, self.natural[0] * self.most_stretch[0])
        height = min(area.height() / self.zoom, self.natural[1] * self.most_stretch[1])
        room = QRectF(0, 0, width, height)
        room.moveCenter(area.center() / self.zoom)
        return room

    def in_pixels(self, box: QRectF) -> QRectF:
        """Turn a box in the units of `draw` into the widget's pixels."""
        scale = self.zoom * theme.now.scale
        return QRectF(box.topLeft() * scale, box.size() * scale)

    def draw(self, brush: Brush, room: QRectF) -> None:
        raise NotImplementedError

    def draw_cell(self, brush: Brush, cell: QRectF, number: Number) -> None:
        """Paint a pixel, a weight or a bias in a cell that can be dragged."""
        value = self.state.value_of(number)
        if number.kind == "pixel":
            pixel_cell(brush, cell, value)
        else:
            signed_cell(brush, cell, value, short(value))
        self.grips.append(Grip(number, cell))

    def paint(self, brush: Brush) -> None:
        brush.painter.scale(self.zoom, self.zoom)
        self.grips = []
        self.draw(brush, self.room)
        for grip in self.grips:
            ring = shrunk(grip.knob or grip.box, -2)
            radius = ring.height() / 2 if grip.knob else 6
            if self.hasFocus() and grip is self._picked_grip():
                brush.box(ring, None, "accent", radius, width=2)
            elif grip.number == self._pointed_at:
                brush.box(ring, None, "pale", radius, width=2)

    # The mouse

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = place_of(event) / self.zoom
        grip = self._grip_at(place)
        if grip and event.button() == Qt.MouseButton.LeftButton:
            self._pick(self.grips.index(grip))
            self._drag = Drag(grip, place, self.state.value_of(grip.number))
            self._drag_to(self._drag, place)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        place = place_of(event) / self.zoom
        if self._drag:
            self._drag_to(self._drag, place)
        else:
            self._point_at(self._grip_at(place))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drag = None

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def _grip_at(self, place: QPointF) -> Grip | None:
        return next((grip for grip in self.grips if grip.box.contains(place)), None)

    def _point_at(self, grip: Grip | None) -> None:
        if grip is None:
            self.unsetCursor()
        elif grip.value_at:
            self.setCursor(Qt.CursorShape.SizeHorCursor)
        else:
            self.setCursor(Qt.CursorShape.SizeVerCursor)
        self._pointed_at = grip.number if grip else None
        self.update()

    def _drag_to(self, drag: Drag, place: QPointF) -> None:
        grip = drag.grip
        if grip.value_at:
            self._move(grip.number, round(grip.value_at(place) / grip.step) * grip.step)
            return
        way = place - drag.first_place
        steps = round((way.x() - way.y()) / DRAG_PER_STEP)
        self._move(grip.number, steps_away(drag.first_value, steps, grip.step))

    # The keyboard

    def keyPressEvent(self, event: QKeyEvent) -> None:
        grip = self._picked_grip()
        if grip and event.key() in ARROW_KEYS:
            value = self.state.value_of(grip.number)
            self._move(grip.number, steps_away(value, ARROW_KEYS[event.key()], grip.step))
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() == Qt.FocusReason.TabFocusReason:
            self._pick(0)
        elif event.reason() == Qt.FocusReason.BacktabFocusReason:
            self._pick(len(self.grips) - 1)
        super().focusInEvent(event)

    def focusNextPrevChild(self, is_forward: bool) -> bool:
        following = self._picked + (1 if is_forward else -1)
        if self.hasFocus() and 0 <= following < len(self.grips):
            self._pick(following)
            return True
        return super().focusNextPrevChild(is_forward)

    def _picked_grip(self) -> Grip | None:
        return self.grips[self._picked] if 0 <= self._picked < len(self.grips) else None

    def _pick(self, index: int) -> None:
        self._picked = index
        if grip := self._picked_grip():
            self._describe(grip.number)
        self.update()

    def _move(self, number: Number, value: float) -> None:
        """Set a number. One that is already out of reach can come back, but go no further."""
        low, high = (0, 1) if number.kind == "pixel" else (-REACH, REACH)
        now = self.state.value_of(number)
        lowest = min(low, now)
        highest = max(high, now)
        value = min(max(value, lowest), highest)
        if round(value, 9) != round(now, 9):
            self.scene.move(number, round(float(value), 9))
        self._describe(number)

    def _describe(self, number: Number) -> None:
        value = short(self.state.value_of(number))
        self.setAccessibleDescription(f"{number.in_words} is {value}. Arrow keys change it.")


def value_along(track: QRectF, place: QPointF) -> float:
    """The value at a place on a track that has zero in its middle, and spans the whole reach."""
    return (place.x() - track.center().x()) / track.width() * 2 * REACH


def steps_away(value: float, steps: int, step: float) -> float:
    """Go some steps up or down. From between two round values, the first step reaches one."""
    if steps == 0:
        return value
    place = round(value / step, 6)
    start = floor(place) if steps > 0 else ceil(place)
    return (start + steps) * step
