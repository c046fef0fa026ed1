"""The lessons on offer, and how far the user has come in each."""

from pathlib import Path
from typing import NamedTuple

from digitpad.course.lesson_files import lesson_paths
from digitpad.places import RESOURCES
from digitpad.workspace.memory import Memory

# Progress is stored as a list of texts. Each is a mark, a space and a lesson's key, where the
# mark is either a step's number or this word.
DONE = "done"


class Bookmark(NamedTuple):
    """The user's place in one lesson."""

    step_number: int
    """The step that they were last at, counted from 1. It is 0 if they have not begun."""
    is_done: bool
    """Whether they have ever finished the lesson."""


class Bookmarks:
    """The list of lessons and the user's place in each, as the user's memory holds them."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory

    @property
    def is_begun(self) -> bool:
        return bool(self._memory.texts("progress"))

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

    def place_in(self, path: Path) -> Bookmark:
        entries = self._memory.texts("progress")
        numbers = [number for entry in entries if (number := step_number_in(entry, path))]
        return Bookmark(numbers[0] if numbers else 0, entry_for(path, DONE) in entries)

    def mark_step(self, path: Path, step_number: int) -> None:
        self._mark(path, str(step_number))

    def mark_done(self, path: Path) -> None:
        self._mark(path, DONE)

    def _mark(self, path: Path, mark: str) -> None:
        """Replace the lesson's step with a new mark. A lesson that was done stays done."""

        def edit(entries: list[str]) -> list[str]:
            others = [entry for entry in entries if not step_number_in(entry, path)]
            return [*others, entry_for(path, mark)]

        self._memory.change_texts("progress", edit)


def entry_for(path: Path, mark: str) -> str:
    """A shipped lesson's key is its name, which is the same wherever digitpad is installed."""
    key = path.stem if path.is_relative_to(RESOURCES) else str(path)
    return f"{mark} {key}"


def step_number_in(entry: str, path: Path) -> int:
    """Return the step that an entry marks in this lesson, or 0 if it marks none there."""
    mark, _, _ = entry.partition(" ")
    return int(mark) if mark.isdecimal() and entry == entry_for(path, mark) else 0
