"""The step in hand, above whichever tab is open."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent

from digitpad.course.lesson_files import Lesson, LessonStep
from digitpad.course.lesson_keys import is_typeset
from digitpad.gui.actions import Actions
from digitpad.gui.course.choices import ChoiceButtons
from digitpad.gui.course.formula import Formula
from digitpad.gui.look import theme
from digitpad.gui.widgets.layout import STRETCH, Card, Scroller, column, panel, row
from digitpad.gui.widgets.text import Label, TextLine, named
from digitpad.workspace import Workspace

MAX_TEXT_HEIGHT = 150  # a longer text scrolls, and leaves the view its room
LONGEST_PLAIN_FORMULA = 90  # characters that fit on one line


class Banner(Card):
    """A step's title, formula, words and choices, with the buttons that move through a lesson."""

    def __init__(self, work: Workspace, actions: Actions) -> None:
        self._course = actions.course
        self._work = work
        self._place = TextLine("", "tiny", "accent")
        self._title = named(TextLine(style="heading"), "lesson_title")
        self._formula = Formula(work)
        self._text = named(Label().wrapped(), "lesson")
        self._text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._remarks = named(Label("", "small", "warning").wrapped(), "lesson_remarks")
        self._page = panel(column(self._text, self._remarks, gap=3))
        self._scroller = Scroller(self._page)
        self._choices = ChoiceButtons(self._course.answer)
        self._next = actions.button("next", "primary")

        titles = column(self._place, self._title, gap=0)
        self._title_line = row((titles, 1), self._formula, gap=theme.ROOM)
        self._formula_line = row()
        words = column(self._title_line, self._formula_line, self._scroller, self._choices, gap=3)
        leave = row(STRETCH, actions.button("end_lesson", "quiet", is_bare=True))
        back_and_next = row(actions.button("back"), self._next, gap=6)
        buttons = column(leave, STRETCH, back_and_next, gap=0)
        super().__init__(row((words, 1), buttons, gap=theme.PADDING), look="tint")
        self.box.padded(theme.PADDING, 9, 10, 9)
        self._formula.changed.connect(self._place_formula)

    def refresh(self) -> None:
        course = self._course
        lesson = course.lesson
        step = course.step
        if not (lesson and step and course.work is self._work):  # its own lesson has been closed
            return
        self._place.setText(self._place_in_course(lesson, step))
        self._title.setText(step.title or lesson.title)
        self._show_words(lesson, step)
        self._remarks.setText("\n".join(step.remarks))
        self._remarks.setVisible(bool(step.remarks))
        self._choices.show_choices(step.choices if course.is_asking else ())
        self._next.show_as(self._what_comes_next())
        self.show()
        self.restyle()

    def restyle(self) -> None:
        self.box.activate()
        wanted_height = max(self._page.heightForWidth(self._scroller.width()), 0)
        height = min(wanted_height, theme.px(MAX_TEXT_HEIGHT))
        self._scroller.setFixedHeight(height)
        policies = Qt.ScrollBarPolicy
        self._scroller.setVerticalScrollBarPolicy(
            policies.ScrollBarAsNeeded if height < wanted_height else policies.ScrollBarAlwaysOff
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.restyle()

    def _place_in_course(self, lesson: Lesson, step: LessonStep) -> str:
        paths = self._course.bookmarks.paths()
        name = f"Lesson {paths.index(lesson.path) + 1}" if lesson.path in paths else "Lesson"
        place = f"{name} · step {self._course.step_index + 1} of {len(lesson.steps)}".upper()
        return f"{place} · {lesson.title}" if step.title else place

    def _show_words(self, lesson: Lesson, step: LessonStep) -> None:
        text = self._words_of(step)
        formula = step.formula
        if len(formula) > LONGEST_PLAIN_FORMULA and not is_typeset(formula):
            text = f"{formula}\n{text}"  # it can wrap there
            formula = ""
        self._formula.show_formula(formula, f"{lesson.path}: step {self._course.step_index + 1}")
        self._text.setText(text.replace("\n", "\n\n"))

    def _words_of(self, step: LessonStep) -> str:
        if self._course.is_asking or not step.question:
            return f"{step.text} {step.question}".strip()
        if self._course.guess == step.answer:
            return f"Right. {step.because}"
        return f"The answer is “{step.answer}”. {step.because}"

    def _what_comes_next(self) -> str:
        if self._course.is_asking:
            return "Show me"
        return "Finish" if self._course.is_at_last_step else "Next"

    def _place_formula(self) -> None:
        line = self._formula_line if self._formula.needs_a_line else self._title_line
        line.addWidget(self._formula)
