"""A training loop that stands in for the engine's, and leaves the learning to a student's code.

The engine still measures each epoch's weights, so a run's curves are true of its model.
"""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, field

import numpy as np

from digitpad import progress
from digitpad.course.homework.code_files.source import CodePiece
from digitpad.course.homework.desk.output import Output
from digitpad.course.homework.running.epoch import Halt
from digitpad.course.homework.running.process import StudentProcess
from digitpad.engine.fast.matrices import PixelRows
from digitpad.engine.fitting import Epoch, Schedule
from digitpad.engine.network import Layer, flatten
from digitpad.engine.objective import Objective
from digitpad.engine.optimizers import Ending, Optimizer
from digitpad.engine.swings import ObjectiveCurve
from digitpad.errors import DivergedError

LARGEST_WEIGHT = 1e12  # a model is kept in single precision, in which larger ones may overflow

WENT_UPHILL = "The run diverged: your code’s steps left the loss higher than it began."
BLEW_UP = "The run diverged: your code’s steps made the weights too large to calculate with."


@dataclass(eq=False)
class OwnLoop:
    """The loop of one run. The trainer's thread calls it, and it notes what the code did."""

    pieces: Sequence[CodePiece]
    rate: float
    own_loss: float | None = None
    """The mean of what their `loss` gave during the newest epoch."""
    curve: ObjectiveCurve = field(default_factory=ObjectiveCurve)
    """The engine's measure of the loss, from before the first epoch on."""
    halt: Halt | None = None
    output: Output = field(default_factory=Output)

    def __call__(
        self, objective: Objective, optimizer: Optimizer, schedule: Schedule
    ) -> Generator[Epoch, None, None]:
        """Yield what the engine's `fit` would. Their `step` takes the optimizer's place."""
        progress.report("Starting your code")
        with StudentProcess(self.pieces) as process:
            try:
                yield from self._epochs(process, objective, schedule)
            finally:
                self.output = Output(process.printed, tuple(process.remarks))

    def _epochs(
        self, process: StudentProcess, objective: Objective, schedule: Schedule
    ) -> Generator[Epoch, None, None]:
        pixels: object = objective.features
        assert isinstance(pixels, PixelRows)
        process.hold_rows(pixels.images, objective.targets)
        batch_size = schedule.batch_size or objective.count
        random = np.random.default_rng(schedule.seed)

        (start,) = objective.start
        layer = Layer(start.weights.astype(float), start.bias.astype(float))  # as NumPy's zeros are
        epoch = self._measured(0, layer, objective)
        yield epoch
        for number in range(1, schedule.epochs + 1):
            order = random.permutation(objective.count)
            learnt = process.train_epoch(layer.weights, layer.bias, order, batch_size, self.rate)
            if isinstance(learnt, Halt):
                self.halt = learnt
                self._refuse_if_run_away()
                raise progress.Cancelled  # as after Stop, any whole epochs are kept
            self.own_loss = learnt.loss
            layer = Layer(learnt.weights, learnt.bias)
            epoch = self._measured(number, layer, objective)
            yield epoch
        self._refuse_if_run_away()
        yield epoch._replace(ending=Ending.OUT_OF_EPOCHS)

    def _measured(self, number: int, layer: Layer, objective: Objective) -> Epoch:
        parameters = flatten([layer])
        if not (np.abs(parameters) < LARGEST_WEIGHT).all():
            raise DivergedError(BLEW_UP)
        parameters = parameters.astype(objective.features.dtype)
        measures = objective.measure(parameters)
        self.curve.values.append(measures.loss)
        return Epoch(number, parameters, measures, state=None)

    def _refuse_if_run_away(self) -> None:
        """Raise if the loss has run away. Call this last, so that the student sees it rise."""
        if self.curve.has_run_away():
            raise DivergedError(WENT_UPHILL)
