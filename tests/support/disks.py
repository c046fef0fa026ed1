"""Disks that are full, or slow."""

import errno
import os
import threading
from contextlib import contextmanager
from unittest import mock

REAL_SYNC = os.fsync
SMALL = 20_000  # bytes: settings and records are smaller, and models are larger


@contextmanager
def full_disk(room=SMALL):
    """No file of more than `room` bytes can be written."""

    def sync(file):
        if os.fstat(file).st_size > room:
            raise OSError(errno.ENOSPC, "No space left on device")
        REAL_SYNC(file)

    with mock.patch("os.fsync", sync):
        yield


def hold_up(job):
    """Keep a job's thread busy until the event that is returned is set."""
    gate = threading.Event()
    job.queue(lambda: gate.wait(30))
    return gate
