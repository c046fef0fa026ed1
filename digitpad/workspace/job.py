"""Work in other threads. What comes of it reaches the workspace through its inbox."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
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
SECONDS_BETWEEN_REPORTS = 0.05


def nothing(*_: object) -> None:
    pass


class Inbox:
    """Calls that jobs leave for the workspace's own thread, which alone may change it.

    An inbox may lie within an outer one. Whoever delivers the outer inbox, or waits for its jobs,
    then does the same for the inner one.
    """

    def __init__(self, outer: Inbox | None = None) -> None:
        self.jobs: list[Job] = []
        self._outer = outer
        self._calls: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._wake: Callable[[], object] = nothing
        if outer:
            self.connect(partial(outer.post, self.deliver))

    def add_job(self, job: Job) -> None:
        self.jobs.append(job)
        if self._outer:
            self._outer.add_job(job)

    def post(self, call: Callable[[], object]) -> None:
        self._calls.put(call)
        self._wake()

    def connect(self, wake: Callable[[], object]) -> None:
        """Have `wake` called once for each posted call, in any thread. Answer it with `deliver`."""
        self._wake = wake
        for _ in range(self._calls.qsize()):
            wake()

    def deliver(self) -> None:
        """Make the oldest of the posted calls, if there is one."""
        if not self._calls.empty():
            call = self._calls.get()
            call()

    def wait(self, until: Callable[[], object] = nothing) -> None:
        """Deliver calls until all work is done, or `until` holds. This needs no event loop."""
        while not until() and any(job.busy for job in self.jobs):
            call = self._calls.get()
            call()

    def close(self) -> None:
        """Close every job, and drop the calls that are still on their way."""
        for job in self.jobs:
            job.close()
        if self._outer:
            self._outer.jobs = [job for job in self._outer.jobs if job not in self.jobs]
        self._calls = SimpleQueue()
        self._wake = nothing

    def join_threads(self) -> None:
        """Wait until the threads of the closed jobs have ended."""
        for job in self.jobs:
            job.join()


@dataclass(eq=False)
class Task:
    """A piece of work that a job has been given, and what is to follow it."""

    then: Callable[[Any], object]
    after: Callable[[], object]
    must_finish: bool
    is_stopped: bool = False
    follows_failure: bool = False
    """Whether it is of the same kind, queued or started, as a task that has failed before it."""


class Job:
    """A thread for one kind of work, which it does in order. The work may be paused or slowed."""

    progressed = Signal(str, object)
    remarked = Signal(str)
    failed = Signal(str)
    recovered = Signal()
    """Work of the kind that failed has since been tried again, and has gone well."""
    busy_changed = Signal(bool)

    def __init__(self, inbox: Inbox, failed: Callable[[str], object] = nothing) -> None:
        self.paused = False
        self.delay = 0.0
        """The seconds that the work waits between its steps."""
        self._inbox = inbox
        self._thread = ThreadPoolExecutor(1, "digitpad-job")
        self._tasks: list[Task] = []
        """The tasks whose results are still wanted."""
        self._running_task: Task | None = None
        self._gate = Condition()
        self._steps_allowed = 0
        self._is_closed = False
        self._failed_task: Task | None = None
        self.failed.connect(failed)
        inbox.add_job(self)

    @property
    def busy(self) -> bool:
        return bool(self._tasks)

    @property
    def has_queued_work(self) -> bool:
        return any(task.must_finish for task in self._tasks)

    def start(self, work: Callable[[], T], then: Callable[[T], object] = nothing) -> None:
        """Call `work` in the thread, and `then` with its result. Work started earlier gives way."""
        self.cancel()
        self._submit(work, Task(then, nothing, must_finish=False))

    def queue(
        self,
        work: Callable[[], T],
        then: Callable[[T], object] = nothing,
        after: Callable[[], object] = nothing,
    ) -> None:
        """Call `work` in its turn, and `then` with its result. Later work never cancels it.

        `after` is called last, however the work has ended.
        """
        self._submit(work, Task(then, after, must_finish=True))

    def cancel(self) -> None:
        """End the work that was started, and drop its result. Queued work goes on."""
        outdated = [task for task in self._tasks if not task.must_finish]
        if outdated:
            self._tasks = [task for task in self._tasks if task.must_finish]
            self._interrupt(outdated)
            self.busy_changed.emit(self.busy)

    def stop(self) -> None:
        """Raise Cancelled in all the work. Work that catches it and returns is still delivered."""
        self._interrupt(self._tasks)

    def close(self) -> None:
        """Cancel the work that was started, and take no more."""
        self._is_closed = True
        self.cancel()

    def join(self) -> None:
        self._thread.shutdown()

    def pause(self, paused: bool) -> None:
        with self._gate:
            self.paused = paused
            self._steps_allowed = 0
            self._gate.notify()

    def step(self) -> None:
        """Let the work take one more step, and pause it there."""
        with self._gate:
            self.paused = True
            self._steps_allowed += 1
            self._gate.notify()

    def wait_for_turn(self) -> None:
        """The work calls this between its steps, to be slowed, paused or stopped."""
        task = self._running_task
        assert task
        with self._gate:
            # Sit out the delay, and then any pause. Stopping ends both waits.
            self._gate.wait_for(lambda: task.is_stopped or self.paused, timeout=self.delay)
            self._gate.wait_for(lambda: task.is_stopped or not self.paused or self._steps_allowed)
            self._steps_allowed = max(self._steps_allowed - 1, 0)
        progress.report()

    def tell(self, call: Callable[[], object]) -> None:
        """The work calls this to pass on what it has so far. Cancelling drops the call."""
        task = self._running_task

        def call_if_wanted() -> None:
            if task in self._tasks:
                call()

        self._inbox.post(call_if_wanted)

    def _interrupt(self, tasks: list[Task]) -> None:
        with self._gate:
            for task in tasks:
                task.is_stopped = True
            self._gate.notify()

    def _submit(self, work: Callable[[], object], task: Task) -> None:
        def post_result(future: Future[Any]) -> None:
            self._inbox.post(partial(self._deliver, future, task))

        if self._is_closed:
            return
        failed = self._failed_task
        task.follows_failure = failed is not None and failed.must_finish == task.must_finish
        self._tasks.append(task)
        self._thread.submit(self._run, work, task).add_done_callback(post_result)
        self.busy_changed.emit(True)

    def _run(self, work: Callable[[], T], task: Task) -> T:
        """Do the work, in the job's thread, and pass on its progress and its remarks."""
        self._running_task = task
        last_report = 0.0

        def pass_on_progress(stage: str, fraction: float | None) -> None:
            nonlocal last_report
            if task.is_stopped:
                raise progress.Cancelled
            is_due = fraction is None or monotonic() - last_report > SECONDS_BETWEEN_REPORTS
            if stage and is_due:
                last_report = monotonic()
                self.tell(partial(self.progressed.emit, stage, fraction))

        def pass_on_remark(remark: str) -> None:
            self.tell(partial(self.remarked.emit, remark))

        with progress.listening(pass_on_progress), remarks.listening(pass_on_remark):
            progress.report()
            return work()

    def _deliver(self, future: Future[Any], task: Task) -> None:
        if task not in self._tasks:  # it was cancelled
            return
        self._tasks.remove(task)
        self.busy_changed.emit(self.busy)
        try:
            result = future.result()
            if task.follows_failure:
                self._failed_task = None
                self.recovered.emit()
            task.then(result)
        except DigitpadError as error:
            self._fail(task, str(error))
        except MemoryError:
            self._fail(task, OUT_OF_MEMORY)
        except progress.Cancelled:
            pass
        finally:
            task.after()

    def _fail(self, task: Task, problem: str) -> None:
        self._failed_task = replace(task, then=nothing, after=nothing)  # it must hold no data
        self.failed.emit(problem)


class FileJob(Job):
    """Reading and writing that the user asked for.

    Opening a file to look at it is *started*. Exports and imports are *queued*: each waits its
    turn, closing waits for it, and only the user can cancel it.
    """

    refused = Signal(str)
    """A file was not opened, because another is being opened."""

    def start(self, work: Callable[[], T], then: Callable[[T], object] = nothing) -> None:
        if any(not task.must_finish for task in self._tasks):
            self.refused.emit("Another file is in progress. Wait for it, or cancel it.")
        else:
            super().start(work, then)

    def cancel_current(self) -> None:
        """End the work whose progress the user sees, and none that waits behind it."""
        if self._tasks and self._tasks[0].must_finish:
            self._interrupt(self._tasks[:1])
        else:
            self.cancel()
