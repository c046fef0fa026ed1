"""The design system: contrast, schemes, scale, fit and the keyboard."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QSlider,
    QTableView,
    QWidget,
)

from digitpad.gui.look import appearance, theme
from digitpad.gui.tabs import TABS
from digitpad.gui.widgets.text import TextLine
from tests.support.drawings import DIGITS
from tests.support.driver import dark_palette, pause

CONTROLS = QAbstractButton, QComboBox, QLineEdit, QSlider, QTableView


def luminance(colour):
    linear = [
        c / 12.92 if c < 0.04045 else ((c + 0.055) / 1.055) ** 2.4
        for c in QColor(colour).getRgbF()[:3]
    ]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("scheme", [0, 1])
def test_text_has_contrast_on_every_ground(scheme):
    grounds = "ground", "card", "well", "track", "tint", "alarm"
    pairs = [(ink, ground) for ink in ("ink", "muted", "accent", "warning") for ground in grounds]
    for pair in (*pairs, ("on_fill", "fill"), ("on_fill", "deep")):
        low, high = sorted(luminance(theme.COLOURS[name][scheme]) + 0.05 for name in pair)
        assert high / low >= 4.5, pair


def ink_and_paper(app):
    canvas = app.window.grab().toImage()
    places = (
        app["canvas"].mapTo(app.window, app.on_canvas(*at)) for at in ((0.5, 0.5), (0.1, 0.8))
    )
    return [canvas.pixelColor(place).name() for place in places]


def test_the_scheme_follows_the_system_unless_one_is_chosen_and_ink_is_opaque(app):
    app.draw(DIGITS["1"])
    light, dark = ([theme.COLOURS[name][at] for name in ("ink", "well")] for at in (0, 1))
    assert ink_and_paper(app) == light
    system = dark_palette()
    system.setColor(QPalette.ColorRole.Text, QColor(255, 255, 255, 200))
    QApplication.setPalette(system)
    try:
        app.wait(lambda: theme.now.is_dark, seconds=10)
        assert ink_and_paper(app) == dark
        app.do("light")
        app.restart()
        assert ink_and_paper(app) == light
    finally:
        QApplication.setPalette(QPalette())


def test_everything_scales_together_and_comes_back(app):
    def sizes():
        app.settle()
        return [app["teach"].height(), app["verdict"].height(), app["model"].fontMetrics().height()]

    app.draw(DIGITS["1"])
    usual = sizes()
    for _ in range(3):
        QTest.keyClick(app["canvas"], Qt.Key.Key_Plus, Qt.KeyboardModifier.ControlModifier)
    assert sizes() == pytest.approx([1.5 * size for size in usual], rel=0.1)
    app.do("usual_size")
    assert sizes() == usual


def test_a_large_system_font_still_fits_a_full_hd_screen(app):
    usual = QApplication.font()
    QApplication.setFont(QFont(usual.family(), 18))
    try:
        app.restart()
        size = app.window.minimumSizeHint()
        assert theme.now.scale > 1.5
        assert size.width() <= 1920
        assert size.height() <= 1000
    finally:
        QApplication.setFont(usual)


def test_either_side_can_be_hidden_but_never_both(app):
    def shown():
        return app["canvas"].isVisible(), app["tabs"].isVisible()

    for key, expected in (
        ("show_pad", (False, True)),
        ("show_tabs", (True, False)),
        ("show_train", (True, True)),
    ):
        app.do(key)
        assert shown() == expected
        assert (app.window.focusWidget() is app["canvas"]) == expected[0]
    QTest.keyClick(app["canvas"], Qt.Key.Key_F11)
    assert app.window.isFullScreen()


@pytest.mark.parametrize("font", [appearance.PREFERRED_FONT, "DejaVu Sans"])
def test_nothing_is_clipped_in_a_small_window(app, font, monkeypatch):
    monkeypatch.setattr(appearance, "PREFERRED_FONT", font)
    app.restart()
    app.window.resize(1024, 700)
    for index, key in enumerate(("why", *TABS)):
        if index == 1:  # the first look is at an empty pad
            app.draw(DIGITS["3"])
        app.tab(key)
        pause(30)  # nested layouts settle one turn of the event loop at a time
        assert app.window.size().toTuple() == (1024, 700)
        bar = app["tabs"].tabBar()
        assert bar.width() >= bar.sizeHint().width()
        for widget in (each for each in app.window.findChildren(QWidget) if each.isVisible()):
            if isinstance(widget, QScrollArea):
                assert widget.horizontalScrollBar().maximum() == 0, key
                assert widget.verticalScrollBar().maximum() == 0, key
            elif isinstance(widget, TextLine):
                assert widget.shown == widget.text() or " · " in widget.text()
            elif isinstance(widget, QLabel) and widget.wordWrap():
                assert widget.height() >= widget.heightForWidth(widget.width()), widget.text()
            elif isinstance(widget, QLabel | QPushButton):
                assert widget.width() >= widget.sizeHint().width(), widget.text()


def test_every_control_has_an_id_a_name_and_a_place_in_the_tab_order(app):
    app.fill(seed=1)
    app.click("sweep")
    app.draw(DIGITS["3"])
    for key in TABS:
        app.tab(key)
        reached = set()
        for _ in range(120):
            QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
            reached.add(QApplication.focusWidget())
        for control in (each for kind in CONTROLS for each in app.window.findChildren(kind)):
            if control.isVisible() and control.isEnabled() and "qt_" not in control.objectName():
                assert control.accessibleName(), control
                assert app[control.objectName()] is control
                assert control in reached, control.objectName()


@pytest.mark.parametrize("name", ["canvas", "model", "clear", "flow", "shift", "why_view"])
def test_focus_shows(app, name):
    app["save_figure"].setFocus()
    before = app[name].grab().toImage()
    app[name].setFocus(Qt.FocusReason.TabFocusReason)
    assert app[name].grab().toImage() != before


def test_no_two_actions_share_a_key_or_a_letter(app):
    titles = [entry.text() for entry in app.window.menuBar().actions()]
    menus = [menu for menu in app.window.findChildren(QMenu) if menu.title() in titles]
    keys = [
        key.toString() for menu in menus for entry in menu.actions() for key in entry.shortcuts()
    ]
    assert len(keys) == len(set(keys)) > 25
    for menu in menus:
        letters = [e.text().split("&")[1][0].lower() for e in menu.actions() if "&" in e.text()]
        assert len(letters) == len(set(letters)), menu.title()


def test_enlarged_on_a_small_projector_every_tab_is_in_reach_and_none_scrolls_sideways(app):
    app.draw(DIGITS["3"])
    for _ in range(3):
        app.do("larger")
    app.window.resize(1280, 720)
    for key in ("why", "descent", "mistakes", "boundary", "data", "lessons"):
        app.tab(key)
        pause(30)
        bar = app["tabs"].tabBar()
        assert bar.width() >= bar.sizeHint().width()
        assert app["tabs"].currentWidget().horizontalScrollBar().maximum() == 0, key
    assert app["lessons"].isVisible()
    app.do("usual_size")
    pause(30)
    assert (app["lessons"].text(), app["add_to_lesson"].text()) == ("Lessons", "")
