"""A plug-in that uses the bundle's window from the inside, and ends it with the verdict."""

import os
import sys
import traceback
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QTextBrowser
from skimage.transform import downscale_local_mean

from digitpad.gui.tabs import TABS
from digitpad.gui.widgets import dialogs
from digitpad.places import RESOURCES

sys.path.append(str(Path(__file__).parents[2]))


def coarse(images):
    """This is the plug-in's feature map. It needs a part of scikit-image that loads lazily."""
    return downscale_local_mean(images / 255, (1, 2, 2))


def use_the_window():
    from tests.support.drawings import DIGITS
    from tests.support.driver import Driver

    app = Driver()
    app.work.open_plugins([Path(__file__)])  # this is a second window, with plug-ins of its own
    app.draw(DIGITS["3"])
    app.settle()
    assert app["verdict"].text() == "3"
    app.fill(features="coarse", limit=2000)
    app.click("start")
    app.finish()
    assert app.work.models.current.results["validation_accuracy"] > 0.8
    for key in TABS:
        app.tab(key)
    for path in (Path("train.png"), Path("why.svg")):
        dialogs.file_to_save = lambda *_, path=path: path
        app.tab(path.stem)
        app.do("save_figure")
        app.settle()
    app.do("manual")
    assert app.window.findChild(QTextBrowser).toPlainText().startswith("Guide")
    do_the_homework(app)


def do_the_homework(app):
    from tests.support.submissions import RIGHT

    app.course.open(RESOURCES / "lessons" / "11-write-it-yourself.toml", "scores")
    app.settle()
    desk = app.course.desk
    for name, text in RIGHT.items():
        desk.write(name, text)
    desk.check()
    app.settle()
    assert all(map(desk.has_passed, RIGHT))
    desk.train()
    app.wait(lambda: not desk.is_training)
    assert desk.training_went_well, desk.training_report


def fail(*error):
    traceback.print_exception(*error)
    os._exit(1)


def start():
    sys.excepthook = fail
    use_the_window()
    os._exit(0)


if "SMOKE_HAS_STARTED" not in os.environ:
    os.environ["SMOKE_HAS_STARTED"] = "1"
    QTimer.singleShot(0, QApplication.instance(), start)  # a plug-in is run in a worker
