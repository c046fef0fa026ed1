"""Fingers, palms and styluses on the pad."""

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, QSizeF, Qt
from PySide6.QtGui import (
    QEventPoint,
    QInputDevice,
    QMouseEvent,
    QPointingDevice,
    QTabletEvent,
    QTouchEvent,
)
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from digitpad.gui.pad import fingers
from tests.support.driver import LEFT, NO_KEYS

Ability = QInputDevice.Capability
PALM, FINGER = 0, 1
NO_BUTTON = Qt.MouseButton.NoButton
ONE = [(0.5, 0.2), (0.5, 0.5), (0.5, 0.8)]
THREE_BARS = [[(x, 0.2), (x, 0.8)] for x in (0.2, 0.5, 0.8)]


class Screen:
    """A touch screen over the window. A place is in the pad's unit square, or is a QPoint."""

    def __init__(self, app, kind=QInputDevice.DeviceType.TouchScreen, ability=Ability.Position):
        self._app = app
        self.device = QTest.createTouchDevice(kind, ability)
        self._down = {}

    def _send(self, action, contact, place):
        app = self._app
        window = app.window.windowHandle()
        if not isinstance(place, QPoint):
            place = app["canvas"].mapTo(app.window, app.on_canvas(*place))
        touches = QTest.touchEvent(window, self.device, False)
        for other in self._down.keys() - {contact}:
            touches.move(other, self._down[other], window)
        getattr(touches, action)(contact, place, window)
        touches.commit()
        self._down[contact] = place

    def touch(self, contact, *places):
        for place in places:
            self._send("move" if contact in self._down else "press", contact, place)

    def lift(self, contact):
        self._send("release", contact, self._down[contact])
        del self._down[contact]


@pytest.fixture
def screen(app, monkeypatch):
    monkeypatch.setattr(fingers, "LONGEST_TAP_MS", 60_000)  # however busy the machine is
    return Screen(app)


def ends(app):
    """Where each stroke on the pad starts and stops."""
    strokes = app.work.pad.sheet.strokes
    return [[tuple(point) for point in stroke[[0, -1]].round(1).tolist()] for stroke in strokes]


def stylus(end):
    kind = QInputDevice.DeviceType.Stylus
    return QPointingDevice("stylus", 7, kind, end, Ability.Position, 1, 3)


def send_as_mouse(app, device, kind, place):
    point = QPointF(app.on_canvas(*place))
    held = NO_BUTTON if kind == QEvent.Type.MouseButtonRelease else LEFT
    event = QMouseEvent(kind, point, point, LEFT, held, NO_KEYS, device)
    QApplication.sendEvent(app["canvas"], event)


def send_as_tablet(app, device, kind, place, held):
    point = QPointF(app.on_canvas(*place))
    event = QTabletEvent(kind, device, point, point, 0.5, 0, 0, 0, 0, 0, NO_KEYS, LEFT, held)
    QApplication.sendEvent(app["canvas"], event)
    return event.isAccepted()


@pytest.mark.parametrize("palm_path", [[(0.9, 0.9)], [(0.9, 0.9), (0.9, 0.96)]])
def test_a_palm_that_lands_first_leaves_the_stroke_to_the_finger(app, screen, palm_path):
    screen.touch(PALM, *palm_path)
    screen.touch(FINGER, *ONE)
    screen.lift(FINGER)
    screen.lift(PALM)
    assert ends(app) == [[(0.5, 0.2), (0.5, 0.8)]]
    assert app["verdict"].text().startswith("1")
    assert (len(app.work.history.past), app.work.history.future) == (1, [])


def test_a_palm_beside_the_canvas_leaves_the_stroke_to_the_finger(app, screen):
    canvas = app["canvas"]
    margin = canvas.mapTo(app.window, QPoint(canvas.width() + 3, 50))
    for place in (margin, app["rival"].mapTo(app.window, QPoint(5, 5)), QPoint(600, 400)):
        app.work.pad.clear()
        screen.touch(PALM, place)
        screen.touch(FINGER, *ONE)
        screen.lift(FINGER)
        screen.lift(PALM)
        assert ends(app) == [[(0.5, 0.2), (0.5, 0.8)]], place


def test_a_palm_that_lands_later_and_slides_does_not_take_the_stroke(app, screen):
    screen.touch(FINGER, *ONE[:2])
    screen.touch(PALM, (0.9, 0.1), (0.9, 0.9))
    screen.touch(FINGER, ONE[2])
    screen.lift(FINGER)
    screen.lift(PALM)
    assert ends(app) == [[(0.5, 0.2), (0.5, 0.8)]]


