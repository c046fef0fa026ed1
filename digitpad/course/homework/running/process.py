"""A student's code, run in a process of its own.

That spares digitpad its hangs and crashes. It is no sandbox: the code has the user's rights.
"""

import time
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self, cast

import numpy as np

from digitpad.course.homework.assignment import EXERCISES
from digitpad.course.homework.calls import Answer, Arguments, Failure
from digitpad.course.homework.code_files.source import CodePiece
from digitpad.course.homework.running.epoch import Halt, LearntEpoch
from digitpad.course.homework.running.protocol import Call, Request, Train
from digitpad.course.homework.running.script import Script
from digitpad.course.homework.running.watched_child import (
    TO_START,
    Allowance,
    Printout,
    StoppedError,
    WatchedChild,
)
from digitpad.engine.arrays import Array, Bias, Images, Targets, Weights
from digitpad.errors import DigitpadError

TO_ANSWER = Allowance(working=2, in_all=6)
TO_TRAIN = Allowance(working=5, in_all=15)  # for each call; plain loops are slow on a whole batch
SLOW_SCRIPT = 3  # seconds in top-level statements, apart from definitions and imports
DID_NOT_START = "The process that runs the code did not start."
LONGEST_CAUSE = 300  # characters, from the end of what it printed


class StudentProcess:
    """A context manager, and a `Caller`. Whatever waits for it can be cancelled by `progress`.

    The process starts at the first call, and afresh after one that had to be stopped.
    """

    def __init__(self, pieces: Sequence[CodePiece]) -> None:
        self._script = Script(pieces)
        self._printout = Printout()
        self._child: WatchedChild | None = None

    def __enter__(self) -> Self:
        self._temporary = TemporaryDirectory(prefix="digitpad-", ignore_cleanup_errors=True)
        self._folder = Path(self._temporary.name)
        self._images_file = str(self._folder / "images.npy")
        self._targets_file = str(self._folder / "targets.npy")
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()
        self._temporary.cleanup()

    @property
    def printed(self) -> str:
        """What the code has printed. If that was cut short, its last line says so."""
        return str(self._printout)

    @property
    def remarks(self) -> list[str]:
        """Sentences on the top-level statements that failed."""
        return self._script.remarks

    def __call__(self, name: str, arguments: Arguments) -> Answer | Failure:
        self._load()
        unmade = self._script.failure_to_make(name)
        if unmade:
            return unmade
        try:
            outcome = cast(Answer | Failure, self._ask(Call(name, arguments), TO_ANSWER))
        except StoppedError as stop:
            return stop.failure
        return self._script.explained(name, outcome) if isinstance(outcome, Failure) else outcome

    def hold_rows(self, images: Images, targets: Targets) -> None:
        """Give it the rows to train on. The images are bytes, which it divides by 255."""
        try:
            np.save(self._images_file, images.reshape(len(images), -1))
            np.save(self._targets_file, targets)
        except OSError:
            raise DigitpadError(f"There is no room for the images in {self._folder}.") from None

    def train_epoch(
        self, weights: Weights, bias: Bias, order: Array, batch_size: int, rate: float
    ) -> LearntEpoch | Halt:
        """Train on the rows that `order` numbers, which may be only some of those held."""
        self._load()
        for name in EXERCISES:
            unmade = self._script.failure_to_make(name)
            if unmade:
                return Halt(name, unmade)
        request = Train(
            self._images_file, self._targets_file, weights, bias, order, batch_size, rate
        )
        try:
            outcome = cast(LearntEpoch | Halt, self._ask(request, TO_TRAIN))
        except StoppedError as stop:
            return Halt(stop.function or "scores", stop.failure)
        if isinstance(outcome, Halt):
            return Halt(outcome.function, self._script.explained(outcome.function, outcome.failure))
        return outcome

    def _load(self) -> None:
        """Start a process, unless there is one, and run the top-level statements in it.

        If a statement has to be stopped, the process ends. The next one leaves that statement out.
        """
        while not self._child:
            try:
                self._start()
                self._run_statements()
            except BaseException:  # a process that was loaded halfway must not be used
                self._stop()
                raise

    def _start(self) -> None:
        working_folder = self._folder / "work"
        try:
            working_folder.mkdir(parents=True, exist_ok=True)
            self._child = WatchedChild(working_folder, self._printout)
            self._child.reply(TO_START)
        except OSError as error:
            raise DigitpadError(f"{DID_NOT_START} {error}") from None
        except StoppedError as stop:
            self._stop()  # so that all of its printing has been read
            cause = self.printed.strip()[-LONGEST_CAUSE:] or stop.failure.message
            raise DigitpadError(f"{DID_NOT_START} {cause}") from None

    def _run_statements(self) -> None:
        seconds = 0.0
        for entry in self._script.to_run():
            started = time.monotonic()
            request = entry.request
            entry.has_run = True
            try:
                outcome = self._ask(request, TO_ANSWER)
            except StoppedError as stop:
                entry.failure = stop.failure
                entry.was_stopped = True
                self._script.is_slow = True
                return
            entry.failure = outcome if isinstance(outcome, Failure) else None
            if not entry.statement.defines:
                seconds += time.monotonic() - started
            if seconds > SLOW_SCRIPT:
                self._script.is_slow = True

    def _ask(self, request: Request, allowance: Allowance) -> object:
        assert self._child
        try:
            return self._child.ask(request, allowance)
        except BaseException:  # a late reply would be taken for the next request's
            self._stop()
            raise

    def _stop(self) -> None:
        if self._child:
            self._child.stop()
            self._child = None
