"""What the window tidies up by itself: a crowded pad, a stale notice and a stranded focus."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QScrollArea

from digitpad.course.lesson_files import read_lesson
from digitpad.gui.pad.panel import PadPanel
from tests.support.drawings import DIGITS


def test_the_narrowest_pad_has_room_for_the_tools_of_several_characters(app):
    app.draw([stroke * 0.4 + (0, 0.3) for stroke in DIGITS["4"]])
    app.draw([stroke * 0.4 + (0.55, 0.3) for stroke in DIGITS["7"]])
    app["divider"].setSizes([1, 5000])
    app.settle()
    scroller = app.window.findChild(PadPanel).parent().parent()
    assert isinstance(scroller, QScrollArea)
    assert app["join_characters"].isVisible()
    room = scroller.width() - scroller.verticalScrollBar().sizeHint().width()
    assert scroller.widget().minimumSizeHint().width() <= room


@pytest.mark.parametrize("waits_for_notice", [True, False])
def test_an_offer_to_undo_goes_once_the_change_is_undone(app, waits_for_notice):
    app.draw(DIGITS["7"])
    QTest.keyClick(app["canvas"], "7")
    if waits_for_notice:
        app.settle()
        app.draw(DIGITS["1"][:1])
        app.do("undo")  # only the stroke
        app.settle()
        assert app["remark"].isVisible()
    app.do("undo")
    app.settle()
    assert not app["remark"].isVisible()


def test_the_pad_gets_the_keyboard_when_a_clicked_worksheet_goes(app):
    app.work.learn_from_drawing()
    app.window.tabs.tab.show_view("hand")
    app.settle()
    QTest.mouseClick(app["hand_weights"], Qt.MouseButton.LeftButton)
    assert app["hand_weights"].hasFocus()
    app["hand_stage"].pick("softmax")
    app.settle()
    assert app["canvas"].hasFocus()


@pytest.mark.parametrize(
    ("lines", "is_above"),
    [(["Look."] * 3, True), (["Look."] * 4, False), (["Look. " * 10] * 3, False)],
)
def test_three_very_short_lines_go_above_the_view(lesson, lines, is_above):
    path = lesson('tab = "weights"', shared="format = 2", text="\n\n".join(lines))
    (step,) = read_lesson(path).steps
    assert step.has_few_words == is_above
