"""Work off the GUI thread, and the messages that come of it."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event
from time import monotonic
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from digitpad import progress
from digitpad.errors import DigitpadError

T = TypeVar("T")

OUT_OF_MEMORY = "There is not enough memory for that; try fewer rows."


class Messages(QObject):
    error = Signal(str)
    remark = Signal(str)
    offer = Signal(str, object)
    """An error, and the ways out of it: a button's text, with what it does."""

    @contextmanager
    def catching(self) -> Iterator[None]:
        try:
            yield
        except DigitpadError as error:
            self.error.emit(str(error))


class Job(QObject):
    """A thread for one kind of work. New work cancels the old, whose result is never delivered."""

    progressed = Signal(str, object)
    failed = Signal(str)
    busy_changed = Signal(bool)
    _finished = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="digitpad-job")
        self._cancelled: Event | None = None  # belongs to the work in hand
        self._closed = False
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._cancelled is not None

    def start(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """Call `work` in the thread, and `then` with its result back on the GUI thread."""
        if self._closed:
            return
        self.cancel()
        cancelled = self._cancelled = Event()
        future = self._thread.submit(self._run, work, cancelled)
        future.add_done_callback(lambda done: self._finished.emit((done, then, cancelled)))
        self.busy_changed.emit(True)

    def cancel(self) -> None:
        if self._cancelled:
            self._cancelled.set()
            self._cancelled = None
            self.busy_changed.emit(False)

    def close(self) -> None:
        self._closed = True
        self.cancel()
        self._thread.shutdown()

    def _run(self, work: Callable[[], T], cancelled: Event) -> T:
        last_told = 0.0

        def listen(stage: str, fraction: float | None) -> None:
            nonlocal last_told
            if cancelled.is_set():
                raise progress.Cancelled
            if stage and monotonic() - last_told > 0.05:
                last_told = monotonic()
                self.progressed.emit(stage, fraction)

        with progress.listening(listen):
            progress.report()
            return work()

    def _deliver(self, outcome: tuple[Future[Any], Callable[[Any], object], Event]) -> None:
        future, then, cancelled = outcome
        if cancelled.is_set():
            return
        self._cancelled = None
        self.busy_changed.emit(False)
        try:
            result = future.result()
        except (DigitpadError, MemoryError) as error:
            self.failed.emit(str(error) if isinstance(error, DigitpadError) else OUT_OF_MEMORY)
        else:
            then(result)


class FileJob(Job):
    """Reading and writing that the user asked for, and that only the user cancels."""

    def start(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        if self.busy:
            self.failed.emit("Another file is in progress. Wait for it, or cancel it below.")
        else:
            super().start(work, then)
