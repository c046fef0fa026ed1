"""A step's question, with the student's answer and the reply to it."""

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QAccessible, QAccessibleEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from digitpad.course.attempt import Attempt, Verdict
from digitpad.course.guide import Course
from digitpad.course.lesson import QuestionKind
from digitpad.gui.actions import Actions
from digitpad.gui.course.choices import ChoiceButtons
from digitpad.gui.course.explainer import Explainer
from digitpad.gui.course.markdown import passage_of
from digitpad.gui.course.prose import Prose
from digitpad.gui.course.typesetter import Typesetter
from digitpad.gui.look import theme
from digitpad.gui.look.style_sheet import set_style_property
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.keyboard import KEYS_ONLY, is_delete, keep_from_shortcuts
from digitpad.gui.widgets.layout import STRETCH, Card, panel, row
from digitpad.gui.widgets.status_icon import StatusIcon
from digitpad.gui.widgets.text import named

LONGEST_ANSWER = 40  # characters
ANSWER_WIDTH = 130
NOT_MET_YET = "This is ticked as soon as you have done it."


class Reply(Card):
    """What is said to an answer: in orange if it needs another try, and in green if it is right."""

    def __init__(self, words: Prose) -> None:
        super().__init__(named(words, "reply"), look="aside")
        self.words = words
        self.box.padded(theme.ROOM, theme.GAP, theme.ROOM, theme.GAP)

    def show_reply(self, attempt: Attempt, is_markdown: bool) -> None:
        text = reply_to(attempt, is_markdown)
        colour: theme.Colour = "ink" if attempt.is_settled else "warning"
        self.words.show_passage(passage_of(text, is_markdown), colour)
        self.setVisible(bool(text))
        if attempt.verdict is Verdict.RIGHT:
            look = "cheer"
        else:
            look = "aside" if attempt.is_settled else "hint"
        set_style_property(self, "look", look)


class QuestionCard(Card):
    """A question that is answered by a choice, by a typed number, or by reaching a goal."""

    replied = Signal()
    """There is a new reply, at the foot of the card."""

    def __init__(self, actions: Actions, typesetter: Typesetter, explainer: Explainer) -> None:
        self._course: Course = actions.course
        self._shown_try: object = None
        self._shown_verdict: object = None
        self.question = named(explainer.watch(Prose(typesetter, "question")), "question")
        self.reply = Reply(explainer.watch(Prose(typesetter, "reply")))
        self._choices = ChoiceButtons(typesetter, self._course.answer)
        self._tick = named(StatusIcon(), "goal_tick")
        self._status = named(Prose(typesetter, "reply"), "goal_status")
        for words in (self.question, self._status, self.reply.words):
            words.setFocusPolicy(KEYS_ONLY)  # so that a screen reader can be brought to them
        self._goal = panel(row(self._tick, (self._status, 1)))

        self.answer_box = named(QLineEdit(maxLength=LONGEST_ANSWER), "answer_box")
        self.answer_box.setProperty("type", "prose")
        self.answer_box.setPlaceholderText("A number")
        self.answer_box.returnPressed.connect(self._check)
        self._check_button = Button("check", "Check", "Check your answer. (Enter)", self._check)
        self.try_again = actions.button("try_again")
        self._show_me = actions.button("show_me", "link")
        self._buttons = self._check_button, self.try_again, self._show_me
        for button in self._buttons:
            button.setAutoDefault(True)  # so that Enter presses it
        self._answer_line = panel(row(self.answer_box, *self._buttons, STRETCH))

        parts = self.question, self._choices, self._goal, self._answer_line, self.reply
        super().__init__(*parts, look="tint", gap=10)
        self.box.padded(14, 10, 14, theme.ROOM)
        self.restyle()

    @property
    def controls(self) -> list[QWidget]:
        """What the Tab key stops at, in order."""
        answering = [*self._choices.shown, self._status, self.answer_box, *self._buttons]
        return [self.question, *answering, self.reply.words]

    def event(self, event: QEvent) -> bool:
        """Keep Backspace and Delete, which would mend an answer, from clearing the pad."""
        return keep_from_shortcuts(event, is_delete) or super().event(event)

    def restyle(self) -> None:
        self.answer_box.setFixedWidth(theme.px(ANSWER_WIDTH))

    def show_attempt(self, attempt: Attempt, is_markdown: bool) -> None:
        self.question.show_passage(passage_of(attempt.question, is_markdown))
        self._choices.show_choices(attempt, is_markdown)
        self._show_goal(attempt, is_markdown)
        self._show_answer_line(attempt)
        self.reply.show_reply(attempt, is_markdown)
        verdict = self._shown_try, attempt.verdict, attempt.reply
        if verdict != self._shown_verdict and not self.reply.isHidden():
            alert = QAccessibleEvent(self.reply.words, QAccessible.Event.Alert)
            QAccessible.updateAccessibility(alert)
            self.replied.emit()
        self._shown_verdict = verdict

    def _show_goal(self, attempt: Attempt, is_markdown: bool) -> None:
        is_goal = attempt.kind is QuestionKind.GOAL
        status = attempt.status
        if not status and not attempt.is_settled:
            status = NOT_MET_YET
        self._goal.setVisible(is_goal and bool(status))
        self._status.show_passage(passage_of(status if is_goal else "", is_markdown))
        if attempt.verdict is Verdict.RIGHT:
            self._tick.show_icon("circle-check", "good", "Done")
        else:
            self._tick.show_icon("circle-dashed", "muted", "Not done yet")

    def _show_answer_line(self, attempt: Attempt) -> None:
        is_number = attempt.kind is QuestionKind.NUMBER
        this_try = self._course.step_index, attempt.values, attempt.given
        if this_try != self._shown_try:  # otherwise, what is being typed is left alone
            self._shown_try = this_try
            self.answer_box.setText(attempt.given if is_number else "")
            self.answer_box.selectAll()
        has_answer_box = is_number and (attempt.is_open or bool(self.answer_box.text()))
        self.answer_box.setAccessibleName(self.question.text())
        self.answer_box.setEnabled(attempt.is_open)
        self.answer_box.setVisible(has_answer_box)
        self._check_button.setVisible(is_number and attempt.is_open)
        self.try_again.setVisible(attempt.can_try_again)
        self._show_me.setVisible(self._course.can_show_me)
        has_a_button = attempt.can_try_again or self._course.can_show_me
        self._answer_line.setVisible(has_answer_box or has_a_button)

    def _check(self) -> None:
        self._course.answer(self.answer_box.text())


def reply_to(attempt: Attempt, is_markdown: bool) -> str:
    if not attempt.is_settled:
        return attempt.reply
    opening = attempt.reply
    if attempt.verdict is Verdict.RIGHT:
        word = "Done." if attempt.kind is QuestionKind.GOAL else "Right."
        opening = f"**{word}**" if is_markdown else word
    elif attempt.kind is QuestionKind.NUMBER:
        opening = f"**The answer is {attempt.answer}.**"
    elif attempt.kind is QuestionKind.CHOICE and not attempt.because:
        opening = f"The answer is “{attempt.answer}”."
    return f"{opening} {attempt.because}".strip()
