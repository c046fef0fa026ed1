"""Signs, sums and ink that is left out, through the window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from digitpad.errors import InputError
from digitpad.gui.look import theme
from digitpad.store.gallery import Gallery
from tests.support.drawings import line
from tests.support.driver import LEFT
from tests.support.sums import sum_on_the_pad

SCRIBBLE = line(0.4, 0.85, 0.5, 0.75, 0.5, 0.9, 0.6, 0.75, 0.6, 0.9, 0.7, 0.75)


def best_of(bars):
    return max(bars.values, key=bars.values.get)


def kept_labels(app):
    app.settle()
    return sorted(drawing.label for drawing in Gallery().drawings().values())


def pick(app, index):
    QTest.mouseClick(app["canvas"], LEFT, pos=app["canvas"].boxes()[index].center().toPoint())
    app.settle()


@pytest.mark.parametrize(
    ("written", "shown"),
    [("7-3", "7-3 = 4"), ("2+2=", "2+2= 4"), ("2/3", "2/3 ≈ 0.667"), ("3.5", "3.5"), ("3+", "3+")],
)
def test_a_sum_shows_its_value(app, written, shown):
    app.draw(sum_on_the_pad(written))
    assert app["verdict"].text().removesuffix(" ?") == shown


def test_each_of_several_rows_shows_its_value(app):
    app.draw(sum_on_the_pad("25+7\n5-3="))
    assert app["verdict"].shown.removesuffix(" ?") == "25+7 = 32; 5-3= 2"
    assert app["verdict"].text().startswith("25+7; 5-3=")


def test_a_long_sum_goes_above_its_words_and_moves_nothing_else(app):
    canvas = app["canvas"].geometry()
    app.draw(sum_on_the_pad("25+36-7="))
    app.settle()
    assert app["verdict"].text() == "25+36-7= 54"
    assert app["confidence"].text().endswith("sure of all of it")
    assert app["confidence"].y() > app["verdict"].geometry().bottom()
    assert app["canvas"].geometry() == canvas


def test_writing_a_sign_leaves_the_last_digit_picked(app):
    app.draw(sum_on_the_pad("2+3="))
    assert best_of(app["probabilities"]) == "3"
    assert not app["sign_card"].isVisible()


def test_a_picked_sign_has_the_second_models_bars(app):
    app.draw(sum_on_the_pad("2+3"))
    QTest.keyClick(app["canvas"], Qt.Key.Key_Left)
    assert (app["sign_card"].isVisible(), app["probabilities"].isVisible()) == (True, False)
    assert best_of(app["sign_probabilities"]) == "plus +"
    QTest.keyClick(app["canvas"], Qt.Key.Key_Left)
    assert (app["sign_card"].isVisible(), best_of(app["probabilities"])) == (False, "2")
    assert list(app["probabilities"].values) == list("0123456789")


def test_no_tab_takes_a_sign_for_a_digit(app):
    app.draw(sum_on_the_pad("2+3"))
    pick(app, 1)
    assert "second model" in app["explanation"].text()
    with pytest.raises(InputError, match="does not read signs"):
        app.window.tabs.tab.figure()

    app.tab("boundary")
    app.choose("points", app["points"].itemText(app["points"].findText("MNIST", Qt.MatchContains)))
    app.settle()
    star = app.window.tabs.tab._star
    assert len(star.data) == 0
    pick(app, 0)
    assert len(star.data) == 1

    pick(app, 1)
    app.do("learn_from_drawing")
    app.settle()
    assert app["practice_heading"].text() == "Learn this sign as a"


def test_a_picked_sign_can_be_taught_as_a_class(app):
    app.draw(sum_on_the_pad("2+3"))
    pick(app, 1)
    menu = app["teach"].menu()
    menu.aboutToShow.emit()
    entries = {action.text(): action for action in menu.actions()}
    assert "sign +" in next(iter(entries))
    entries["+"].trigger()
    assert kept_labels(app) == ["+"]


def test_keeping_all_characters_keeps_no_sign(app):
    app.draw(sum_on_the_pad("2+3="))
    app.click("keep_all")
    assert kept_labels(app) == ["2", "3"]


def test_keeping_nothing_says_so(work):
    with pytest.raises(InputError, match="Nothing was kept"):
        work.keep_characters()


def test_a_stroke_that_is_left_out_turns_grey_when_the_pen_lifts(app):
    def colour_at(point):
        return app["canvas"].grab().toImage().pixelColor(app.on_canvas(*point))

    digits = sum_on_the_pad("23")
    app.draw([*digits, SCRIBBLE])
    assert colour_at(SCRIBBLE[6]) == theme.colour("edge")
    assert colour_at(digits[0][6]) == theme.colour("ink")
    assert (app["verdict"].text(), app["doubt"].text()) == ("23 ?", "The ink in grey was left out")
    app.restart()
    assert colour_at(SCRIBBLE[6]) == theme.colour("edge")


def test_a_lone_character_is_joined_to_what_was_left_out(app):
    app.draw([*sum_on_the_pad("2"), line(0.9, 0.1, 0.91, 0.1)])
    assert len(app.work.pad.strokes_left_out) == 1
    app.click("join_characters")
    assert (len(app.work.pad.group), app.work.pad.strokes_left_out) == (2, ())


def test_a_sign_is_split_and_that_is_undone_and_redone_across_a_restart(app):
    app.draw(sum_on_the_pad("2+3="))
    pick(app, 1)
    app.click("split_character")
    split = app["verdict"].text()
    assert len(app.work.pad.reading.characters) == 5
    app.click("undo")
    assert app["verdict"].text() == "2+3= 5"
    app.click("redo")
    app.restart()
    assert app["verdict"].text() == split


def test_joining_digits_leaves_the_signs_as_they_were(app):
    app.draw(sum_on_the_pad("20+3="))
    pick(app, 1)
    app.click("join_characters")
    assert app.work.pad.reading.label[1:] == "+3="


def test_the_answer_is_copied_with_each_rows_value(app):
    app.draw(sum_on_the_pad("2+2\n7-3"))
    keys = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
    QTest.keyClick(app["canvas"], Qt.Key.Key_A, keys)
    assert QApplication.clipboard().text() == "2+2 = 4\n7-3 = 4"
    QApplication.clipboard().clear()
