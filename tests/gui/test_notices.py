"""Notices cover nothing, leave the canvas still, come once, and go with their cause."""

import shutil

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget

from digitpad.errors import InputError
from digitpad.gui import notice_places
from digitpad.gui.notice_cards import NoticeCard
from digitpad.remarks import say
from digitpad.workspace.job import nothing
from digitpad.workspace.messages import Trouble
from tests.support.drawings import DIGITS
from tests.support.driver import LEFT, pause

SHORT = "Saved."
LONG = "This file cannot be read as it is, for a reason that takes some words to give. " * 8
WAYS = {"Train on my drawings": nothing, "Train with digits too": nothing}


def seen_place(app, widget):
    """The part of the window in which a widget can be seen, were nothing to lie over it."""
    place = app.window.rect()
    while widget is not app.window:
        place &= QRect(widget.mapTo(app.window, QPoint()), widget.size())
        widget = widget.parentWidget()
    return place


def assert_nothing_is_covered(app, count):
    cards = [card for card in app.window.findChildren(NoticeCard) if card.isVisible()]
    assert len(cards) == count
    content = app.window.centralWidget()
    kinds = (QAbstractButton, QLabel)
    widgets = [widget for kind in kinds for widget in content.findChildren(kind)]
    widgets += [app["canvas"], app["tabs"]]
    taken = [seen_place(app, widget) for widget in widgets if widget.isVisible()]
    bar = app.window.menuBar()
    taken += [bar.actionGeometry(menu) for menu in bar.actions()]
    for card in cards:
        assert app.window.rect().contains(card.geometry())
        assert not any(card.geometry().intersects(place) for place in taken)
        taken.append(card.geometry())


def tell_much(app):
    app.work.messages.error(LONG, WAYS, Trouble.OPENING)
    app.work.messages.remark(LONG[:150], WAYS)
    pause(20)


def test_a_short_notice_moves_nothing(app):
    before = seen_place(app, app["tabs"])
    app.work.messages.remark(SHORT, {"Undo": nothing})
    app.work.messages.error("There is no picture or file to paste.")
    pause(20)
    assert_nothing_is_covered(app, 2)
    assert seen_place(app, app["tabs"]) == before


@pytest.mark.parametrize(
    ("size", "actions"),
    [
        ((1280, 720), []),
        ((1280, 720), ["larger"] * 4),
        ((800, 600), []),
        ((1280, 720), ["show_tabs"]),
    ],
)
def test_long_notices_cover_nothing_and_leave_the_canvas_still(app, size, actions):
    for action in actions:
        app.do(action)
    app.window.resize(*size)
    pause(20)
    before = [seen_place(app, app[name]) for name in ("canvas", "tabs")]
    tell_much(app)
    assert_nothing_is_covered(app, 2)
    assert seen_place(app, app["canvas"]) == before[0]
    assert app.window.size().toTuple() == size
    app.click("dismiss_error")
    app.click("dismiss_remark")
    pause(20)
    assert [seen_place(app, app[name]) for name in ("canvas", "tabs")] == before


def test_notices_follow_the_window_as_it_changes(app):
    tell_much(app)
    for action in ("show_tabs", "show_pad", "larger"):
        app.do(action)
        app.settle()
        pause(20)
        assert_nothing_is_covered(app, 2)


def test_notices_cover_nothing_in_a_lesson(app, lesson):
    steps = ['show = ["pad"]', "show = []", 'tab = "why"']
    app.drop(lesson(*steps, shared="format = 2", text=LONG))
    for _ in steps:
        canvas = seen_place(app, app["canvas"])
        tell_much(app)
        assert_nothing_is_covered(app, 2)
        assert not app["canvas"].isVisible() or seen_place(app, app["canvas"]) == canvas
        app.do("next")
        pause(20)


