import pytest
from matplotlib.text import Text
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import digitpad
from digitpad.data.opening import read_mnist
from digitpad.dataset import Dataset
from digitpad.gui.look import theme
from digitpad.ink.examples import example
from digitpad.store import library
from tests.support.driver import LEFT
from tests.support.forms import FORMS


def labels(app):
    return [row.label for row in app["compared_rows"].table.rows]


def click_row(app, index):
    rows = app["compared_rows"]
    QTest.mouseClick(rows, LEFT, pos=rows.places.band(index).center().toPoint())
    app.settle()


def tick(app, text):
    menu = app["choose_rows"].menu()
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text().startswith(text)).trigger()
    app.settle()


def test_from_noisy_weights_to_the_images_that_l2_puts_right(app):
    app.tab("weights")
    assert not app["sweep_l2"].isVisible()
    app.choose("model", "Plain pixels")
    app.settle()
    assert app["why_noisy"].isVisible()
    app.click("sweep_l2")
    app.settle()
    app.finish()
    assert app["compare_title"].text() == "Six runs that differ in L2"
    verdict = "L2 0.01 is better here. If both were equally good, the chance of a gap at least"
    assert app["pair_verdict"].text().startswith(verdict)

    rows = app["compared_rows"]
    app.click_cell("put_right", 0, 0)
    app.wait(lambda: rows.answers[0])
    truth = read_mnist("training").label(app["put_right"].cells.rows[0])
    assert app.work.pad.sheet.truth == truth == rows.answers[2].label != rows.answers[0].label
    app.draw(example("0"))
    app.wait(lambda: [answer and answer.label for answer in rows.answers[:4]] == ["0"] * 4)

    click_row(app, 5)
    assert app["pair_title"].text() == "From L2 10⁻⁶ to L2 10"
    put_right = app["put_right"].cells.rows.tolist()
    app.click("swap_pair")
    app.settle()
    assert app["gone_wrong"].cells.rows.tolist() == put_right
    texts = {text.get_text() for text in app.window.tabs.tab.figure()().findobj(Text)}
    assert {*labels(app), "From L2 10 to L2 10⁻⁶", app["put_right_count"].text()} <= texts

    click_row(app, 5)
    assert not app["pair_title"].isVisible()
    QTest.keyClick(rows, Qt.Key.Key_Up)
    QTest.keyClick(rows, Qt.Key.Key_Space)
    assert app["pair_title"].text() == "From L2 10⁻⁶ to L2 1"

    app["compare_view"].pick("classes")
    app.click("sweep_l2")
    app.settle()
    assert rows.isVisible()
    assert len(app.work.runs.all) == 6  # the same sweep is not trained twice


def test_rows_are_chosen_in_compare_and_many_classes_are_paged(app, small):
    data = Dataset.of("many", small.images[:500], [str(row % 250) for row in range(500)])
    library.save(digitpad.train(data, features="pixels", optimizer="gd", epochs=1), "R&D")
    app.work.refresh()
    app.tab("weights")
    app["weights_view"].pick("compare")
    app.settle()
    assert labels(app) == ["Plain pixels", "Handwriting"]
    assert not app["class_page"].isVisible()
    tick(app, "Handwriting")
    tick(app, "R&&D")
    assert labels(app) == ["Plain pixels", "R&D"]
    QTest.keyClick(app["class_page"], Qt.Key.Key_End)
    app.restart()
    app.window.resize(1280, 720)
    app.tab("weights")
    assert app["which_classes"].text().endswith("–250 of 250")
    assert not app.error


def test_a_lessons_step_states_the_rows_and_shows_only_its_parts(app, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(
        """
        format = 2
        title = "Mine"
        [[steps]]
        id = "both"
        text = "Look."
        tab = "weights"
        view = "compare"
        show = ["compared_rows"]
        sweep = { over = "l2", values = [0.01, 1], features = "pixels", limit = 100 }
        compare = { models = ["Plain pixels"], pair = [2, 0] }
        """
    )
    app.course.open(path)
    app.finish()
    assert labels(app) == ["L2 0.01", "L2 1", "Plain pixels"]
    assert app["compared_rows"].isVisible()
    assert app["compared_rows"].picked == (2, 0)
    assert not any(app[name].isVisible() for name in ("pair_title", "choose_rows", "weights"))


def test_train_speaks_only_of_what_it_plots_and_its_accuracy_ends_at_100(app, small, tmp_path):
    work = app.work
    app.tab("train")
    work.form.use({"features": "pixels", "limit": 200, "classes": "0,1", "validation": 0})
    work.train()
    app.finish()
    run = work.trainer.latest
    assert run.name in app["status"].text()
    axis = app["accuracy"].getAxis("left")
    ((_, ticks),) = axis.tickValues(*axis.range, axis.height())
    assert max(ticks) == 100
    assert app.window.tabs.tab.figure()().axes[1].get_ylim() == pytest.approx(axis.range, abs=0.1)
    work.runs.show([run], False)
    app.settle()
    assert run.name not in app["status"].text()

    work.open(FORMS["Kaggle"](tmp_path, small.images[:50], small.targets[:50]))
    app.settle()
    assert "classes" not in work.form.choices


def test_models_are_not_called_rows_and_a_colour_scale_says_what_it_is(app):
    app.tab("weights")
    app["weights_view"].pick("compare")
    app.settle()
    assert app["choose_rows"].text() == "Choose models"
    in_figure = [text.get_text() for text in app.window.tabs.tab.figure()().findobj(Text)]
    in_window = [app["compare_note"].text(), app["compared_rows"].accessibleDescription()]
    for texts in (in_window, in_figure):
        words = " ".join(" ".join(texts).split())
        assert "Each model has its own colour scale." in words
        assert words.count("scale ±") == 2


def test_at_lecture_size_a_sweeps_scales_are_whole_and_its_ten_classes_in_view(app):
    app.work.form.use({"features": "pixels", "limit": 200, "epochs": 3})
    app.work.sweep("l2", "0.01, 10")
    app.finish()
    for _ in range(3):
        app.do("larger")
    app.work.show_compare()
    app.settle()
    rows = app["compared_rows"]
    room = rows.places.label(rows.places.band(0)).width()
    assert all(theme.width_of(row.scale, "tiny") <= room for row in rows.table.rows)
    assert len(rows.places.columns) == 10
