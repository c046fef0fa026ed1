"""What lessons 1 to 6 claim, held over the whole range of the controls that each step shows."""

from dataclasses import replace
from itertools import product
from math import e, exp, log, log10, prod
from random import Random

import numpy as np
import pytest

from digitpad.course.fresh_values import draw_values, names_known_ahead
from digitpad.course.lesson_files import read_lesson, shipped_lesson_paths
from digitpad.course.step_making import step_for
from digitpad.data.opening import read_mnist
from digitpad.engine.families import sigmoid
from digitpad.engine.objective import Point
from digitpad.engine.optimizers.first_order import GradientDescent
from digitpad.engine.softmax import cross_entropy, loss_and_gradient, one_hot, softmax
from digitpad.scenes.by_hand.by_hand_state import REACH, ByHandState
from digitpad.scenes.by_hand.number_names import CLASSES, PIXELS, Number, parameters_of
from digitpad.scenes.by_hand.sharing_out import shared_out
from digitpad.scenes.by_hand.working import (
    NUDGE,
    after_a_step,
    change_in_loss,
    loss_of,
    one_image_worked,
    three_images_worked,
)
from digitpad.scenes.two_numbers.walking import MAX_STEPS
from digitpad.scenes.your_drawing.stepping import score_pictures, work_out
from tests.support.drawings import DIGITS
from tests.support.lessons import open_step, play_out

approx = pytest.approx

LESSONS = [read_lesson(path) for path in shipped_lesson_paths()[:6]]
STEPS = {(lesson.path.stem, step.id): step for lesson in LESSONS for step in lesson.steps}
DRAWS = 60
SLIDER = np.linspace(-REACH, REACH, 11).tolist()
ONE, SEVEN, FOUR = CLASSES
SCORES = [Number("score", target) for target in CLASSES]
PARAMETERS = [number for target in CLASSES for number in parameters_of(target)]


def with_scores(state, scores):
    for number, score in zip(SCORES, scores, strict=False):
        state = state.with_value(number, score)
    return state


def opening(stem, step_id, values=None):
    """By hand's numbers as a step opens."""
    state = step_for(STEPS[stem, step_id], values or {}, is_answered=False).by_hand
    return replace(with_scores(state, state.scores or ()), scores=None)


def every_score(state):
    """The state with its sliders in every combination of places."""
    return [with_scores(state, scores) for scores in product(SLIDER, repeat=state.classes)]


def any_numbers(state, count=200):
    """The state with all its pixels, weights and biases dragged about, often to their ends."""
    rng = np.random.default_rng(0)
    for _ in range(count):
        for pixel in PIXELS:
            state = state.with_value(Number("pixel", pixel=pixel), rng.choice([0, rng.random(), 1]))
        for number in PARAMETERS:
            state = state.with_value(number, float(rng.choice(SLIDER)))
        yield state


def p_of(state):
    return shared_out(state).probabilities


def measured_slope(state, number, nudge=1e-6):
    moved = [state.with_value(number, state.value_of(number) + way) for way in (-nudge, nudge)]
    return (loss_of(moved[1]) - loss_of(moved[0])) / (2 * nudge)


def shown(work, stem, step_id):
    """The workspace of a step, after Show me."""
    course = open_step(work, stem, step_id)
    course.show_me()
    return play_out(course).work


# Typed numbers


def losses_of(probabilities, targets):
    """The engine's loss of each image, from the probabilities that its classes get."""
    Z = np.log(probabilities)
    return cross_entropy(Z, one_hot(np.array(targets), Z.shape[1]))


def engine_score(a, c, d, e, b):
    X, W = np.array([[1, 0.5, 0, 1]]), np.array([[a], [c], [d], [e]])
    return loss_and_gradient(X, np.ones((1, 1)), W, np.array([b]), n=1).Z.item()


def engine_step(w, slope, rate):
    point = Point(np.array([w]), np.array([slope]))
    return GradientDescent(rate).step(None, point, None).parameters.item()


def slope_of_a_bias(p):
    state = with_scores(ByHandState(), np.log([(1 - p) / 2, p, (1 - p) / 2]))
    return measured_slope(state, Number("bias", SEVEN))


