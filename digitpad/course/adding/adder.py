"""Add steps to a teacher's lessons, in a job, and in a way that can be undone."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from psygnal import Signal

from digitpad import progress
from digitpad.course.adding.appending import (
    Appended,
    append_step,
    check_can_take_a_step,
    remove_step,
)
from digitpad.course.adding.attachments import Attachments
from digitpad.course.adding.seen_view import SeenView
from digitpad.course.adding.step_writing import keys_of_view, needs_a_plugin
from digitpad.course.adding.typed_words import as_markdown, one_line
from digitpad.course.guide import Course
from digitpad.course.lesson import Lesson
from digitpad.course.lesson_files import SHIPPED_LESSONS, read_lesson
from digitpad.errors import InputError
from digitpad.workspace.job import Job
from digitpad.workspace.messages import Ways

LAST_LESSON = "lesson_added_to"  # its key in the user's memory


@dataclass(eq=False)
class NewStep:
    """A view with its words, and the lesson that it goes into. Its methods are for a job."""

    path: Path
    title: str
    words: str
    seen: SeenView
    parts: Sequence[str] | None = None
    """The step's `show`."""
    appended: Appended | None = None
    """It is None while the step is not in the file."""

    def __post_init__(self) -> None:
        self.attachments = Attachments(self.path)

    def put_in(self) -> None:
        check_can_take_a_step(self.path)
        words = {"title": one_line(self.title), "text": as_markdown(self.words)}
        keys = {key: text for key, text in words.items() if text}
        try:
            view = keys_of_view(self.seen, self.parts, self.attachments)
            progress.report()  # this is the last chance to cancel
            self.appended = append_step(self.path, keys | view)
        finally:
            if not self.appended:
                self.attachments.remove_new()

    def flip(self) -> None:
        """Take the step out of its lesson, or put it back in."""
        if self.appended:
            remove_step(self.path, self.appended)
            self.attachments.remove_new()
            self.appended = None
        else:
            self.put_in()


class Adder:
    """Adds views to lessons. The views are those of the workspace that is in hand as it is made."""

    added = Signal()

    def __init__(self, course: Course) -> None:
        self._course = course
        self._work = course.work
        self._memory = course.users_work.memory
        self.job = Job(self._work.inbox)
        """Whoever asks for a step shows this job's progress and failure."""

    def lessons(self) -> list[Lesson]:
        """The teacher's lessons that can take a step. The one last added to comes first."""
        paths = [path for path in self._course.bookmarks.paths() if path.parent != SHIPPED_LESSONS]
        last = Path(self._memory.get(LAST_LESSON, ""))
        lessons = []
        for path in sorted(paths, key=lambda path: path != last):
            with suppress(InputError):
                lessons.append(read_lesson(path))
        return [lesson for lesson in lessons if lesson.is_markdown]

    def add(self, step: NewStep) -> None:
        self.job.queue(step.put_in, lambda _: self._take_added(step))

    def _take_added(self, step: NewStep) -> None:
        def flip() -> None:
            self._work.files.queue(step.flip, lambda _: self._tell(step, {}))

        self._memory.set(LAST_LESSON, str(step.path))
        self.added.emit()
        self._tell(step, self._work.history.add(flip))

    def _tell(self, step: NewStep, undo: Ways) -> None:
        """Bring the list of lessons up to date, and say what has become of the step."""
        course = self._course
        path = step.path
        if not path.exists():
            course.bookmarks.remove(path)
        elif path not in course.bookmarks.paths():
            course.bookmarks.add(path)
        course.changed.emit()

        if not step.appended:
            self._work.messages.remark(f"Took “{one_line(step.title)}” out of {path.name}.")
            return
        number = step.appended.step_number
        sentences = [f"Added step {number} to {path.name}."]
        if step.attachments.copied_data:
            sentences.append(f"It has a copy of all of “{step.attachments.copied_data}”.")
        if step.attachments.is_used:
            sentences.append(f"Take the folder “{step.attachments.folder.name}” along with it.")
        if needs_a_plugin(step.seen):
            sentences.append("Open its plug-in before you show it.")

        def show() -> None:
            with self._work.messages.catching():
                course.open(path, str(number))

        self._work.messages.remark(" ".join(sentences), {"Show it": show, **undo})
