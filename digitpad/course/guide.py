"""Open a lesson in a scratch workspace, go through its steps, and close it again."""

from dataclasses import dataclass
from pathlib import Path

from psygnal import Signal

from digitpad.course.bookmarks import Bookmarks
from digitpad.course.lesson_files import SUFFIX, Lesson, LessonStep, read_lesson
from digitpad.course.stage import Stage
from digitpad.workspace import Workspace
from digitpad.workspace.scratch import ScratchWorkspace


@dataclass(frozen=True)
class OpenLesson:
    """A lesson, with the workspace and the stage that last as long as it is open."""

    lesson: Lesson
    work: ScratchWorkspace
    stage: Stage


class Course:
    """The lessons, and the one that is open. A lesson never changes the user's workspace."""

    changed = Signal()
    """The open lesson, its step, the answer to its question or the list of lessons has changed."""
    work_changed = Signal()
    """Another workspace is in hand. This comes before a step is set up in it."""

    def __init__(self, users_work: Workspace) -> None:
        self.users_work = users_work
        self.bookmarks = Bookmarks(users_work.memory)
        self.step_index = 0
        self.guess: str | None = None
        """The choice that the user made at this step's question, if they made one."""
        self._open: OpenLesson | None = None
        users_work.openers[SUFFIX] = self.add

    @property
    def work(self) -> Workspace:
        """The workspace in hand: the open lesson's, or else the user's."""
        return self._open.work if self._open else self.users_work

    @property
    def lesson(self) -> Lesson | None:
        return self._open.lesson if self._open else None

    @property
    def step(self) -> LessonStep | None:
        return self.lesson.steps[self.step_index] if self.lesson else None

    @property
    def is_asking(self) -> bool:
        return self._open is not None and self._open.stage.is_asking

    @property
    def is_at_last_step(self) -> bool:
        return self.lesson is not None and self.step_index == len(self.lesson.steps) - 1

    @property
    def is_begun(self) -> bool:
        return self.bookmarks.is_begun

    def add(self, path: Path) -> None:
        """Open a teacher's lesson, and list it. It is not copied, since its data lies beside it."""
        path = path.absolute()
        self.open(path)
        self.bookmarks.add(path)
        self.changed.emit()

    def forget(self, path: Path) -> None:
        self.bookmarks.remove(path)
        self.changed.emit()

    def open(self, path: Path) -> None:
        """Open a lesson at the step where the user left it. Any other lesson is closed."""
        lesson = read_lesson(path)
        work = ScratchWorkspace(self.users_work)
        self.step_index = nearest_step(lesson, self.bookmarks.place_in(path).step_number - 1)
        stage = Stage(work, lesson.title, lesson.steps[self.step_index])
        self._switch_to(OpenLesson(lesson, work, stage))
        self.go(self.step_index)

    def close(self) -> None:
        if self._open:
            self._switch_to(None)
            self.changed.emit()

    def go(self, step_index: int) -> None:
        if not self._open:
            return
        lesson = self._open.lesson
        self.step_index = nearest_step(lesson, step_index)
        self.guess = None
        self.bookmarks.mark_step(lesson.path, self.step_index + 1)
        with self.work.messages.catching():
            self._open.stage.show(lesson.steps[self.step_index])
        self.changed.emit()

    def back(self) -> None:
        self.go(self.step_index - 1)

    def next(self) -> None:
        """Show the answer to an open question; or go on a step; or finish the lesson."""
        if not self.lesson:
            return
        if self.is_asking:
            self.answer(None)
        elif not self.is_at_last_step:
            self.go(self.step_index + 1)
        else:
            self.bookmarks.mark_done(self.lesson.path)
            self.close()
            self.users_work.tab_wanted.emit("lessons")

    def answer(self, guess: str | None) -> None:
        """Answer the step's question. Without a guess, the answer is simply shown."""
        if self._open and self.is_asking:
            self.guess = guess
            with self.work.messages.catching():
                self._open.stage.reveal()
            self.changed.emit()

    def _switch_to(self, opened: OpenLesson | None) -> None:
        previous = self._open
        self._open = opened
        self.work_changed.emit()
        if previous:
            previous.work.drop()


def nearest_step(lesson: Lesson, step_index: int) -> int:
    """Bring an index within the lesson, which may have lost steps since it was last open."""
    return min(max(step_index, 0), len(lesson.steps) - 1)
