"""Strips above the tabs: an error, and the lesson in progress."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QLayout, QWidget

from digitpad.gui import theme
from digitpad.gui.widgets.basics import STRETCH, Label, button, column, named, row
from digitpad.workspace import Workspace
from digitpad.workspace.messages import Message, Ways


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
    def __init__(self, work: Workspace) -> None:
        super().__init__(theme.warning)
        self._text = named(Label().wrapped().yielding(), "Error")
        self._text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._ways_out = row()
        dismiss = button("Dismiss", "Hide this message.", self.hide)
        self.hold(row((self._text, 1), self._ways_out, dismiss))
        self._messages = work.messages
        work.messages.told.connect(self._show_message)
        work.trainer.began.connect(self._hide)
        work.sources.opened_file.connect(self._hide)

    def _hide(self) -> None:
        self.hide()

    def _show_message(self, message: Message) -> None:
        if message.is_error or len(message.ways) > 1:
            self._offer(message.text, message.ways)

    def _offer(self, text: str, ways_out: Ways) -> None:
        while (item := self._ways_out.takeAt(0)) and (old := item.widget()):
            old.hide()
            old.deleteLater()
        for title, action in ways_out.items():
            self._ways_out.addWidget(button(title, title, partial(self._take, action)))
        self._text.setText(text)
        self.show()

    def _take(self, action: Callable[[], object]) -> None:
        self.hide()
        with self._messages.catching():
            action()


class LessonBanner(Banner):
    def __init__(self, work: Workspace) -> None:
        super().__init__(theme.accent)
        self._work = work
        self._title, self._formula = Label(tone="heading"), Label()
        self._text = named(Label().wrapped(), "Lesson")
        end = button("End lesson", "Go back to your own model.", lambda: work.set_lesson(None))
        self.hold(column(row(self._title, STRETCH, self._formula, STRETCH, end), self._text))
        work.lesson_changed.connect(self._show_lesson)

    def _show_lesson(self) -> None:
        if lesson := self._work.lesson:
            self._title.setText(lesson.title)
            self._formula.setText(lesson.formula)
            self._text.setText(lesson.text)
        self.setVisible(lesson is not None)
