import csv
import re
import shlex

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QStandardItem
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QWidget
from shiboken6 import Shiboken

from digitpad.store import library
from digitpad.store.model_files import read_model
from digitpad.training import prepare
from digitpad.workspace.kept_run import MAX_FRAMES
from tests.support.drawings import DIGITS
from tests.support.driver import can_be_picked, pause

QUICK = {"limit": 400, "epochs": 4}
LONG = {"preset": "descent", "limit": 2000, "epochs": 100_000}


def test_a_run_ends_as_last_run_and_is_there_after_a_restart(app):
    app.fill(limit=1000)
    app.click("start")
    assert (app["start"].isEnabled(), app["stop"].isEnabled()) == (False, True)
    app.finish()
    assert app["start"].isEnabled()
    assert "Converged" in app["status"].text()
    assert len(app["loss"].getPlotItem().listDataItems()) == 2
    weights = app.work.models.current.weights
    app.restart()
    assert app["model"].currentText() == "Last run"
    np.testing.assert_array_equal(app.work.models.current.weights, weights)


@pytest.mark.usual_pace
def test_the_rows_are_prepared_before_start_is_pressed(app, monkeypatch):
    app.fill(limit=1234)
    app.wait(lambda: app.work.trainer.preparing.busy)
    app.wait(lambda: not app.work.trainer.preparing.busy)
    monkeypatch.setattr("digitpad.training.prepare.prepare", None)
    app.train(limit=1234, epochs=1)
    assert "Not converged" in app["status"].text()


def test_step_pause_resume_and_stop(app):
    app.draw(DIGITS["0"])
    app.fill(**LONG)
    bars = []
    for epoch in (1, 2):
        app.click("step")
        app.wait(lambda at=epoch: app.work.models.current.results["epochs"] == at)
        bars.append(app["probabilities"].values["0"])
    run = app.work.trainer.active
    pause(200)
    assert (run.epoch, app["pause"].text()) == (2, "Resume")
    assert bars[0] < bars[1] < 0.5
    app.click("pause")
    app.tab("mistakes")
    assert "Pause it" in app["mistakes"].hint
    app.tab("train")
    app.click("pause")
    app.tab("mistakes")  # a paused run blocks nothing
    app.wait(lambda: "right" in app["summary"].text())
    app.tab("train")
    app.click("pause")
    app.wait(lambda: run.epoch > 3 * MAX_FRAMES)
    app.click("stop")
    app.finish()
    assert library.load("Last run").results["epochs"] == run.epoch
    epochs = [frame.results["epochs"] for frame in run.frames]
    assert len(epochs) <= MAX_FRAMES
    assert (epochs[0], epochs[-1], len(set(np.diff(epochs[:-1])))) == (0, run.epoch, 1)


def test_the_pace_holds_a_run_back(app):
    app.fill(**LONG)
    app["pace"].setValue(0)
    app.click("start")
    app.wait(lambda: app.work.trainer.active.frames)
    pause(300)
    assert app.work.trainer.active.epoch <= 1


@pytest.mark.usual_pace
@pytest.mark.parametrize("moment", ["at once", "preparing", "running", "paused"])
def test_closing_in_mid_run(app, moment):
    prepare.forget()
    app.fill(**LONG if moment in ("running", "paused") else {"preset": "handwriting"})
    app.click("start")
    runs = app.work.trainer
    if moment != "at once":
        app.wait(lambda: runs.active.epoch or (moment == "preparing" and "styles" in runs.stage))
    if moment == "paused":
        app.click("pause")
    app.restart()
    assert bool(app.work.runs.last) == (moment in ("running", "paused"))


def test_divergence_keeps_the_last_good_model(app):
    app.train(**QUICK)
    good = app.work.models.current
    app.train("descent", limit=400, l2=10, learning_rate=0.3)
    assert "lower the learning rate" in app.error
    assert app.work.models.current is good
    assert app["model"].currentText() == "Last run"
    np.testing.assert_array_equal(library.load("Last run").weights, good.weights)