def zeros_in_labels(classes, images):
    return (one_hot(np.arange(int(images)) % int(classes), int(classes)) == 0).sum()


def line_through(before, change):
    return np.polyfit([0, NUDGE], [before, before + change], 1)[0]


ANSWERS = {
    ("01-numbers", "count"): lambda across, down: np.zeros((int(down), int(across))).size,
    ("01-numbers", "one-hot"): zeros_in_labels,
    ("02-scores", "score"): engine_score,
    ("03-softmax", "softmax"): lambda a, b, c: softmax(np.array([[a, b, c]]))[0, SEVEN],
    ("04-likelihood", "product"): lambda a, b: exp(
        -losses_of([[a, 1 - a], [b, 1 - b]], [ONE, SEVEN]).sum()
    ),
    ("04-likelihood", "mean"): lambda a, b: losses_of([[a, 1 - a], [b, 1 - b]], [0, 0]).mean(),
    ("04-likelihood", "start"): lambda k: losses_of(np.ones((1, int(k))), [0]).item(),
    ("05-slopes", "nudge"): line_through,
    ("05-slopes", "step"): engine_step,
    ("06-gradient", "nudge"): lambda **values: measured_slope(
        opening("06-gradient", "nudge", values), SCORES[FOUR]
    ),
    ("06-gradient", "factor"): lambda **values: measured_slope(
        opening("06-gradient", "factor", values), Number("weight", SEVEN, 1)
    ),
    ("06-gradient", "bias"): slope_of_a_bias,
}


def draws_of(stem, step_id):
    random = Random(0)
    return [draw_values(STEPS[stem, step_id], random) for _ in range(DRAWS)]


def answer_to(stem, step_id, values):
    step = STEPS[stem, step_id]
    return step.number.number(names_known_ahead(step, values))


def test_every_typed_question_has_a_check():
    assert {key for key, step in STEPS.items() if step.number} == set(ANSWERS)


@pytest.mark.parametrize(("stem", "step_id"), ANSWERS)
def test_a_typed_answer_is_the_engines(stem, step_id):
    for values in draws_of(stem, step_id):
        expected = ANSWERS[stem, step_id](**values)
        assert answer_to(stem, step_id, values) == approx(expected, abs=1e-5), values


def table_of(stem, step_id):
    """The look-up table in a step's text, from its first row to its last."""
    rows = [line for line in STEPS[stem, step_id].text.splitlines() if line.startswith("| ")]
    keys, values = (map(float, row.replace("−", "-").split("|")[2:-1]) for row in rows)
    return dict(zip(keys, values, strict=True))


def test_the_table_of_exp_is_true_and_is_enough_for_the_answer():
    key = "03-softmax", "softmax"
    table = table_of(*key)
    assert list(table.values()) == approx(np.exp(list(table)), rel=0.003)
    for values in draws_of(*key):
        on_paper = round(table[values["b"]] / sum(table[z] for z in values.values()), 2)
        assert on_paper == approx(answer_to(*key, values), abs=STEPS[key].within)


def test_the_table_of_ln_is_true_and_the_worse_image_gives_most_of_the_loss():
    key = "04-likelihood", "mean"
    table = table_of(*key)
    assert list(table.values()) == approx(np.log(list(table)), abs=0.005)
    for values in draws_of(*key):
        worse, better = -table[values["a"]], -table[values["b"]]
        on_paper = round((worse + better) / 2, 2)
        assert on_paper == approx(answer_to(*key, values), abs=STEPS[key].within)
        assert worse > better


def test_the_signs_that_replies_speak_of_hold_for_every_draw():
    assert all(values["e"] < 0 for values in draws_of("02-scores", "score"))
    assert all(values["b"] > 0.5 for values in draws_of("04-likelihood", "product"))
    assert all(values["change"] < 0 for values in draws_of("05-slopes", "nudge"))
    assert all(values["slope"] < 0 for values in draws_of("05-slopes", "step"))


