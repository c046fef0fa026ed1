"""The training thread: it loops over `train`, emits each snapshot, and waits when told to."""

import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from threading import Condition, Thread

from PySide6.QtCore import QObject, Signal

from digitpad import progress
from digitpad.errors import DigitpadError, DivergedError
from digitpad.files.store import library
from digitpad.gui.state.job import OUT_OF_MEMORY
from digitpad.gui.state.run import Run
from digitpad.gui.state.sources import Source
from digitpad.ink.strokes import Drawing
from digitpad.training import Snapshot, train


class Worker(QObject):
    """Each worker serves one run, and its signals name that run, since they can arrive late."""

    stepped = Signal(object, object)
    staged = Signal(object, str)
    finished = Signal()

    def __init__(self, run: Run, source: Source, drawings: Sequence[Drawing]) -> None:
        super().__init__()
        self.served, self._source, self._drawings = run, source, drawings
        self.paused, self.delay = False, 0.0
        self.last: Snapshot | None = None
        self.error, self.diverged, self.saved = "", False, False
        self._steps_allowed, self._stopped, self._gate = 0, False, Condition()

    def start(self) -> None:
        self._thread = Thread(target=self._run, name="digitpad-worker")
        self._thread.start()

    def wait(self) -> None:
        self._thread.join()

    def set_paused(self, paused: bool) -> None:
        with self._gate:
            self.paused, self._steps_allowed = paused, 0
            self._gate.notify()

    def step(self) -> None:
        with self._gate:
            self.paused = True
            self._steps_allowed += 1
            self._gate.notify()

    def stop(self) -> None:
        with self._gate:
            self._stopped = True
            self._gate.notify()

    def _run(self) -> None:
        try:
            with suppress(progress.Cancelled), progress.listening(self._listen):
                self._train()
            if self.last and self.last.epoch > 0 and not self.served.is_lesson:
                library.save(self.last.model, library.LAST_RUN, replace=True)
                self.saved = True
        except DigitpadError as error:
            self.error, self.diverged = str(error), isinstance(error, DivergedError)
        except MemoryError:
            self.error = OUT_OF_MEMORY
        except Exception as error:  # a bug: report it like one on the GUI thread
            sys.excepthook(type(error), error, error.__traceback__)
        finally:
            self.finished.emit()

    def _train(self) -> None:
        progress.report(f"Loading {self._source.name}")
        data = self._source.load("training")
        with closing(train(self.served.recipe, data, self._drawings)) as snapshots:
            for snapshot in snapshots:
                self.last = snapshot
                self.stepped.emit(self.served, snapshot)
                if not snapshot.ending:
                    self._wait_for_turn()

    def _wait_for_turn(self) -> None:
        with self._gate:
            self._gate.wait_for(lambda: self._stopped or self.paused, timeout=self.delay)
            self._gate.wait_for(lambda: self._stopped or not self.paused or self._steps_allowed)
            self._steps_allowed = max(self._steps_allowed - 1, 0)
        progress.report()

    def _listen(self, stage: str, fraction: float | None) -> None:
        if self._stopped:
            raise progress.Cancelled
        if stage:
            self.staged.emit(self.served, stage)
