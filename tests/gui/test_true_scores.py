"""The Mistakes tab and Test digit keep to rows that the model never saw, as files change."""

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from tests.support.drawings import DIGITS
from tests.support.forms import FORMS


@pytest.fixture
def write(tmp_path, small):
    return lambda count: FORMS["Kaggle"](tmp_path, small.images[:count], small.targets[:count])


def come_back(app):
    QApplication.sendEvent(app.window, QEvent(QEvent.Type.WindowActivate))
    app.settle()


def scored(app):
    return int(app["summary"].text().split()[-1])


@pytest.mark.parametrize("is_open", [True, False])
def test_a_model_of_the_old_rows_says_so_and_is_scored_on_the_rest(
    app, write, tmp_path, small, is_open
):
    path = write(100)
    app.drop(path)
    app.train(epochs=2)
    if not is_open:
        app.drop(FORMS["Keras"](tmp_path, small.images[200:220], small.targets[200:220]))
    app.tab("mistakes")
    assert (scored(app), app["data_remarks"].isVisible()) == (100, False)

    write(130)
    come_back(app)
    assert (scored(app), app["data_remarks"].isVisible()) == (130, True)
    app.choose("rows", "Rows it never saw")
    app.settle()
    assert (scored(app), app["data_remarks"].isVisible()) == (40, True)
    assert "data has changed" in app["data_remarks"].text()

    app.tab("why")
    write(150)
    app.tab("mistakes")
    assert scored(app) == 60

    path.unlink()
    come_back(app)
    assert "trained on data.csv" in app["scored_on"].text()
    assert "can no longer be read" in app["scored_on"].text()


def test_learnt_rows_are_scored_only_when_they_are_chosen(app, write, small):
    app.drop(write(100))
    app.train(epochs=2, validation=0)
    app.tab("mistakes")
    app.choose("rows", "Rows it never saw")
    app.settle()
    assert "choose “Every row”" in app["scored_on"].text()
    app.choose("rows", "data.csv")
    app.settle()
    assert "choose “Every row of data.csv”" in app["scored_on"].text()
    app.choose("rows", "Every row of data.csv")
    app.settle()
    assert scored(app) == 100

    app.click("test_digit")
    app.settle()
    assert "learnt from every row" in app.error
    write(101)
    app.click("test_digit")
    app.settle()
    assert (app.work.pad.image == small.images[100]).all()


def test_taught_drawings_are_left_out(app):
    app.choose("model", "Plain pixels")
    app.work.drawings.add(DIGITS["7"], "7")
    app.work.drawings.add(DIGITS["0"], "0")
    app.tab("mistakes")
    app.choose("rows", "My drawings")
    app.settle()
    assert scored(app) == 2
    app.work.models.set_adapting(app.work.models.choice.key, True)
    app.settle()
    assert "learnt from every row in My drawings" in app["scored_on"].text()
