"""A lesson's page: where the student is, what the step says, and the buttons that move on."""

from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from digitpad.course.adding.typed_words import as_markdown
from digitpad.course.lesson import Lesson, QuestionKind
from digitpad.course.visit import Page
from digitpad.gui.actions import Actions
from digitpad.gui.course.explainer import Explainer
from digitpad.gui.course.function_list import FunctionList
from digitpad.gui.course.markdown import Passage, from_markdown, from_plain
from digitpad.gui.course.prose import Prose
from digitpad.gui.course.recap_view import RecapView, recap_passage
from digitpad.gui.course.step_marks import StepMarks, marks_of
from digitpad.gui.course.step_view import StepView, formulas_of
from digitpad.gui.course.typesetter import Typesetter
from digitpad.gui.course.waiting_bar import WaitingBar
from digitpad.gui.look import theme
from digitpad.gui.widgets.controls import Button, Do
from digitpad.gui.widgets.layout import STRETCH, Card, Scroller, column, panel, row
from digitpad.gui.widgets.text import TextLine, named

MARGIN = 20
FOR_SCROLL_BAR = 14  # this much of the right margin is kept for the scroll bar
PAGE_MARGINS = MARGIN, 10, MARGIN - FOR_SCROLL_BAR, theme.PADDING
BANNER_MARGINS = MARGIN, 4, 0, 2
WORDS_TO_BUTTONS = 3  # in a banner, the words are this many times as wide as the buttons
LAST_TITLES = {Page.RECAP: "Recap", Page.RESULT: "How the review went"}


def title_passage(title: str, lesson: Lesson) -> Passage:
    """A title is shown as it is written, but for its $formulas$."""
    has_formulas = lesson.is_markdown and "$" in title
    return from_markdown(as_markdown(title)) if has_formulas else from_plain(title)


