"""The window's keys, on other keyboards and systems."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest

from digitpad.gui.look import theme
from digitpad.gui.tabs import TABS

CTRL = Qt.KeyboardModifier.ControlModifier


def press_with_ctrl(app, character):
    key = Qt.Key(ord(character.upper()))
    QTest.sendKeyEvent(QTest.KeyAction.Click, app.window.windowHandle(), key, character, CTRL)


def test_the_digit_keys_of_a_french_keyboard_pick_the_tabs_and_the_usual_size(app):
    for character, tab in reversed(list(zip("&é\"'(§è", TABS, strict=True))):
        press_with_ctrl(app, character)
        assert app.window.tabs.picked == tab
    usual = theme.now.scale
    press_with_ctrl(app, "-")
    assert theme.now.scale < usual
    press_with_ctrl(app, "à")
    assert theme.now.scale == usual


@pytest.mark.parametrize("keys", [QKeySequence.StandardKey.FullScreen, "F11"])
def test_the_systems_own_key_gives_full_screen(app, keys):
    QTest.keySequence(app.window, QKeySequence(keys))
    assert app.window.isFullScreen()


def test_enter_presses_a_card_that_has_the_focus(app):
    app.tab("train")
    QTest.keyClick(app["recipe_descent"], Qt.Key.Key_Enter)
    assert app.work.form.preset == "Gradient descent"
    app.tab("lessons")
    QTest.keyClick(app["lesson_1"], Qt.Key.Key_Return)
    assert app.course.lesson


def test_ctrl_d_adds_to_a_lesson_though_some_systems_take_it_for_delete(app):
    app.train(epochs=1)
    app.tab("train")
    app.click_cell("runs", 0, 1)
    app["runs"].setFocus()
    press_with_ctrl(app, "d")
    app.settle()
    assert app["runs"].model().rowCount() == 1
    assert app["add_step"].isVisible()
