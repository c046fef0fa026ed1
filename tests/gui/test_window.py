import os
import subprocess
import sys

import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QPalette
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLineEdit,
    QMessageBox,
    QPushButton,
    QSlider,
    QTableView,
)

from digitpad.files.store import library
from digitpad.gui.crashes import CrashReporter
from digitpad.gui.tabs import TABS
from tests.support.drawings import DIGITS
from tests.support.driver import dark_palette
from tests.support.forms import FORMS
from tests.support.walk import walk


def test_a_lesson_replaces_no_model_and_gives_the_framing_back(app):
    app.train(row_limit=300, epochs=2)
    saved = library.find("Last run").read_bytes()
    app.draw([stroke * 0.3 for stroke in DIGITS["0"]])
    framed = app.work.pad.image
    app.menu("Why centring matters")
    app.finish()
    assert app["lesson"].isVisible()
    assert not app.work.pad.image[14:].any()
    app.click("end_lesson")
    assert (app.work.pad.image == framed).all()
    assert app["model"].currentText() == "Last run"
    assert library.find("Last run").read_bytes() == saved


def test_a_lesson_trains_all_its_runs_even_if_another_is_on(app):
    app.fill("Gradient descent", epochs=100_000)
    app.click("start")
    app.menu("Overfitting")
    app.finish()
    assert [run.name for run in app.work.runs.shown] == ["No L2", "With L2"]


def test_every_tab_fits_is_named_and_can_be_saved(app, answer, tmp_path):
    app.draw(DIGITS["7"])
    app.train(row_limit=300, epochs=2)
    for title in TABS:
        app.tab(title)
        page = app.window.tabs.currentWidget()
        assert (page.horizontalScrollBar().maximum(), page.verticalScrollBar().maximum()) == (0, 0)
        answer("file_to_save", tmp_path / "view.png")
        app.menu("Save figure")
        app.settle()
        assert not app.error
        with Image.open(tmp_path / "view.png") as picture:
            assert picture.size == (2880, 1620)
    assert app.window.size().toTuple() == (1280, 720)
    kinds = (QPushButton, QComboBox, QLineEdit, QSlider, QTableView)
    for control in (widget for kind in kinds for widget in app.window.findChildren(kind)):
        assert control.accessibleName()
        assert control.focusPolicy() & Qt.FocusPolicy.TabFocus
        assert control.toolTip() or not isinstance(control, QAbstractButton | QLineEdit | QSlider)


def test_colours_follow_the_palette(app):
    app.draw(DIGITS["1"])
    QApplication.setPalette(dark_palette())
    try:
        app.settle()
        canvas = app["canvas"].grab().toImage()
        assert canvas.pixelColor(app.on_canvas(0.1, 0.9)).lightness() < 60
        assert canvas.pixelColor(app.on_canvas(0.5, 0.5)).lightness() > 200
        assert app["loss"].backgroundBrush().color().lightness() < 60
        assert app["readout"].palette().color(QPalette.ColorRole.WindowText).lightness() > 128
    finally:
        QApplication.setPalette(QPalette())


def test_a_large_font_still_fits_a_full_hd_screen(app):
    usual = QApplication.font()
    QApplication.setFont(QFont(usual.family(), 18))
    try:
        app.restart()
        size = app.window.minimumSizeHint()
        assert size.width() <= 1920
        assert size.height() <= 1000
    finally:
        QApplication.setFont(usual)


def test_size_and_recent_files_are_remembered(app, tmp_path, small):
    app.drop(FORMS["Kaggle"](tmp_path, small.images[:9], small.targets[:9]))
    app.window.resize(app.window.width(), 690)
    app.restart()
    assert app.window.height() == 690
    app.menu("data.csv")
    app.settle()
    assert app["data_summary"].text().startswith("9 images")


def test_an_unexpected_error_is_logged_and_shown(app, home):
    CrashReporter(app.window).report(ZeroDivisionError, ZeroDivisionError("<b>oh"), None)
    app.settle()
    assert "ZeroDivisionError" in (home / "errors.log").read_text()
    assert app.window.findChild(QMessageBox).isVisible()
    app.draw(DIGITS["1"])
    assert app["verdict"].text().startswith("1")


def test_the_real_start_up_needs_no_heavy_import_and_exits_cleanly_in_mid_run():
    script = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QWidget
from digitpad.cli import main

def use():
    (window,) = (w for w in app.topLevelWidgets() if w.isVisible())
    before = set(sys.modules)
    window.work.pad.begin(0.5, 0.5)
    print(sorted(set(sys.modules) - before), {"scipy.ndimage", "matplotlib"} & set(sys.modules))
    window.findChild(QWidget, "start").click()
    QTimer.singleShot(300, app.quit)

app = QApplication([])
QTimer.singleShot(0, use)
sys.exit(main([]))
"""
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    ended = subprocess.run(
        [sys.executable, "-c", script], env=environment, capture_output=True, text=True, timeout=60
    )
    assert (ended.returncode, ended.stdout) == (0, "[] set()\n")
    assert "Traceback" not in ended.stderr


@pytest.mark.parametrize("seed", range(2))
def test_a_random_walk(app, seed, tmp_path, small, monkeypatch):
    data = FORMS["Keras"](tmp_path, small.images, small.targets)
    walk(app, 200, seed, data, monkeypatch.setattr)
    app.work.trainer.stop()
    app.finish()
    app.choose("model", "Plain pixels")
    app.click("clear")
    app.draw(DIGITS["0"])
    assert app["verdict"].text().startswith("0")
