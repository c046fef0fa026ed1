"""The student's text for each function, and which texts have passed, as their memory holds them."""

from digitpad.course.homework.assignment import EXERCISES
from digitpad.workspace.memory import Memory


class Drafts:
    """Each function has keys of its own, so one window does not undo another's work on the rest."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory

    def text(self, name: str) -> str:
        return self._memory.get(f"code_{name}", EXERCISES[name].stub)

    def texts(self) -> dict[str, str]:
        return {name: self.text(name) for name in EXERCISES}

    def write(self, name: str, text: str) -> None:
        self._memory.set(f"code_{name}", text)

    def has_passed(self, name: str) -> bool:
        """Whether the text, as it now stands, passed the last check."""
        return [self.text(name)] == self._memory.texts(f"code_{name}_passed")

    def note_check(self, name: str, text: str, passed: bool) -> None:
        self._memory.set(f"code_{name}_passed", [text] if passed else [])

    def has_read(self) -> bool:
        """Whether `scores` and `softmax`, as they now stand, have read a drawing rightly."""
        return self._reading_texts() == self._memory.texts("code_has_read")

    def note_reading(self, is_right: bool) -> None:
        self._memory.set("code_has_read", self._reading_texts() if is_right else [])

    def _reading_texts(self) -> list[str]:
        return [self.text("scores"), self.text("softmax")]
