"""What lessons 7 to 14 claim, held over the whole range of the controls that each step shows."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from scipy.optimize import linprog, minimize
from scipy.stats import norm

import digitpad
from digitpad.course.lesson_files import read_lesson, shipped_lesson_paths
from digitpad.engine.families import LEAST_SQUARES, ONE_VS_ALL, SOFTMAX, sigmoid
from digitpad.engine.features import Pixels
from digitpad.engine.fitting import Schedule, solve
from digitpad.engine.network import Layer, initial_layers
from digitpad.engine.objective import Objective
from digitpad.engine.optimizers.first_order import GradientDescent
from digitpad.engine.optimizers.newton import Newton
from digitpad.engine.softmax import loss_and_gradient, one_hot, softmax
from digitpad.model.evaluation import Evaluation, evaluate
from digitpad.scenes.boundary.boundary_state import BoundaryState
from digitpad.scenes.grids import grid
from digitpad.scenes.two_numbers.two_numbers_state import TwoNumbersState
from digitpad.scenes.two_numbers.walking import MAX_STEPS, Walk, strides
from digitpad.training.recipe import SETTINGS
from tests.support.drawings import DIGITS
from tests.support.lessons import open_step, play_out

LESSONS = [read_lesson(path) for path in shipped_lesson_paths()[6:]]
STEPS = {(lesson.path.stem, step.id): step for lesson in LESSONS for step in lesson.steps}
RATES = TwoNumbersState.settings()["rate"].stops
CORNERS = np.array([[0, 0], [1, 1], [0, 1], [1, 0]])  # the first two are XOR's class "same"


def answered(work, stem, step_id):
    course = open_step(work, stem, step_id)
    course.show_me()
    return play_out(course)


def runs_of(course):
    """The runs that are plotted, by their names."""
    return {run.name: run for run in course.work.runs.shown}


def sweep_of(course):
    """The points of the sweep that is plotted, by their values."""
    runs = course.work.runs
    return {point.value: point for point in runs.sweep(runs.viewed_sweep)}


def at_each_stop(course, scene, setting, stops):
    """The facts of a scene, such as `descent`, with its slider at each stop."""
    subject = "descent." if scene is course.work.descent else "boundary."
    facts = {}
    for stop in stops:
        scene.change(**{setting: stop})
        names = play_out(course).names
        facts[stop] = {name.removeprefix(subject): names[name] for name in names if subject in name}
        facts[stop]["is_met"] = course.step.goal.holds(names)
    return facts


def stops_that_meet_the_goal(facts):
    return [stop for stop in facts if facts[stop]["is_met"]]


def falls(values):
    return bool((np.diff(values) < 0).all())


def path_of(optimizer, landscape, start):
    return Walk(start, strides(landscape, optimizer, start), MAX_STEPS).path


# The typed answers


def one_weight(family, x, weight, l2=0):
    """The objective of one row of the class y = 1, with a weight and no bias to start from."""
    start = [Layer(np.array([[float(weight)]]), np.zeros(1))]
    return Objective(family, np.array([[float(x)]]), np.array([1]), l2, start)


def at_start(objective):
    return objective.at(objective.first_parameters())


def steps_of_sgd(images, size, epochs):
    steps = []

    class Counting(GradientDescent):
        def step(self, objective, point, state):
            steps.append(point)
            return super().step(objective, point, state)

    targets = np.arange(int(images)) % 2
    objective = Objective(SOFTMAX, targets[:, None] - 0.5, targets, 0, initial_layers(1, 0, 2))
    solve(objective, Counting(0.01), Schedule(int(epochs), int(size), tolerance=0))
    return len(steps)


def evaluation_of(targets, guesses):
    rows = np.arange(len(targets))
    return Evaluation(("another", "9"), rows, targets, guesses, np.ones(len(rows)), 0, {}, "", ())


def table_of_nines(found, missed, alarms):
    counts = [int(found), int(missed), int(alarms), 800]
    return evaluation_of(np.repeat([1, 1, 0, 0], counts), np.repeat([1, 0, 1, 0], counts))


def weight_after_decay(w, strength):
    objective = one_weight(ONE_VS_ALL, 0, w, strength)
    return GradientDescent(0.5).step(objective, at_start(objective), None).parameters[0]


def weight_after_newton(w, slope, curvature):
    """With an empty pixel, the penalty alone gives the weight its curvature."""
    objective = one_weight(LEAST_SQUARES, 0, w, l2=curvature)
    point = replace(at_start(objective), gradient=np.array([slope, 0.0]))
    return w + Newton().direction(objective, point)[0]


def numbers_that_matter(k, d):
    """The rank of the Hessian: how many directions there are in which the loss can change."""
    rng = np.random.default_rng(0)
    k, d = int(k), int(d)
    features = rng.normal(size=(60, d))
    objective = Objective(SOFTMAX, features, np.arange(60) % k, 0, initial_layers(d, 0, k))
    return np.linalg.matrix_rank(objective.hessian(objective.first_parameters()), tol=1e-5)


def slope_of_weight(family, x, z):
    return at_start(one_weight(family, x, z / x)).gradient[0]


ANSWERS = {
    ("07-learning-rate", "batches"): steps_of_sgd,
    ("08-testing", "precision"): lambda **counts: table_of_nines(**counts).precision[1],
    ("08-testing", "recall"): lambda **counts: table_of_nines(**counts).recall[1],
    ("09-overfitting", "decay"): weight_after_decay,
    ("12-newton", "step"): weight_after_newton,
    ("13-least-squares", "too-right"): lambda z: at_start(one_weight(LEAST_SQUARES, 1, z)).value,
    ("14-redundant", "count"): numbers_that_matter,
    ("15-distributions", "gradient"): lambda x, z: slope_of_weight(LEAST_SQUARES, x, z),
}


def test_every_typed_question_has_a_check():
    assert {key for key, step in STEPS.items() if step.number} == set(ANSWERS)


@pytest.mark.parametrize(("stem", "step_id"), ANSWERS)
def test_a_typed_answer_is_the_engines_for_every_draw(stem, step_id):
    step = STEPS[stem, step_id]
    options = [[of.at(index) for index in range(of.size)] for of in step.values.values()]
    for draw in product(*options):
        values = dict(zip(step.values, draw, strict=True))
        expected = ANSWERS[stem, step_id](**values)
        assert step.number.number(values) == pytest.approx(expected, abs=1e-5), values


# Lesson 7


def test_a_small_rate_crawls_and_every_rate_that_meets_the_goal_goes_further(work):
    course = open_step(work, "07-learning-rate", "crawl")
    descent = course.work.descent
    whole_way = np.linalg.norm(descent.landscape.bottom - descent.start)
    facts = at_each_stop(course, descent, "rate", RATES)

    def share_left(rate):
        end = [facts[rate]["w"], facts[rate]["b"]]
        return np.linalg.norm(descent.landscape.bottom - end) / whole_way

    assert not facts[0.05]["rose"]
    assert share_left(0.05) > 0.5
    assert stops_that_meet_the_goal(facts) == [1.5, 2, 3, 4, 5, 7]
    assert all(share_left(rate) < 0.5 for rate in stops_that_meet_the_goal(facts))


def test_five_is_the_largest_safe_rate_and_the_first_zigzag_is_on_the_map(work):
    course = open_step(work, "07-learning-rate", "safe")
    descent = course.work.descent
    low, high = np.transpose(descent.frame)
    path = descent.walks["gd"].path
    assert ((low < path) & (path < high)).all()
    facts = at_each_stop(course, descent, "rate", RATES)
    assert stops_that_meet_the_goal(facts) == [5]
    assert [rate for rate in RATES if facts[rate]["rose"]] == [7, 10, 15, 20]
    assert facts[7]["rises"] == 1
    for rate in (10, 15, 20):
        path = path_of(GradientDescent(rate), descent.landscape, descent.start)
        assert np.linalg.norm(path[-1] - path[-2]) > 1


def test_one_curve_leaps_one_crawls_and_one_does_well_on_a_scale_that_shows_all_three(work):
    runs = runs_of(open_step(work, "07-learning-rate", "curves"))
    leaping, crawling, good = (runs[name].curves["loss"] for name in "ABC")
    assert [runs[name].record.recipe["learning_rate"] for name in "ABC"] == [2, 0.003, 0.3]
    assert (np.diff(leaping) > 0).sum() > 10
    assert leaping.max() < 4 * leaping[0]
    assert falls(crawling)
    assert crawling[-1] > 0.9 * crawling[0]
    assert falls(good)
    assert good[-1] < 0.3 * good[0]


def test_the_loss_falls_with_the_rate_until_the_steps_overshoot(work):
    course = answered(work, "07-learning-rate", "sweep")
    points = sweep_of(course)
    assert ", ".join(f"{rate:g}" for rate in points) == course.step.answer
    losses = {rate: point.results["loss"] for rate, point in points.items() if not point.diverged}
    assert falls([losses[rate] for rate in points if rate <= 0.3])
    assert min(losses, key=losses.get) == 0.3
    assert points[30].diverged


def test_batches_of_four_wobble_but_find_their_way_down(work):
    course = open_step(work, "07-learning-rate", "batches")
    descent = course.work.descent
    assert {len(stride.rows) for stride in descent.walks["sgd"].taken} == {4}
    assert len(descent.landscape.x) == 40
    assert course.names["descent.rose"]
    assert course.names["descent.gap"] < 0.1


def test_batches_win_the_race(work):
    runs = runs_of(answered(work, "07-learning-rate", "race"))
    assert [run.epoch for run in runs.values()] == [5, 5]
    assert runs["Batches of 50"].results["loss"] < runs["All the images"].results["loss"] / 2


# Lesson 8


def test_300_rows_are_all_read_rightly_and_about_80_percent_of_others(work):
    (run,) = runs_of(answered(work, "08-testing", "unseen")).values()
    assert run.model().weights.size + run.model().bias.size == 7850
    assert run.results["accuracy"] == 1
    assert run.results["validation_accuracy"] == pytest.approx(0.8, abs=0.025)


def test_a_four_is_most_often_mistaken_for_a_nine(plain_pixels, mnist_test):
    confusion = evaluate(plain_pixels, mnist_test).confusion
    assert confusion.sum() == 10_000
    assert np.argsort(confusion[4])[-2:].tolist() == [9, 4]
    assert 0 < 2 * confusion[4, 6] < confusion[4, 9]


def test_always_answering_nine_has_full_recall_and_a_tenth_of_precision(mnist_test):
    is_nine = (mnist_test.targets == 9).astype(int)
    lazy = evaluation_of(is_nine, np.ones_like(is_nine))
    assert (lazy.precision[1], lazy.recall[1]) == pytest.approx((0.1, 1), abs=0.005)


# Lesson 9


def test_the_validation_loss_falls_and_then_climbs_as_the_weights_grow(work):
    (run,) = runs_of(answered(work, "09-overfitting", "climb")).values()
    unseen = run.curves["validation_loss"]
    lowest = unseen.argmin()
    assert falls(run.curves["loss"])
    assert run.curves["accuracy"][run.epoch // 2] == 1
    assert unseen[lowest] < unseen[0] / 2
    assert unseen[-1] > 2 * unseen[lowest]
    assert falls([-np.linalg.norm(model.weights) for model in run.frames])


def test_every_stronger_penalty_gives_a_gentler_curve_and_none_diverges(work):
    course = open_step(work, "09-overfitting", "penalty")
    facts = at_each_stop(course, course.work.descent, "l2", TwoNumbersState.settings()["l2"].stops)
    weights = [at_stop["w"] for at_stop in facts.values()]
    assert falls([*weights, 0])
    assert not any(at_stop["rose"] for at_stop in facts.values())
    assert stops_that_meet_the_goal(facts) == [l2 for l2 in facts if facts[l2]["w"] < 1]
    assert stops_that_meet_the_goal(facts) == [0.2, 0.5, 1]


def test_with_more_l2_the_validation_loss_falls_and_then_rises(work):
    points = sweep_of(answered(work, "09-overfitting", "how-much"))
    assert list(points) == pytest.approx(np.logspace(-6, 0, 7))
    unseen = np.array([point.results["validation_loss"] for point in points.values()])
    lowest = unseen.argmin()
    assert 0 < lowest < 6
    assert falls(unseen[: lowest + 1])
    assert falls(-unseen[lowest:])
    assert falls([-point.results["loss"] for point in points.values()])
    assert points[1].results["accuracy"] < 0.9


def roughness(model):
    """How much neighbouring weights differ, beside the size of the weights."""
    pictures = model.weights.reshape(28, 28, -1)
    return np.linalg.norm(np.diff(pictures, axis=0)) / np.linalg.norm(pictures)


def test_every_l2_that_cures_the_run_raises_its_training_loss_and_smooths_it(work):
    course = open_step(work, "09-overfitting", "cure")
    overfitted = runs_of(course)["No L2"].model()
    cures = []
    for l2 in SETTINGS["l2"].stops:
        course.work.form.set("l2", l2)
        course.work.trainer.start(course.work.form.order())
        if course.step.goal.holds(play_out(course).names):
            cures.append(course.work.trainer.latest.model())
    assert len(cures) >= 3
    for model in cures:
        assert model.results["loss"] > overfitted.results["loss"]
        assert model.results["validation_loss"] < overfitted.results["validation_loss"] / 2
        assert roughness(model) < roughness(overfitted)


# Lesson 10


def test_each_of_three_classes_has_a_region_with_straight_sides(work):
    """Regions that are all convex can meet only along straight lines."""
    boundary = open_step(work, "10-features", "straight").work.plane.boundary
    answers = boundary.regions(41).argmax(axis=2)
    assert set(answers.flat) == {0, 1, 2}
    for target in range(3):
        places = 2 * np.argwhere(answers[::2, ::2] == target)
        middles = (places[:, None] + places).reshape(-1, 2) // 2
        assert (answers[tuple(middles.T)] == target).all()


def can_be_parted(features, signs):
    """Whether any weights and bias give each row a score of its own sign."""
    rows = np.column_stack([features, np.ones(len(features))]) * np.array(signs)[:, None]
    return linprog(np.zeros(rows.shape[1]), -rows, -np.ones(len(rows)), bounds=(None, None)).success


def test_a_line_parts_and_but_not_xor_until_it_has_the_product(work):
    course = open_step(work, "10-features", "xor")
    assert course.names["boundary.accuracy"] > 0.95
    course.show_me()
    assert play_out(course).names["boundary.accuracy"] < 0.6
    x1, x2 = CORNERS.T
    assert can_be_parted(CORNERS, [-1, 1, -1, -1])
    assert not can_be_parted(CORNERS, [-1, -1, 1, 1])
    assert can_be_parted(np.column_stack([x1, x2, x1 * x2]), [-1, -1, 1, 1])
    assert (x1 + x2 - 2 * x1 * x2).tolist() == (x1 ^ x2).tolist()


@pytest.mark.parametrize(
    ("step_id", "setting", "least"), [("products", "degree", 2), ("hidden", "hidden", 3)]
)
def test_xor_is_solved_at_every_stop_from_the_first_that_solves_it(work, step_id, setting, least):
    course = open_step(work, "10-features", step_id)
    stops = BoundaryState.settings()[setting].stops
    facts = at_each_stop(course, course.work.plane, setting, stops)
    assert stops_that_meet_the_goal(facts) == [stop for stop in stops if stop >= least]


def test_hidden_units_follow_the_spiral_and_uncut_they_make_one_layer(work):
    boundary = open_step(work, "10-features", "cut-off").work.plane.boundary
    assert min(boundary.accuracies()) > 0.97
    first, second = boundary.layers
    merged = Layer(first.weights @ second.weights, second(first.bias))
    assert second(first(boundary.points)) == pytest.approx(merged(boundary.points), abs=1e-3)


def test_pixels_make_the_most_mistakes_and_stroke_directions_the_fewest(work, handwriting):
    runs = runs_of(answered(work, "10-features", "digits"))
    mistakes = {name: 1 - run.results["validation_accuracy"] for name, run in runs.items()}
    expected = {"Pixels": 0.09, "Hidden layer": 0.05, "Stroke directions": 0.01}
    assert mistakes == pytest.approx(expected, abs=0.006)
    assert (handwriting.family, handwriting.hidden) == (SOFTMAX, 0)
    assert type(handwriting.feature_map) is type(runs["Stroke directions"].model().feature_map)


# Lesson 12


def steps_to_the_bottom(optimizer, landscape, start):
    gaps = landscape.heights(path_of(optimizer, landscape, start))
    gaps -= landscape.heights(landscape.bottom)
    assert gaps[-1] < 1e-4
    return (gaps >= 1e-4).sum()


def test_newton_reaches_the_cross_from_anywhere_and_sooner_than_gradient_descent(work):
    descent = open_step(work, "12-newton", "bowl").work.descent
    landscape, newton = descent.landscape, descent.optimizers["newton"]
    assert steps_to_the_bottom(newton, landscape, descent.start) == 5
    assert steps_to_the_bottom(GradientDescent(5), landscape, descent.start) > 20
    for start in grid(descent.frame, 6).reshape(-1, 2):
        assert steps_to_the_bottom(newton, landscape, start) < 10


def test_near_the_bottom_each_step_about_doubles_the_zeros(work):
    descent = answered(work, "12-newton", "digits").work.descent
    distances = np.linalg.norm(descent.walks["newton"].path - descent.landscape.bottom, axis=1)
    zeros = -np.log10(distances[distances < 0.01])
    assert len(zeros) == 3
    assert zeros[1:] / zeros[:-1] == pytest.approx(2, abs=0.3)


def test_newton_takes_fewest_epochs_and_the_textbooks_lbfgs_is_behind_ours(work, mnist):
    descending, lbfgs, newton = runs_of(answered(work, "12-newton", "cost")).values()
    assert newton.epoch < lbfgs.epoch < descending.epoch
    assert newton.results["loss"] == pytest.approx(lbfgs.results["loss"], abs=0.002)
    assert descending.results["loss"] > 2 * lbfgs.results["loss"]
    count = newton.model().weights.size + newton.model().bias.size
    assert count**2 == pytest.approx(60e6, rel=0.05)
    assert count > Newton().exact_up_to

    rows = mnist.take(slice(5000))
    ours = digitpad.train(rows, features="pixels", l2=0.001, validation=0).results
    pixels = Pixels()(rows.images)
    objective = Objective(SOFTMAX, pixels, rows.targets, 0.001, initial_layers(784, 0, 10))

    def value_and_gradient(parameters):
        point = objective.at(parameters.astype(np.float32))
        return point.value, point.gradient.astype(float)

    options = {"maxiter": 2 * int(ours["epochs"])}
    start = objective.first_parameters()
    textbook = minimize(value_and_gradient, start, jac=True, method="L-BFGS-B", options=options)
    assert ours["objective"] + 0.001 < textbook.fun < 1.5 * ours["objective"]


# Lesson 13


def test_a_score_that_is_too_right_costs_least_squares_but_not_cross_entropy():
    scores, ones = np.arange(3.0, 8)[:, None], np.ones((5, 1))
    assert LEAST_SQUARES.loss(scores, ones) == pytest.approx(LEAST_SQUARES.loss(2 - scores, ones))
    assert falls(ONE_VS_ALL.loss(scores, ones))


def test_a_far_three_flattens_the_line_and_leaves_the_sigmoid(work):
    descent = answered(work, "13-least-squares", "outlier").work.descent
    before = descent.unmoved
    (row,) = np.flatnonzero(descent.landscape.x != before.x)
    assert (row, before.targets[row]) == (before.x.argmax(), 1)
    rest = replace(before, x=np.delete(before.x, row), targets=np.delete(before.targets, row))
    best_sigmoid = replace(before, family=ONE_VS_ALL).bottom
    for x in (6, descent.landscape.x[row], 30):
        after = before.moved(row, x)
        assert 0 < after.bottom[0] < before.bottom[0]
        assert rest.heights(after.bottom) > rest.heights(before.bottom)
        assert replace(after, family=ONE_VS_ALL).bottom == pytest.approx(best_sigmoid, abs=0.001)


def test_least_squares_has_the_lower_loss_and_more_mistakes(work):
    points = sweep_of(answered(work, "13-least-squares", "compare"))
    for family, loss, accuracy in (("least-squares", 0.2, 0.85), ("softmax", 0.3, 0.91)):
        results = points[family].results
        assert (results["loss"], results["validation_loss"]) == pytest.approx(
            (loss, loss), abs=0.05
        )
        assert results["validation_accuracy"] == pytest.approx(accuracy, abs=0.006)


# Lessons 14 and 15


def bars_for(course, drawings):
    """The pad's bars, with a row for each drawing."""
    rows = []
    for strokes in drawings:
        course.work.pad.show_example(strokes)
        rows.append(list(course.work.pad.character.probabilities.values()))
    return np.array(rows)


