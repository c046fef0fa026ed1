"""Work in other threads. What comes of it reaches the workspace through its inbox."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from queue import SimpleQueue
from threading import Condition
from time import monotonic
from typing import Any, TypeVar

from psygnal import Signal

from digitpad import progress, remarks
from digitpad.errors import DigitpadError

T = TypeVar("T")

OUT_OF_MEMORY = "There is not enough memory for that; try fewer rows."
BETWEEN_REPORTS = 0.05  # seconds


def nothing(*_: object) -> None:
    pass


class Inbox:
    """Calls that jobs leave for the workspace's own thread, which alone may change it."""

    def __init__(self) -> None:
        self.jobs: list[Job] = []
        self._wake: Callable[[], object] = nothing
        self._calls: SimpleQueue[Callable[[], object]] = SimpleQueue()

    def post(self, call: Callable[[], object]) -> None:
        self._calls.put(call)
        self._wake()

    def connect(self, wake: Callable[[], object]) -> None:
        """`wake` is called once for each call, from any thread. Answer it with `deliver`."""
        self._wake = wake
        for _ in range(self._calls.qsize()):
            wake()

    def deliver(self) -> None:
        if not self._calls.empty():
            self._calls.get()()

    def close(self) -> None:
        """What is still on its way has nobody to go to."""
        self._calls, self._wake = SimpleQueue(), nothing

    def wait(self, until: Callable[[], object] | None = None) -> None:
        """Where there is no event loop: deliver until that holds, or until all work is done."""
        while not (until and until()) and any(job.busy for job in self.jobs):
            self._calls.get()()


@dataclass(eq=False)
class Task:
    then: Callable[[Any], object]
    after: Callable[[], object]
    must_finish: bool
    is_stopped: bool = False


class Job:
    """A thread for one kind of work, which it does in order. The work may be paused or slowed."""

    progressed = Signal(str, object)
    remarked = Signal(str)
    failed = Signal(str)
    busy_changed = Signal(bool)

    def __init__(self, inbox: Inbox, failed: Callable[[str], object] = nothing) -> None:
        self.paused, self.delay = False, 0.0
        self._inbox, self._thread = inbox, ThreadPoolExecutor(1, "digitpad-job")
        self._tasks: list[Task] = []
        self._gate, self._steps_allowed, self._is_closed = Condition(), 0, False
        self._in_hand: Task | None = None
        self.failed.connect(failed)
        inbox.jobs.append(self)

    @property
    def busy(self) -> bool:
        return bool(self._tasks)

    @property
    def has_queued_work(self) -> bool:
        return any(task.must_finish for task in self._tasks)

    def start(self, work: Callable[[], T], then: Callable[[T], object] = nothing) -> None:
        """Call `work` in the thread, and `then` with its result. It outdates what was started."""
        self.cancel()
        self._submit(work, Task(then, nothing, must_finish=False))

    def queue(
        self,
        work: Callable[[], T],
        then: Callable[[T], object] = nothing,
        after: Callable[[], object] = nothing,
    ) -> None:
        """The same, for work that must not be lost. `after` follows however it ends."""
        self._submit(work, Task(then, after, must_finish=True))

    def cancel(self) -> None:
        """End what was started, and drop its result."""
        if outdated := [task for task in self._tasks if not task.must_finish]:
            self._tasks = [task for task in self._tasks if task.must_finish]
            self._interrupt(outdated)
            self.busy_changed.emit(self.busy)

    def stop(self) -> None:
        """Raise Cancelled in all the work. What catches it, and returns, is still delivered."""
        self._interrupt(self._tasks)

    def close(self) -> None:
        self.cancel()
        self._is_closed = True
        self._thread.shutdown()

    def pause(self, paused: bool) -> None:
        with self._gate:
            self.paused, self._steps_allowed = paused, 0
            self._gate.notify()

    def step(self) -> None:
        with self._gate:
            self.paused = True
            self._steps_allowed += 1
            self._gate.notify()

    def wait_for_turn(self) -> None:
        """For the work to call between its steps."""
        task = self._in_hand
        assert task
        with self._gate:
            self._gate.wait_for(lambda: task.is_stopped or self.paused, timeout=self.delay)
            self._gate.wait_for(lambda: task.is_stopped or not self.paused or self._steps_allowed)
            self._steps_allowed = max(self._steps_allowed - 1, 0)
        progress.report()

    def tell(self, call: Callable[[], object]) -> None:
        """For the work to pass on what it has so far. It is dropped if the work is cancelled."""
        task = self._in_hand
        self._inbox.post(lambda: task in self._tasks and call())

    def _interrupt(self, tasks: list[Task]) -> None:
        with self._gate:
            for task in tasks:
                task.is_stopped = True
            self._gate.notify()

    def _submit(self, work: Callable[[], object], task: Task) -> None:
        if not self._is_closed:
            self._tasks.append(task)
            future = self._thread.submit(self._run, work, task)
            future.add_done_callback(lambda f: self._inbox.post(partial(self._deliver, f, task)))
            self.busy_changed.emit(True)

    def _run(self, work: Callable[[], T], task: Task) -> T:
        self._in_hand, last_told = task, 0.0

        def listen(stage: str, fraction: float | None) -> None:
            nonlocal last_told
            if task.is_stopped:
                raise progress.Cancelled
            if stage and (fraction is None or monotonic() - last_told > BETWEEN_REPORTS):
                last_told = monotonic()
                self.tell(partial(self.progressed.emit, stage, fraction))

        def pass_on(remark: str) -> None:
            self.tell(partial(self.remarked.emit, remark))

        with progress.listening(listen), remarks.listening(pass_on):
            progress.report()
            return work()

    def _deliver(self, future: Future[Any], task: Task) -> None:
        if task not in self._tasks:
            return
        self._tasks.remove(task)
        self.busy_changed.emit(self.busy)
        try:
            task.then(future.result())
        except (DigitpadError, MemoryError) as error:
            self.failed.emit(str(error) if isinstance(error, DigitpadError) else OUT_OF_MEMORY)
        except progress.Cancelled:
            pass
        finally:
            task.after()


class FileJob(Job):
    """Reading and writing that the user asked for.

    Opening a file to look at it is *started*. Exports and imports are *queued*: each waits its
    turn, closing waits for it, and only the user can cancel it.
    """

    def start(self, work: Callable[[], T], then: Callable[[T], object] = nothing) -> None:
        if any(not task.must_finish for task in self._tasks):
            self.failed.emit("Another file is in progress. Wait for it, or cancel it below.")
        else:
            super().start(work, then)

    def cancel_current(self) -> None:
        """End the work whose progress the user sees, and none that waits behind it."""
        current = self._tasks[:1]
        if current and current[0].must_finish:
            self._interrupt(current)
        else:
            self.cancel()
