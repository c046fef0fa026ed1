"""The pad, through the window: drawing, pictures, teaching and numbers."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from digitpad.store.gallery import Gallery
from tests.support.drawings import DIGITS, LETTERS, line, written
from tests.support.driver import LEFT
from tests.support.photos import NUISANCES, PAGES

CTRL = Qt.KeyboardModifier.ControlModifier


@pytest.mark.parametrize("digit", "0257")
def test_a_drawn_digit_is_read(app, digit):
    assert app["verdict"].text() == ""
    app.draw(DIGITS[digit])
    assert app["verdict"].text().startswith(digit)
    assert app["doubt"].text() == ""
    assert app["probabilities"].values[digit] > 0.9
    app.click("clear")
    assert app["verdict"].text() == ""
    assert set(app["probabilities"].values.values()) == {None}


@pytest.mark.usual_pace
def test_the_verdict_follows_the_pen_while_it_moves(app):
    verdicts = []
    app.draw(
        [line(0.7, 0.8, 0.7, 0.2, 0.3, 0.2)], lambda: verdicts.append(app["verdict"].text()[0])
    )
    assert (verdicts[10], verdicts[-1]) == ("1", "7")


def test_a_letter_is_doubted_with_its_best_guess_in_view(app):
    app.draw(LETTERS["W"])
    assert app["doubt"].text() == "Not sure this is a digit"
    assert app["verdict"].text()[0].isdecimal()
    assert "%" not in app["verdict"].text()


def test_undo_redo_and_right_click(app):
    def strokes():
        return len(app.work.pad.sheet.strokes)

    app.draw([line(0.2, 0.2, 0.8, 0.2, points=1), line(0.2, 0.8, 0.8, 0.8)])
    QTest.keyClick(app["canvas"], Qt.Key.Key_Z, CTRL)
    assert strokes() == 1
    QTest.keyClick(app["canvas"], Qt.Key.Key_Y, CTRL)
    QTest.mouseClick(app["canvas"], Qt.MouseButton.RightButton, pos=app.on_canvas(0.5, 0.5))
    assert strokes() == 2
    QTest.mouseClick(app["canvas"], Qt.MouseButton.RightButton, pos=app.on_canvas(0.5, 0.21))
    assert app.work.pad.sheet.strokes[0][0, 1] == pytest.approx(0.8, abs=0.01)
    app.click("clear")
    app.click("undo")
    assert strokes() == 1


def test_ink_survives_a_resize_and_may_leave_the_canvas(app):
    def is_inked(x, y):
        colour = app["canvas"].grab().toImage().pixelColor(app.on_canvas(x, y))
        return colour.lightness() < 220  # a stray dot is grey

    app.draw([line(0.5, 0.2, 0.5, 1.4), np.array([[0.2, 0.2]])])
    image = app.work.pad.image
    app.window.resize(1700, 1000)
    app.settle()
    assert app.work.pad.image is image
    assert [is_inked(0.5, 0.9), is_inked(0.2, 0.2), is_inked(0.8, 0.5)] == [True, True, False]
    app.click("undo")
    assert not is_inked(0.2, 0.2)


def test_touch_draws(app):
    window = app.window.windowHandle()
    finger = QTest.createTouchDevice()
    top, middle, bottom = (
        app["canvas"].mapTo(app.window, app.on_canvas(0.5, y)) for y in (0.2, 0.5, 0.8)
    )
    for action, point in (("press", top), ("move", middle), ("move", bottom), ("release", bottom)):
        getattr(QTest.touchEvent(window, finger), action)(0, point, window).commit()
    assert app["verdict"].text().startswith("1")


def test_a_picture_is_dropped_or_pasted(app, tmp_path):
    def picture(digit):
        return NUISANCES["red ink"](DIGITS[digit], np.random.default_rng(0))

    (tmp_path / "a.jpg").write_bytes(picture("4"))
    app.drop(tmp_path / "a.jpg")
    assert app["verdict"].text().startswith("4")
    QApplication.clipboard().setImage(QImage.fromData(picture("6")))
    QTest.keyClick(app["canvas"], Qt.Key.Key_V, CTRL)
    app.settle()
    QApplication.clipboard().clear()
    assert app["verdict"].text().startswith("6")


def test_teaching_adapts_lasts_and_can_be_switched_off(app):
    app.draw(LETTERS["K"])
    app.click("join_characters")
    QTest.keyClicks(app["canvas"], "3")
    app.settle()
    assert (app["verdict"].text()[0], app["doubt"].text()) == ("3", "")
    app.restart()
    assert app["verdict"].text()[0] == "3"
    app.click("use_my_drawings")
    assert app["verdict"].text()[0] != "3"


def test_a_slip_is_corrected_or_undone(app):
    app.draw(LETTERS["K"])
    base = app.work.models.current
    QTest.keyClicks(app["canvas"], "39")
    app.settle()
    assert [drawing.label for drawing in Gallery().drawings().values()] == ["9"]
    app.click("undo")
    app.settle()
    assert Gallery().drawings() == {}
    assert app.work.models.current is base
    assert app.work.pad.sheet.strokes


def test_neither_a_stray_click_nor_a_test_image_teaches(app):
    app.draw(DIGITS["1"])
    for name in ("probabilities", "verdict", "seen"):
        app.click(name)
    app.click("test_digit")
    app.settle()
    assert app["verdict"].text()
    assert not app["teach"].isEnabled()
    QTest.keyClicks(app["canvas"], "3")
    app.settle()
    assert Gallery().drawings() == {}


def on_the_pad(text):
    return [s / 2.4 + [0.02, 0.3] for s in written(text, np.random.default_rng(0))]


def best_bar(app):
    values = app["probabilities"].values
    return max(values, key=values.get)


def test_a_number_is_read_and_a_late_bar_joins_its_digit(app):
    five, bar, *others = on_the_pad("520")
    app.draw([five, *others])
    assert best_bar(app) == "0"
    app.draw([bar])
    assert (app["verdict"].text().split()[0], best_bar(app)) == ("520", "5")


def test_the_picked_character_has_the_bars_and_is_the_one_taught(app):
    strokes = on_the_pad("620")
    app.draw(strokes)
    QTest.keyClick(app["canvas"], Qt.Key.Key_Left)
    assert best_bar(app) == "2"
    QTest.mouseClick(app["canvas"], LEFT, pos=app.on_canvas(*strokes[0].mean(axis=0)))
    assert (best_bar(app), len(app.work.pad.sheet.strokes)) == ("6", 3)
    QTest.keyClicks(app["canvas"], "6")
    app.settle()
    (taught,) = Gallery().drawings().values()
    assert (taught.label, len(taught.strokes)) == ("6", 1)


def test_a_grouping_is_joined_split_and_undone(app):
    def sizes():
        return [len(group) for group in app.work.pad.found.groups]

    app.draw(on_the_pad("10"))
    app.click("join_characters")
    assert sizes() == [2]
    app.draw(on_the_pad("102")[2:])
    assert sizes() == [2, 1]
    QTest.keyClick(app["canvas"], Qt.Key.Key_Left)
    app.click("split_character")
    assert app["verdict"].text().startswith("102")
    app.click("undo")
    assert sizes() == [2, 1]


def test_a_photo_of_a_sheet_goes_into_my_drawings(app, tmp_path):
    (tmp_path / "a.jpg").write_bytes(PAGES["crooked"]("314\n159", np.random.default_rng(0)))
    app.drop(tmp_path / "a.jpg")
    assert app["verdict"].text().startswith("314; 159")
    app.click("keep_all")
    app.settle()
    assert sorted(d.label for d in Gallery().drawings().values()) == sorted("314159")
