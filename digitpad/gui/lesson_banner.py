"""The lesson in progress, above whichever tab is open."""

from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.layout import Card, row
from digitpad.gui.widgets.text import Label, Line, named
from digitpad.workspace import Workspace


class LessonBanner(Card):
    def __init__(self, work: Workspace) -> None:
        self._title, self._formula = Line(style="heading"), Label(style="formula")
        self._text = named(Label().wrapped(), "lesson")
        end = Button(
            "end_lesson",
            "End lesson",
            "Go back to your own model.",
            lambda: work.set_lesson(None),
            "quiet",
            "x",
            True,
        )
        super().__init__(row((self._title, 1), self._formula, end), self._text, look="tint", gap=2)
        self._work = work
        work.lesson_changed.connect(self.refresh)

    def refresh(self) -> None:
        if lesson := self._work.lesson:
            self._title.setText(lesson.title)
            self._formula.setText(lesson.formula)
            self._text.setText(lesson.text)
        self.setVisible(lesson is not None)