def test_two_pictures_mirror_each_other_and_their_difference_is_logistic_regression(work, small):
    course = open_step(work, "14-redundant", "logistic")
    pair = course.work.models.current
    assert pair.weights[:, 0] == pytest.approx(-pair.weights[:, 1], abs=1e-4)
    scores = pair.scores(small.images)
    assert softmax(scores - scores[:, :1]) == pytest.approx(softmax(scores), abs=1e-6)

    bars = bars_for(course, DIGITS.values())
    course.show_me()
    single = play_out(course).work.models.current
    assert single.weights.shape == (784, 1)
    assert bars_for(course, DIGITS.values()) == pytest.approx(bars, abs=0.005)
    assert sigmoid(single.scores(small.images)) == pytest.approx(softmax(scores)[:, 1:], abs=0.005)
    assert np.sum(pair.weights**2) == pytest.approx(np.sum(single.weights**2) / 2, rel=0.01)


def test_only_softmax_shares_out_100_percent_and_least_squares_goes_below_zero(work, small):
    course = open_step(work, "15-distributions", "coins")
    example = [course.step.draw]
    assert bars_for(course, DIGITS.values()).sum(axis=1) == pytest.approx(1, abs=1e-5)

    course.show_me()
    assert abs(bars_for(play_out(course), example).sum() - 1) > 0.1
    coins = course.work.models.current
    yeses = (coins.family.mean(coins.scores(small.images)) > 0.5).sum(axis=1)
    assert {0, 2} <= set(yeses)

    course.next()
    assert bars_for(play_out(course), example).min() < -0.05


def test_minus_the_ln_of_bell_shaped_noise_is_least_squares_and_a_constant():
    scores = np.linspace(-3, 3, 13)[:, None]
    gaps = -norm.logpdf(1, loc=scores[:, 0]) - LEAST_SQUARES.loss(scores, np.ones_like(scores))
    assert np.ptp(gaps) == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize("family", [SOFTMAX, ONE_VS_ALL, LEAST_SQUARES], ids=lambda one: one.id)
def test_nudging_any_weight_finds_the_pixel_times_the_error(family):
    rng = np.random.default_rng(0)
    X, Y, W = rng.random((1, 4)), one_hot(np.array([1]), 3), rng.normal(size=(4, 3))

    def loss(weights):
        return loss_and_gradient(X, Y, weights, np.zeros(3), 1, family.mean, family.loss).L

    slopes = [(loss(W + 1e-6 * nudge) - loss(W)) / 1e-6 for nudge in np.eye(12).reshape(-1, 4, 3)]
    assert slopes == pytest.approx((X.T @ (family.mean(X @ W) - Y)).ravel(), abs=1e-4)