def test_the_form_offers_only_what_applies(app):
    app.fill(seed=0)
    assert not app["learning_rate"].isVisible()
    app.choose("optimizer", "Gradient descent")
    app.type("learning_rate", 2)
    app.choose("optimizer", "Adam")
    assert (app["learning_rate"].text(), app["batch_size"].isVisible()) == ("0.003", True)
    app.type("hidden", 10)
    assert not can_be_picked(app["optimizer"], app["optimizer"].findText("Newton’s method"))
    assert not [held for held in Shiboken.getAllValidWrappers() if isinstance(held, QStandardItem)]
    QTest.keyClick(app["l2_slider"], Qt.Key.Key_End)
    assert (app["l2"].text(), "L2 10" in app["recipe"].text()) == ("10", True)
    app.type("l2", "lots")
    app.click("start")
    assert "L2 must be a number" in app.error
    assert not app.work.runs.all


def test_the_form_and_the_sweep_take_commas_and_ask_where_they_are_unclear(app):
    app.fill("descent", limit="1,000", l2="7,5e-6", epochs=1, learning_rate="1,500")
    assert "Write “1.5” or “1500”" in app["recipe_problem"].text()
    app.type("learning_rate", "0,5")
    recipe = app.work.form.order().recipe
    assert (recipe.limit, recipe.l2, recipe.learning_rate) == (1000, 7.5e-6, 0.5)
    app.unfold("sweep", "vary")
    app.type("sweep_values", "0,1")
    app.click("run_sweep")
    assert "Write “0.1” or “0, 1”" in app.error
    app.type("sweep_values", "0,01; 0,1")
    app.click("run_sweep")
    app.finish()
    assert [point.value for point in app.work.runs.sweep(app.work.runs.viewed_sweep)] == [0.01, 0.1]


def test_validation_rows_are_never_called_test_rows(app):
    app.train(**QUICK)
    app.restart()
    app.tab("train")
    app.unfold("settings", "l2")
    app.unfold("sweep", "vary")
    tab = app.window.tabs.tab
    words = [label.text() for label in tab.findChildren(QLabel)]
    words += [widget.toolTip() + widget.accessibleName() for widget in tab.findChildren(QWidget)]
    assert "Validation rows are held out" in app["status"].text()
    assert [text for text in words if re.search(r"\btest", text, re.IGNORECASE)] == []


def test_the_copied_command_gives_the_same_model(app, cli, tmp_path, monkeypatch):
    app.draw(DIGITS["4"])
    app.work.teaching.teach("+")
    app.settle()
    app.fill(seed=0)
    app.click("with_drawings")
    app.train("hidden", classes="+,3,8", seed=5, styles=100, **QUICK)
    app.click("copy_command")
    monkeypatch.chdir(tmp_path)
    words = shlex.split(QApplication.clipboard().text().replace("\\", "/"))  # Windows' paths too
    assert cli(*words[1:])[0] == 0
    np.testing.assert_array_equal(
        read_model(tmp_path / "model.npz").weights, app.work.models.current.weights
    )


def test_runs_are_compared_restored_and_exported(app, answer, tmp_path):
    app.train(family="Least squares", **QUICK)
    app.train(**QUICK)
    assert len(app["loss"].getPlotItem().listDataItems()) == 2  # their losses do not compare
    app.click_cell("runs", 1, 1)
    assert "Not probabilities" in app["caveat"].text()
    app.settle()
    app.do("Restore settings")
    assert app["family"].currentText() == "Least squares"
    app.do("log_scale")
    app.do("against_seconds")
    app["loss"].scene().sigMouseMoved.emit(QPointF(app["loss"].rect().center()))
    assert "validation" in app["status"].text()
    assert "epoch" in app["status"].text()
    answer("file_to_save", tmp_path / "curves.csv")
    app["runs"].selectAll()
    app.do("as CSV")
    app.settle()
    rows = csv.DictReader((tmp_path / "curves.csv").read_text("utf-8").splitlines())
    losses = [float(row["loss"]) for row in rows if row["run"] == "Softmax"]
    assert losses == library.load("Last run").history["loss"]


def test_models_are_saved_renamed_exported_deleted_and_opened(app, answer, tmp_path):
    app.choose("model", "Plain pixels")
    for entry, name in (("save_model", "Mine"), ("rename_model", "Yours")):
        answer("ask_text", name)
        app.do(entry)
        assert app["model"].currentText() == name
    answer("file_to_save", tmp_path / "Kept.npz")
    app.do("export_model")
    for entry, left in (
        ("delete_model", "Plain pixels"),
        ("undo", "Yours"),
        ("redo", "Plain pixels"),
    ):
        app.do(entry)
        assert app["model"].currentText() == left
    app.drop(tmp_path / "Kept.npz")
    assert list(library.paths())[2:] == [app["model"].currentText()] == ["Kept"]


