"""Work that was cancelled is never heard of again, and work that was queued always is."""

from threading import Event

import pytest

from digitpad import progress
from digitpad.workspace.job import Job


@pytest.mark.parametrize("is_replaced", [False, True], ids=["cancelled", "replaced"])
def test_cancelled_work_delivers_nothing_even_if_it_had_finished(inbox, is_replaced):
    job = Job(inbox)
    heard = []
    has_finished = Event()

    def work():
        job.tell(lambda: heard.append("half of it"))
        has_finished.set()

    job.start(work, lambda _: heard.append("all of it"))
    has_finished.wait()
    if is_replaced:
        job.start(list)
    else:
        job.cancel()
    job.queue(lambda: "the next", heard.append)
    inbox.wait()
    assert heard == ["the next"]


def test_queued_work_outlasts_a_cancel_but_not_a_stop(inbox):
    job = Job(inbox)
    heard = []
    for interrupt in (job.cancel, job.stop):
        gate = Event()

        def work(gate=gate):
            gate.wait()
            progress.report()
            return "result"

        job.queue(work, heard.append, after=lambda: heard.append("after"))
        interrupt()
        gate.set()
        inbox.wait()
    assert heard == ["result", "after", "after"]
