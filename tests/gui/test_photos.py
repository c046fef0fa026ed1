"""A photo of a page on the pad, and in its large window."""

from dataclasses import replace
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import digitpad
from digitpad.data.predicting import look_at
from digitpad.gui.pad.photo_layer import greyed
from digitpad.store import library
from tests.support.drawings import MINUS, PLUS, write_jsonl
from tests.support.driver import LEFT, pause
from tests.support.sums import photo_of_sums, sum_on_the_pad

PAGE = "25+36\n58-35\n20589\n86-20\n2×35"
ANSWER = "25+36 = 61\n58-35 = 23\n20589\n86-20 = 66\n2×35 = 70"


@pytest.fixture
def page(tmp_path):
    (tmp_path / "page.png").write_bytes(photo_of_sums(PAGE))
    return tmp_path / "page.png"


def test_all_of_a_pages_answer_can_be_read_and_copied(app, page):
    assert not app["enlarge_photo"].isVisible()
    app.drop(page)
    assert app["verdict"].text().startswith(PAGE.replace("\n", "; "))
    app.click("enlarge_photo")
    assert app["whole_answer"].toPlainText() == ANSWER
    app.click("copy_whole_answer")
    assert QApplication.clipboard().text() == ANSWER
    QApplication.clipboard().clear()


def test_the_large_photo_is_zoomed_moved_picked_from_and_closed(app, page):
    app.drop(page)
    QTest.keyClick(app["canvas"], Qt.Key.Key_F9)
    view = app["large_photo"]
    whole = view.boxes()[1]
    QTest.mouseClick(view, LEFT, pos=whole.center().toPoint())
    assert app.work.pad.character.label == "5"

    QTest.keyClicks(view, "++++")
    zoomed = view.boxes()[1]
    assert zoomed.height() > 2 * whole.height()
    QTest.mousePress(view, LEFT, pos=QPoint(200, 200))
    QTest.mouseMove(view, QPoint(230, 200))
    QTest.mouseRelease(view, LEFT, pos=QPoint(230, 200))
    QTest.keyClick(view, Qt.Key.Key_Left)
    assert view.boxes()[1].x() == pytest.approx(zoomed.x() + 90)
    assert app.work.pad.character.label == "5"
    QTest.keyClicks(view, "0")
    assert view.boxes()[1] == whole

    QTest.keyClick(view, Qt.Key.Key_Escape)
    pause(10)
    assert app.work.pad.sheet.photo
    with pytest.raises(KeyError):
        app["photo_window"]
    app.click("clear")


def test_only_the_ink_that_was_left_out_of_a_photo_is_grey(handwriting):
    photo = look_at(BytesIO(photo_of_sums("25")), "a", handwriting)
    two, five = photo.found.groups
    photo = replace(photo, found=replace(photo.found, rows=[[two]], left_out=five))
    pixels = greyed(photo)

    def darkest_on(group):
        x, y = (group[0].points * photo.scale).astype(int).T
        return pixels[y, x].min()

    assert darkest_on(two) < 60
    assert darkest_on(five) > 180


def test_a_blank_picture_leaves_the_pad_as_it_was(app, tmp_path):
    Image.new("L", (300, 200), 255).save(tmp_path / "blank.png")
    app.draw(sum_on_the_pad("7-3"))
    app.drop(tmp_path / "blank.png")
    assert "no digit" in app.error
    assert app["verdict"].text().startswith("7-3")


def test_a_photo_is_read_again_for_a_model_with_other_classes(app, page, tmp_path):
    rng = np.random.default_rng(0)
    shapes = [("plus", PLUS), ("minus", MINUS)] * 10
    shaky = [(name, [s + rng.normal(0, 0.004, s.shape) for s in shape]) for name, shape in shapes]
    library.save(digitpad.train(write_jsonl(tmp_path / "bars.jsonl", shaky)), "Bars")
    app.work.models.refresh()
    app.drop(page)
    boxes = np.array([character.box for character in app.work.pad.reading.characters])
    app.choose("model", "Bars")
    app.settle()
    assert app.work.pad.sheet.photo.classes == ("minus", "plus")
    assert "plus" in app["verdict"].text()

    app.choose("model", "Handwriting")
    app.settle()
    reading = app.work.pad.reading
    assert reading.label == PAGE
    np.testing.assert_allclose([character.box for character in reading.characters], boxes, atol=8)
    app.click("undo")
    assert app.work.pad.sheet.is_blank
