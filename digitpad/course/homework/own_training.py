"""Train a student's code as an ordinary run, and remember the weights that it made."""

from collections.abc import Sequence

from psygnal import Signal

from digitpad.course.homework.own_loop import OwnLoop
from digitpad.course.homework.source import Piece
from digitpad.course.homework.training_report import Report, report_of
from digitpad.training.catalogue import BUILT_IN
from digitpad.workspace import Workspace
from digitpad.workspace.kept_run import Run
from digitpad.workspace.trainer import Order

RUN_NAME = "My code"
TRAINED = "code_run"  # its key in the user's memory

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


class OwnTraining:
    """The runs of a student's code in one workspace."""

    changed = Signal()
    ended = Signal(OwnLoop)

    def __init__(self, work: Workspace) -> None:
        self.run: Run | None = None
        """The run that is in progress, or else the newest."""
        self.report = Report()
        self.loop: OwnLoop | None = None
        """The loop that was ordered last."""
        self._work = work
        self._not_passed: Sequence[str] = ()
        work.trainer.changed.connect(self._follow_trainer)
        work.trainer.ended.connect(self._run_ended)
        work.runs.removed.connect(self._forget)

    @property
    def is_under_way(self) -> bool:
        trainer = self._work.trainer
        return any(map(self._is_own, (trainer.order, *trainer.waiting)))

    @property
    def trained(self) -> Run | None:
        """The newest of their runs that left a model, even if that was before a restart."""
        run_id = self._work.lasting_memory.get(TRAINED, "")
        run = self._work.runs.get(run_id) if run_id else None
        return run if run and run.has_model else None

    def start(self, pieces: Sequence[Piece], not_passed: Sequence[str]) -> None:
        if self.is_under_way:
            return
        self.loop = OwnLoop(pieces, RATE)
        self.run = None
        self.report = Report()
        self._not_passed = not_passed
        self._work.runs.hide_all()
        recipe = BUILT_IN.recipe(None, **CHOICES)
        self._work.trainer.start(Order(recipe, name=RUN_NAME, own_loop=self.loop))

    def stop(self) -> None:
        if self.is_under_way:
            self._work.trainer.stop()
            self.changed.emit()

    def bring_back(self) -> None:
        """Put their newest run on the plots, and their newest model on the pad."""
        trained = self.trained
        if not self.loop:
            self.run = trained
        if self.run:
            self._work.runs.show([self.run])
        if trained:
            self._work.models.pick_run(trained)
        self.changed.emit()

    def _is_own(self, order: Order | None) -> bool:
        return order is not None and self.loop is not None and order.own_loop is self.loop

    def _follow_trainer(self) -> None:
        if self._is_own(self._work.trainer.order):
            self.run = self._work.trainer.active
        self.changed.emit()

    def _run_ended(self, run: Run) -> None:
        if run is not self.run or not self.loop:
            return
        self.report = report_of(run, self.loop, self._not_passed)
        if not run.has_ended:
            self.run = None
        elif run.has_model:
            self._work.lasting_memory.set(TRAINED, run.id)
            self._work.models.pick_run(run)  # a change of step may have picked the run before
        self.ended.emit(self.loop)

    def _forget(self, deleted: Sequence[Run]) -> None:
        if self.run and self.run.has_ended and self.run in deleted:
            self.run = None
            self.report = Report()
            self.changed.emit()
