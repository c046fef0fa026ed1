"""The course: open a lesson or the review, move through its pages, and close it again."""

from pathlib import Path
from random import Random

from psygnal import Signal

from digitpad.course.attempt import Attempt
from digitpad.course.bookmarks import END, Bookmarks, Outcome
from digitpad.course.expressions import Names
from digitpad.course.homework.desk.desk import Desk
from digitpad.course.lesson import Lesson, LessonStep, StepPlace
from digitpad.course.lesson_files import SUFFIX, read_lesson
from digitpad.course.open_lesson import OpenLesson
from digitpad.course.review import core_lessons, review_of, review_questions
from digitpad.course.step_runs import Waiting
from digitpad.course.visit import Page, QuestionResult, Visit
from digitpad.errors import InputError
from digitpad.workspace import Workspace

IS_OPEN = "lesson_is_open"  # its key in the user's memory


class Course:
    """The lessons, and the one that is open. A lesson never changes the user's workspace."""

    changed = Signal()
    """The open lesson, its page or step, a verdict or the list of lessons has changed."""
    status_changed = Signal()
    """Only what follows the workspace has changed: `waiting`, or words with facts in them."""
    work_changed = Signal()
    """Another workspace is in hand. This comes before a step is set up in it."""

    def __init__(self, users_work: Workspace) -> None:
        self.users_work = users_work
        self.bookmarks = Bookmarks(users_work.memory)
        self.desk = Desk(users_work)
        self.random = Random()
        """The source of the questions' fresh values, and of the review's choice of questions."""
        self.was_open_at_exit = users_work.memory.get(IS_OPEN, False)
        self._open: OpenLesson | None = None
        self._left_review: Visit | None = None
        users_work.openers[SUFFIX] = self.add
        self.desk.passed.connect(self._credit_function)

    # What there is to show

    @property
    def work(self) -> Workspace:
        """The workspace in hand: the open lesson's, or else the user's."""
        return self._open.work if self._open else self.users_work

    @property
    def lesson(self) -> Lesson | None:
        """The open lesson. The review is one too, whose steps are its questions."""
        return self._open.visit.lesson if self._open else None

    @property
    def is_review(self) -> bool:
        return self._open is not None and self._open.visit.is_review

    @property
    def page(self) -> Page:
        return self._open.visit.page if self._open else Page.STEP

    @property
    def step_index(self) -> int:
        return self._open.visit.step_index if self._open else 0

    @property
    def place(self) -> StepPlace | None:
        """The step in hand, in its own lesson. In the review, that is where it was taken from."""
        return self._open.visit.place if self._open else None

    @property
    def step(self) -> LessonStep | None:
        """The step with its blanks filled in and, once it is answered, its `then` applied."""
        return self._open.step if self._open else None

    @property
    def waiting(self) -> Waiting | None:
        """What the step is still waiting for, if anything."""
        return self._open.waiting if self._open and self.page is Page.STEP else None

    @property
    def attempt(self) -> Attempt | None:
        return self._open.attempt if self._open else None

    @property
    def is_asking(self) -> bool:
        return self._open is not None and self._open.is_asking

    @property
    def can_show_me(self) -> bool:
        return self._open is not None and self._open.can_show_me

    @property
    def is_at_desk(self) -> bool:
        """Whether the page in hand is a step about the student's own code."""
        return self.page is Page.STEP and self.step is not None and self.step.tab == "code"

    @property
    def is_at_last_step(self) -> bool:
        return self.lesson is not None and self.step_index == len(self.lesson.steps) - 1

    @property
    def is_at_last_page(self) -> bool:
        """Whether Next finishes the lesson."""
        if self.page is not Page.STEP:
            return True
        has_recap = self.lesson is not None and self.lesson.has_recap
        return self.is_at_last_step and not (self.is_review or has_recap)

    @property
    def is_lecture(self) -> bool:
        return self.lesson is not None and self.lesson.is_lecture

    @property
    def is_slide(self) -> bool:
        """Whether the page in hand is a teacher's step whose view should have most of the room."""
        if not (self._open and self.page is Page.STEP):
            return False
        visit = self._open.visit
        return visit.lesson.is_teachers and visit.written_step.has_few_words

    @property
    def is_begun(self) -> bool:
        return self.bookmarks.is_begun

    @property
    def can_return_to_review(self) -> bool:
        """Whether the open lesson was come to from the review's result."""
        return self._left_review is not None

    @property
    def names(self) -> Names:
        """What the step's expressions can use just now: its values, and the facts."""
        return self._open.names if self._open else {}

    def outcomes(self) -> list[Outcome | None]:
        """How each step's question went. A step with no question has None."""
        if not self._open:
            return []
        visit = self._open.visit
        return [visit.outcome(index) for index in range(len(visit.lesson.steps))]

    def results(self) -> list[QuestionResult]:
        """A line for each question, for the recap or the review's result."""
        return self._open.visit.results() if self._open else []

    # Opening and closing

    def add(self, path: Path) -> None:
        """Open a teacher's lesson, and list it. It is not copied, since its data lies beside it."""
        path = path.absolute()
        self.open(path)
        self.bookmarks.add(path)
        self.changed.emit()

    def forget(self, path: Path) -> None:
        self.bookmarks.remove(path)
        self.changed.emit()

    def open(self, path: Path, step_id: str = "") -> None:
        """Open a lesson at a step, or else where the user left it. Any other lesson is closed."""
        lesson = read_lesson(path)
        self._left_review = None
        self._open_at(lesson, step_id or self.bookmarks.step_id_in(path))

    def resume(self) -> None:
        """Go on from the step last worked on. Once every lesson is done, open the review."""
        path = self.bookmarks.path_to_continue()
        if path:
            self.open(path)
        else:
            self.open_review()

    def open_review(self) -> None:
        places = review_questions(core_lessons(), self.bookmarks, self.random)
        if not places:
            raise InputError("The lessons have no questions to review.")
        self._left_review = None
        self._begin(Visit(review_of(places), self.bookmarks, places), 0)
        self.go(0)

    def revisit(self, place: StepPlace) -> None:
        """Go from a recap, or from the review's result, to a new try at one of its questions."""
        if self._open and self.is_review:
            self._left_review = self._open.visit
        self._open_at(place.lesson, place.step.id)

    def return_to_review(self) -> None:
        review = self._left_review
        if review:
            self._left_review = None
            self._begin(review, review.step_index)
            self._turn_past_the_steps()

    def close(self) -> None:
        """Leave the lesson. Its step is kept, for when it is next opened."""
        if self.lesson and self.page is Page.RECAP:
            self.bookmarks.mark_done(self.lesson.path)
        if self._open:
            self.users_work.memory.set(IS_OPEN, False)
        self.close_for_exit()

    def close_for_exit(self) -> None:
        """Close the lesson along with the window, so that the next start can resume it."""
        self._left_review = None
        if self._open:
            self._switch_to(None)
            self.changed.emit()

    # Moving through a lesson

    def go(self, step_index: int) -> None:
        if not self._open:
            return
        visit = self._open.visit
        visit.turn_to(step_index, self.random)
        if not visit.is_review:
            self.bookmarks.mark_step(visit.lesson.path, visit.written_step.id)
        self.restore_step()

    def back(self) -> None:
        self.go(self.step_index - 1 if self.page is Page.STEP else self.step_index)

    def next(self) -> None:
        """Go on to the next page, whether or not the question is answered; or finish."""
        if not self.lesson:
            return
        if self.is_at_last_page:
            self._finish(self.lesson)
        elif self.is_at_last_step:
            self._turn_past_the_steps()
        else:
            self.go(self.step_index + 1)

    def restore_step(self) -> None:
        """Set the step up again, whatever the user has done since. The question stays as it is."""
        if self._open:
            self._open.set_up_step()

    # Answering

    def answer(self, given: str) -> None:
        """Answer with one of the attempt's choices, or with a number as it was typed."""
        if self._open:
            self._open.answer(given)

    def show_me(self) -> None:
        if self._open:
            self._open.show_me()

    def try_again(self) -> None:
        """Ask the question again, with fresh values."""
        if self._open:
            self._open.try_again()

    def _credit_function(self, name: str) -> None:
        if self._open:
            self._open.visit.credit_function(name)
            self.changed.emit()

    # Changing lessons and pages

    def _open_at(self, lesson: Lesson, step_id: str) -> None:
        is_at_recap = step_id == END and lesson.has_recap
        step_index = len(lesson.steps) - 1 if is_at_recap else lesson.index_of(step_id)
        self._begin(Visit(lesson, self.bookmarks), step_index)
        if is_at_recap:
            self._turn_past_the_steps()
        else:
            self.go(step_index)

    def _begin(self, visit: Visit, step_index: int) -> None:
        """Take a new scratch workspace in hand. No step is set up in it yet."""
        visit.turn_to(step_index, self.random)
        opened = OpenLesson(visit, self.users_work, self.desk, self.random)
        opened.changed.connect(self.changed.emit)
        opened.status_changed.connect(self.status_changed.emit)
        self.users_work.memory.set(IS_OPEN, not visit.is_review)
        self._switch_to(opened)

    def _switch_to(self, opened: OpenLesson | None) -> None:
        previous = self._open
        if previous:
            previous.stop_following()
        self.desk.move_to(opened.work if opened else self.users_work)
        self._open = opened
        self.work_changed.emit()
        if previous:
            previous.work.drop()

    def _turn_past_the_steps(self) -> None:
        assert self._open
        visit = self._open.visit
        visit.page = Page.RESULT if visit.is_review else Page.RECAP
        if not visit.is_review:
            self.bookmarks.mark_done(visit.lesson.path)
            self.bookmarks.mark_step(visit.lesson.path, END)
        self.changed.emit()

    def _finish(self, lesson: Lesson) -> None:
        if not self.is_review:
            self.bookmarks.mark_done(lesson.path)
        self.close()
        self.users_work.tab_wanted.emit("lessons")
