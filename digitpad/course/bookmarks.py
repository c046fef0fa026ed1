"""The lessons on offer, how far the user has come in each, and how each question went."""

from collections.abc import Callable, Collection
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from digitpad.course.lesson import Lesson, StepPlace
from digitpad.course.lesson_files import lesson_paths
from digitpad.places import RESOURCES
from digitpad.store.migrations import progress_1_to_2
from digitpad.workspace.memory import Memory

# Progress is stored as a list of texts, the newest last. Each is a mark, a step's id and a lesson's
# key, with a space between them. A mark is one of the two below, or an `Outcome`.
AT = "at"
DONE = "done"
END = "-"  # it stands for a step's id: in a mark of the whole lesson, and for its recap


class Outcome(StrEnum):
    """How a question went, when it was last met."""

    UNANSWERED = "unanswered"
    MISSED = "missed"
    RIGHT = "right"
    """At the first try, and without Show me."""


class ProgressEntry(NamedTuple):
    mark: str
    step_id: str
    lesson_key: str


class Bookmark(NamedTuple):
    """The user's progress in one lesson."""

    step_number: int
    """The step that they are at, counted from 1. It is 0 before they begin, and at the end."""
    is_done: bool
    """Whether they have ever been through to its end, however they answered."""
    outcomes: tuple[Outcome | None, ...] = ()
    """One for each step. A step with no question has None."""

    @property
    def question_count(self) -> int:
        return sum(outcome is not None for outcome in self.outcomes)

    @property
    def right_count(self) -> int:
        return self.outcomes.count(Outcome.RIGHT)

    @property
    def is_mastered(self) -> bool:
        """Whether it is done, with every question right."""
        return self.is_done and self.right_count == self.question_count


class Bookmarks:
    """The list of lessons and the user's progress in each, as the user's memory holds them."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory

    # The list of lessons

    def paths(self) -> list[Path]:
        """List every lesson: those in the lessons folders, and then those that were added."""
        return list(dict.fromkeys([*lesson_paths(), *self.added()]))

    def added(self) -> list[Path]:
        return [Path(name) for name in self._memory.texts("lessons")]

    def add(self, path: Path) -> None:
        self._memory.change_texts("lessons", lambda names: [*names, str(path)])

    def remove(self, path: Path) -> None:
        self._memory.change_texts(
            "lessons", lambda names: [name for name in names if name != str(path)]
        )

    # Reading progress

    @property
    def is_begun(self) -> bool:
        return bool(self._entries())

    def place_in(self, lesson: Lesson) -> Bookmark:
        step_id = self.step_id_in(lesson.path)
        step_number = 0 if step_id in ("", END) else lesson.index_of(step_id) + 1
        outcomes = tuple(
            self.outcome(StepPlace(lesson, index)) if step.question else None
            for index, step in enumerate(lesson.steps)
        )
        return Bookmark(step_number, self.is_done(lesson.path), outcomes)

    def is_done(self, path: Path) -> bool:
        return ProgressEntry(DONE, END, key_of(path)) in self._entries()

    def step_id_in(self, path: Path) -> str:
        """The step that the user left a lesson at. It is empty if they are not within it."""
        key = key_of(path)
        ids = [at.step_id for at in self._entries() if at.mark == AT and at.lesson_key == key]
        return ids[-1] if ids else ""

    def outcome(self, place: StepPlace) -> Outcome:
        entries = self._entries()
        key = key_of(place.lesson.path)
        for outcome in Outcome:
            if ProgressEntry(outcome, place.step.id, key) in entries:
                return outcome
        return Outcome.UNANSWERED

    def path_to_continue(self) -> Path | None:
        """The lesson last worked on or, if that was finished, the next that is not done."""
        paths = [path for path in self.paths() if path.is_file()]
        index_of = {key_of(path): index for index, path in enumerate(paths)}
        moves = [entry for entry in self._entries() if entry.mark in (AT, DONE)]
        indices = [index_of[move.lesson_key] for move in moves if move.lesson_key in index_of]
        last = indices[-1] if indices else 0
        if paths and self.step_id_in(paths[last]):
            return paths[last]
        from_there_on = paths[last:] + paths[:last]
        return next((path for path in from_there_on if not self.is_done(path)), None)

    # Recording progress

    def mark_step(self, path: Path, step_id: str) -> None:
        self._record(ProgressEntry(AT, step_id, key_of(path)), replaced_marks=[AT])

    def mark_done(self, path: Path) -> None:
        """Mark a lesson as done for good, and forget the step that it was at."""
        self._record(ProgressEntry(DONE, END, key_of(path)), replaced_marks=[AT, DONE])

    def mark_outcome(self, place: StepPlace, outcome: Outcome) -> None:
        new = ProgressEntry(outcome, place.step.id, key_of(place.lesson.path))
        of_this_step = [new._replace(mark=mark) for mark in Outcome]
        self._replace(lambda old: old in of_this_step, new)

    def _record(self, new: ProgressEntry, replaced_marks: Collection[str]) -> None:
        def is_replaced(old: ProgressEntry) -> bool:
            return old.mark in replaced_marks and old.lesson_key == new.lesson_key

        self._replace(is_replaced, new)

    def _replace(self, is_replaced: Callable[[ProgressEntry], bool], new: ProgressEntry) -> None:
        """Change only these entries, so that those of another window are kept."""
        inherited = self._inherited()

        def edit(texts: list[str]) -> list[str]:
            kept = [entry for entry in entries_of(texts or inherited) if not is_replaced(entry)]
            return [" ".join(entry) for entry in (*kept, new)]

        self._memory.change_texts("course", edit)

    def _entries(self) -> list[ProgressEntry]:
        return entries_of(self._memory.texts("course") or self._inherited())

    def _inherited(self) -> list[str]:
        """The progress that an earlier digitpad stored. It counts until any is stored here."""
        return progress_1_to_2(self._memory.texts("progress"))


def key_of(path: Path) -> str:
    """A shipped lesson's key is its name, which is the same wherever digitpad is installed."""
    return path.stem if path.is_relative_to(RESOURCES) else str(path)


def entries_of(texts: list[str]) -> list[ProgressEntry]:
    """Read stored progress. A text that is damaged is skipped."""
    split_texts = [text.split(" ", 2) for text in texts]
    return [
        ProgressEntry(*words) for words in split_texts if len(words) == len(ProgressEntry._fields)
    ]
