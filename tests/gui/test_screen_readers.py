"""What a screen reader is told, asked through Qt's own interface for them."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from digitpad.gui.tabs import TABS

Text = QAccessible.Text
ONE = [[(0.5, 0.2), (0.5, 0.5), (0.5, 0.8)]]


def heard(widget, kind=Text.Name):
    return QAccessible.queryAccessibleInterface(widget).text(kind)


def heard_by_tabbing(app, key=Qt.Key.Key_Tab, presses=8):
    names = [heard(app.window.focusWidget())]
    for _ in range(presses):
        QTest.keyClick(app.window.focusWidget(), key)
        names.append(heard(app.window.focusWidget()))
    return names


@pytest.fixture
def announcements(monkeypatch):
    messages = []

    def note(event):
        if isinstance(event, QAccessibleAnnouncementEvent):
            messages.append(event.message())

    monkeypatch.setattr(QAccessible, "updateAccessibility", note)
    return messages


def test_a_slider_tells_its_value_and_not_its_position(app):
    app.fill(l2=0.0123)
    slider = app["l2_slider"]
    assert heard(slider, Text.Value) == "0.0123"
    QTest.keyClick(slider, Qt.Key.Key_Right)
    assert heard(slider, Text.Value) == app["l2"].text() != "0.0123"
    assert heard(slider) == f"{slider.accessibleName()}: {app['l2'].text()}"


def test_no_markup_is_read_out_and_every_slider_has_a_value(app):
    app.draw([[(x, 0.2), (x, 0.8)] for x in (0.2, 0.8)])
    for tab in TABS:
        app.tab(tab)
    for widget in app.window.findChildren(QWidget):
        assert "<qt>" not in heard(widget) + heard(widget, Text.Description), widget
        if widget.inherits("QSlider"):
            assert heard(widget).endswith(f": {heard(widget, Text.Value)}")
    assert heard(app["pace"], Text.Value) == "0"  # at the last of its positions
    assert heard(app["clear"], Text.Description).startswith("Wipe the pad.")


def test_the_answer_is_said_once_for_a_stroke_and_the_tab_key_reaches_it(app, announcements):
    app.draw(ONE)
    answer = f"Read as 1. {app['confidence'].text()}. {app['rival'].text()}"
    assert announcements == [answer]
    assert answer in heard_by_tabbing(app)
    app.do("clear")
    assert announcements == [answer, "Nothing to read yet"]


def test_a_lessons_words_are_reached_but_not_an_answer_that_it_hides(app, lesson, announcements):
    app.course.open(
        lesson('title = "Scores"\nformula = "z = xw + b"\nshow = ["pad"]', shared="format = 2")
    )
    app.settle()
    assert heard_by_tabbing(app, Qt.Key.Key_Backtab, 2) == ["Look.", "z = xw + b", "Scores"]
    app.draw(ONE)
    assert announcements == []
