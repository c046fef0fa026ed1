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
