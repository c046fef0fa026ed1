"""The student's five functions in the window: writing, checking and training them."""

from collections.abc import Mapping
from pathlib import Path

from psygnal import Signal

from digitpad.course.homework.assignment import EXERCISES
from digitpad.course.homework.calls import Failure
from digitpad.course.homework.drafts import Drafts
from digitpad.course.homework.marks import Mark
from digitpad.engine.arrays import Array
from digitpad.workspace import Workspace
from digitpad.workspace.kept_run import Run


class Desk:
    """Only `check`, `train` and `check_drawing` run the student's code."""

    changed = Signal()
    """Something here has changed. It also comes for each `write`."""
    replaced = Signal(str)
    """The text of the function of this name was changed, and not by `write`."""

    def __init__(self, users_work: Workspace) -> None:
        self.current = next(iter(EXERCISES))
        """The function in the editor."""
        self.marks: dict[str, Mark] = {}
        """What the last check said. See `is_outdated`."""
        self.printed = ""
        """What the code printed when it last ran, for whichever reason."""
        self.remarks: tuple[str, ...] = ()
        """A sentence for each statement outside the functions that failed then."""
        self.run: Run | None = None
        """The run that the code is training, or trained last."""
        self.own_loss: float | None = None
        """The mean of what their `loss` gave during that run's newest epoch."""
        self.training_report = ""
        """How that run went, once it has ended. Code stands between backticks."""
        self.training_went_well = False
        self.own_reading: Array | Failure | None = None
        """Their ten probabilities for the drawing. It is None until checked, and after a change."""
        self._work = users_work
        self._drafts = Drafts(users_work.memory)
        self._checked_texts: dict[str, str] = {}
        self._hint_counts = dict.fromkeys(EXERCISES, 0)

    def turn_to(self, name: str) -> None:
        self.current = name
        self.changed.emit()

    # Writing

    def text(self, name: str) -> str:
        return self._drafts.text(name)

    def write(self, name: str, text: str) -> None:
        self._drafts.write(name, text)
        self.changed.emit()

    def reset(self, name: str) -> None:
        self._replace({name: EXERCISES[name].stub})

    def open_file(self, path: Path) -> None:
        """Put a file's functions into the editors. Nothing is run, and it can be undone."""

    def save_file(self, path: Path) -> None:
        """Write all five functions as one Python file."""

    def _replace(self, texts: Mapping[str, str]) -> None:
        for name, text in texts.items():
            self._drafts.write(name, text)
            self.replaced.emit(name)
        self.changed.emit()

    # Hints

    def hints_shown(self, name: str) -> tuple[str, ...]:
        return EXERCISES[name].hints[: self._hint_counts[name]]

    def has_more_hints(self, name: str) -> bool:
        return self._hint_counts[name] < len(EXERCISES[name].hints)

    def next_hint(self, name: str) -> None:
        self._hint_counts[name] += 1
        self.changed.emit()

    # Checking

    @property
    def is_checking(self) -> bool:
        """Whether `check` or `check_drawing` is under way."""
        return False

    def has_passed(self, name: str) -> bool:
        """Whether the text as it stands has passed. After a restart, it can without a mark."""
        return self._drafts.has_passed(name)

    def is_outdated(self, name: str) -> bool:
        """Whether the function has been edited since it was given its mark."""
        return name in self.marks and self._checked_texts[name] != self.text(name)

    def check(self) -> None:
        """Mark all five functions, in a job."""

    def check_drawing(self) -> None:
        """Run their `scores` and `softmax` on the drawing, with the weights that they trained."""

    # Training

    @property
    def is_training(self) -> bool:
        return False

    @property
    def can_check_drawing(self) -> bool:
        """Whether there is a drawing, and weights of their own to read it with."""
        return False

    def train(self) -> None:
        """Train on MNIST with their functions, whether or not those pass."""

    def stop(self) -> None:
        """Stop the check or the training."""
