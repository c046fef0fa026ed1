"""The walk's moves in a teacher's own lesson: adding the view to it, and presenting it."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from digitpad.course.lesson_files import read_lesson

MOST_STEPS = 5  # a lecture trains all its runs ahead, and the walk would wait for them
TITLES = "", "A view", '"""', "<b>x</b>", "{loss}"
WORDS = "", "Look at $x^2$.", "A { and a \\", "$5 or\n\n'''six'''"
KEYS = Qt.Key.Key_PageDown, Qt.Key.Key_PageDown, Qt.Key.Key_PageUp


class LectureMoves:
    """Each public method is one move. `path` is the lesson's file, which the first step makes."""

    def __init__(self, app, rng, path):
        self._app = app
        self._rng = rng
        self.path = path

    @property
    def weighted(self):
        """The moves, each with how often the walk should choose it."""
        return [(1.5, self.add_the_view), (1, self.present)]

    def add_the_view(self):
        app = self._app
        if self.path.exists() and len(read_lesson(self.path).steps) >= MOST_STEPS:
            self.path.unlink()
        app.do("add_to_lesson")
        if not self._is_adding():
            return
        app["step_title"].setText(self._rng.choice(TITLES))
        app["step_words"].setPlainText(self._rng.choice(WORDS))
        if self._rng.random() < 0.9:
            app.click("add_step")
            app.settle()
        if self._is_adding():  # the step was refused, or the teacher thought better of it
            app.click("cancel_adding")
        app.settle()

    def present(self):
        if not self.path.exists():
            return
        app = self._app
        app.course.open(self.path)
        assert app.course.lesson.path == self.path, app.error
        app.course.go(int(self._rng.integers(len(app.course.lesson.steps))))
        app.window.activateWindow()
        for _ in range(self._rng.integers(4)):
            QTest.keyClick(app.window, KEYS[self._rng.integers(len(KEYS))])

    def _is_adding(self):
        dialog = self._app.window.findChild(QDialog, "adding")
        return bool(dialog and dialog.isVisible())
