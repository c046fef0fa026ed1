"""Closing, a full disk, odd runs and pasted photos, in the real window."""

import json
from io import BytesIO

import numpy as np
import pytest
from PIL import ExifTags, Image
from PySide6.QtCore import QMimeData, Qt, QTimer
from PySide6.QtGui import QImage

from digitpad.gui.look import theme
from digitpad.gui.transfers import receive
from digitpad.store.run_store import RunStore
from tests.support.disks import full_disk, hold_up
from tests.support.drawings import DIGITS
from tests.support.forms import FORMS
from tests.support.photos import NUISANCES

QUICK = {"limit": 60, "epochs": 2}
EXPORTS = {
    "export_runs": "a.runs",
    "export_curves": "a.csv",
    "save_figure": "a.svg",
    "export_model": "a.npz",
}


def test_closing_waits_for_every_export(app, answer, tmp_path):
    app.train(**QUICK)
    gate = hold_up(app.work.files)
    for action, name in EXPORTS.items():
        answer("file_to_save", tmp_path / name)
        app.do(action)
    QTimer.singleShot(0, gate.set)
    assert app.window.close()
    assert {path.name for path in tmp_path.glob("a.*")} == set(EXPORTS.values())


def test_closing_waits_for_exported_answers(app, answer, tmp_path, small):
    app.drop(FORMS["Keras"](tmp_path, small.images[:300], small.targets[:300]))
    app.tab("data")
    gate = hold_up(app.work.files)
    answer("file_to_save", tmp_path / "answers.csv")
    app.do("export_kaggle")
    QTimer.singleShot(0, gate.set)
    assert app.window.close()
    assert (tmp_path / "answers.csv").exists()


def test_staying_open_and_cancelling_one_export_spare_the_next(app, tmp_path):
    app.train(**QUICK)
    gate = hold_up(app.work.files)
    app.work.run_exchange.export_file(app.work.runs.all, tmp_path / "a.runs")
    QTimer.singleShot(0, lambda: app.click("stay_open"))
    assert not app.window.close()
    app.click("cancel")
    gate.set()
    app.settle()
    assert app.window.isVisible()
    assert (tmp_path / "a.runs").exists()


def test_an_export_that_fails_while_closing_keeps_the_window_open(app, tmp_path):
    app.train(**QUICK)
    with full_disk():
        app.work.run_exchange.export_file(app.work.runs.all, tmp_path / "a.runs")
        assert not app.window.close()
    assert "a.runs: it cannot be written (No space" in app.error
    assert app.window.close()


def has_badge(app):
    picture = app["runs"].viewport().grab().toImage()
    places = ((x, y) for x in range(picture.width()) for y in range(26))
    return any(picture.pixelColor(x, y) == theme.colour("alarm") for x, y in places)


@pytest.mark.parametrize("way", ["notice", "menu"])
def test_a_run_is_marked_until_it_is_kept(app, way):
    with full_disk():
        app.train(**QUICK)
        app.click("error_way_0")
    assert "“Pixels, L-BFGS” is not kept" in app.error
    assert has_badge(app)
    assert "Not kept" in app["runs"].model().index(0, 1).data(Qt.ItemDataRole.AccessibleTextRole)
    app.click("error_way_0") if way == "notice" else app.do("keep_runs")
    app.settle()
    assert (app.error, has_badge(app), len(RunStore().ids())) == ("", False, 1)


def test_closing_on_a_full_disk_asks_before_it_loses_the_run_in_progress(app):
    app.fill(**QUICK)
    app.click("step")
    app.wait(lambda: app.work.trainer.active.epoch)
    with full_disk():
        assert not app.window.close()
        assert app.error.count("“Pixels, L-BFGS” is not kept") == 1
        assert app["error_way_1"].text() == "Close anyway"
        app.click("error_way_1")
    assert not app.window.isVisible()


@pytest.mark.parametrize(
    "change",
    [
        {"swept": "dropout", "recipe": {"dropout": 0.5}},
        {"swept": "l2", "recipe": {"l2": 10**200}},
        {"swept": "optimizer", "recipe": {"optimizer": "half a character: \ud800"}},
        {"swept": "", "name": "half a character: \ud800"},
        {"results": {"validation_accuracy": 0.5}},
    ],
    ids=["unknown setting", "huge value", "odd value", "odd name", "no loss"],
)
def test_odd_runs_are_listed_plotted_and_drawn(app, answer, tmp_path, change):
    app.fill(**QUICK)
    app.work.sweep("l2", "0.1, 1")
    app.finish()
    for run in app.work.runs.all:
        path = app.work.runs.store.record_path(run.id)
        path.write_text(json.dumps(json.loads(path.read_text()) | change))
    app.restart()
    runs = app.work.runs
    app.work.run_exchange.export_file(runs.all, tmp_path / "odd.runs")
    app.settle()
    runs.delete(runs.all)
    app.drop(tmp_path / "odd.runs")
    assert len(runs.all) == 2
    answer("file_to_save", tmp_path / "odd.svg")
    app.do("save_figure")
    app.settle()
    assert (app.error, (tmp_path / "odd.svg").exists()) == ("", True)
    app.click_cell("runs", 0, 1)
    app.do("restore_settings")


@pytest.mark.parametrize("beside", ["nothing", "a sideways image", "a sideways PNG"])
def test_a_pasted_jpeg_keeps_its_orientation(app, beside):
    upright = Image.open(BytesIO(NUISANCES["red ink"](DIGITS["4"], np.random.default_rng(0))))
    sideways = upright.convert("RGB").transpose(Image.Transpose.ROTATE_90)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    jpeg = BytesIO()
    sideways.save(jpeg, "jpeg", exif=exif)
    png = BytesIO()
    sideways.save(png, "png")

    content = QMimeData()
    if beside == "a sideways image":
        content.setImageData(QImage.fromData(png.getvalue()))
    if beside == "a sideways PNG":
        content.setData("image/png", png.getvalue())
    content.setData("image/jpeg", jpeg.getvalue())
    receive(content, app.work)
    app.settle()
    assert app["verdict"].text().startswith("4")