@pytest.mark.parametrize("step_id", ["nudge", "factor"])
def test_the_two_decimals_on_screen_are_enough_to_predict_a_slope(step_id):
    key = "06-gradient", step_id
    for values in draws_of(*key):
        state = opening(*key, values)
        p = p_of(state).round(2)
        on_paper = p[FOUR] if step_id == "nudge" else round(state.pixels[1] * (p[SEVEN] - 1), 2)
        assert on_paper == approx(answer_to(*key, values), abs=STEPS[key].within)


# From a drawing to numbers


def test_mnists_first_row_is_a_5_of_784_numbers():
    data = read_mnist("training")
    assert (data.classes[data.targets[0]], data.images[0].size) == ("5", 784)
    assert one_hot(np.array([2]), len(data.classes)).tolist() == [[0, 0, 1, 0, 0, 0, 0, 0, 0, 0]]


def test_a_moved_3_has_its_ink_in_other_places_and_is_misread(work):
    course = open_step(work, "01-numbers", "centring")
    before = course.work.pad.image / 255
    assert course.names["pad.label"] == "3"
    course.show_me()
    after = play_out(course).work.pad.image / 255
    assert course.names["pad.label"] != "3"
    assert after.sum() == approx(before.sum(), rel=0.05)
    assert np.minimum(before, after).sum() < before.sum() / 2


# Scores and weight pictures


def test_class_4_can_win_by_its_weights_alone():
    state = opening("02-scores", "win")
    for pixel in PIXELS:
        state = state.with_value(Number("weight", FOUR, pixel), REACH)
    assert np.argmax(state.class_scores) == FOUR


def test_the_score_that_is_shown_is_the_one_that_was_worked_out():
    key = "02-scores", "score"
    for values in draws_of(*key):
        state = step_for(STEPS[key], values, is_answered=True).by_hand
        assert state.class_scores[SEVEN] == approx(answer_to(*key, values))


def test_a_blank_image_scores_its_biases():
    for state in any_numbers(opening("02-scores", "blank")):
        assert replace(state, pixels=(0, 0, 0, 0)).class_scores == approx(state.biases)


def test_ink_in_the_middle_is_against_0_and_ink_at_the_sides_is_against_1(work):
    course = open_step(work, "02-scores", "evidence")
    pictures = score_pictures(course.work.pad.model)
    middle = np.s_[13:16, 13:16]
    assert (pictures[0][middle] < 0).all()
    assert (pictures[1][middle] > 0).all()
    assert pictures[1][10:20, 7:11].mean() < 0
    assert pictures[1][10:20, 18:22].mean() < 0

    evidence = (pictures * course.work.pad.image / 255).sum(axis=(1, 2))
    scores = evidence + course.work.pad.model.bias
    assert (scores.argmax(), scores.argmin(), evidence.argmin()) == (0, 1, 1)

    course.next()
    play_out(course)
    work.in_hand.draw(DIGITS["7"])
    assert not play_out(course).is_asking


# The sigmoid and softmax


def test_dividing_breaks_only_when_a_score_is_not_above_zero():
    broken = [s for s in every_score(opening("03-softmax", "divide")) if shared_out(s).is_broken]
    assert broken
    assert all(min(state.class_scores) <= 0 for state in broken)


def test_softmax_gives_probabilities_in_the_order_of_the_scores():
    for state in every_score(opening("03-softmax", "exp")):
        p, z = p_of(state), np.array(state.class_scores)
        assert p == approx(np.exp(z) / np.exp(z).sum())
        assert (np.sign(p[:, None] - p) == np.sign(z[:, None] - z)).all()


def test_class_4_gets_09_by_rising_or_by_the_others_falling():
    state = opening("03-softmax", "exp")
    assert p_of(state.with_value(SCORES[FOUR], REACH))[FOUR] >= 0.9
    assert p_of(with_scores(state, [-REACH, -REACH]))[FOUR] >= 0.9


def test_adding_2_to_every_score_changes_no_probability():
    key = "03-softmax", "gaps"
    raised = step_for(STEPS[key], {}, is_answered=True).by_hand.scores
    assert raised == approx(np.add(opening(*key).class_scores, 2))
    for state in every_score(opening(*key)):
        assert p_of(with_scores(state, np.add(state.class_scores, 2))) == approx(p_of(state))


