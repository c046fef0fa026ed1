"""The student's five functions in the window: writing, checking and training them."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np
from psygnal import Signal

from digitpad.course.homework.assignment import EXERCISES
from digitpad.course.homework.calls import Caller, Failure, Trouble
from digitpad.course.homework.checking import check_all
from digitpad.course.homework.draft_files import merged, read_drafts, write_drafts
from digitpad.course.homework.drafts import Drafts
from digitpad.course.homework.marks import Mark
from digitpad.course.homework.own_loop import OwnLoop
from digitpad.course.homework.own_reading import OwnReading, read_with
from digitpad.course.homework.own_training import OwnTraining
from digitpad.course.homework.process import StudentProcess
from digitpad.course.homework.source import Piece
from digitpad.engine.arrays import Array
from digitpad.workspace import Workspace
from digitpad.workspace.kept_run import Run

T = TypeVar("T")

NOT_TRAINED = "Your code has not trained any weights yet. Go back, and press Train."
NOT_DRAWN = "Draw a digit on the pad first."


class Desk:
    """Only `check`, `train` and `check_drawing` run the student's code."""

    changed = Signal()
    """Something here has changed. It also comes for each `write`."""
    passed = Signal(str)
    """The function of this name has just passed a check."""

    def __init__(self, users_work: Workspace) -> None:
        self.current = next(iter(EXERCISES))
        """The function in the editor."""
        self.marks: dict[str, Mark] = {}
        """What the last check said. See `is_outdated`."""
        self.printed = ""
        """What the code printed when it last ran, for whichever reason."""
        self.remarks: tuple[str, ...] = ()
        """A sentence for each statement outside the functions that failed then."""
        self._drafts = Drafts(users_work.memory)
        self._checked_texts: dict[str, str] = {}
        self._hint_counts = dict.fromkeys(EXERCISES, 0)
        self._reading: OwnReading | None = None
        self._read_image: Array | None = None
        """The image that their code has read, or is reading."""
        self._job = users_work.job()
        self._job.busy_changed.connect(self._announce)
        self._take_in_hand(users_work)

    def move_to(self, work: Workspace) -> None:
        """Train and read in another workspace from now on, since a lesson has opened or closed."""
        self._job.cancel()
        self._work.pad.changed.disconnect(self._follow_pad)
        self._training.changed.disconnect(self._announce)
        self._take_in_hand(work)

    def _take_in_hand(self, work: Workspace) -> None:
        self._work = work
        self._training = OwnTraining(work)
        self._forget_reading()
        self._training.changed.connect(self._announce)
        self._training.ended.connect(self._take_output_of)
        work.pad.changed.connect(self._follow_pad)

    def turn_to(self, name: str) -> None:
        self.current = name
        self.changed.emit()

    def _announce(self) -> None:
        self.changed.emit()

    # Writing

    def text(self, name: str) -> str:
        return self._drafts.text(name)

    def write(self, name: str, text: str) -> None:
        if text != self.text(name):
            self._drafts.write(name, text)
            self._forget_reading()
            self.changed.emit()

    def reset(self, name: str) -> None:
        self._replace({name: EXERCISES[name].stub}, f"The function “{name}” starts afresh.")

    def open_file(self, path: Path) -> None:
        """Put a file's functions into the editors. Nothing is run, and it can be undone."""

        def take(opened: dict[str, str]) -> None:
            texts = {name: merged(name, opened[name], self.text(name)) for name in EXERCISES}
            self._replace(texts, f"Opened {path.name}. Press Check to run it.")

        self._work.files.start(partial(read_drafts, path), take)

    def save_file(self, path: Path) -> None:
        """Write all five functions as one Python file."""
        messages = self._work.messages
        save = partial(write_drafts, self._drafts.texts(), path)
        self._work.files.queue(save, lambda _: messages.remark(f"Saved {path}."))

    def _replace(self, texts: Mapping[str, str], remark: str) -> None:
        """This stays out of the workspace's history, or undoing strokes could reach the code."""
        earlier = {name: self.text(name) for name in texts if texts[name] != self.text(name)}
        for name in earlier:
            self._drafts.write(name, texts[name])
        self._forget_reading()
        self.changed.emit()
        undo = partial(self._replace, earlier, "Your earlier code is back.")
        self._work.messages.remark(remark, {"Undo": undo} if earlier else {})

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
        return self._job.busy

    def has_passed(self, name: str) -> bool:
        """Whether the text as it stands has passed. After a restart, it can without a mark."""
        return self._drafts.has_passed(name)

    def is_outdated(self, name: str) -> bool:
        """Whether the function has been edited since it was given its mark."""
        return name in self.marks and self._checked_texts[name] != self.text(name)

    def check(self) -> None:
        """Mark all five functions, in a job."""
        texts = self._drafts.texts()

        def take(marks: dict[str, Mark]) -> None:
            self.marks = marks
            self._checked_texts = texts
            for name, mark in marks.items():
                self._drafts.note_check(name, texts[name], mark.passed)
                if mark.passed:
                    self.passed.emit(name)

        self._run_apart(check_all, take)

    def _run_apart(self, work: Callable[[Caller], T], then: Callable[[T], object]) -> None:
        """Give `work` their code, in a process of its own. An earlier check gives way."""
        pieces = self._pieces()

        def run() -> tuple[T, str, tuple[str, ...]]:
            with StudentProcess(pieces) as process:
                return work(process), process.printed, tuple(process.remarks)

        def take(outcome: tuple[T, str, tuple[str, ...]]) -> None:
            result, self.printed, self.remarks = outcome
            then(result)
            self.changed.emit()

        self._job.start(run, take)

    def _pieces(self) -> list[Piece]:
        return [Piece(name, text) for name, text in self._drafts.texts().items()]

    # Training

    @property
    def is_training(self) -> bool:
        return self._training.is_under_way

    @property
    def run(self) -> Run | None:
        """The run that the code is training, or trained last."""
        return self._training.run

    @property
    def own_loss(self) -> float | None:
        """The mean of what their `loss` gave during that run's newest epoch."""
        loop = self._training.loop
        return loop.own_loss if loop else None

    @property
    def training_report(self) -> str:
        """How that run went, once it has ended. Code stands between backticks."""
        return self._training.report.text

    @property
    def training_went_well(self) -> bool:
        return self._training.report.went_well

    def train(self) -> None:
        """Train on MNIST with their functions, whether or not those pass."""
        not_passed = [name for name in EXERCISES if not self.has_passed(name)]
        self._training.start(self._pieces(), not_passed)

    def stop(self) -> None:
        """Stop the check or the training."""
        self._job.cancel()
        self._training.stop()

    def bring_back_run(self) -> None:
        """Put their newest run on the plots, and their newest model on the pad."""
        self._training.bring_back()

    def _take_output_of(self, loop: OwnLoop) -> None:
        self.printed = loop.printed
        self.remarks = loop.remarks
        self._forget_reading()
        self.changed.emit()

    # Reading a drawing

    @property
    def own_reading(self) -> Array | Failure | None:
        """Their ten probabilities for the drawing. It is None until checked, and after a change."""
        return self._reading.outcome if self._reading else None

    @property
    def reads_rightly(self) -> bool:
        """Whether those are the probabilities that the engine gives with the same weights."""
        return self._reading is not None and self._reading.is_right

    @property
    def has_weights(self) -> bool:
        """Whether their code has trained a model, and the run is still there."""
        return self._training.trained is not None

    @property
    def can_check_drawing(self) -> bool:
        """Whether there is a drawing, and weights of their own to read it with."""
        return bool(self._work.pad.image.any()) and self.has_weights

    def check_drawing(self) -> None:
        """Run their `scores` and `softmax` on the drawing, with the weights that they trained."""
        trained = self._training.trained
        if trained:
            self._work.models.pick_run(trained)  # the pad draws its image to suit its model
        image = self._work.pad.image
        self._read_image = image

        def take(reading: OwnReading) -> None:
            if self._read_image is image:  # neither the drawing nor the code has changed since
                self._reading = reading

        if trained and image.any():
            self._run_apart(lambda caller: read_with(caller, image, trained.model()), take)
        else:
            take(OwnReading(Failure(Trouble.MISSING, NOT_DRAWN if trained else NOT_TRAINED)))
            self.changed.emit()

    def _follow_pad(self) -> None:
        read_image = self._read_image
        if read_image is not None and not np.array_equal(read_image, self._work.pad.image):
            self._forget_reading()
            self.changed.emit()

    def _forget_reading(self) -> None:
        self._reading = None
        self._read_image = None
