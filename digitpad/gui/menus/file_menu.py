"""The File menu: opening files, and keeping the view as a figure or as a lesson's step."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFileDialog, QWidget

from digitpad.course.guide import Course
from digitpad.course.homework.desk.desk import Desk
from digitpad.data.formats import FORMATS
from digitpad.gui.actions import SEPARATOR, Action, Entry, Submenu, remark_entry
from digitpad.gui.sides import Sides
from digitpad.gui.tabs.pages import Pages
from digitpad.gui.view_as_step import ViewAsStep
from digitpad.gui.view_figure import ViewFigure
from digitpad.gui.widgets import dialogs
from digitpad.gui.widgets.text import menu_text
from digitpad.store.export import runs_file
from digitpad.workspace import Workspace

Key = QKeySequence.StandardKey
CODE_ENDINGS = ".py", ".ipynb"


def file_menu(window: QWidget, course: Course, sides: Sides, tabs: Pages) -> list[Entry]:
    work = course.work
    figure = ViewFigure(course, sides, tabs)
    step = ViewAsStep(course, sides, tabs)
    # fmt: off
    return [
        Action("open", "&Open…", partial(open_file, window, work), [Key.Open],
               "A table, arrays, an archive, drawings or a picture. You can drop it here too.",
               has_keys=lambda: not course.is_at_desk),
        Action("open_folder", "Open &folder…", partial(open_folder, window, work),
               ["Ctrl+Shift+O"], "Pictures with a subfolder per class, or data files."),
        Action("open_lesson", "Open a &lesson…", partial(open_lesson, window, course),
               hint="A teacher’s lesson file. It stays in this list."),
        Action("open_plugin", "Open a &plug-in…", partial(open_plugin, window, work)),
        Submenu("Open &recent", partial(recent_files, work)),
        *(code_entries(window, course) if course.lesson else ()),
        SEPARATOR,
        Action("save_figure", "Save fi&gure…", partial(figure.save, window), ["Ctrl+Shift+S"],
               "This view for a slide, as PNG, SVG or PDF.", enabled=figure.exists),
        Action("copy_figure", "&Copy figure", figure.copy, ["Ctrl+Shift+C"],
               enabled=figure.exists),
        Action("add_to_lesson", "&Add to a lesson…", partial(step.ask_to_add, window), ["Ctrl+D"],
               "Make this view the next step of a lesson of your own.",
               icon="list-plus", enabled=step.exists),
        SEPARATOR,
        Action("quit", "&Quit", window.close, ["Ctrl+Q"]),
    ]
    # fmt: on


def code_entries(window: QWidget, course: Course) -> list[Entry]:
    """The entries that only a lesson's File menu has."""
    # fmt: off
    return [
        SEPARATOR,
        Action("open_code", "Open &your code…",
               partial(open_code, window, course.desk), [Key.Open],
               hint="Put a Python file’s functions into the editor. Nothing is run.",
               enabled=lambda: course.is_at_desk, has_keys=lambda: course.is_at_desk),
        Action("save_code", "&Save your code…",
               partial(save_code, window, course.desk), [Key.Save],
               hint="Write all five functions to one file, to hand in or to run elsewhere.",
               enabled=lambda: course.is_at_desk, has_keys=lambda: course.is_at_desk),
    ]
    # fmt: on


def recent_files(work: Workspace) -> list[Entry]:
    names = work.sources.recent()
    if not names:
        return [remark_entry("recent", "Nothing yet")]
    return [Action("recent", menu_text(name), partial(work.open, Path(name))) for name in names]


def open_file(window: QWidget, work: Workspace) -> None:
    endings = [ending for file_format in FORMATS for ending in file_format.endings]
    endings += [runs_file.SUFFIX, ".toml"]
    patterns = dialogs.filter_of("Pictures, data, models, runs and lessons", endings)
    paths = dialogs.files_to_open(window, "Open", patterns)
    if paths:
        work.open(*paths)


def open_folder(window: QWidget, work: Workspace) -> None:
    name = QFileDialog.getExistingDirectory(window, "Open a folder")
    if name:
        work.open(Path(name))


def open_lesson(window: QWidget, course: Course) -> None:
    path = dialogs.file_to_open(window, "Open a lesson", "Lessons (*.toml)")
    if path:
        course.add(path)


def open_plugin(window: QWidget, work: Workspace) -> None:
    title = "Run a Python file of features or optimizers"
    path = dialogs.file_to_open(window, title, "Python (*.py)")
    if path:
        work.open_plugins([path])


def open_code(window: QWidget, desk: Desk) -> None:
    patterns = dialogs.filter_of("Python files and notebooks", CODE_ENDINGS)
    path = dialogs.file_to_open(window, "Open your code", patterns)
    if path:
        desk.open_file(path)


def save_code(window: QWidget, desk: Desk) -> None:
    path = dialogs.file_to_save(window, "Save your code", "softmax_regression.py")
    if path:
        desk.save_file(path)
