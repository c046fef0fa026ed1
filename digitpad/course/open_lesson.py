"""A lesson while it is open: set its steps up, judge its answers, and watch for its goals."""

from collections import ChainMap
from random import Random
from typing import Any

from psygnal import Signal

from digitpad.course.attempt import Attempt, Verdict, judged, settled
from digitpad.course.expressions import Names
from digitpad.course.facts import Facts
from digitpad.course.homework.desk.desk import Desk
from digitpad.course.lesson import QuestionKind
from digitpad.course.stage import Stage
from digitpad.course.step_making import with_blanks_filled
from digitpad.course.step_runs import Waiting
from digitpad.course.visit import Page, Visit
from digitpad.workspace import Workspace
from digitpad.workspace.scratch import ScratchWorkspace


class OpenLesson:
    """A visit to a lesson, with the scratch workspace that lasts for as long as it is open."""

    changed = Signal()
    """A step has been set up, or its question has another verdict."""
    status_changed = Signal()
    """Only what follows the workspace has changed: `waiting`, or words with facts in them."""

    def __init__(self, visit: Visit, users_work: Workspace, desk: Desk, random: Random) -> None:
        """No step is set up until `set_up_step` is called."""
        self.visit = visit
        self.work = ScratchWorkspace(users_work)
        self.stage = Stage(self.work, desk, visit.lesson.title, visit.step_to_set_up)
        self.step = with_blanks_filled(self.stage.step, visit.values)
        """The step with its blanks filled in and, once it is answered, its `then` applied."""
        self.waiting: Waiting | None = None
        """What the step is still waiting for, if anything."""
        self._desk = desk
        self._random = random
        self._is_set_up = False
        """Until the step is set up, a change in the workspace is not the user's doing."""
        self.stage.changed.connect(self._follow_work)
        desk.changed.connect(self._follow_work)

    def stop_following(self) -> None:
        """Take no more notice of the workspace or the desk, since the lesson is closing."""
        self.stage.changed.disconnect(self._follow_work)
        self._desk.changed.disconnect(self._follow_work)

    @property
    def names(self) -> Names:
        """What the step's expressions can use just now: its values, and the facts."""
        facts: Any = Facts(self.stage.situation)  # a ChainMap changes only its first map
        return ChainMap(dict(self.visit.values), facts)

    # The question

    @property
    def attempt(self) -> Attempt | None:
        return self.visit.attempt if self.visit.page is Page.STEP else None

    @property
    def is_asking(self) -> bool:
        return self.attempt is not None and not self.attempt.is_settled

    @property
    def can_show_me(self) -> bool:
        return self.is_asking and not self.step.is_about_code

    def answer(self, given: str) -> None:
        attempt = self.attempt
        if attempt and attempt.is_open and attempt.kind is not QuestionKind.GOAL:
            self._take(judged(attempt, self.visit.written_step, given, self.names))

    def show_me(self) -> None:
        if self.attempt and self.can_show_me:
            self._take(settled(self.attempt, self.visit.written_step, Verdict.SHOWN, self.names))

    def try_again(self) -> None:
        if self.attempt and self.attempt.can_try_again:
            self.visit.begin_attempt(self._random)
            self.set_up_step()

    def _take(self, attempt: Attempt) -> None:
        self.visit.take(attempt)
        if self.visit.has_gone_on:
            self.set_up_step(is_going_on=True)
        else:
            self._bring_up_to_date()
            self.changed.emit()

    # The workspace

    def set_up_step(self, is_going_on: bool = False) -> None:
        """Set up the whole step or, if it `is_going_on`, only what was waiting for its question."""
        visit = self.visit
        if visit.page is not Page.STEP:
            return
        step = visit.step_to_set_up
        self.step = with_blanks_filled(step, visit.values)  # views read it during the setting up
        if visit.lesson.is_teachers:
            self.stage.runs.ahead.plan(visit.steps_by_urgency)
        self._is_set_up = False
        try:
            with self.work.messages.catching():
                if is_going_on:
                    self.stage.go_on(step)
                else:
                    self.stage.show(step, visit.has_gone_on)
        finally:
            self._is_set_up = True
        self.stage.runs.ahead.go_on()
        self._bring_up_to_date()
        self.changed.emit()
        if step.is_about_code:  # the student's code outlasts a step, so may meet its goal already
            self._follow_work()

    def _bring_up_to_date(self) -> None:
        self.step = with_blanks_filled(self.stage.step, self.names)
        self.waiting = self.stage.waiting
        self.visit.word_attempt(self.step)

    def _follow_work(self) -> None:
        """Keep up with a change in the workspace, which may have met the step's goal."""
        if not self._is_set_up or self.visit.page is not Page.STEP:
            return
        before = (self.step.text, self.attempt, self.waiting)
        self._bring_up_to_date()
        if self.attempt and self._is_goal_newly_met():
            self._take(settled(self.attempt, self.step, Verdict.RIGHT, self.names))
        elif self._is_pass_undone():
            self.visit.begin_attempt(self._random)
            self._bring_up_to_date()
            self.changed.emit()
        elif before != (self.step.text, self.attempt, self.waiting):
            self.status_changed.emit()

    def _is_goal_newly_met(self) -> bool:
        if not (self.step.goal and self.is_asking):
            return False
        is_under_way = self.waiting is not None or self.work.pad.is_drawing
        return not is_under_way and self.step.goal.holds(self.names)

    def _is_pass_undone(self) -> bool:
        """Whether the step's function has been edited, or has failed, since it met the goal."""
        step = self.step
        if not (step.function and step.goal and step.is_about_code):
            return False
        return not self.is_asking and not step.goal.holds(self.names)
