"""The dialog of Add to a lesson: which lesson, and the step's title and words."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QLineEdit, QPlainTextEdit, QWidget

from digitpad.course.adding.adder import Adder, NewStep
from digitpad.course.adding.seen_view import SeenView
from digitpad.course.lesson_targets import WHOLE_TAB
from digitpad.gui.look import theme
from digitpad.gui.widgets import dialogs
from digitpad.gui.widgets.controls import Button, CheckBox, Combo
from digitpad.gui.widgets.layout import STRETCH, column, row
from digitpad.gui.widgets.text import Label, named, note, set_hint
from digitpad.wording import counted

SIZE = 480, 330
LONGEST_TITLE = 120  # characters
NEW_LESSON = "A new lesson…"
ABOUT_WORDS = "Write $x^2$ for a formula. Short text leaves more room for the view."


class AddingDialog(QDialog):
    """The dialog stays open until the step is in its file, so that a refusal loses no typed word.

    `parts` is what is in view, as a step's `show`. `title` is used if the teacher types none.
    """

    def __init__(
        self, parent: QWidget, adder: Adder, seen: SeenView, parts: Sequence[str] | None, title: str
    ) -> None:
        super().__init__(parent)
        self._adder = adder
        self._seen = seen
        self._parts = parts
        named(self, "adding")
        self.setWindowTitle("Add to a lesson")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        lessons = adder.lessons()
        self._paths = [lesson.path for lesson in lessons]
        captions = [f"{each.title} ({counted(len(each.steps), 'step')})" for each in lessons]
        hint = "The step goes at the end of this lesson."
        self._lesson = Combo("which_lesson", "Lesson", hint, self._follow_lesson)
        self._lesson.offer([*captions, NEW_LESSON], 0)
        hint = "Start a new lesson file, or add to one that is not in this list."
        browse = Button("choose_lesson", "Choose a file…", hint, self._choose_file)
        self._title = named(QLineEdit(placeholderText=title), "step_title", "Title")
        self._title.setMaxLength(LONGEST_TITLE)
        self._words = named(QPlainTextEdit(tabChangesFocus=True), "step_words", "Words")
        hint = "Without it, the view has the whole width."
        self._with_pad = CheckBox("with_pad", "Show the pad beside it", hint, lambda _: None)
        self._with_pad.setChecked(parts is None)
        self._status = named(Label().wrapped(), "adding_status")
        self._add = Button("add_step", "Add the step", "Ctrl+Enter", self._submit, "primary")
        cancel = Button("cancel_adding", "Cancel", "Add nothing.", self.reject)

        layout = column(
            "Lesson",
            row((self._lesson, 1), browse),
            "Title",
            self._title,
            "Words",
            (self._words, 1),
            note(ABOUT_WORDS),
            self._status,
            row(self._with_pad, STRETCH, cancel, self._add),
            gap=theme.TIGHT + 2,
        )
        self.setLayout(layout.padded_all_round(theme.PADDING))
        self.resize(*map(theme.px, SIZE))
        self._with_pad.setVisible(self._is_whole_tab)
        self._status.hide()
        self._add.setDefault(True)
        self._title.setFocus()
        self._follow_lesson()
        QShortcut(QKeySequence("Ctrl+Return"), self, self._add.click)

        adder.job.progressed.connect(self._show_progress)
        adder.job.failed.connect(self._show_failure)
        adder.added.connect(self._close_with_step_added)

    def done(self, result: int) -> None:
        adder = self._adder
        adder.job.stop()
        adder.job.progressed.disconnect(self._show_progress)
        adder.job.failed.disconnect(self._show_failure)
        adder.added.disconnect(self._close_with_step_added)
        super().done(result)

    @property
    def _is_whole_tab(self) -> bool:
        return self._parts is None or WHOLE_TAB in self._parts

    @property
    def _path(self) -> Path | None:
        index = self._lesson.currentIndex()
        return self._paths[index] if index < len(self._paths) else None

    def _follow_lesson(self) -> None:
        set_hint(self._lesson, str(self._path or "You will be asked where to save it."))

    def _choose_file(self) -> Path | None:
        path = dialogs.lesson_to_add_to(self)
        if path:
            if path not in self._paths:
                self._paths.insert(0, path)
                self._lesson.insertItem(0, path.name)
            self._lesson.setCurrentIndex(self._paths.index(path))
            self._follow_lesson()
        return path

    def _submit(self) -> None:
        path = self._path or self._choose_file()
        if not path:
            return
        parts = self._parts
        if self._is_whole_tab:
            parts = None if self._with_pad.isChecked() else [WHOLE_TAB]
        title = self._title.text().strip() or self._title.placeholderText()
        self._add.setEnabled(False)
        self._status.hide()
        self._adder.add(NewStep(path, title, self._words.toPlainText(), self._seen, parts))

    def _close_with_step_added(self) -> None:
        self.accept()

    def _show_progress(self, stage: str) -> None:
        self._status.set_tone("muted")
        self._status.setText(f"{stage}…")
        self._status.show()

    def _show_failure(self, reason: str) -> None:
        self._status.set_tone("warning")
        self._status.setText(reason)
        self._status.show()
        self._add.setEnabled(True)
