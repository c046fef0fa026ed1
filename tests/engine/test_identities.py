"""What the textbook says must hold."""

from itertools import pairwise

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression, Ridge

from digitpad.engine.families import FAMILIES
from digitpad.engine.optimizers import Ending
from digitpad.engine.optimizers.newton import Newton
from digitpad.engine.softmax import one_hot, softmax
from tests.support.problems import blobs, objective_of, solved, steps_of

EXACT_AND_ITERATIVE = pytest.mark.parametrize("width", [4, Newton.exact_up_to // 3 + 1])


def scikit_learn(objective, l2):
    peer = LogisticRegression(C=1 / (l2 * objective.count), tol=1e-10, max_iter=5000)
    return peer.fit(objective.features, objective.targets)


@EXACT_AND_ITERATIVE
@pytest.mark.parametrize("optimizer", ["lbfgs", "newton"])
def test_softmax_matches_scikit_learn_and_sums_to_zero(optimizer, width):
    objective = blobs(width=width)
    (weights, bias), peer = solved(objective, optimizer), scikit_learn(objective, objective.l2)
    np.testing.assert_allclose(weights, peer.coef_.T, atol=1e-4)
    np.testing.assert_allclose(bias, peer.intercept_, atol=1e-3)
    np.testing.assert_allclose([*weights.sum(axis=1), bias.sum()], 0, atol=1e-8)


def test_two_class_softmax_is_logistic_regression_with_half_the_l2():
    objective = blobs(classes=2, l2=0.1)
    difference = np.diff(solved(objective).weights).ravel()
    np.testing.assert_allclose(difference, scikit_learn(objective, 0.05).coef_[0], atol=1e-5)
    logistic = solved(blobs("one-vs-all", classes=2, l2=0.05))
    np.testing.assert_allclose(difference, logistic.weights[:, 0], atol=1e-5)


def test_shifting_every_class_changes_no_probability_but_costs_l2():
    objective = blobs()
    layer = solved(objective)
    shifted = layer._replace(weights=layer.weights - np.arange(1, 5)[:, None])
    np.testing.assert_allclose(
        softmax(shifted(objective.features)), softmax(layer(objective.features))
    )
    assert (shifted.weights**2).sum() > (layer.weights**2).sum()


@EXACT_AND_ITERATIVE
def test_one_newton_step_on_least_squares_is_the_normal_equation(width):
    objective = blobs("least-squares", width=width)
    weights, bias = solved(objective, epochs=1)
    peer = Ridge(objective.l2 * objective.count).fit(
        objective.features, one_hot(objective.targets, 3)
    )
    np.testing.assert_allclose(weights, peer.coef_.T, atol=1e-6)
    np.testing.assert_allclose(bias, peer.intercept_, atol=1e-6)


def test_newton_converges_quadratically():
    steps = steps_of(objective := blobs(), tolerance=1e-20)
    slopes = [np.linalg.norm(objective.at(step.parameters).gradient) for step in steps]
    close = [(a, b) for a, b in pairwise(slopes[:-1]) if 1e-7 < a < 0.05]
    assert len(close) >= 2
    assert all(after < 10 * before**2 for before, after in close)


@EXACT_AND_ITERATIVE
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_newton_copes_with_no_l2_and_with_constant_and_repeated_features(width, dtype):
    plain = blobs(rows=2000, width=4, l2=0)
    features = np.zeros((plain.count, width + 3), dtype)
    features[:, :4], features[:, 4], features[:, 5] = plain.features, plain.features[:, 0], 1
    objective = objective_of(features, plain.targets, l2=0)
    last = steps_of(objective, tolerance=1e-6)[-1]
    assert last.ending is Ending.CONVERGED
    assert last.measures.value == pytest.approx(steps_of(plain)[-1].measures.value, rel=1e-4)
    assert objective.layers(last.parameters)[0].bias.sum() == pytest.approx(0, abs=1e-4)


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize(
    ("optimizer", "options", "within"),
    [
        ("gd", {"learning_rate": 0.3, "epochs": 1500}, 1e-6),
        ("lbfgs", {}, 1e-9),
        ("momentum", {"learning_rate": 0.02, "batch_size": 20, "epochs": 100}, 1e-3),
        ("adam", {"learning_rate": 0.03, "batch_size": 20, "epochs": 100}, 1e-3),
    ],
)
def test_every_optimizer_reaches_the_same_optimum(family, optimizer, options, within):
    objective = blobs(family)
    best = steps_of(objective)[-1].measures.value
    assert steps_of(objective, optimizer, **options)[-1].measures.value == pytest.approx(
        best, rel=within
    )


@pytest.mark.parametrize(
    ("truth", "hidden", "is_learnt"),
    [("0001", 0, True), ("0111", 0, True), ("0110", 0, False), ("0110", 8, True)],
    ids=["AND", "OR", "XOR", "XOR with a hidden layer"],
)
def test_logic_gates(truth, hidden, is_learnt):
    inputs = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]])
    objective = objective_of(inputs, np.array(list(truth), int), l2=1e-4, hidden=hidden)
    assert (steps_of(objective, "lbfgs")[-1].measures.accuracy == 1) == is_learnt


@pytest.mark.parametrize("optimizer", ["gd", "sgd", "adam"])
@pytest.mark.parametrize("family", FAMILIES)
def test_a_huge_rate_diverges_without_a_warning(optimizer, family):
    steps = steps_of(blobs(family), optimizer, learning_rate=1e6, batch_size=10)
    assert steps[-1].ending is Ending.DIVERGED
