"""The step in hand, above whichever tab is open."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent

from digitpad.course.lesson_files import LessonStep
from digitpad.course.lesson_keys import is_typeset
from digitpad.gui.actions import Actions
from digitpad.gui.course.choices import ChoiceButtons
from digitpad.gui.course.formula import Formula
from digitpad.gui.look import theme
from digitpad.gui.widgets.layout import STRETCH, Card, Scroller, column, panel, row
from digitpad.gui.widgets.text import Label, TextLine, named
from digitpad.workspace import Workspace

MAX_TEXT_HEIGHT = 150  # a longer text scrolls, and leaves the view its room
LONGEST_PLAIN_FORMULA = 90  # characters on one line


class Banner(Card):
    def __init__(self, work: Workspace, actions: Actions) -> None:
        self._place = TextLine("", "tiny", "accent")
        self._title = named(TextLine(style="heading"), "lesson_title")
        self._formula = Formula(work)
        self._text = named(Label().wrapped(), "lesson")
        self._text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._remarks = named(Label("", "small", "warning").wrapped(), "lesson_remarks")
        self._page = panel(column(self._text, self._remarks, gap=3))
        self._scroller = Scroller(self._page)
        self._choices = ChoiceButtons(work.course.answer)
        self._next = actions.button("next", "primary")
        titles = column(self._place, self._title, gap=0)
        self._head = row((titles, 1), self._formula, gap=theme.ROOM)
        self._formula_line = row()
        leave = actions.button("end_lesson", "quiet", is_bare=True)
        words = column(self._head, self._formula_line, self._scroller, self._choices, gap=3)
        buttons = column(
            row(STRETCH, leave), STRETCH, row(actions.button("back"), self._next, gap=6), gap=0
        )
        super().__init__(row((words, 1), buttons, gap=theme.PADDING), look="tint")
        self.box.padded(theme.PADDING, 9, 10, 9)
        self._course = work.course
        work.course.changed.connect(self.refresh)
        self._formula.changed.connect(self._place_formula)

    def refresh(self) -> None:
        course = self._course
        self.setVisible(course.lesson is not None)
        if not ((lesson := course.lesson) and (step := course.step)):
            return
        paths, count = course.paths(), len(lesson.steps)
        name = f"Lesson {paths.index(lesson.path) + 1}" if lesson.path in paths else "Lesson"
        place = f"{name} · step {course.at + 1} of {count}".upper()
        self._place.setText(f"{place} · {lesson.title}" if step.title else place)
        self._title.setText(step.title or lesson.title)

        text, formula = self._words_of(step), step.formula
        if len(formula) > LONGEST_PLAIN_FORMULA and not is_typeset(formula):
            text = f"{formula}\n{text}"  # where it can wrap
            formula = ""
        self._formula.show_formula(formula, f"{lesson.path}: step {course.at + 1}")
        self._text.setText(text.replace("\n", "\n\n"))
        self._remarks.setText("\n".join(step.remarks))
        self._remarks.setVisible(bool(step.remarks))
        self._choices.show_choices(step.choices if course.is_asking else ())
        self._next.show_as(
            "Show me" if course.is_asking else "Next" if course.at + 1 < count else "Finish"
        )
        self.restyle()

    def restyle(self) -> None:
        self.box.activate()
        wanted = max(self._page.heightForWidth(self._scroller.width()), 0)
        self._scroller.setFixedHeight(height := min(wanted, theme.px(MAX_TEXT_HEIGHT)))
        bars = Qt.ScrollBarPolicy
        self._scroller.setVerticalScrollBarPolicy(
            bars.ScrollBarAsNeeded if height < wanted else bars.ScrollBarAlwaysOff
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.restyle()

    def _words_of(self, step: LessonStep) -> str:
        guess = self._course.guess
        if not guess:
            return f"{step.text} {step.question}".strip()
        verdict = "Right." if guess == step.answer else f"The answer is “{step.answer}”."
        return f"{verdict} {step.because}"

    def _place_formula(self) -> None:
        place = self._formula_line if self._formula.needs_a_line else self._head
        place.addWidget(self._formula)
