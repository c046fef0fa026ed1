"""What a step says: its formula, its words and its question."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from digitpad.course.attempt import Attempt
from digitpad.course.glossary import shipped_glossary
from digitpad.course.lesson import LessonStep
from digitpad.course.lesson_keys import is_typeset
from digitpad.gui.actions import Actions
from digitpad.gui.course.explainer import Explainer
from digitpad.gui.course.markdown import (
    Passage,
    from_formula,
    from_markdown,
    from_plain,
    passage_of,
)
from digitpad.gui.course.prose import Prose
from digitpad.gui.course.question_card import QuestionCard
from digitpad.gui.course.typesetter import Typesetter
from digitpad.gui.look import theme
from digitpad.gui.widgets.layout import column
from digitpad.gui.widgets.text import Label, named


class StepView(QWidget):
    """A step's words above its question, and then any remarks on its file."""

    def __init__(self, actions: Actions, typesetter: Typesetter, explainer: Explainer) -> None:
        super().__init__()
        self._file_remarks: tuple[str, ...] = ()
        self.formula = named(explainer.watch(Prose(typesetter)), "formula")
        self.words = named(explainer.watch(Prose(typesetter)), "lesson")
        for prose in (self.formula, self.words):
            prose.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # so that a screen reader can reach them
        self._remarks = named(Label("", "small", "warning").wrapped(), "lesson_remarks")
        self.card = QuestionCard(actions, typesetter, explainer)
        self.setLayout(column(self.formula, self.words, self._remarks, self.card, gap=theme.ROOM))
        typesetter.progressed.connect(self._show_remarks)

    def show_step(self, step: LessonStep, attempt: Attempt | None) -> None:
        self.formula.show_passage(formula_passage(step.formula))
        self.words.show_passage(passage_of(step.text, step.is_markdown))
        self.card.setVisible(attempt is not None)
        if attempt:
            self._underline_only_new_terms(step.text, attempt.question)
            self.card.show_attempt(attempt, step.is_markdown)
        self._file_remarks = step.remarks
        self._show_remarks()

    def _underline_only_new_terms(self, text: str, question: str) -> None:
        glossary = shipped_glossary()
        in_text = {found.term for found in glossary.occurrences(text)}
        in_question = {found.term for found in glossary.occurrences(question)}
        self.card.question.plain_terms = in_text
        self.card.reply.words.plain_terms = in_text | in_question

    def _show_remarks(self) -> None:
        passages = [prose for prose in self.findChildren(Prose) if prose.isVisibleTo(self)]
        faults = [fault for prose in passages for fault in prose.faults]
        remarks = dict.fromkeys([*self._file_remarks, *faults])
        self._remarks.setText("\n".join(remarks))
        self._remarks.setVisible(bool(remarks))


def formula_passage(formula: str) -> Passage:
    """A step's `formula` is typeset if it stands between dollar signs, and is otherwise plain."""
    return from_formula(formula) if is_typeset(formula) else from_plain(formula)


def formulas_of(step: LessonStep) -> list[str]:
    """List the formulas that a step may come to show, but for those with a blank to fill in."""
    passages = [formula_passage(step.formula)]
    if step.is_markdown:
        replies = [*step.replies.values(), *(slip.reply for slip in step.slips)]
        texts = [step.text, step.question, *step.choices, step.status, step.because, *replies]
        passages += map(from_markdown, texts)
    formulas = [formula.tex for passage in passages for formula in passage.formulas]
    return [tex for tex in formulas if "«" not in tex]
