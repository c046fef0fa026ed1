"""Every trick gives what the plain page gives."""

import os
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from threadpoolctl import threadpool_info

from digitpad.engine.families import FAMILIES
from digitpad.engine.fast import algebra, blocks
from digitpad.engine.fast.matrices import PixelRows
from digitpad.engine.objective import Objective
from tests.support.problems import blobs, objective_of

KINDS = [*((name, 0) for name in FAMILIES), ("softmax", 20)]


def assert_same(fast, plain, within):
    at = np.random.default_rng(1).normal(0, 0.1, plain.first_parameters().size)
    at, rows = at.astype(plain.features.dtype), np.arange(plain.count)[::-3]
    pairs = [
        (fast.at(at).gradient, plain.at(at).gradient),
        (fast.at(at).measures, plain.at(at).measures),
        (fast.measure(at), plain.measure(at)),
        (fast.estimate(at, rows).gradient, plain.estimate(at, rows).gradient),
    ]
    if plain.is_linear:
        pairs.append((fast.hessian_times(fast.at(at), at), plain.hessian_times(plain.at(at), at)))
    for ours, theirs in pairs:
        np.testing.assert_allclose(ours, theirs, rtol=within, atol=within)


@pytest.mark.parametrize(("family", "hidden"), KINDS)
@pytest.mark.parametrize(("rows", "classes"), [(30, 2), (128, 3), (blocks.BLOCK_ROWS + 99, 20)])
def test_the_fast_objective_is_the_plain_one(family, hidden, rows, classes):
    options = {"rows": rows, "classes": classes, "hidden": hidden}
    assert_same(blobs(family, **options), blobs(family, kind=Objective, **options), 1e-9)


@pytest.mark.parametrize(("family", "hidden"), KINDS)
def test_pixels_kept_as_bytes_are_the_matrix(family, hidden, mnist):
    images, targets = mnist.images[:2500], mnist.targets[:2500]
    matrix = images.reshape(-1, 784) / np.float32(255)
    fast = objective_of(PixelRows(images), targets, family, hidden=hidden)
    assert_same(fast, objective_of(matrix, targets, family, hidden=hidden, kind=Objective), 2e-5)


@given(st.integers(1, 200))
def test_the_inverse_by_halves(size):
    rows = np.random.default_rng(size).normal(size=(2 * size + 5, size))
    root = algebra.inverse_root(rows.T @ rows)
    np.testing.assert_allclose(root.T @ root, np.linalg.inv(rows.T @ rows), atol=1e-10)


@pytest.mark.skipif(sys.platform != "linux", reason="needs CPU affinity")
def test_threads_follow_the_affinity():
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        assert blocks.threads() == 1
    finally:
        os.sched_setaffinity(0, allowed)


def test_blas_is_restored_in_whatever_order_its_holders_leave():
    def counts():
        return [library["num_threads"] for library in threadpool_info()]

    before, first, second = counts(), blocks.one_blas_thread(), blocks.one_blas_thread()
    for holder in (first, second):
        holder.__enter__()
    first.__exit__(None, None, None)
    assert min(counts()) == 1
    second.__exit__(None, None, None)
    assert counts() == before