class LessonPage(Card):
    """The open lesson's page. `come_back` leads back to it from another tab."""

    def __init__(
        self, bench: QWidget, actions: Actions, typesetter: Typesetter, come_back: Do
    ) -> None:
        self._course = actions.course
        self._typesetter = typesetter
        self._shown_place: tuple[Page, int] | None = None
        self._keeps_reply_in_view = False
        self._is_banner = False
        self._overline = named(TextLine("", "overline", "accent"), "lesson_place")
        self._marks = StepMarks()
        self._title = named(Prose(typesetter, "headline"), "lesson_title")
        self._title.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # so that a screen reader can reach it
        explainer = Explainer(bench, typesetter)
        self._step = StepView(actions, typesetter, explainer)
        self.functions = FunctionList(actions, typesetter)
        self._recap = RecapView(self._course, typesetter, explainer)
        self._waiting = WaitingBar()

        hint = "Put this step’s view back, as the lesson set it up."
        self.way_back = Button("back_to_step", "Back to the lesson’s view", hint, come_back, "soft")
        self._to_review = actions.button("return_to_review", "soft")
        self._leave = actions.button("end_lesson", "quiet", is_bare=True)
        self._back = actions.button("back")
        self._restore = actions.button("restore_step", "quiet", "Reset this step")
        self._next = Button("next", "Next", "The next step. (Page Down)", self._go_on, "primary")
        for button in self._own_buttons():
            button.setAutoDefault(True)  # so that Enter presses it

        words = column(self._title, self._step, self.functions, self._recap, STRETCH, gap=6)
        self._words = panel(words.padded(0, 2, FOR_SCROLL_BAR, 0))
        self._scroller = Scroller(self._words)
        named(self._scroller, "lesson_scroller")
        marks = row(self._marks).padded(0, 0, FOR_SCROLL_BAR, 0)
        head = column(row((self._overline, 1), self._leave), marks, gap=theme.TIGHT)
        moves = row(self._back, STRETCH, self._restore, STRETCH, self._next)
        foot = column(self._waiting, self.way_back, self._to_review, moves)
        foot.padded(0, 0, FOR_SCROLL_BAR, 0)
        self._frame = column(head, (self._scroller, 1), foot, gap=theme.TIGHT)
        self._controls = panel(self._frame)
        self._across = row((self._controls, 1))
        super().__init__((self._across, 1))
        named(self, "lesson_page", "The lesson")
        self.box.padded(*PAGE_MARGINS)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

        scroll_bar = self._scroller.verticalScrollBar()
        scroll_bar.rangeChanged.connect(self._follow_reply)
        scroll_bar.actionTriggered.connect(self._stop_following_reply)
        self._step.card.replied.connect(self._scroll_to_reply)

    @property
    def first_stops(self) -> list[QWidget]:
        return [self._step.words, self._recap.points, self._next]

    def lay_across(self, is_banner: bool) -> None:
        """Be a low banner with the words beside the buttons, or a page with them above."""
        if is_banner == self._is_banner:
            return
        self._is_banner = is_banner
        self._scroller.setVisible(not is_banner)
        self._frame.stack(not is_banner)
        self._frame.setStretch(0, 1 if is_banner else 0)
        if is_banner:
            self._scroller.takeWidget()
            self._across.insertWidget(0, self._words, WORDS_TO_BUTTONS)
            self._words.setAutoFillBackground(False)  # the scroller had turned it on
            self._words.show()
        else:
            self._across.removeWidget(self._words)
            self._scroller.setWidget(self._words)
        middle = Qt.AlignmentFlag.AlignVCenter if is_banner else Qt.AlignmentFlag(0)
        self._across.setAlignment(self._controls, middle)
        height = QSizePolicy.Policy.Preferred if is_banner else QSizePolicy.Policy.Expanding
        self.setSizePolicy(QSizePolicy.Policy.Ignored, height)
        # The last page's words are still here, and must not make the window grow.
        self.setMinimumHeight(1 if is_banner else 0)
        margins = BANNER_MARGINS if is_banner else PAGE_MARGINS
        self.box.padded(*margins)

    def _go_on(self) -> None:
        with self._course.work.messages.catching():
            self._course.next()

    def refresh(self) -> None:
        course = self._course
        lesson = course.lesson
        if not lesson:
            return
        place = course.page, course.step_index
        is_new_page = place != self._shown_place
        self._shown_place = place
        was_answering = self._step.card.isAncestorOf(QApplication.focusWidget() or self)
        if is_new_page:
            self._stop_following_reply()
            self._scroller.verticalScrollBar().setValue(0)

        is_step = course.page is Page.STEP
        self._show_head(lesson)
        self._step.setVisible(is_step)
        self._recap.setVisible(not is_step)
        if not is_step:
            self._recap.show_recap(lesson)
        self.refresh_status()
        self.functions.refresh()
        has_a_view = is_step and course.step is not None and course.step.show != ()
        # Beside the editor, the button would seem to throw the student's code away.
        self._restore.setVisible(has_a_view and not (course.is_at_desk or self._is_banner))
        self._to_review.setVisible(course.can_return_to_review)
        self._next.show_as("Finish" if course.is_at_last_page else "Next")
        self._order_tab_stops()
        if is_new_page or was_answering:
            self._first_stop(is_new_page).setFocus()
        self._prepare_formulas(lesson)

    def refresh_status(self) -> None:
        """Show again what follows the workspace: live numbers, and what the step waits for."""
        course = self._course
        self._waiting.show_waiting(course.waiting)
        if course.step and course.page is Page.STEP:
            self._step.show_step(course.step, course.attempt)

    def _show_head(self, lesson: Lesson) -> None:
        course = self._course
        self._overline.setText(self._place_in_course(lesson).upper())
        whole_width = theme.width_of(self._overline.text(), "overline") + theme.GAP
        self._overline.setMinimumWidth(theme.px(whole_width) if self._is_banner else 0)
        if course.step and course.page is Page.STEP:
            self._title.show_passage(title_passage(course.step.title or lesson.title, lesson))
            marks = marks_of(course.outcomes(), steps_reached=course.step_index)
            self._marks.show_marks(marks, course.step_index)
        else:
            self._title.show_passage(from_plain(LAST_TITLES[course.page]))
            self._marks.show_marks(marks_of(course.outcomes(), len(lesson.steps)), None)

    def _place_in_course(self, lesson: Lesson) -> str:
        course = self._course
        if course.is_review and course.page is Page.STEP:
            return f"Review: question {course.step_index + 1} of {len(lesson.steps)}"
        if self._is_banner:
            return f"{course.step_index + 1} of {len(lesson.steps)}"
        paths = course.bookmarks.paths()
        if lesson.path in paths and not lesson.is_lecture:
            return f"Lesson {paths.index(lesson.path) + 1}: {lesson.title}"
        return lesson.title

    def _prepare_formulas(self, lesson: Lesson) -> None:
        """Have the replies' formulas typeset before they are needed, and the next page's."""
        index = self._course.step_index
        for step in lesson.steps[index : index + 2]:
            self._typesetter.prepare(formulas_of(step))
        if self._course.is_at_last_step:
            self._typesetter.prepare(formula.tex for formula in recap_passage(lesson).formulas)

    # The keyboard

    def _own_buttons(self) -> list[Button]:
        return [self._next, self._back, self._restore, self.way_back, self._to_review, self._leave]

    def _order_tab_stops(self) -> None:
        passages = self._title, self._step.formula, self._step.words
        step_stops = [*passages, *self._step.card.controls, *self.functions.buttons]
        stops = [*step_stops, self._recap.points, *self._recap.buttons, *self._own_buttons()]
        for first, second in pairwise(stops):
            QWidget.setTabOrder(first, second)

    def _first_stop(self, is_new_page: bool) -> QWidget:
        """Choose what takes the keyboard: whatever the student will want next."""
        attempt = self._course.attempt
        card = self._step.card
        if attempt and attempt.is_open and attempt.kind is QuestionKind.NUMBER:
            return card.answer_box
        if is_new_page:
            passages = self._step.words, card.question, self._recap.points
            return next((words for words in passages if words.isVisibleTo(self)), self._next)
        if not attempt or attempt.is_settled:
            return self._next
        if attempt.can_try_again:
            return card.try_again
        return QApplication.focusWidget() or self._step.words

    # Scrolling. A reply ends its step, and the page may grow again when its formulas are ready.

    def _scroll_to_reply(self) -> None:
        self._keeps_reply_in_view = True
        self._follow_reply()

    def _follow_reply(self) -> None:
        if self._keeps_reply_in_view:
            scroll_bar = self._scroller.verticalScrollBar()
            below_reply = self.functions.sizeHint().height() if self.functions.isVisible() else 0
            scroll_bar.setValue(scroll_bar.maximum() - below_reply)

    def _stop_following_reply(self) -> None:
        self._keeps_reply_in_view = False
