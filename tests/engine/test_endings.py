"""A swinging objective, and one with no minimum, each have an ending of their own."""

from dataclasses import dataclass

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn.datasets import load_iris
from sklearn.exceptions import ConvergenceWarning

from digitpad.engine.families import LEAST_SQUARES
from digitpad.engine.fitting import Schedule, fit
from digitpad.engine.optimizers import OPTIMIZERS, Ending, Optimizer, Step
from digitpad.engine.optimizers.first_order import Adam, GradientDescent, Momentum
from digitpad.estimator import SoftmaxRegression
from digitpad.scenes.two_numbers.landscape import Landscape
from tests.support.problems import blobs, objective_of


def ending_of(objective, optimizer=OPTIMIZERS["lbfgs"], epochs=200, batch_size=None):
    *_, last = fit(objective, optimizer, Schedule(epochs, batch_size))
    return last.ending


@pytest.fixture(scope="module")
def digits(small):
    return small.images[:500].reshape(-1, 784) / np.float32(255), small.targets[:500]


@pytest.mark.parametrize(("rate", "l2"), [(10, 1e-4), (1, 0.03)], ids=["leaps", "a small zigzag"])
def test_a_swing_is_the_same_wherever_it_stops(small, rate, l2):
    objective = objective_of(small.images.reshape(-1, 784) / np.float32(255), small.targets, l2=l2)
    endings = {ending_of(objective, GradientDescent(rate), epochs) for epochs in range(35, 70, 5)}
    assert endings == {Ending.SWINGING}


def test_a_steady_climb_is_divergence_even_before_it_blows_up():
    objective = blobs("least-squares")
    steepest = np.linalg.eigvalsh(objective.hessian(objective.first_parameters())).max()
    steps = list(fit(objective, GradientDescent(2.02 / steepest), Schedule(50)))
    assert min(step.measures.value for step in steps) < steps[0].measures.value
    assert (steps[-1].ending, steps[-1].blown_up) == (Ending.DIVERGED, None)


@dataclass
class HeavyBall(Optimizer):
    def step(self, objective, point, state):
        velocity = 0.9 * (0 if state is None else state) - 0.3 * point.gradient
        return Step(point.parameters + velocity, velocity)


@pytest.mark.parametrize(
    ("optimizer", "batch_size"),
    [(Momentum(), 4), (Adam(0.03), 16), (Adam(0.1), None), (HeavyBall(), None)],
)
def test_noise_and_ripples_are_no_swing(digits, optimizer, batch_size):
    objective = objective_of(*digits, l2=0.03)
    values = [step.measures.value for step in fit(objective, optimizer, Schedule(30, batch_size))]
    assert (np.diff(values) > 0).any()
    for epochs in (3, 12, 30):
        assert ending_of(objective, optimizer, epochs, batch_size) is Ending.OUT_OF_EPOCHS


def some_change_helps_and_never_harms(features, targets):
    """The exact answer, from a linear programme over every row's lead over every other class."""
    classes = np.eye(targets.max() + 1)
    leads = np.array(
        [
            np.kron(classes[target] - other, [*row, 1])
            for row, target in zip(features, targets, strict=True)
            for other in classes
        ]
    )
    return -linprog(-leads.sum(axis=0), -leads, np.zeros(len(leads)), bounds=(-1, 1)).fun > 1e-6


@given(
    st.integers(0, 1000),
    st.sampled_from(["softmax", "one-vs-all"]),
    st.sampled_from(["lbfgs", "newton"]),
    st.sampled_from([0.5, 1.5, 3]),
)
def test_no_minimum_agrees_with_a_linear_programme(seed, family, optimizer, apart):
    rng = np.random.default_rng(seed)
    classes, width = rng.integers(2, 5), rng.integers(1, 6)
    targets = np.arange(60) % classes
    features = rng.normal(0, apart, (classes, width))[targets] + rng.normal(size=(60, width))
    questions = [targets] if family == "softmax" else np.eye(classes, dtype=int)[targets].T
    is_separable = any(some_change_helps_and_never_harms(features, each) for each in questions)
    ending = ending_of(objective_of(features, targets, family, l2=0), OPTIMIZERS[optimizer])
    assert ending is (Ending.NO_MINIMUM if is_separable else Ending.CONVERGED)


@pytest.mark.parametrize(
    ("options", "ending"),
    [
        ({}, Ending.NO_MINIMUM),
        ({"hidden": 20}, Ending.NO_MINIMUM),
        ({"family": "one-vs-all"}, Ending.NO_MINIMUM),
        ({"family": "least-squares"}, Ending.CONVERGED),
        ({"l2": 1e-4}, Ending.CONVERGED),
    ],
)
def test_digits_that_can_be_learnt_by_heart(digits, options, ending):
    features, targets = digits
    pooled = features.reshape(-1, 7, 4, 7, 4).mean(axis=(2, 4), dtype=float).reshape(-1, 49)
    assert ending_of(objective_of(pooled[:100], targets[:100], **{"l2": 0} | options)) is ending


def test_twins_with_two_labels_do_not_make_a_minimum():
    features = np.random.default_rng(0).normal(size=(20, 30))
    features[1] = features[0]
    assert ending_of(objective_of(features, np.arange(20) % 2, l2=0)) is Ending.NO_MINIMUM


def test_the_estimator_warns_when_one_class_of_three_is_separable():
    X, y = load_iris(return_X_y=True)
    with pytest.warns(ConvergenceWarning, match="No minimum"):
        SoftmaxRegression(l2=0).fit(X, y)
    assert SoftmaxRegression(l2=0).fit(X[y > 0], y[y > 0]).score(X[y > 0], y[y > 0]) == 0.98


def test_a_landscape_of_separable_points_has_no_bottom():
    x, targets = np.arange(4.0), np.array([0, 0, 1, 1])
    assert not Landscape(x, targets).has_bottom
    assert Landscape(x, targets, l2=0.1).has_bottom
    assert Landscape(x, targets, LEAST_SQUARES).has_bottom
    assert Landscape(x, targets).moved(0, 2.5).has_bottom


@pytest.mark.parametrize("factor", [100, np.nan])
def test_a_fit_ends_at_the_epoch_before_it_blows_up(factor):
    class Flinging(Optimizer):
        def step(self, objective, point, state):
            return Step(point.parameters + factor * point.gradient, state)

    *_, last = fit(blobs(), Flinging(), Schedule(5))
    assert (last.number, last.ending) == (0, Ending.DIVERGED)
    assert last.blown_up is not None
