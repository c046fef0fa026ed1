"""Each step is the textbook's, and each ending is true."""

from dataclasses import dataclass

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from digitpad.engine.families import FAMILIES
from digitpad.engine.fitting import Schedule, fit
from digitpad.engine.objective import Objective, Point
from digitpad.engine.optimizers import OPTIMIZERS, Ending, Optimizer, Step
from digitpad.engine.optimizers.first_order import Adam, GradientDescent, Momentum
from tests.support.problems import blobs, objective_of, steps_of


def walk(optimizer, gradients):
    parameters = np.array([1.0])
    state = optimizer.init(parameters)
    for gradient in gradients:
        parameters, state, _ = optimizer.step(None, Point(parameters, np.array([gradient])), state)
    return parameters[0]


def test_two_steps_worked_out_on_paper():
    assert walk(GradientDescent(0.1), [2, 1]) == pytest.approx(0.7)
    assert walk(Momentum(0.1, momentum=0), [2, 1]) == pytest.approx(0.7)
    # The velocities are 2 and 2, so the steps are 2 + 1 and 1 + 1.
    assert walk(Momentum(0.1, momentum=0.5), [2, 1]) == pytest.approx(0.5)
    # The first step is the rate. Then the averages are 1 / 0.75 and 1.5 / 0.75.
    assert walk(Adam(0.1, betas=(0.5, 0.5)), [2, 1]) == pytest.approx(0.9 - 0.1 * 4 / 3 / 2**0.5)


@pytest.mark.parametrize("optimizer", OPTIMIZERS.values())
def test_a_step_can_be_taken_again_from_the_same_state(optimizer):
    objective = blobs(kind=Objective)
    point = objective.at(objective.first_parameters())
    parameters, state, _ = optimizer.step(objective, point, optimizer.init(point.parameters))
    once, twice = (optimizer.step(objective, objective.at(parameters), state) for _ in range(2))
    np.testing.assert_array_equal(once.parameters, twice.parameters)
    assert objective.at(once.parameters).value < point.value


def test_an_optimizer_of_a_few_lines():
    @dataclass
    class BySign(Optimizer):
        def step(self, objective, point, state):
            return Step(point.parameters - 0.01 * np.sign(point.gradient), state)

    *_, last = fit(blobs(), BySign(), Schedule(300))
    assert last.measures.value == pytest.approx(steps_of(blobs())[-1].measures.value, rel=0.01)


@given(
    st.sampled_from(list(FAMILIES)),
    st.sampled_from(["lbfgs", "newton", "gd"]),
    st.integers(-6, 6),
    st.sampled_from([2, 10, 100]),
    st.sampled_from([(2, 0), (4, 0), (3, 5)]),
)
def test_converged_means_at_the_optimum(small, family, optimizer, power, one_in, shape):
    (classes, hidden), l2 = shape, 10.0**power
    if hidden:  # where L2 rules, a network's optimum is the linear model's
        family, optimizer, l2 = "softmax", "lbfgs", max(l2, 1e3)
    rows = np.flatnonzero(small.targets < classes)
    rows = rows[(small.targets[rows] == 0) | (np.arange(len(rows)) % one_in == 1)]
    features, targets = small.images[rows, ::3, ::3].reshape(-1, 100) / 255, small.targets[rows]
    best = steps_of(objective_of(features, targets, family, l2, kind=Objective))[-1].measures.value
    objective = objective_of(features.astype(np.float32), targets, family, l2, hidden)
    *_, last = fit(objective, OPTIMIZERS[optimizer], Schedule(200))
    assert last.ending is Ending.CONVERGED or optimizer == "gd" or hidden
    if last.ending is Ending.CONVERGED:
        assert last.measures.value == pytest.approx(best, rel=5e-3, abs=1e-6)


@pytest.mark.parametrize("optimizer", ["lbfgs", "newton"])
def test_a_failed_line_search_is_not_convergence(optimizer):
    class Misleading(Objective):
        def at(self, parameters):
            point = super().at(parameters)
            return Point(parameters, -point.gradient, point.measures)

    assert steps_of(blobs(kind=Misleading), optimizer)[-1].ending is Ending.STALLED


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_running_out_of_epochs_is_not_either(optimizer):
    assert steps_of(blobs(), optimizer, epochs=1)[-1].ending is Ending.OUT_OF_EPOCHS


def test_batches_cover_every_row_once_an_epoch_while_the_rate_fades():
    batches = []
    rates = []

    class Watched(Objective):
        def estimate(self, parameters, rows):
            batches.append(rows)
            return super().estimate(parameters, rows)

    class Noting(GradientDescent):
        def step(self, objective, point, state):
            rates.append(self.learning_rate)
            return super().step(objective, point, state)

    list(fit(blobs(kind=Watched), Noting(0.2), Schedule(2, batch_size=60)))
    first, second = np.reshape(batches, (2, 120)).tolist()
    assert first != second
    assert sorted(first) == sorted(second) == list(range(120))
    assert rates == pytest.approx([0.2, 0.1707, 0.1, 0.0293], abs=1e-4)


@pytest.mark.parametrize("optimizer", ["lbfgs", "newton"])
def test_no_place_is_evaluated_twice(optimizer):
    places = []

    class Watched(Objective):
        def at(self, parameters):
            places.append(parameters.tobytes())
            return super().at(parameters)

    steps_of(blobs(kind=Watched), optimizer, epochs=3)
    assert len(set(places)) == len(places) > 3