def test_only_subtracting_the_largest_mends_large_scores():
    assert int(1000 * log10(e)) + 1 == 435
    for state in every_score(opening("03-softmax", "large")):
        assert shared_out(state).is_broken
        mended = shared_out(replace(state, subtract=True))
        assert mended.amounts.max() == 1
        assert mended.probabilities == approx(p_of(replace(state, large=False)))


def test_two_classes_give_the_sigmoid_of_the_gap_which_is_steepest_at_0():
    for state in every_score(opening("03-softmax", "sigmoid")):
        z1, z7 = state.class_scores
        assert p_of(state)[SEVEN] == approx(1 / (1 + exp(z1 - z7)))
    gaps = np.linspace(-2 * REACH, 2 * REACH, 201)
    assert gaps[np.gradient(sigmoid(gaps)).argmax()] == approx(0)


def test_a_lead_of_1_makes_a_class_e_times_as_probable():
    Z = np.random.default_rng(0).normal(0, 5, (100, 10))
    Z[:, 0] = Z[:, 1] + 1
    P = softmax(Z)
    assert P[:, 0] / P[:, 1] == approx(2.7, abs=0.02)


# Likelihood, and the loss


def test_raising_class_7_helps_the_first_image_and_hurts_the_others():
    for state in every_score(opening("04-likelihood", "likelihood"))[::7]:
        before = three_images_worked(state)
        after = three_images_worked(state.with_value(SCORES[SEVEN], state.class_scores[SEVEN] + 1))
        assert (after.p_true > before.p_true).tolist() == [True, False, False]
        assert before.likelihood == approx(prod(before.p_true))
        assert approx(-log(before.likelihood) / 3) == before.lines.L


def test_the_likelihood_is_low_whenever_class_7_is_far_above_the_others():
    for state in every_score(opening("04-likelihood", "likelihood")):
        z1, z7, z4 = state.class_scores
        assert z7 < max(z1, z4) + 2 or three_images_worked(state).likelihood < 0.2


def test_the_likelihood_of_mnist_rounds_to_0():
    count = len(read_mnist("training"))
    assert -count * log10(0.9) > 2000
    assert 0.9**count == 0


def test_a_loss_above_4_means_that_the_model_is_wrong():
    for state in every_score(opening("04-likelihood", "curve")):
        p = p_of(state)
        assert loss_of(state) == approx(-log(p[SEVEN]))
        assert loss_of(state) <= 4 or (p[SEVEN] < 0.02 and p.argmax() != SEVEN)


# Slopes, and going downhill


def test_the_slope_is_below_zero_wherever_the_dot_is_dragged():
    state = opening("05-slopes", "slope")
    states = [state.with_value(state.focused, weight) for weight in SLIDER]
    for moved in states:
        slope = one_image_worked(moved).slope_of(state.focused)
        assert slope == approx(measured_slope(moved, state.focused), abs=1e-6)
        assert slope < 0
    assert loss_of(states[-1]) < 0.6 < loss_of(state)


def test_steps_reach_the_goal_from_anywhere_on_the_map_and_shrink(work):
    descent = open_step(work, "05-slopes", "descend").work.descent
    first_start = descent.start
    for start in [first_start, *product(*(np.linspace(*side, 5) for side in descent.frame))]:
        descent.move_dot(*start)
        descent.change(walked={"gd": MAX_STEPS})
        path = descent.walks["gd"].path
        losses = descent.landscape.heights(path)
        assert losses[-1] < 0.45
        assert (np.diff(losses) <= 1e-12).all()
        assert (np.diff(np.linalg.norm(np.diff(path, axis=0), axis=1)) <= 1e-12).all()


def test_the_bottom_is_level_and_its_loss_is_not_zero_since_the_classes_overlap(work):
    descent = open_step(work, "05-slopes", "bottom").work.descent
    landscape = descent.landscape
    bottom = landscape.objective.at(descent.start)
    assert bottom.gradient == approx(0, abs=1e-8)
    assert 0.1 < bottom.value < 0.45
    ones, sevens = landscape.x[landscape.targets == 0], landscape.x[landscape.targets == 1]
    assert len(landscape.x) == 40
    assert ones.max() > sevens.min()


