"""A lesson's last page, or the review's: the main points, and how each question went."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from digitpad.course.bookmarks import Outcome
from digitpad.course.guide import Course
from digitpad.course.lesson import Lesson, StepPlace
from digitpad.course.visit import QuestionResult
from digitpad.gui.course.explainer import Explainer
from digitpad.gui.course.markdown import Passage, from_markdown
from digitpad.gui.course.prose import Prose
from digitpad.gui.course.typesetter import Typesetter
from digitpad.gui.look import theme
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.layout import Card, column, panel, row
from digitpad.gui.widgets.status_icon import StatusIcon
from digitpad.gui.widgets.text import Label, TextLine, named
from digitpad.wording import counted

ROW_HEIGHT = 28


class OutcomeLook(NamedTuple):
    icon: str
    colour: theme.Colour
    word: str


OUTCOME_LOOKS = {
    Outcome.RIGHT: OutcomeLook("circle-check", "good", "Right"),
    Outcome.MISSED: OutcomeLook("circle-x", "warning", "Missed"),
    Outcome.UNANSWERED: OutcomeLook("circle-dashed", "muted", "Skipped"),
}


class RecapView(QWidget):
    """Each question that was not got right has a button, which leads back to its step."""

    def __init__(self, course: Course, typesetter: Typesetter, explainer: Explainer) -> None:
        super().__init__()
        self._course = course
        self.points = named(explainer.watch(Prose(typesetter)), "recap")
        self.points.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.buttons: list[Button] = []
        self._score = named(Label(style="heading").wrapped(), "recap_score")
        self._rows = QWidget()
        self._card = Card(self._score, self._rows, look="well")
        self.setLayout(column(self.points, self._card, gap=theme.PADDING))

    def show_recap(self, lesson: Lesson) -> None:
        results = self._course.results()
        self.points.show_passage(recap_passage(lesson))
        self._card.setVisible(bool(results))
        self._score.setText(score_of(results))
        self.buttons = []
        rows = [self._row(number, result) for number, result in enumerate(results, start=1)]
        self._rows.setParent(None)
        self._rows.deleteLater()
        self._rows = panel(column(*rows, gap=0))
        self._card.box.addWidget(self._rows)

    def _row(self, number: int, result: QuestionResult) -> QWidget:
        look = OUTCOME_LOOKS[result.outcome]
        title = self._title_of(result.place)
        icon = StatusIcon()
        icon.show_icon(look.icon, look.colour, look.word)
        line = row(icon, (named(TextLine(title), f"result_{number}"), 1), look.word)
        line.addStrut(theme.px(ROW_HEIGHT))
        if result.outcome is not Outcome.RIGHT:
            hint = "Go to this question’s step, and try it again."
            revisit = partial(self._revisit, result.place)
            button = Button(f"revisit_{number}", "Go back to it", hint, revisit, "link")
            button.setAccessibleName(f"Go back to {title}")
            button.setAutoDefault(True)  # so that Enter presses it
            self.buttons.append(button)
            line.addWidget(button)
        return panel(line)

    def _title_of(self, place: StepPlace) -> str:
        title = place.step.title or f"Step {place.step_index + 1}"
        return f"{title} · {place.lesson.title}" if self._course.is_review else title

    def _revisit(self, place: StepPlace) -> None:
        with self._course.work.messages.catching():
            self._course.revisit(place)


def recap_passage(lesson: Lesson) -> Passage:
    items = [f"- {' '.join(point.split())}" for point in lesson.recap]
    return from_markdown("\n".join(items))


def score_of(results: Sequence[QuestionResult]) -> str:
    right_count = sum(result.outcome is Outcome.RIGHT for result in results)
    return f"{right_count} of {counted(len(results), 'question')} right at the first try"
