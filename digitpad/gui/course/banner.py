"""The step in hand, above whichever tab is open."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent

from digitpad.gui.actions import Actions
from digitpad.gui.course.formula import Formula
from digitpad.gui.look import theme
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.layout import STRETCH, Card, Scroller, column, row
from digitpad.gui.widgets.text import Label, Line, menu_text, named
from digitpad.workspace import Workspace

MAX_CHOICES = 5
MAX_TEXT_HEIGHT = 150  # a longer text scrolls, and leaves the view its room


class Banner(Card):
    def __init__(self, work: Workspace, actions: Actions) -> None:
        self._place, self._title = (
            Line("", "tiny", "accent"),
            named(Line(style="heading"), "lesson_title"),
        )
        self._text, self._formula = named(Label().wrapped(), "lesson"), Formula(work)
        self._text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._scroller = Scroller(self._text)
        self._choices = [
            Button(f"choice_{at}", "A guess", "Make this guess.", partial(self._guess, at))
            for at in range(MAX_CHOICES)
        ]
        self._next = actions.button("next", "primary")
        head = row((column(self._place, self._title, gap=0), 1), self._formula, gap=theme.ROOM)
        leave = actions.button("end_lesson", "quiet", is_bare=True)
        words = column(head, self._scroller, row(*self._choices, STRETCH, gap=6), gap=3)
        buttons = column(
            row(STRETCH, leave), STRETCH, row(actions.button("back"), self._next, gap=6), gap=0
        )
        super().__init__(row((words, 1), buttons, gap=theme.PADDING), look="tint")
        self.box.padded(theme.PADDING, 9, 10, 9)
        self._course = work.course
        work.course.changed.connect(self.refresh)

    def refresh(self) -> None:
        course = self._course
        self.setVisible(course.lesson is not None)
        if not ((lesson := course.lesson) and (step := course.step)):
            return
        paths, count = course.paths(), len(lesson.steps)
        name = f"Lesson {paths.index(lesson.path) + 1}" if lesson.path in paths else "Lesson"
        place = [name, f"step {course.at + 1} of {count}", *[lesson.title] * bool(step.title)]
        self._place.setText(
            " · ".join(place[:2]).upper() + "".join(f" · {each}" for each in place[2:])
        )
        self._title.setText(step.title or lesson.title)
        self._formula.show_formula(step.formula, f"{lesson.path}: step {course.at + 1}")
        text = f"{step.text} {step.question}".strip()
        if course.guess:
            verdict = "Right." if course.guess == step.answer else f"The answer is “{step.answer}”."
            text = f"{verdict} {step.because}"
        self._text.setText(text.replace("\n", "\n\n"))
        for at, button in enumerate(self._choices):
            button.setVisible(course.is_asking and at < len(step.choices))
            button.show_as(
                menu_text(step.choices[at][:40]) if at < len(step.choices) else "A guess"
            )
        self._next.show_as(
            "Show me" if course.is_asking else "Next" if course.at + 1 < count else "Finish"
        )
        self.restyle()

    def restyle(self) -> None:
        self.box.activate()
        wanted = max(self._text.heightForWidth(self._scroller.width()), 0)
        self._scroller.setFixedHeight(height := min(wanted, theme.px(MAX_TEXT_HEIGHT)))
        bars = Qt.ScrollBarPolicy
        self._scroller.setVerticalScrollBarPolicy(
            bars.ScrollBarAsNeeded if height < wanted else bars.ScrollBarAlwaysOff
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.restyle()

    def _guess(self, at: int) -> None:
        if step := self._course.step:
            self._course.answer(step.choices[at])
