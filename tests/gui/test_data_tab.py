"""The Data tab's classes, its picked row and its gallery."""

import numpy as np
from PySide6.QtTest import QTest

from digitpad.dataset import Dataset
from digitpad.gui.tabs.data.gallery_bar import GalleryBar
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.thumbnails import Thumbnails
from digitpad.scenes.data_view import class_survey
from tests.support.drawings import DIGITS
from tests.support.driver import LEFT


def test_each_class_is_counted_and_averaged_without_the_unlabelled_rows(small, monkeypatch):
    monkeypatch.setattr(class_survey, "ROWS_AT_ONCE", 4)
    images = small.images[:30]
    survey = class_survey.survey_classes(Dataset.of("some", images, ["a", "b", None] * 10))
    assert survey.captions == ["a: 10", "b: 10"]
    np.testing.assert_allclose(survey.means, [images[0::3].mean(0), images[1::3].mean(0)])


def test_a_click_on_a_class_toggles_its_filter_and_the_values_are_the_rows_own(app):
    app.tab("data")
    assert app.window.focusWidget() is app["canvas"]
    app["data_page"].pick("classes")
    app.settle()
    assert not app["canvas"].isVisible()
    tab = app.window.tabs.built("data")
    tab.show_only(["class_means", "images"])
    app.settle()
    means = app["class_means"]
    for expected in ("3", "All classes"):
        QTest.mouseClick(means, LEFT, pos=means.squares()[3].center().toPoint())
        assert app["class_filter"].currentText() == expected

    tab.show_only(None)
    app["data_page"].pick("images")
    assert app["canvas"].isVisible()
    image = app["row"].pictures[0]
    for page, expected in (("pixels", image), ("scaled", image / 255)):
        app["row_view"].pick(page)
        shown = np.loadtxt(app["row_values"].toPlainText().splitlines())
        np.testing.assert_allclose(shown, expected, atol=0.005)


def test_a_selection_in_an_outdated_grid_deletes_nothing(qapp, work):
    def keep(digit):
        work.draw(DIGITS[digit])
        work.keep_drawing(digit)
        work.inbox.wait()

    keep("1")
    grid = Thumbnails("images", "Images")
    grid.show_rows(work.drawings.data.images, np.arange(1), str, "")
    grid.selectAll()
    gallery = GalleryBar(work, grid)
    keep("7")
    gallery.findChild(Button, "delete_drawings").click()
    assert work.labels == ["1", "7"]
