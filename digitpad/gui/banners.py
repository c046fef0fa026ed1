"""Strips above the tabs: an error, and the lesson in progress."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QLayout, QWidget

from digitpad.gui import theme
from digitpad.gui.state import State
from digitpad.gui.widgets.basics import STRETCH, Label, button, column, named, row


class Banner(QWidget):
    def __init__(self, tint: Callable[[], QColor]) -> None:
        super().__init__()
        self._tint = tint
        self.hide()

    def hold(self, layout: QLayout) -> None:
        layout.setContentsMargins(12, 6, 8, 6)
        self.setLayout(layout)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.mix(theme.paper(), self._tint(), 0.16))
            painter.drawRoundedRect(QRectF(self.rect()), 6, 6)


class ErrorBanner(Banner):
    def __init__(self, state: State) -> None:
        super().__init__(theme.warning)
        self._text = named(Label().wrapped().yielding(), "Error")
        self._text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.hold(row((self._text, 1), button("Dismiss", "Hide this message.", self.hide)))
        state.messages.error.connect(self._show_error)
        state.runs.began.connect(self.hide)
        state.sources.opened_file.connect(self.hide)

    def _show_error(self, text: str) -> None:
        self._text.setText(text)
        self.show()


class LessonBanner(Banner):
    def __init__(self, state: State) -> None:
        super().__init__(theme.accent)
        self._state = state
        self._title, self._formula = Label(tone="heading"), Label()
        self._text = named(Label().wrapped(), "Lesson")
        end = button("End lesson", "Go back to your own model.", lambda: state.set_lesson(None))
        self.hold(column(row(self._title, STRETCH, self._formula, STRETCH, end), self._text))
        state.lesson_changed.connect(self._show_lesson)

    def _show_lesson(self) -> None:
        if lesson := self._state.lesson:
            self._title.setText(lesson.title)
            self._formula.setText(lesson.formula)
            self._text.setText(lesson.text)
        self.setVisible(lesson is not None)
