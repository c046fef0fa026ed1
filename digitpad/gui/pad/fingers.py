"""Which of the contacts on a touch screen is the finger that draws, and which a resting hand.

Left to itself, Qt follows the first contact to land, and that is often the palm.
"""

from dataclasses import dataclass
from typing import Protocol

from PySide6.QtCore import QEvent, QObject, QPointF, QSizeF
from PySide6.QtGui import QEventPoint, QInputDevice, QTouchEvent
from PySide6.QtWidgets import QApplication, QWidget

TOUCH_SCREEN = QInputDevice.DeviceType.TouchScreen
RESTING_WOBBLE = 10  # pixels that a contact may move, and still be at rest
WIDEST_FINGER = 110  # pixels, or about 25 mm; not every screen tells a contact's width
LONGEST_TAP_MS = 500
LEAD_TO_TAKE_OVER = 2  # a contact that has gone this many times as far becomes the one that draws
LONGEST_SLIP = 40  # pixels; a contact that has gone further was meant to draw


class Surface(Protocol):
    """What a finger draws on. Positions are in its pixels."""

    @property
    def is_stylus_down(self) -> bool: ...

    def press(self, position: QPointF) -> None: ...

    def move_to(self, position: QPointF) -> None: ...

    def lift(self) -> None: ...

    def abandon(self) -> None: ...


@dataclass(eq=False)
class Contact:
    """One thing that is touching the screen."""

    path: list[QPointF]
    landed_ms: int
    reach: float = 0
    """The furthest that it has been from where it landed."""
    may_be_tap: bool = True
    is_palm: bool = False

    def follow(self, position: QPointF, size: QSizeF) -> None:
        if position != self.path[-1]:
            self.path.append(position)
        self.reach = max(self.reach, (position - self.path[0]).manhattanLength())
        if max(size.width(), size.height()) > WIDEST_FINGER:
            self.is_palm = True


class Fingers(QObject):
    """Passes one contact at a time on to a surface: the one that moves, or else one that taps.

    It watches the whole window, because Qt gives a finger to whatever widget is under the palm,
    if that widget holds the canvas.
    """

    def __init__(self, canvas: QWidget, surface: Surface) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._surface = surface
        self._contacts: dict[int, Contact] = {}
        self._drawing: Contact | None = None

    def watch_window(self) -> None:
        self._canvas.window().windowHandle().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # A laptop's touchpad reports its contacts too, but it draws as a mouse does.
        if isinstance(event, QTouchEvent) and event.deviceType() == TOUCH_SCREEN:
            if self._surface.is_stylus_down or event.type() == QEvent.Type.TouchCancel:
                self.forget()
            else:
                for point in event.points():
                    self._follow(point, event.timestamp())
        return False

    def _follow(self, point: QEventPoint, now_ms: int) -> None:
        position = self._canvas.mapFromGlobal(point.globalPosition())
        if point.state() == QEventPoint.State.Pressed and self._is_on_canvas(point):
            self._contacts[point.id()] = Contact([position], now_ms)
        contact = self._contacts.get(point.id())
        if contact is None:
            return
        contact.follow(position, point.ellipseDiameters())
        self._follow_move(contact)
        if point.state() == QEventPoint.State.Released:
            del self._contacts[point.id()]
            self._follow_lift(contact, held_ms=now_ms - contact.landed_ms)

    def _is_on_canvas(self, point: QEventPoint) -> bool:
        """Whether a touch has landed on the canvas. One that closes an open menu has not."""
        window = self._canvas.window()
        touched = window.childAt(window.mapFromGlobal(point.globalPosition().toPoint()))
        is_in_view = touched is self._canvas and self._canvas.isVisible()
        return is_in_view and QApplication.activePopupWidget() is None

    def forget(self) -> None:
        """Take back what is being drawn, and ignore every contact until it lands again."""
        self._abandon()
        self._contacts.clear()

    def _follow_move(self, contact: Contact) -> None:
        if contact is self._drawing and contact.is_palm:  # a palm spreads as it settles
            self._abandon()
        elif contact is self._drawing:
            self._surface.move_to(contact.path[-1])
        elif self._should_draw(contact):
            self._abandon()
            self._start(contact)
        if self._drawing:
            for other in self._contacts.values():
                other.may_be_tap = False

    def _should_draw(self, contact: Contact) -> bool:
        if contact.is_palm or contact.reach <= RESTING_WOBBLE:
            return False
        if self._drawing is None:
            return True
        has_only_slipped = self._drawing.reach < LONGEST_SLIP
        return has_only_slipped and contact.reach > LEAD_TO_TAKE_OVER * self._drawing.reach

    def _follow_lift(self, contact: Contact, held_ms: int) -> None:
        if contact is self._drawing:
            self._drawing = None
            self._surface.lift()
            self._rest_the_others()
        elif contact.may_be_tap and not contact.is_palm and held_ms <= LONGEST_TAP_MS:
            self._surface.press(contact.path[0])
            self._surface.lift()
            self._rest_the_others()

    def _rest_the_others(self) -> None:
        """Whatever lay on the screen while a finger wrote is the hand that it belongs to."""
        for other in self._contacts.values():
            other.may_be_tap = False
            other.path = other.path[-1:]
            other.reach = 0

    def _start(self, contact: Contact) -> None:
        self._drawing = contact
        self._surface.press(contact.path[0])
        for position in contact.path[1:]:
            self._surface.move_to(position)

    def _abandon(self) -> None:
        if self._drawing:
            self._drawing = None
            self._surface.abandon()
