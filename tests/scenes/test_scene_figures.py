"""Each scene's figure plots the numbers of its state."""

import numpy as np
from scipy.special import expit

from digitpad.scenes.boundary.boundary_figure import plot_boundary
from digitpad.scenes.boundary.boundary_state import BoundaryState
from digitpad.scenes.boundary.regions import Boundary
from digitpad.scenes.clouds import TOYS
from digitpad.scenes.two_numbers.two_numbers_figure import plot_two_numbers
from digitpad.scenes.two_numbers.two_numbers_state import TwoNumbersState
from digitpad.scenes.weights.weights_figure import plot_weights_view
from digitpad.scenes.weights.weights_state import WeightsState
from digitpad.scenes.your_drawing.your_drawing_figure import plot_your_drawing
from digitpad.scenes.your_drawing.your_drawing_state import YourDrawingState
from tests.support.drawings import DIGITS
from tests.support.figures import pictures_in


def lines_of(axes):
    return {line.get_label(): line.get_xydata() for line in axes.lines}


def test_two_numbers_plots_the_paths_the_followed_curve_and_the_loss(work):
    descent = work.descent
    descent.set_up(TwoNumbersState(("3", "8"), optimizer="adam", walked={"gd": 4, "adam": 2}))
    figure = plot_two_numbers(descent.chart())
    model, loss = figure.axes[:2]
    x = descent.landscape.x

    paths = {label.partition(", rate")[0]: path for label, path in lines_of(loss).items()}
    np.testing.assert_array_equal(paths["Gradient descent"], descent.walks["gd"].path)
    assert len(paths["Adam"]) == 3
    np.testing.assert_array_equal(loss.lines[0].get_xydata(), [descent.landscape.bottom])
    threes, eights, curve = (line.get_xydata() for line in model.lines)
    np.testing.assert_array_equal(np.vstack([threes, eights]).T, [x, [0] * 20 + [1] * 20])
    weight, bias = paths["Adam"][-1]
    np.testing.assert_allclose(curve[:, 1], expit(weight * curve[:, 0] + bias))
    assert model.get_ylabel().endswith("its answer for 8")

    shades = loss.images[0]
    _, right, bottom, _ = shades.get_extent()
    p = expit(right * x + bottom)
    assert shades.origin == "lower"
    assert np.isclose(shades.get_array()[0, -1], -np.log([*(1 - p[:20]), *p[20:]]).mean())


def test_your_drawing_plots_the_error_the_gradient_and_both_weights(work):
    work.draw(DIGITS["3"])
    work.practice.set_up(YourDrawingState(label="8", rate=0.5))
    figure = plot_your_drawing(work.practice.in_effect, work.practice.next_step(), None, "", {})
    *numbers, gradient, before, after = figure.axes
    assert figure.get_suptitle().endswith("labelled 8")
    assert "0.5 × gradient" in figure.get_supxlabel()
    assert [line.texts[8].get_text() for line in numbers] == ["0.10", "1", "−0.90"]
    assert [line.texts[3].get_text() for line in numbers] == ["0.10", "0", "+0.10"]
    x = work.pad.image / 255
    for row, expected in ((gradient, -0.9 * x), (before, 0 * x), (after, 0.45 * x)):
        np.testing.assert_allclose(pictures_in(row)[8], expected, atol=1e-5)


def test_boundary_plots_the_edited_points_in_their_regions():
    cloud = TOYS["ring"]()
    state = BoundaryState(rows=40).adding(cloud, 2.5, -2.5, 1)
    *_, boundary = Boundary.untrained(state, cloud).fitting()
    figure = plot_boundary(boundary, "Ring", drawing=np.array([1.0, 2.0]))
    lines = lines_of(figure.axes[0])
    np.testing.assert_array_equal(lines["centre"], cloud.points[:40:2])
    np.testing.assert_array_equal(lines["ring"], [*cloud.points[1:40:2], (2.5, -2.5)])
    assert lines["your drawing"].tolist() == [[1, 2]]

    regions = figure.axes[0].images[0]
    assert (regions.origin, list(regions.get_extent())) == ("lower", [-3, 3, -3, 3])
    weights, bias = boundary.layers[0]
    x, y = np.meshgrid(*[np.linspace(-3, 3, 500)] * 2)
    winners = (np.dstack([y, x]) / 1.5 @ weights + bias).argmax(axis=2)
    np.testing.assert_array_equal(regions.get_array(), winners)
    fitted, unseen = boundary.accuracies()
    note = " ".join(figure.get_supxlabel().split())
    assert f"{fitted:.1%} right on these training points, and {unseen:.0%} on" in note
    assert "validation points, give or take" in note


def test_weights_plots_the_comparison_if_there_is_one(plain_pixels):
    def pictures(state):
        figure = plot_weights_view(state, plain_pixels)
        return {axes.get_title(): axes.images[0].get_array().ravel() for axes in figure.axes[:-1]}

    assert list(pictures(WeightsState(enlarged="3"))) == list("0123456789")
    compared = pictures(WeightsState(enlarged="3", minus="8"))
    three, eight = plain_pixels.weights[:, [3, 8]].T
    assert list(compared) == ["3", "8", "3 − 8"]
    np.testing.assert_allclose(list(compared.values()), [three, eight, three - eight])
