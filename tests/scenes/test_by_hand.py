"""By hand's numbers, against SciPy and against finite differences."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import log_softmax, softmax

from digitpad.errors import InputError
from digitpad.figures.page import png_of
from digitpad.scenes.by_hand.by_hand_figure import plot_by_hand
from digitpad.scenes.by_hand.by_hand_scene import ByHand
from digitpad.scenes.by_hand.by_hand_state import ByHandState
from digitpad.scenes.by_hand.chain_rule import chain_rule
from digitpad.scenes.by_hand.number_names import Number, parameters_of
from digitpad.scenes.by_hand.sharing_out import what_happened
from digitpad.scenes.by_hand.working import (
    after_a_step,
    change_in_loss,
    one_image_worked,
    score_that_gives,
    three_images,
    three_images_worked,
)


class Memory(dict):
    set = dict.__setitem__


def scene_of(**table):
    scene = ByHand(Memory())
    scene.set_up(ByHandState.from_table(table))
    return scene


@st.composite
def states(draw):
    classes = draw(st.sampled_from([2, 3]))
    weight = st.floats(-3, 3)
    return ByHandState(
        pixels=draw(st.tuples(*[st.floats(0, 1)] * 4)),
        weights=draw(st.tuples(*[st.tuples(*[weight] * 4)] * 3)),
        biases=draw(st.tuples(*[weight] * 3)),
        classes=classes,
        truth=draw(st.sampled_from("174"[:classes])),
        focus=(draw(st.integers(0, classes - 1)), draw(st.integers(0, 3))),
    )


def true_loss(state, images=None):
    losses = []
    for pixels, label in images or [(state.pixels, state.truth)]:
        scores = np.dot(state.weights, pixels) + state.biases
        losses.append(-log_softmax(scores[: state.classes])["174".index(label)])
    return np.mean(losses)


def true_slope(state, number, images=None):
    value = state.value_of(number)
    above, below = (state.with_value(number, value + step) for step in (1e-4, -1e-4))
    return (true_loss(above, images) - true_loss(below, images)) / 2e-4


def test_it_begins_with_scores_that_are_easy_on_paper():
    facts = scene_of().facts()
    assert [facts[name] for name in ("z1", "z7", "z4")] == [2, 1, -0.5]
    assert (facts["answer"], facts["truth"], facts["broken"]) == ("1", "7", False)


@given(states())
def test_the_facts_are_those_of_softmax_regression(state):
    scene = scene_of(**state.as_table())
    facts = scene.facts()
    scores = (np.dot(state.weights, state.pixels) + state.biases)[: state.classes]
    mean_loss = true_loss(state, three_images(state))
    assert [facts[f"p{label}"] for label in state.labels] == pytest.approx(softmax(scores))
    assert facts["loss"] == pytest.approx(true_loss(state), abs=1e-9)
    assert facts["slope"] == pytest.approx(true_slope(state, state.focused), abs=1e-6)
    assert facts["mean_loss"] == pytest.approx(mean_loss)
    assert facts["likelihood"] == pytest.approx(np.exp(-3 * mean_loss))


@given(states())
def test_every_slope_nudge_and_step_agrees_with_finite_differences(state):
    after = after_a_step(state)
    for target in range(state.classes):
        for number in (*parameters_of(target), Number("score", target)):
            slope = true_slope(state, number)
            assert one_image_worked(state).slope_of(number) == pytest.approx(slope, abs=1e-6)
            assert change_in_loss(state, number) / 0.01 == pytest.approx(slope, abs=0.0013)
        for number in parameters_of(target):
            stepped = state.value_of(number) - 0.5 * true_slope(state, number)
            of_three = true_slope(state, number, three_images(state))
            assert after.value_of(number) == pytest.approx(stepped, abs=1e-6)
            assert three_images_worked(state).slope_of(number) == pytest.approx(of_three, abs=1e-6)


@given(states())
def test_each_line_of_the_chain_rule_follows_from_those_above(state):
    S, loss, first, second, error, x, weight, bias = (line.value for line in chain_rule(state))
    assert loss == pytest.approx(np.log(S) - state.class_scores[state.target], abs=1e-9)
    assert error == pytest.approx(first + second)
    assert weight == pytest.approx(error * x)
    assert weight == pytest.approx(true_slope(state, state.focused), abs=1e-6)
    assert bias == pytest.approx(error)


@given(states(), st.floats(0.01, 0.99))
def test_a_score_can_be_found_for_any_probability(state, p):
    moved = state.with_value(Number("score", state.target), score_that_gives(state, p))
    assert true_loss(moved) == pytest.approx(-np.log(p))


@pytest.mark.parametrize(
    ("table", "probabilities", "is_broken", "words"),
    [
        ({"exp": False}, [0.8, 0.4, -0.2], True, "Class 4 gets less than 0"),
        ({"exp": False, "scores": [2, 1, 1]}, [0.5, 0.25, 0.25], False, "only while"),
        ({"exp": False, "scores": [-2, -1, -1]}, [0.5, 0.25, 0.25], False, "gets the least"),
        ({"exp": False, "scores": [0.1, 0.2, -0.3]}, [np.inf, np.inf, -np.inf], True, "up to 0"),
        ({"large": True}, [np.nan] * 3, True, "too large"),
        ({"large": True, "subtract": True}, softmax([2, 1, -0.5]), False, "are the same"),
    ],
)
def test_the_mistakes_are_really_made_and_are_explained(table, probabilities, is_broken, words):
    scene = scene_of(**table)
    facts = scene.facts()
    np.testing.assert_allclose([facts["p1"], facts["p7"], facts["p4"]], probabilities)
    assert facts["broken"] == is_broken
    assert words in what_happened(scene.state)


def test_reset_goes_back_to_before_the_opening_steps_and_keeps_the_rate():
    scene = scene_of(scores=[0, 0, 0], steps=3)
    assert scene.facts()["steps"] == 3
    assert scene.facts()["loss"] < np.log(3)
    scene.change(rate=2)
    scene.reset()
    assert (scene.state.class_scores, scene.state.taken, scene.state.rate) == ([0, 0, 0], 0, 2)


def test_a_nudge_counts_once_and_a_locked_one_not_at_all():
    scene = scene_of(locked=["z4"])
    for target in (0, 0, 2):
        scene.nudge(Number("score", target))
    scene.nudge(Number("bias", 1))
    assert (scene.facts()["nudges"], scene.facts()["weight_nudges"]) == (1, 1)


@pytest.mark.parametrize(
    "table",
    [
        {"pixels": [2, 0, 0, 0]},
        {"scores": [1]},
        {"classes": 2, "truth": "4"},
        {"classes": 2, "focus": [2, 0]},
        {"nudged": ["w7.5"]},
        {"exp": 1},
    ],
    ids=str,
)
def test_a_wrong_field_is_refused(table):
    with pytest.raises(InputError):
        ByHandState.from_table(table)


@pytest.mark.parametrize(("classes", "p7"), [(3, "0.25"), (2, "0.27")])
def test_the_figure_has_the_numbers(classes, p7):
    figure = plot_by_hand(ByHandState(classes=classes), {"hand.softmax"})
    assert {"7.39", "2.72", p7} <= {text.get_text() for axes in figure.axes for text in axes.texts}
    assert png_of(figure, 30)
