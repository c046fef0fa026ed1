import os
import subprocess
import sys

import pytest
from PIL import Image
from PySide6.QtWidgets import (
    QMessageBox,
)

from digitpad.gui.crashes import CrashReporter
from digitpad.gui.tabs import TABS
from digitpad.store import library
from tests.support.drawings import DIGITS
from tests.support.forms import FORMS
from tests.support.walk import walk


def test_a_lesson_replaces_no_model_and_gives_the_framing_back(app, lesson):
    app.train(limit=300, epochs=2)
    saved = library.find("Last run").read_bytes()
    app.drop(lesson('model = "Plain pixels"\nframing = false'))
    app.click("clear")
    app.draw([stroke * 0.3 for stroke in DIGITS["0"]])
    assert app["lesson"].isVisible()
    assert not app.work.pad.image[14:].any()
    app.click("end_lesson")
    assert app.work.pad.sheet.is_blank
    app.draw([stroke * 0.3 for stroke in DIGITS["0"]])
    assert app.work.pad.image[14:].any()
    assert app["model"].currentText() == "Last run"
    assert library.find("Last run").read_bytes() == saved


def test_a_lesson_trains_all_its_runs_even_if_another_is_on(app, lesson):
    app.fill("descent", limit=2000, epochs=100_000)
    app.click("start")
    app.drop(lesson('runs."No L2" = { limit = 99, l2 = 0 }\nruns."With L2" = { limit = 99 }'))
    app.finish()
    assert [run.name for run in app.work.runs.shown] == ["No L2", "With L2"]


def test_every_tab_has_a_figure(app, answer, tmp_path):
    app.draw(DIGITS["7"])
    app.train(limit=300, epochs=2)
    for title in (*TABS, "drawing"):
        app.do("learn_from_drawing") if title == "drawing" else app.tab(title)
        app.settle()
        answer("file_to_save", tmp_path / "view.png")
        app.do("save_figure")
        app.settle()
        assert not app.error
        with Image.open(tmp_path / "view.png") as picture:
            assert picture.size == (2880, 1620)


def test_size_and_recent_files_are_remembered(app, tmp_path, small):
    app.drop(FORMS["Kaggle"](tmp_path, small.images[:9], small.targets[:9]))
    app.window.resize(app.window.width(), 690)
    app.restart()
    assert app.window.height() == 690
    app.do("data.csv")
    app.settle()
    assert app["data_summary"].text().startswith("9 images")


def test_an_unexpected_error_is_logged_and_shown(app, home):
    CrashReporter(app.window).report(ZeroDivisionError, ZeroDivisionError("<b>oh"), None)
    app.settle()
    assert "ZeroDivisionError" in (home / "errors.log").read_text("utf-8")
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
    heavy = {"scipy.ndimage", "matplotlib", "pyqtgraph"}
    print(sorted(set(sys.modules) - before), heavy & set(sys.modules))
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


@pytest.mark.usual_pace
@pytest.mark.parametrize("seed", range(2))
def test_a_random_walk(app, seed, tmp_path, small, monkeypatch):
    data = FORMS["Keras"](tmp_path, small.images, small.targets)
    walk(app, 200, seed, data, monkeypatch.setattr)
    app.work.trainer.stop()
    app.finish()
    app.course.close()  # a step may hide the pad
    app.settle()
    app.choose("model", "Plain pixels")
    app.click("clear")
    app.draw(DIGITS["0"])
    assert app["verdict"].text().startswith("0")