def test_a_tap_makes_a_dot_but_a_resting_hand_does_not(app, screen, monkeypatch):
    screen.touch(PALM, (0.9, 0.9))
    screen.touch(FINGER, (0.3, 0.7))
    screen.lift(FINGER)
    screen.lift(PALM)
    monkeypatch.setattr(fingers, "LONGEST_TAP_MS", -1)
    screen.touch(PALM, (0.9, 0.9))
    screen.lift(PALM)
    assert ends(app) == [[(0.3, 0.7), (0.3, 0.7)]]


def test_a_finger_draws_on_the_pad_of_a_lesson_and_leaves_the_users_alone(app, screen, lesson):
    app.course.open(lesson(""))
    app.settle()
    app.work.pad.clear()
    screen.touch(FINGER, *ONE)
    screen.lift(FINGER)
    assert ends(app) == [[(0.5, 0.2), (0.5, 0.8)]]
    assert app.course.users_work.pad.sheet.is_blank


def test_a_tap_picks_a_character(app, screen):
    app.draw(THREE_BARS)
    screen.touch(FINGER, (0.2, 0.5))
    screen.lift(FINGER)
    assert (app.work.pad.picked, len(ends(app))) == (0, 3)


def test_a_contact_that_spreads_as_wide_as_a_palm_is_taken_back(app, screen, monkeypatch):
    screen.touch(PALM, *ONE[:2])
    assert len(ends(app)) == 1
    monkeypatch.setattr(QEventPoint, "ellipseDiameters", lambda _: QSizeF(90, 160))
    screen.touch(PALM, ONE[2])
    screen.lift(PALM)
    assert ends(app) == []


def test_a_touch_that_the_system_cancels_leaves_no_ink(app, screen):
    screen.touch(FINGER, *ONE)
    cancel = QTouchEvent(QEvent.Type.TouchCancel, screen.device)
    QApplication.sendEvent(app.window.windowHandle(), cancel)
    screen.lift(FINGER)
    assert ends(app) == []
    assert not app.work.pad.is_drawing


def test_a_stylus_wins_over_the_hand_that_holds_it(app, screen):
    tip = stylus(QPointingDevice.PointerType.Pen)
    screen.touch(PALM, (0.9, 0.5), (0.9, 0.9))
    assert not send_as_tablet(app, tip, QEvent.Type.TabletPress, ONE[0], LEFT)
    send_as_mouse(app, tip, QEvent.Type.MouseButtonPress, ONE[0])
    screen.touch(FINGER, (0.8, 0.5), (0.8, 0.9))
    send_as_mouse(app, tip, QEvent.Type.MouseButtonRelease, ONE[2])
    screen.lift(FINGER)
    screen.lift(PALM)
    assert ends(app) == [[(0.5, 0.2), (0.5, 0.8)]]


def test_echoes_of_fingers_and_erasers_draw_nothing(app, screen):
    for device in (screen.device, stylus(QPointingDevice.PointerType.Eraser)):
        send_as_mouse(app, device, QEvent.Type.MouseButtonPress, ONE[0])
        send_as_mouse(app, device, QEvent.Type.MouseButtonRelease, ONE[2])
    assert ends(app) == []


def test_a_touchpads_contacts_draw_nothing(app):
    touchpad = Screen(
        app, QInputDevice.DeviceType.TouchPad, Ability.Position | Ability.MouseEmulation
    )
    touchpad.touch(FINGER, *ONE)
    touchpad.lift(FINGER)
    assert ends(app) == []


def test_an_eraser_removes_the_strokes_that_it_crosses(app):
    eraser = stylus(QPointingDevice.PointerType.Eraser)
    app.draw(THREE_BARS)
    send_as_tablet(app, eraser, QEvent.Type.TabletMove, (0.8, 0.5), NO_BUTTON)  # it only hovers
    send_as_tablet(app, eraser, QEvent.Type.TabletPress, (0.1, 0.5), LEFT)
    send_as_tablet(app, eraser, QEvent.Type.TabletMove, (0.74, 0.5), LEFT)
    send_as_tablet(app, eraser, QEvent.Type.TabletRelease, (0.74, 0.5), NO_BUTTON)
    send_as_tablet(app, eraser, QEvent.Type.TabletPress, (0.9, 0.5), LEFT)
    assert ends(app) == [[(0.8, 0.2), (0.8, 0.8)]]
    app.do("undo")
    assert len(ends(app)) == 3