def test_a_damaged_model_is_explained_and_changes_nothing(app, home):
    app.train(**QUICK)
    library.find("Last run").write_bytes(b"junk")
    app.restart()
    assert "damaged" in app.error
    app.click("dismiss_error")
    app.choose("model", "Last run")
    assert "damaged" in app.error
    assert app["model"].currentText() == "Handwriting"


def test_a_bug_in_the_worker_is_reported_and_ends_the_run(app, qtbot, monkeypatch):
    monkeypatch.setattr("digitpad.workspace.trainer.train", lambda *_, **__: 1 / 0)
    with qtbot.captureExceptions() as caught:
        app.train(**QUICK)
    assert [kind for kind, *_ in caught] == [ZeroDivisionError]
    assert app["start"].isEnabled()


def test_a_run_that_cannot_be_saved_is_still_on_the_pad(app, home):
    home.mkdir(exist_ok=True)
    (home / "runs").write_text("a file, where the folder should be")
    app.train(**QUICK)
    assert "cannot be written" in app.error
    assert app.work.models.current.results["epochs"] == 4


def test_the_list_has_a_row_per_run_after_a_restart_and_deletes_by_key(app, answer):
    for seed in range(3):
        app.train(seed=seed, **QUICK)
    app.restart()
    app.tab("train")
    assert (app["runs"].model().rowCount(), len(app["loss"].getPlotItem().listDataItems())) == (
        3,
        6,
    )
    app.click_cell("runs", 2, 1)
    answer("ask_text", "<b>First")
    QTest.keyClick(app["runs"], Qt.Key.Key_F2)
    assert app["model"].currentText() == "<b>First"
    for key, rows, lines in ((Qt.Key.Key_Space, 3, 4), (Qt.Key.Key_Delete, 2, 4)):
        QTest.keyClick(app["runs"], key)
        app.settle()
        assert app["runs"].model().rowCount() == rows
        assert len(app["loss"].getPlotItem().listDataItems()) == lines
    app.do("undo")
    app.settle()
    assert app["runs"].model().index(2, 0).data() == "<b>First"


def test_a_sweep_is_plotted_and_a_point_goes_on_the_pad(app):
    app.fill(**QUICK)
    app.click("sweep")
    app.choose("vary", "Learning rate")
    app.type("sweep_values", "0.001, 0.3, 1e6")
    app.click("run_sweep")
    app.finish()
    assert app["status"].text().startswith("Best: Rate 0.3,")
    assert "diverged" in app["status"].text()
    assert (app["runs"].model().rowCount(), app.error) == (4, "")
    plot = app["sweep_accuracy"]
    place = plot.mapFromScene(
        plot.getViewBox().mapViewToScene(QPointF(-3, plot.viewRect().center().y()))
    )
    QTest.mouseClick(plot.viewport(), Qt.MouseButton.LeftButton, pos=place)
    assert app.work.models.current.recipe.learning_rate == 0.001
    app.do("copy_figure")
    app.settle()
    assert QApplication.clipboard().image().width() == 2880
    QApplication.clipboard().clear()


def test_a_zoom_holds_while_runs_come_in_until_it_is_reset(app):
    app.train(**QUICK)
    plot = app["loss"]
    whole = plot.viewRect()
    zoomed = app.zoom("loss")
    app.train(**QUICK)
    assert plot.viewRect() == zoomed != whole
    app.click("reset_loss")
    assert plot.viewRect().width() == pytest.approx(whole.width())


def test_no_key_reaches_a_choice_that_is_greyed_out(app):
    app.fill("hidden")
    app.unfold("settings", "l2")
    for key in (Qt.Key.Key_Down, Qt.Key.Key_End, Qt.Key.Key_PageDown, Qt.Key.Key_L, Qt.Key.Key_O):
        QTest.keyClick(app["family"], key)
        QTest.keyClick(app["optimizer"], key)
        assert app["family"].currentText() == "Softmax"
        assert app["optimizer"].currentText() != "Newton"
