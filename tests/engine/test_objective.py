"""Derivatives against finite differences, and losses against scikit-learn and SciPy."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.special import expit
from scipy.special import softmax as scipy_softmax
from sklearn.metrics import log_loss

from digitpad.engine.families import FAMILIES, sigmoid
from digitpad.engine.fast.blocks import BLOCK_ROWS
from digitpad.engine.network import flatten
from digitpad.engine.objective import Objective
from digitpad.engine.penalty import Penalty
from digitpad.engine.softmax import cross_entropy, one_hot, softmax
from tests.support.problems import blobs, fast_objective

SCORES = arrays(float, (4, 5), elements=st.floats(-1e4, 1e4))


def finite_differences(function, at, step=1e-6):
    return np.array(
        [(function(at + d) - function(at - d)) / (2 * step) for d in np.eye(len(at)) * step]
    )


def somewhere(objective):
    return np.random.default_rng(1).normal(0, 0.5, flatten(objective.start).size)


@given(SCORES)
def test_means_match_scipy_and_never_overflow(scores):
    np.testing.assert_allclose(softmax(scores), scipy_softmax(scores, axis=1), atol=1e-12)
    np.testing.assert_allclose(sigmoid(scores), expit(scores), atol=1e-12)
    for family in FAMILIES.values():
        assert np.isfinite(family.loss(scores, one_hot(np.arange(4), 5))).all()


def test_cross_entropy_matches_scikit_learn():
    scores, targets = np.random.default_rng(0).normal(size=(30, 3)), np.arange(30) % 3
    ours = cross_entropy(scores, one_hot(targets, 3)).mean()
    assert ours == pytest.approx(log_loss(targets, scipy_softmax(scores, axis=1)))


@pytest.mark.parametrize(("family", "hidden"), [*((name, 0) for name in FAMILIES), ("softmax", 6)])
def test_gradient_matches_finite_differences(family, hidden):
    objective = blobs(family, hidden=hidden, kind=Objective)
    at = somewhere(objective)
    expected = finite_differences(lambda p: objective.at(p).value, at)
    np.testing.assert_allclose(objective.at(at).gradient, expected, atol=1e-6)


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("kind", [Objective, fast_objective])
@pytest.mark.parametrize("classes", [2, 3])
def test_hessian_matches_finite_differences_across_blocks(family, kind, classes):
    objective = blobs(family, rows=BLOCK_ROWS + 50, kind=kind, classes=classes)
    at = somewhere(objective)
    expected = finite_differences(lambda p: objective.at(p).gradient, at)
    np.testing.assert_allclose(objective.hessian(at), expected, atol=1e-6)
    np.testing.assert_allclose(
        objective.hessian_times(objective.at(at), at), expected @ at, atol=1e-5
    )


def test_the_penalty_is_half_l2_on_the_weights_alone():
    objective = blobs(l2=0.3, kind=Objective)
    point = objective.at(somewhere(objective))
    ((weights, _),) = objective.layers(point.parameters)
    assert point.value - point.measures.loss == pytest.approx(0.15 * (weights**2).sum())


def test_another_penalty_pulls_each_parameter_toward_its_anchor():
    free = blobs(l2=0)
    anchor = somewhere(free)
    strengths = np.arange(1.0, anchor.size + 1)
    held = blobs(l2=Penalty(strengths, anchor)).at(anchor + 2)
    assert held.value - held.measures.loss == pytest.approx(2 * strengths.sum())
    np.testing.assert_allclose(held.gradient - free.at(anchor + 2).gradient, 2 * strengths)
