"""Train a student's code as an ordinary run, and remember the weights that it made."""

from collections.abc import Sequence

from psygnal import Signal

from digitpad.course.homework.code_files.source import CodePiece
from digitpad.course.homework.desk.own_loop import OwnLoop
from digitpad.course.homework.desk.training_report import TrainingReport, report_of
from digitpad.training.catalogue import BUILT_IN
from digitpad.workspace import Workspace
from digitpad.workspace.kept_run import Run
from digitpad.workspace.trainer import Order

RUN_NAME = "My code"
# Keys in the user's memory
TRAINED = "code_run"
NEWEST = "code_newest_run"

# Large batches make an epoch short, so that the weights are seen to form.
RATE = 0.5
CHOICES = {
    "features": "pixels",
    "optimizer": "sgd",
    "l2": 0,
    "learning_rate": RATE,
    "batch_size": 500,
    "epochs": 20,
    "limit": 20_000,
}


def name_for(number: int, failing: Sequence[str]) -> str:
    name = f"{RUN_NAME} {number}"
    return f"{name} (slip in {', '.join(failing)})" if failing else name


class OwnTraining:
    """The runs of a student's code in one workspace."""

    changed = Signal()
    ended = Signal()

    def __init__(self, work: Workspace) -> None:
        self.run: Run | None = None
        """The run that is in progress, or else the newest."""
        self.report = TrainingReport()
        self.loop: OwnLoop | None = None
        """The loop that was ordered last."""
        self._work = work
        self._failing: Sequence[str] = ()
        work.trainer.changed.connect(self._follow_trainer)
        work.trainer.ended.connect(self._run_ended)
        work.runs.removed.connect(self._forget)

    @property
    def is_under_way(self) -> bool:
        trainer = self._work.trainer
        return any(map(self._is_own, (trainer.order, *trainer.waiting)))

    @property
    def trained(self) -> Run | None:
        """The run whose weights read the pad, even if it was trained before a restart.

        It is their newest that left a model, but a stopped run never replaces a finished one.
        """
        run = self._remembered(TRAINED)
        return run if run and run.has_model else None

    @property
    def newest(self) -> Run | None:
        """The last of their runs that was kept, however it ended."""
        return self._remembered(NEWEST)

    def _remembered(self, key: str) -> Run | None:
        run_id = self._work.lasting_memory.get(key, "")
        return self._work.runs.get(run_id) if run_id else None

    def start(self, pieces: Sequence[CodePiece], failing: Sequence[str]) -> None:
        if self.is_under_way:
            return
        self.loop = OwnLoop(pieces, RATE)
        self.run = None
        self.report = TrainingReport()
        self._failing = failing
        self._work.runs.hide_all()
        recipe = BUILT_IN.recipe(None, **CHOICES)
        _, number = self._work.runs.next_place()
        self._work.trainer.start(Order(recipe, name=name_for(number, failing), own_loop=self.loop))

    def stop(self) -> None:
        if self.is_under_way:
            self._work.trainer.stop()
            self.changed.emit()

    def bring_back(self) -> None:
        """Put their newest run on the plots, and their newest model on the pad."""
        trained = self.trained
        if trained and self.run and self._gives_way(self.run) and not self.is_under_way:
            self.loop = None
            self.report = TrainingReport()
        if not self.loop:
            self.run = trained
        if self.run:
            self._work.runs.show([self.run])
        if trained:
            self._work.models.pick_run(trained)
        self.changed.emit()

    def _gives_way(self, run: Run) -> bool:
        """Whether the run was cut short, while an earlier one was finished."""
        trained = self.trained
        return run.was_stopped and trained is not None and trained.record.outcome == "own_code"

    def _is_own(self, order: Order | None) -> bool:
        return order is not None and self.loop is not None and order.own_loop is self.loop

    def _follow_trainer(self) -> None:
        if self._is_own(self._work.trainer.order):
            self.run = self._work.trainer.active
        self.changed.emit()

    def _run_ended(self, run: Run) -> None:
        if run is not self.run or not self.loop:
            return
        self.report = report_of(run, self.loop, self._failing)
        if run.has_ended:
            self._work.lasting_memory.set(NEWEST, run.id)
        else:
            self.run = None
        if run.has_ended and run.has_model and not self._gives_way(run):
            self._work.lasting_memory.set(TRAINED, run.id)
        if self.trained:
            self._work.models.pick_run(self.trained)
        self.ended.emit()

    def _forget(self, deleted: Sequence[Run]) -> None:
        if self.run and self.run.has_ended and self.run in deleted:
            self.run = None
            self.report = TrainingReport()
            self.changed.emit()
