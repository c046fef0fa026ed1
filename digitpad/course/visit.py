"""One visit to a lesson, or to the review: the page in hand, and the try at each question."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from random import Random
from typing import NamedTuple

from digitpad.course.attempt import Attempt, Verdict
from digitpad.course.bookmarks import Bookmarks, Outcome
from digitpad.course.expressions import Names
from digitpad.course.fresh_values import draw_values
from digitpad.course.lesson import Lesson, LessonStep, QuestionKind, StepPlace
from digitpad.course.step_making import step_for


class Page(Enum):
    STEP = auto()
    RECAP = auto()
    RESULT = auto()
    """The last page of the review."""


class QuestionResult(NamedTuple):
    """How a question went, with the step of the lesson that it belongs to."""

    place: StepPlace
    outcome: Outcome


class Visit:
    """Where the user is in a lesson, and how they have answered.

    Only the first try at a question counts. Going back to its step finds it as it was left.
    """

    def __init__(
        self, lesson: Lesson, bookmarks: Bookmarks, reviewed: Sequence[StepPlace] = ()
    ) -> None:
        """For the review, `reviewed` says where each of the lesson's steps was taken from."""
        self.lesson = lesson
        self.is_review = bool(reviewed)
        self.page = Page.STEP
        self.step_index = 0
        self._places = reviewed or [StepPlace(lesson, index) for index in range(len(lesson.steps))]
        self._bookmarks = bookmarks
        self._attempts: dict[int, Attempt] = {}
        self._first_tries: dict[int, Outcome] = {}

    @property
    def place(self) -> StepPlace:
        return self._places[self.step_index]

    @property
    def written_step(self) -> LessonStep:
        """The step in hand, as its file has it."""
        return self.lesson.steps[self.step_index]

    @property
    def attempt(self) -> Attempt | None:
        return self._attempts.get(self.step_index)

    @property
    def values(self) -> Names:
        return self.attempt.values if self.attempt else self.written_step.sample_values

    @property
    def has_gone_on(self) -> bool:
        """Whether the step's `then` applies: once it is answered or, for a goal, after Show me."""
        attempt = self.attempt
        if attempt is None or not attempt.is_settled:
            return False
        return attempt.kind is not QuestionKind.GOAL or attempt.verdict is Verdict.SHOWN

    @property
    def step_to_set_up(self) -> LessonStep:
        return step_for(self.written_step, self.values, self.has_gone_on)

    @property
    def steps_by_urgency(self) -> list[LessonStep]:
        """The step in hand and those after it, and then the way back to the first."""
        steps = self.lesson.steps
        return [*steps[self.step_index :], *reversed(steps[: self.step_index])]

    def turn_to(self, step_index: int, random: Random) -> None:
        self.page = Page.STEP
        self.step_index = self.lesson.nearest_index(step_index)
        if self.attempt is None:
            self.begin_attempt(random)

    def begin_attempt(self, random: Random) -> None:
        step = self.written_step
        if step.kind:
            last_values = self.attempt.values if self.attempt else None
            values = draw_values(step, random, last_values)
            self._attempts[self.step_index] = Attempt(step.kind, values)

    def take(self, attempt: Attempt) -> None:
        """Keep the attempt at the step in hand. Its first verdict goes into the user's progress."""
        self._attempts[self.step_index] = attempt
        if attempt.verdict is Verdict.NONE or self.step_index in self._first_tries:
            return
        outcome = Outcome.RIGHT if attempt.verdict is Verdict.RIGHT else Outcome.MISSED
        self._first_tries[self.step_index] = outcome
        self._bookmarks.mark_outcome(self.place, outcome)

    def credit_function(self, name: str) -> None:
        """Count the steps that only ask for this function to pass as right, visited or not."""
        for place in self._places:
            goal = place.step.goal
            asks_only_that = goal is not None and goal.text == f"code.{name}"
            if asks_only_that and self._bookmarks.outcome(place) is not Outcome.RIGHT:
                self._bookmarks.mark_outcome(place, Outcome.RIGHT)

    def word_attempt(self, shown: LessonStep) -> None:
        """Give the attempt its step's words. Once it is answered, the question stays as it was."""
        attempt = self.attempt
        if attempt is None:
            return
        if attempt.verdict is Verdict.NONE:
            attempt = replace(attempt, question=shown.question, choices=shown.choices)
        because = shown.because if attempt.is_settled else ""
        self._attempts[self.step_index] = replace(attempt, because=because, status=shown.status)

    def outcome(self, step_index: int) -> Outcome | None:
        """How a step's question went: in this review, or else when it was last met."""
        if not self.lesson.steps[step_index].question:
            return None
        if self.is_review:
            return self._first_tries.get(step_index, Outcome.UNANSWERED)
        return self._bookmarks.outcome(self._places[step_index])

    def results(self) -> list[QuestionResult]:
        outcomes = [(place, self.outcome(index)) for index, place in enumerate(self._places)]
        return [QuestionResult(place, outcome) for place, outcome in outcomes if outcome]
