"""The student's five functions in the window: writing, checking and training them."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np
from psygnal import Signal

from digitpad.course.homework.assignment import EXERCISES
from digitpad.course.homework.calls import CallTrouble, Failure
from digitpad.course.homework.checker.marks import Mark
from digitpad.course.homework.code_files.source import CodePiece
from digitpad.course.homework.desk.draft_files import merged, read_drafts, write_drafts
from digitpad.course.homework.desk.drafts import Drafts
from digitpad.course.homework.desk.output import Checked, Output, check_and_listen
from digitpad.course.homework.desk.own_reading import OwnReading, read_with
from digitpad.course.homework.desk.own_training import OwnTraining
from digitpad.course.homework.running.process import StudentProcess
from digitpad.engine.arrays import Array
from digitpad.model.trained import Model
from digitpad.workspace import Workspace
from digitpad.workspace.kept_run import Run

T = TypeVar("T")

NOT_TRAINED = "Your code has not trained any weights yet. Go back, and press Train."
DIVERGED = (
    "Your last run diverged, so it left no weights to read with. "
    "Go back, mend the slip, and press Train."
)
NOT_DRAWN = "Draw a digit on the pad first."


class Desk:
    """The student's code and its marks. Only `check`, `train` and `check_drawing` run the code."""

    changed = Signal()
    """Something here has changed. It also comes for each `write`."""
    passed = Signal(str)
    """The function of this name has just passed a check."""

    def __init__(self, users_work: Workspace) -> None:
        self.current = next(iter(EXERCISES))
        """The function in the editor."""
        self.marks: dict[str, Mark] = {}
        """What the last check said. See `is_outdated`."""
        self.outputs: dict[str, Output] = {}
        """What each function printed on the example that its mark shows."""
        self.reading_output = Output()
        self._drafts = Drafts(users_work.memory)
        self._checked_texts: dict[str, str] = {}
        self._trained_texts: dict[str, str] = {}
        self._trains_after_check = False
        self._offer_to_undo = ""
        """The remark on the last Reset or Open, until it is out of date."""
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
        self._training.ended.connect(self._follow_end_of_run)
        work.pad.changed.connect(self._follow_pad)

    def turn_to(self, name: str) -> None:
        self.current = name
        self._take_back_offer()
        self.changed.emit()

    def _announce(self) -> None:
        self.changed.emit()

    # Writing

    def text(self, name: str) -> str:
        return self._drafts.text(name)

    def write(self, name: str, text: str) -> None:
        if text != self.text(name):
            self._drafts.write(name, text)
            self._take_back_offer()
            self._forget_reading()
            self.changed.emit()

    def reset(self, name: str) -> None:
        self._replace({name: EXERCISES[name].stub}, f"The function “{name}” starts afresh.")

    def open_file(self, path: Path) -> None:
        """Put a file's functions into the editors. Nothing is run, and it can be undone."""

        def take(opened: dict[str, str]) -> None:
            texts = {name: merged(name, opened[name], self.text(name)) for name in EXERCISES}
            self._replace(texts, f"Opened {path.name}. Its code has not been run yet.")

        self._work.files.start(partial(read_drafts, path), take)

    def save_file(self, path: Path) -> None:
        """Write all five functions as one Python file."""
        messages = self._work.messages
        save = partial(write_drafts, self._drafts.texts(), path)
        self._work.files.queue(save, lambda _: messages.remark(f"Saved {path}."))

    def _replace(self, texts: Mapping[str, str], remark: str) -> None:
        """Replace some texts, with a remark that offers to undo that.

        The change stays out of the workspace's history, so that undoing strokes cannot reach it.
        """
        earlier = {name: self.text(name) for name in texts if texts[name] != self.text(name)}
        for name in earlier:
            self._drafts.write(name, texts[name])
        self._forget_reading()
        self.changed.emit()
        undo = partial(self._replace, earlier, "Your earlier code is back.")
        self._work.messages.remark(remark, {"Undo": undo} if earlier else {})
        self._offer_to_undo = remark

    def _take_back_offer(self) -> None:
        if self._offer_to_undo:
            self._work.messages.outdated.emit(self._offer_to_undo)
            self._offer_to_undo = ""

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

    def has_failed(self, name: str) -> bool:
        """Whether the text as it stands has been checked, and did not pass."""
        is_marked = name in self.marks and not self.is_outdated(name)
        return is_marked and not self.marks[name].passed

    def check(self) -> None:
        """Mark all five functions, in a job."""
        texts = self._drafts.texts()

        def take(checked: Checked) -> None:
            self.marks = checked.marks
            self.outputs = checked.outputs
            self._checked_texts = texts
            for name, mark in self.marks.items():
                self._drafts.note_check(name, texts[name], mark.passed)
                if mark.passed:
                    self.passed.emit(name)
            if self._trains_after_check:
                self._train_what_was_checked()

        self._run_apart(check_and_listen, take)

    def _run_apart(self, work: Callable[[StudentProcess], T], then: Callable[[T], object]) -> None:
        """Give `work` their code, in a process of its own. An earlier check gives way."""
        pieces = pieces_of(self._drafts.texts())

        def run() -> T:
            with StudentProcess(pieces) as process:
                return work(process)

        def take(result: T) -> None:
            then(result)
            self.changed.emit()

        self._trains_after_check = False
        self._job.start(run, take)

    # Training

    @property
    def is_training(self) -> bool:
        """Whether `train` is under way, which begins with a check."""
        return self._training.is_under_way or (self._trains_after_check and self.is_checking)

    @property
    def run(self) -> Run | None:
        """The run that the code is training, or trained last."""
        return self._training.run

    @property
    def model(self) -> Model | None:
        """That run's newest weights. A stored run's are read from disk when the pad takes them."""
        if self.run and self.run.frames:
            return self.run.frames[-1]
        choice = self._work.models.choice
        return choice.model if self.run and choice.run is self.run else None

    @property
    def training_output(self) -> Output:
        loop = self._training.loop
        return loop.output if loop else Output()

    @property
    def has_changed_since_training(self) -> bool:
        return self._trained_texts != self._drafts.texts()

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
        """Check their functions, and then train on MNIST, whether or not they pass."""
        if self.is_training:
            return
        if self._checked_texts == self._drafts.texts():
            self._train_what_was_checked()
        else:
            self.check()
            self._trains_after_check = True
            self.changed.emit()

    def _train_what_was_checked(self) -> None:
        self._trains_after_check = False
        self._trained_texts = self._checked_texts
        failing = [name for name, mark in self.marks.items() if not mark.passed]
        self._training.start(pieces_of(self._trained_texts), failing)

    def stop(self) -> None:
        """Stop the check or the training."""
        self._job.cancel()
        self._training.stop()

    def bring_back_run(self) -> None:
        """Put their newest run on the plots, and their newest model on the pad."""
        self._trains_after_check = False  # a change of step ends any training
        self._take_back_offer()
        self._training.bring_back()

    def _follow_end_of_run(self) -> None:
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
    def has_read(self) -> bool:
        """Whether the code as it stands has ever read a drawing rightly."""
        return self._drafts.has_read()

    @property
    def weights_are_on_pad(self) -> bool:
        """Whether the pad's own answer comes from the weights that their code trained."""
        return self.has_weights and self._work.models.choice.run is self._training.trained

    @property
    def whose_weights(self) -> str:
        """A sentence on the weights that read the drawing, or on why there are none."""
        trained = self._training.trained
        newest = self._training.newest
        has_diverged = newest is not None and newest.record.diverged
        if not trained:
            return DIVERGED if has_diverged else NOT_TRAINED
        whose = f"The weights are those of “{trained.name}”."
        if newest is None or newest is trained:
            return whose
        return f"{whose} Your last run {'diverged' if has_diverged else 'was stopped early'}."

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

        def read(process: StudentProcess) -> tuple[OwnReading, Output]:
            assert trained
            reading = read_with(process, image, trained.model())
            return reading, Output(process.printed, tuple(process.remarks))

        def take(outcome: tuple[OwnReading, Output]) -> None:
            if self._read_image is image:  # neither the drawing nor the code has changed since
                self._reading, self.reading_output = outcome
                self._drafts.note_reading(self.reads_rightly)

        if trained and image.any():
            self._run_apart(read, take)
        else:
            reason = NOT_DRAWN if trained else self.whose_weights
            self._reading = OwnReading(Failure(CallTrouble.MISSING, reason))
            self.changed.emit()

    def _follow_pad(self) -> None:
        read_image = self._read_image
        if read_image is not None and not np.array_equal(read_image, self._work.pad.image):
            self._forget_reading()
            self.changed.emit()

    def _forget_reading(self) -> None:
        self._reading = None
        self._read_image = None
        self.reading_output = Output()


def pieces_of(texts: Mapping[str, str]) -> list[CodePiece]:
    return [CodePiece(name, text) for name, text in texts.items()]
