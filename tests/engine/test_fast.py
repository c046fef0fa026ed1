"""Every trick gives what the plain page gives."""

import os
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from threadpoolctl import threadpool_info

from digitpad.engine.families import FAMILIES
from digitpad.engine.fast import algebra, blocks
from digitpad.engine.fast.accelerating import accelerated
from digitpad.engine.fast.discriminant import discriminant_layer
from digitpad.engine.fast.matrices import PixelRows
from digitpad.engine.fast.scaling import Scaling, standardised
from digitpad.engine.fitting import Schedule, descend, fit
from digitpad.engine.network import Layer
from digitpad.engine.objective import Objective
from digitpad.engine.optimizers import Ending
from digitpad.engine.optimizers.lbfgs import LBFGS
from digitpad.engine.penalty import Penalty
from digitpad.engine.softmax import softmax
from tests.support.problems import blobs, objective_of, steps_of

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


def test_blas_is_restored_in_whatever_order_its_holders_leave(two_blas_threads):
    def counts():
        return [library["num_threads"] for library in threadpool_info()]

    before, first, second = counts(), blocks.one_blas_thread(), blocks.one_blas_thread()
    for holder in (first, second):
        holder.__enter__()
    first.__exit__(None, None, None)
    assert min(counts()) == 1
    second.__exit__(None, None, None)
    assert counts() == before


def pixel_objective(images, targets, l2):
    return objective_of(PixelRows(images), targets, l2=l2)


@pytest.mark.parametrize("rows", [150, 1000])
@pytest.mark.parametrize(("l2", "most_steps"), [(1e-4, 28), (1e-2, 12)])
def test_a_fit_on_pixels_stops_by_itself_soon_and_within_a_thousandth(small, rows, l2, most_steps):
    objective = pixel_objective(small.images[:rows], small.targets[:rows], l2)
    *_, last = fit(objective, LBFGS(), Schedule(200))
    best = steps_of(objective, "lbfgs", tolerance=1e-6)[-1]
    assert last.ending is Ending.CONVERGED
    assert last.number <= most_steps
    assert last.measures.value < 1.001 * best.measures.value


def test_a_large_fit_starts_near_its_minimum(mnist):
    objective = pixel_objective(mnist.images[:12_000], mnist.targets[:12_000], 1e-4)
    _, first, *_ = fit(objective, LBFGS(), Schedule(1))
    assert first.measures.accuracy > 0.85


@pytest.mark.parametrize("family", ["one-vs-all", "least-squares"])
def test_a_preconditioner_inverts_the_hessian_of_a_few_features_of_any_scale(family):
    """These families have no blocks between classes, and four features need no more axes."""
    plain = blobs(family, kind=Objective)
    features = (plain.features + 5) * [1e-3, 1, 30, 1e4]
    objective = accelerated(replace(plain, features=features), standardised)
    point = objective.at(objective.first_parameters())
    newtons = np.linalg.solve(objective.hessian(point.parameters), point.gradient)
    guessed = objective.inverse_hessian_guess(point)(point.gradient)
    assert 0.7 < (guessed @ point.gradient) / (newtons @ point.gradient) < 1.4


def test_a_scaled_layer_gives_the_same_scores_to_the_raw_features():
    rng = np.random.default_rng(0)
    features = rng.normal(50, [1e-3, 1, 1e3], (20, 3))
    scaling = Scaling.standardising(features, l2=0)
    layer = Layer(rng.normal(size=(3, 2)), rng.normal(size=2))
    np.testing.assert_allclose(scaling.layer_for_raw(layer)(features), layer(scaling(features)))
    np.testing.assert_allclose(scaling(features).std(axis=0), 1, atol=0.3)


def test_the_discriminant_is_scikit_learns():
    objective = blobs(l2=0, rows=2000, kind=Objective)
    peer = LinearDiscriminantAnalysis().fit(objective.features, objective.targets)
    ours = softmax(discriminant_layer(objective)(objective.features))
    np.testing.assert_allclose(ours, peer.predict_proba(objective.features), atol=0.04)


def test_large_features_that_never_vary_do_not_end_a_fit_early(small):
    varying = small.images[:300, 4::4, 4::4].reshape(300, -1) / np.float32(255)
    padded = np.hstack([varying, np.full((300, 30), 1e6, np.float32)])
    targets = small.targets[:300]
    objective = accelerated(objective_of(padded, targets, kind=Objective), standardised)
    *_, last = fit(objective, LBFGS(), Schedule(200))
    best = steps_of(objective_of(varying, targets), "lbfgs", tolerance=1e-6)[-1]
    assert last.measures.value < 1.01 * best.measures.value


def test_the_preconditioner_suits_a_penalty_on_the_bias():
    """Teaching has one, and rows that are few and far from zero."""
    rng = np.random.default_rng(0)
    features = rng.normal(size=200) + rng.normal(0, 0.1, (12, 200))
    strengths = np.append(np.full(200 * 3, 0.01), [1e3] * 3)
    objective = objective_of(features, np.minimum(np.arange(12), 2), l2=Penalty(strengths))
    *_, last = fit(objective, LBFGS(), Schedule(20))
    assert last.ending is Ending.CONVERGED


def test_a_fit_with_no_l2_learns_thousands_of_rows_by_heart_in_a_few_dozen_steps(mnist):
    objective = pixel_objective(mnist.images[:8000], mnist.targets[:8000], 0)
    *_, last = descend(objective, LBFGS(), Schedule(40))
    assert last.measures.value < 1e-4