# Where the gradient comes from


def test_a_nudged_scores_slope_is_p_minus_y():
    state = opening("06-gradient", "nudge", STEPS["06-gradient", "nudge"].sample_values)
    for moved in every_score(state)[::3]:
        slopes = [change_in_loss(moved, score) / NUDGE for score in SCORES]
        assert slopes == approx(p_of(moved) - [0, 1, 0], abs=0.002)


def test_the_answer_is_shown_beside_the_scores_that_were_dragged(work):
    course = open_step(work, "06-gradient", "nudge")
    by_hand = course.work.by_hand
    by_hand.move(SCORES[FOUR], 3)
    course.show_me()
    assert float(course.attempt.answer) == approx(p_of(by_hand.state)[FOUR], abs=0.001)
    assert (by_hand.state.class_scores[FOUR], by_hand.state.locked) == (3, ())
    assert "z4" in by_hand.state.nudged


def test_a_weights_slope_is_its_pixel_times_the_error_and_a_biass_is_the_error():
    for state in any_numbers(ByHandState(), 40):
        errors = p_of(state) - [0, 1, 0]
        for number in PARAMETERS:
            x = state.pixels[number.pixel] if number.kind == "weight" else 1
            slope = change_in_loss(state, number) / NUDGE
            assert slope == approx(x * errors[number.target], abs=0.002)


def test_the_loss_splits_in_two_and_the_slope_of_ln_s_is_p():
    for state in every_score(ByHandState())[::3]:
        z = np.array(state.class_scores)
        ln_S = np.logaddexp.reduce(z)
        assert loss_of(state) == approx(-z[SEVEN] + ln_S)
        slopes = (np.logaddexp.reduce(z + 1e-6 * np.eye(3), axis=1) - ln_S) / 1e-6
        assert slopes == approx(p_of(state), abs=1e-5)


def test_the_matrix_product_is_the_mean_of_each_images_slopes():
    for state in any_numbers(ByHandState(), 40):
        X, Y, W, _, lines = three_images_worked(state)
        errors = lines.P - Y
        assert lines.dW.shape == W.shape
        assert lines.dW == approx(np.mean(list(map(np.outer, X, errors)), axis=0))
        assert lines.db == approx(errors.mean(axis=0))
        assert approx(lines.dW.T) == errors.T @ X / 3


@pytest.mark.parametrize("rate", [0.01, 0.05, 0.1, 0.2, 0.5, 1, 2, 5])
def test_each_step_shrinks_the_error_at_every_rate(rate):
    state = replace(opening("06-gradient", "learn"), rate=rate)
    sizes = []
    while not sizes or p_of(state)[SEVEN] < 0.95:
        sizes.append(np.linalg.norm(one_image_worked(state).lines.dW))
        state = after_a_step(state)
    sizes.append(np.linalg.norm(one_image_worked(state).lines.dW))
    assert (np.diff(sizes) < 0).all()


def test_a_step_presses_the_drawing_into_its_class_and_out_of_the_others(work):
    lesson_work = open_step(work, "06-gradient", "press").work
    model, image = lesson_work.practice.model, lesson_work.pad.image
    assert score_pictures(model).size == 7840
    assert not score_pictures(model).any()
    for target in range(10):
        step = work_out(model, image, np.array([target]), 0.01)
        errors = np.where(np.arange(10) == target, -0.9, 0.1)
        assert step.weights_after == approx(-0.01 * errors[:, None, None] * image / 255, abs=1e-6)


def test_stepping_on_a_second_digit_meets_the_goal(work):
    course = open_step(work, "06-gradient", "press")
    practice = course.work.practice
    practice.step()
    assert play_out(course).is_asking
    work.in_hand.draw(DIGITS["7"])
    practice.change(label="7")
    practice.step()
    assert not play_out(course).is_asking


def test_a_thousand_digits_give_about_80_percent(work):
    shown(work, "06-gradient", "thousand")
    assert work.course.names["practice.steps"] == 1000
    assert work.course.names["practice.accuracy"] == approx(0.8, abs=0.05)
    assert np.bincount(read_mnist("training").targets[:1000]) == approx(100, abs=25)
