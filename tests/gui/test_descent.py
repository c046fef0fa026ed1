"""The numbers on the screen are the engine's, and those of the formulas written out here."""

import re

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from scipy.special import expit, softmax

import digitpad
from digitpad.store import library
from digitpad.store.gallery import Gallery
from tests.support.drawings import DIGITS
from tests.support.driver import pause


def on_screen(app, name="step_arithmetic"):
    app.settle()
    texts = (term.text.replace("−", "-") for term in app[name].terms)
    return [found for text in texts if (found := [*map(float, re.findall(r"-?\d+\.?\d*", text))])]


def by_hand(landscape, place):
    """The objective, its gradient and its Hessian."""
    x, y, l2 = (
        np.column_stack([landscape.x, np.ones(40)]),
        landscape.targets,
        np.array([landscape.l2, 0]),
    )
    p = expit(x @ place)
    value = -np.log(np.where(y, p, 1 - p)).mean() + l2[0] / 2 * place[0] ** 2
    return value, x.T @ (p - y) / 40 + l2 * place, (x.T * p * (1 - p)) @ x / 40 + np.diag(l2)


def test_the_step_on_screen_is_the_step_that_is_taken(app):
    app.tab("descent")
    app["descent_l2"].setValue(5)
    descent = app.work.descent
    for _ in range(3):
        here = descent.walks["gd"].path[-1]
        value, gradient, _ = by_hand(descent.landscape, here)
        there = here - 2 * gradient
        expected = here, [2], gradient, there, [value, by_hand(descent.landscape, there)[0]]
        for shown, true in zip(on_screen(app), expected, strict=True):
            np.testing.assert_allclose(shown, true, atol=0.0051)
        app.click("descent_step")
        np.testing.assert_allclose(descent.walks["gd"].path[-1], there)


def test_each_contour_lies_at_one_height_of_the_engines_objective(app):
    app.tab("descent")
    app["descent_l2"].setValue(6)
    app.settle()
    chart, objective = app["landscape_keys"], app.work.descent.landscape.objective
    points = np.column_stack(chart.contours.getData())
    heights = np.array([objective.at(point).value for point in points[~np.isnan(points[:, 0])]])
    assert len(heights) > 200
    assert np.abs(heights[:, None] - chart.levels).min(axis=1).max() < 0.004


def test_newtons_iterates_and_their_distances(app):
    app.tab("descent")
    app.choose("descent_optimizer", "Newton")
    descent = app.work.descent
    descent.move_dot(0.5, -0.5)
    places = [np.array([0.5, -0.5])]
    for _ in range(9):
        _, gradient, hessian = by_hand(descent.landscape, places[-1])
        places.append(places[-1] - np.linalg.solve(hessian, gradient))
    for _ in range(4):
        app.click("descent_step")
    np.testing.assert_allclose(descent.walks["newton"].path, places[:5])
    distances = np.linalg.norm(places[:5] - places[-1], axis=1)
    np.testing.assert_allclose(np.ravel(on_screen(app, "distances")), distances, rtol=0.05)
    assert app["parabola"].isVisible()


def test_dragging_the_dot_moves_the_curve_and_dragging_a_point_swings_the_line(app):
    app.tab("descent")
    descent = app.work.descent
    app.drag("landscape", descent.start, (1, -1), (2, -1.5))
    app.settle()
    np.testing.assert_allclose(descent.start, (2, -1.5), atol=0.05)
    x, p = app["fitted_curve"].parent().line.getData()
    np.testing.assert_allclose(p, expit(descent.start[0] * x + descent.start[1]))
    QTest.keyClick(app["landscape_keys"], Qt.Key.Key_Up)
    assert descent.start[1] > -1.45
    app["descent_family"].pick("least-squares")
    app.settle()
    slope, far = descent.landscape.bottom[0], descent.landscape.x.max()
    app.drag("fitted_curve", (far, 1), (far + 0.3, 1), (far + 8, 1))
    assert descent.landscape.x.max() > far + 7
    assert descent.start[0] == descent.landscape.bottom[0] < 0.6 * slope


def test_play_rests_when_its_tab_is_out_of_view_and_paths_stay_to_compare(app):
    app.tab("descent")
    walks = lambda: {name: len(walk.taken) for name, walk in app.work.descent.walks.items()}  # noqa: E731
    app.click("descent_play")
    app.wait(lambda: walks()["gd"] > 2)
    app.tab("why")
    before = walks()
    pause(300)
    assert walks() == before
    app.tab("descent")
    before = walks()  # play goes on as soon as the tab is back
    app.choose("descent_optimizer", "Adam")
    app.click("descent_step")
    assert walks() == before | {"adam": 1}


def test_a_step_presses_the_drawing_in_on_a_copy_that_can_be_kept(app, handwriting):
    app.draw(DIGITS["3"])
    app.do("learn_from_drawing")
    app.choose("true_class", "8")
    x, weights, bias = app.work.pad.image.ravel() / 255, np.zeros((784, 10)), np.zeros(10)
    for _ in range(2):
        app.settle()
        error, step = softmax(x @ weights + bias) - np.eye(10)[8], app["worked_step"].step
        np.testing.assert_allclose(step.p - step.y, error, atol=1e-6)
        np.testing.assert_allclose(step.gradient.reshape(10, 784).T, np.outer(x, error), atol=1e-5)
        weights, bias = weights - 0.01 * np.outer(x, error), bias - 0.01 * error
        np.testing.assert_allclose(step.weights_after.reshape(10, 784).T, weights, atol=1e-6)
        app.click("practice_step")
    assert app["probabilities"].values["8"] == pytest.approx(
        softmax(x @ weights + bias)[8], abs=1e-5
    )
    app.settle()
    app.click("feed_1000")
    app.settle()
    app.click("keep_practice")
    kept = library.load("Last run")
    assert app["practice_accuracy"].text() == f"{digitpad.evaluate(model=kept).accuracy:.1%} right"
    assert (kept.results["epochs"], kept.history["accuracy"][-1] > 0.7) == (1002, True)
    app.tab("why")
    np.testing.assert_array_equal(app.work.models.current.weights, handwriting.weights)
    assert not Gallery().drawings()


@pytest.mark.parametrize(
    "settings",
    [
        {"hidden": 8},
        {"family": "One-vs-all logistic", "classes": "3,8"},
        {"features": "Stroke directions"},
    ],
)
def test_a_step_from_any_model_makes_it_surer_of_the_label(app, settings):
    app.train(limit=300, epochs=2, **settings)
    app.draw(DIGITS["3"])
    app.do("learn_from_drawing")
    app["practice_start"].pick("model")
    app.choose("true_class", "8")
    before = app["probabilities"].values["8"]
    app.click("practice_step")
    assert app["probabilities"].values["8"] > before
    app.click("feed_10")
    app.settle()
    app.window.grab()
    assert (app.work.practice.now.steps, app.error) == (11, "")
