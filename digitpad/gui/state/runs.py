"""This window's training runs: the finished ones, the one in progress and those in line."""

from collections import deque
from collections.abc import Sequence
from itertools import count

from PySide6.QtCore import QObject, QTimer, Signal

from digitpad.gui.state.job import Job, Messages
from digitpad.gui.state.run import Run
from digitpad.gui.state.sources import Source
from digitpad.gui.state.worker import Worker
from digitpad.ink.strokes import Drawing
from digitpad.training import Snapshot
from digitpad.training.prepare import prepared
from digitpad.training.recipe import Recipe
from digitpad.wording import ENDINGS

MAX_RUNS = 16
REDRAW_MS = 150


class Runs(QObject):
    changed = Signal()
    """Anything about any run, at most a few times a second."""
    began = Signal(object)
    ended = Signal(object, bool)
    """The run, and whether it was saved as "Last run"."""

    def __init__(self, parent: QObject, messages: Messages) -> None:
        super().__init__(parent)
        self.all: list[Run] = []
        self.stage = ""
        self._messages, self._numbers, self._delay = messages, count(1), 0.0
        self._worker: Worker | None = None
        self.preparing = Job(self)
        self._waiting: deque[Worker] = deque()
        self._redraw = QTimer(self, singleShot=True, interval=REDRAW_MS)
        self._redraw.timeout.connect(self.changed)

    @property
    def active(self) -> Run | None:
        return self._worker.served if self._worker else None

    @property
    def paused(self) -> bool:
        return bool(self._worker and self._worker.paused)

    def start(
        self,
        recipe: Recipe,
        source: Source,
        drawings: Sequence[Drawing] = (),
        lesson_name: str = "",
        one_step: bool = False,
    ) -> None:
        number = next(self._numbers)
        run = Run(number, lesson_name or f"Run {number}", recipe, source.name, bool(lesson_name))
        self._waiting.append(Worker(run, source, drawings))
        if one_step:
            self._waiting[-1].step()
        self._next()

    def prepare(self, recipe: Recipe, source: Source, drawings: Sequence[Drawing]) -> None:
        """Get ready for a run that may be started. What goes wrong is told only if it is."""
        if not self._worker:
            self.preparing.start(lambda: prepared(recipe, source.load("training"), drawings), id)

    def toggle_pause(self) -> None:
        if self._worker:
            self._worker.set_paused(not self._worker.paused)
            self.changed.emit()

    def step(self) -> None:
        if self._worker:
            self._worker.step()
            self.changed.emit()

    def stop(self) -> None:
        self._waiting.clear()
        self.preparing.cancel()
        if self._worker:
            self._worker.stop()

    def set_delay(self, seconds: float) -> None:
        """The wait after each epoch, so that a quick run can be watched."""
        self._delay = seconds
        if self._worker:
            self._worker.delay = seconds

    def show(self, runs: Sequence[Run], shown: bool) -> None:
        for run in runs:
            run.shown = shown
        self.changed.emit()

    def clear(self) -> None:
        self.all = [run for run in self.all if run is self.active]
        self.changed.emit()

    def close(self) -> None:
        self.stop()
        if self._worker:
            self._worker.wait()
            self._finish()
        self._redraw.stop()

    def _next(self) -> None:
        if self._waiting and not self._worker:
            worker = self._worker = self._waiting.popleft()
            worker.delay = self._delay
            worker.stepped.connect(self._record)
            worker.staged.connect(self._set_stage)
            worker.finished.connect(self._finish)
            self.all, self.stage = [*self.all[1 - MAX_RUNS :], worker.served], "Starting"
            worker.start()
        self.changed.emit()

    def _set_stage(self, run: Run, stage: str) -> None:
        if run is self.active:
            self.stage = stage
            self._redraw_soon()

    def _record(self, run: Run, snapshot: Snapshot) -> None:
        if run is self.active:
            is_first = not run.frames
            run.record(snapshot)
            if is_first:
                self.began.emit(run)
            self._redraw_soon()

    def _redraw_soon(self) -> None:
        if not self._redraw.isActive():
            self._redraw.start()

    def _finish(self) -> None:
        if (worker := self._worker) is None:
            return
        worker.wait()  # `finished` comes just before the thread's very end
        self._worker, run = None, worker.served
        run.diverged = worker.diverged
        stopped = f"Stopped at epoch {run.epoch:,}." if run.epoch else "Stopped before it began."
        ending = worker.last and worker.last.ending
        run.ending = worker.error or (ENDINGS[ending] if ending else stopped)
        if worker.error and not (run.is_lesson and run.diverged):
            self._messages.error.emit(worker.error)
        if not run.frames:
            self.all = [other for other in self.all if other is not run]
        self.ended.emit(run, worker.saved)
        self._next()