def test_with_only_the_canvas_to_make_room_a_notice_waits_for_the_pen(app, lesson, monkeypatch):
    monkeypatch.setattr(notice_places, "PEN_PAUSE_MS", 10)
    app.restart()
    app.drop(lesson('show = ["pad"]', shared="format = 2"))
    canvas = seen_place(app, app["canvas"])
    screen = app.window.windowHandle()
    QTest.mouseMove(screen, canvas.center())
    QTest.mousePress(screen, LEFT, pos=canvas.center())
    tell_much(app)
    canvas_under_the_pen = seen_place(app, app["canvas"])
    QTest.mouseRelease(screen, LEFT, pos=canvas.center())
    assert canvas_under_the_pen == canvas
    app.wait(lambda: app.error, seconds=10)
    pause(20)
    assert_nothing_is_covered(app, 2)


def test_a_refusal_goes_when_the_user_mends_it_or_moves_on(app):
    QApplication.clipboard().clear()
    for move_on in (lambda: app.draw(DIGITS["1"]), lambda: app.do("undo")):
        app.do("paste")
        assert "no picture" in app.error
        move_on()
        assert not app.error
    app.work.form.type("l2", "lots")
    app.do("start")
    assert "L2" in app.error
    app.work.form.type("l2", "0.1")
    assert not app.error


def test_a_failed_export_outlasts_other_work_and_goes_when_one_succeeds(app):
    def fail():
        raise InputError("The disk is full.")

    app.work.files.queue(fail)
    app.settle()
    app.draw(DIGITS["1"])
    app.work.files.start(nothing)
    app.settle()
    assert app.error == "The disk is full."
    app.work.files.queue(nothing)
    app.settle()
    assert not app.error


def test_a_lost_file_is_told_once_and_no_more_when_it_is_back(app, tmp_path):
    path = tmp_path / "mine.npz"
    images = np.random.default_rng(0).integers(256, size=(20, 28, 28), dtype=np.uint8)
    np.savez(path, images=images, labels=np.arange(20) % 2)
    app.drop(path)

    def come_back_to_the_window():
        app.work.refresh()
        app.settle()
        return app.error

    shutil.move(path, tmp_path / "away")
    assert come_back_to_the_window()
    shutil.move(tmp_path / "away", path)
    assert not come_back_to_the_window()
    path.unlink()
    assert come_back_to_the_window()
    app.click("dismiss_error")
    assert not come_back_to_the_window()


def test_a_view_that_keeps_failing_says_so_once(app, monkeypatch):
    def fail():
        raise InputError("It cannot be drawn.")

    def redraw():
        app.window.tabs.tab.outdate()
        app.settle()
        return app.error

    with monkeypatch.context() as patch:
        patch.setattr(app.window.tabs.tab, "refresh", fail)
        assert redraw()
    assert not redraw()
    monkeypatch.setattr(app.window.tabs.tab, "refresh", fail)
    assert redraw()
    app.click("dismiss_error")
    assert not redraw()


def test_what_is_said_on_the_way_stays_beside_the_result(app):
    app.work.files.queue(lambda: say("A box stands in.") or SHORT, app.work.messages.remark)
    app.settle()
    assert app["remark"].text() == f"A box stands in. {SHORT}"


def test_escape_leaves_full_screen_from_anywhere_and_keeps_the_drawing(app):
    app.draw(DIGITS["7"])
    strokes = len(app.work.pad.sheet.strokes)
    app.tab("train")
    widgets = app.window.findChildren(QWidget)
    focusable = [w for w in widgets if w.isVisible() and w.focusPolicy() != Qt.FocusPolicy.NoFocus]
    for widget in {type(widget): widget for widget in focusable}.values():
        app.do("full_screen")
        assert app.window.isFullScreen()
        QTest.keyClick(widget, Qt.Key.Key_Escape)
        assert not app.window.isFullScreen(), widget
    app.work.messages.error(SHORT)
    QTest.keyClick(app["canvas"], Qt.Key.Key_Escape)
    assert not app.error
    assert len(app.work.pad.sheet.strokes) == strokes > 0
