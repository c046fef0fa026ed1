"""The menu bar, and what its entries do."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import cast

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QMenuBar, QMessageBox, QScrollArea, QTabWidget

from digitpad import __version__
from digitpad.errors import DigitpadError
from digitpad.files.store import library
from digitpad.gui.figures import copy_figure, save_figure
from digitpad.gui.tabs.tab import Tab
from digitpad.gui.transfers import receive
from digitpad.gui.widgets import dialogs
from digitpad.gui.widgets.basics import menu_text
from digitpad.training.lessons import lesson_paths, read_lesson
from digitpad.workspace import Workspace

Key = QKeySequence.StandardKey

ABOUT = """<h3>digitpad {version}</h3>
<p>Draw a digit, watch softmax regression read it, and train your own. MIT licence.</p>
<p>The digits are the MNIST database, by Yann LeCun, Corinna Cortes and Christopher J. C. Burges,
under CC BY-SA 3.0.</p>
<p>Built with Qt for Python, NumPy, SciPy, pyqtgraph, scikit-image and Pillow.</p>"""


class Menus(QMenuBar):
    def __init__(self, work: Workspace, tabs: QTabWidget) -> None:
        super().__init__()
        self._work, self._tabs = work, tabs

        menu = self.addMenu("&File")
        self._add(menu, "&Open…", lambda: dialogs.open_file(self, work), Key.Open)
        self._add(menu, "Open &folder…", lambda: dialogs.open_folder(self, work), "Ctrl+Shift+O")
        self._recent = menu.addMenu("Open &recent")
        self._recent.aboutToShow.connect(self._list_recent)
        menu.addSeparator()
        self._add(menu, "Save fi&gure…", self._save_figure, "Ctrl+Shift+S")
        self._add(
            menu, "&Copy figure", lambda: copy_figure(work, self._tab().figure()), "Ctrl+Shift+C"
        )
        menu.addSeparator()
        self._add(menu, "&Quit", lambda: self.window().close(), "Ctrl+Q")

        menu = self.addMenu("&Edit")
        self._add(menu, "&Undo", work.history.undo, Key.Undo)
        self._add(menu, "&Redo", work.history.redo, "Ctrl+Shift+Z", "Ctrl+Y")
        self._add(menu, "&Clear the pad", work.pad.clear, "Del", "Backspace", "Esc")
        menu.addSeparator()
        self._add(
            menu,
            "&Paste a picture",
            lambda: receive(QApplication.clipboard().mimeData(), work),
            Key.Paste,
        )
        self._add(menu, "Try a &test digit", work.try_test_digit, "Ctrl+T")

        menu.addSeparator()
        pad = work.pad
        self._add(menu, "Pre&vious character", lambda: pad.pick(pad.picked - 1), "Alt+Left")
        self._add(menu, "&Next character", lambda: pad.pick(pad.picked + 1), "Alt+Right")
        self._add(menu, "&Join characters", pad.join, "Ctrl+J")
        self._add(menu, "&Split the character", pad.split, "Ctrl+K")

        menu = self.addMenu("&Model")
        self._add(menu, "&Save as…", self._save_model, Key.Save)
        self._rename = self._add(menu, "&Rename…", self._rename_model)
        self._delete = self._add(menu, "&Delete", work.models.delete)
        menu.addSeparator()
        self._add(menu, "&Open a model file…", self._open_model)
        self._add(menu, "&Export…", self._export_model)

        menu = self.addMenu("&View")
        for index in range(tabs.count()):
            self._add(
                menu, tabs.tabText(index), partial(tabs.setCurrentIndex, index), f"Ctrl+{index + 1}"
            )
        self._add(menu, "My drawings", work.show_gallery)

        self._lessons = self.addMenu("&Lessons")
        self._lessons.aboutToShow.connect(self._list_lessons)
        self._list_lessons()

        self._add(self.addMenu("&Help"), "&About digitpad", self._about)
        work.models.changed.connect(self._enable)
        self._enable()

    def _add(self, menu: QMenu, text: str, run: Callable[[], object], *keys: Key | str) -> QAction:
        def triggered() -> None:
            with self._work.messages.catching():
                run()

        action = menu.addAction(text)
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.triggered.connect(triggered)
        return action

    def _enable(self) -> None:
        models = self._work.models
        self._rename.setEnabled(models.is_own)
        self._delete.setEnabled(models.is_own or bool(models.unreadable))

    def _list_recent(self) -> None:
        self._recent.clear()
        for name in self._work.sources.recent():
            self._add(self._recent, menu_text(name), partial(self._work.open, Path(name)))
        if self._recent.isEmpty():
            self._recent.addAction("Nothing yet").setEnabled(False)

    def _list_lessons(self) -> None:
        self._lessons.clear()
        for number, path in enumerate(lesson_paths(), start=1):
            try:
                title = read_lesson(path).title
            except DigitpadError:
                title = path.name  # choosing it shows what is wrong
            self._add(
                self._lessons, f"&{number}. {menu_text(title)}", partial(self._start_lesson, path)
            )

    def _start_lesson(self, path: Path) -> None:
        self._work.set_lesson(read_lesson(path))

    def _tab(self) -> Tab:
        return cast(Tab, cast(QScrollArea, self._tabs.currentWidget()).widget())

    def _save_figure(self) -> None:
        name = self._tabs.tabText(self._tabs.currentIndex()).lower()
        save_figure(self, self._work, self._tab().figure(), name)

    def _save_model(self) -> None:
        suggestion = library.free_name("My model")
        if name := dialogs.ask_text(self, "Save model", "Its name:", suggestion):
            self._work.models.save_as(name)

    def _rename_model(self) -> None:
        old = self._work.models.choice.name
        if (name := dialogs.ask_text(self, "Rename model", "Its new name:", old)) and name != old:
            self._work.models.rename(name)

    def _open_model(self) -> None:
        if path := dialogs.file_to_open(self, "Open a model", "Models (*.npz)"):
            self._work.models.open_file(path)

    def _export_model(self) -> None:
        if path := dialogs.file_to_save(self, "Export model", "model.npz"):
            self._work.models.export(path)

    def _about(self) -> None:
        QMessageBox.about(self, "About digitpad", ABOUT.format(version=__version__))
