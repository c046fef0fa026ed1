"""What one job has freed, the next can use, though each has a thread of its own."""

import subprocess
import sys

import pytest

from digitpad.heap import IS_GLIBC

JOBS_IN_TURN = """
import psutil
from digitpad.heap import share_one_heap
from digitpad.workspace.job import Inbox, Job

def use_40_megabytes():
    pieces = [b"x" * size for size in [50_000] * 800]
    return pieces[-1]  # while this is held, the heap cannot shrink

share_one_heap()
inbox = Inbox()
results = []
before = psutil.Process().memory_info().rss
for _ in range(5):
    Job(inbox).start(use_40_megabytes, results.append)
    inbox.wait()
print(len(results), psutil.Process().memory_info().rss - before)
"""


@pytest.mark.skipif(not IS_GLIBC, reason="only glibc needs to be told")
def test_five_jobs_in_turn_take_the_memory_of_one():
    command = [sys.executable, "-c", JOBS_IN_TURN]
    jobs, growth = map(int, subprocess.check_output(command, timeout=60).split())
    assert jobs == 5
    assert growth < 80e6
