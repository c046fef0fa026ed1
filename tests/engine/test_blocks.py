import subprocess
import sys

import numpy as np
import pytest

from digitpad import progress
from digitpad.engine.fast.algebra import covariance
from digitpad.engine.fast.blocks import in_blocks, map_rows


def test_blocks_cover_every_row_in_order_even_when_nested():
    rows = np.arange(1000)
    np.testing.assert_array_equal(
        map_rows(lambda part: map_rows(np.negative, part, 7), rows, 30), -rows
    )


def test_covariance_matches_numpy():
    rows = np.random.default_rng(0).normal(3, 2, (5000, 4))
    np.testing.assert_allclose(covariance(rows)[1], np.cov(rows.T, bias=True))


def test_a_listener_can_cancel():
    done = []

    def cancel(stage, fraction):
        if done:
            raise progress.Cancelled

    with pytest.raises(progress.Cancelled), progress.listening(cancel):
        list(in_blocks(done.append, 10_000, 1))
    assert len(done) < 100


CTRL_C_AT_RANDOM_MOMENTS = """
import random, signal
from digitpad.engine.fast.blocks import in_blocks

random.seed(0)
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGALRM, lambda *_: signal.raise_signal(signal.SIGINT))
assert sum(in_blocks(lambda rows: 1, 50, 1)) == 50
for _ in range(500):
    try:
        signal.setitimer(signal.ITIMER_REAL, random.uniform(1e-4, 2e-3))
        for _ in range(100):
            list(in_blocks(str, 50, 1))
        signal.setitimer(signal.ITIMER_REAL, 0)
    except KeyboardInterrupt:
        pass
assert sum(in_blocks(lambda rows: 1, 50, 1)) == 50
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs a timer that sends a signal")
def test_ctrl_c_at_any_moment_leaves_the_pool_working_and_the_program_able_to_end():
    subprocess.run([sys.executable, "-c", CTRL_C_AT_RANDOM_MOMENTS], check=True, timeout=60)
