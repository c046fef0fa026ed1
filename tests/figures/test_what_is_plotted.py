"""Each figure's points, numbers and pixels, against the results that they stand for."""

import subprocess
import sys

import numpy as np
import pytest
from matplotlib.colors import to_hex
from scipy.special import softmax
from sklearn.metrics import confusion_matrix

import digitpad
from digitpad.colours import AGAINST, FOR, SERIES
from digitpad.figures.charts import plot_lines
from digitpad.figures.scales import RunCurves
from digitpad.figures.sweep_chart import sweep_chart
from digitpad.figures.weight_pictures import plot_pictures
from digitpad.training.sweep import Sweep, SweepPoint
from tests.support.figures import pictures_in, why_figure

QUICK = {"features": "pixels", "limit": 100, "epochs": 3}


def lines_of(axes):
    return {line.get_label(): line for line in axes.lines}


def points_of(line):
    return line.get_xydata().tolist()


def tick_names(axis):
    return [label.get_text() for label in axis.get_ticklabels()]


def scored(value, accuracy, validation_accuracy):
    results = {
        "accuracy": accuracy,
        "loss": 1 - accuracy,
        "validation_accuracy": validation_accuracy,
        "validation_loss": 2 - validation_accuracy,
    }
    return SweepPoint(value, results, "")


def test_curves_are_each_models_history(small):
    models = [digitpad.train(small, l2=l2, **QUICK) for l2 in (0, 0.1)]
    loss, accuracy = digitpad.plot_curves(*models, names=["a", "b"]).axes
    for name, model, colour in zip("ab", models, SERIES, strict=False):
        for rows, prefix, dashes in (("training", "", "-"), ("validation", "validation_", "--")):
            for axes, key, factor in ((loss, "loss", 1), (accuracy, "accuracy", 100)):
                line = lines_of(axes)[f"{name}, {rows} rows"]
                history = model.history[prefix + key]
                assert points_of(line) == [[x, factor * y] for x, y in enumerate(history)]
                assert (line.get_color(), line.get_linestyle()) == (colour, dashes)


def test_a_log_scale_shows_errors_and_never_reaches_zero():
    curves = {"seconds": [0, 2.5], "loss": [2, 0], "accuracy": [0.25, 1]}
    run = RunCurves("a", len(SERIES) + 1, {key: np.array(curves[key]) for key in curves})
    figure = plot_lines([run, RunCurves("old", 0, {})], "seconds", log=True)
    loss, errors = figure.axes
    assert [points_of(line) for line in loss.lines] == [[[0, 2], [2.5, 1e-6]]]
    assert [points_of(line) for line in errors.lines] == [[[0, 75], [2.5, 0.01]]]
    assert (errors.get_xlabel(), errors.get_ylabel()) == ("Seconds", "Errors (%)")
    assert loss.get_yscale() == errors.get_yscale() == "log"
    assert loss.lines[0].get_color() == SERIES[1]
    assert [text.get_text() for text in figure.legends[0].texts] == ["a"]
    assert figure.get_supxlabel() == "No curves were kept for old."


def test_models_are_named_by_what_sets_them_apart(small):
    gd, adam = (digitpad.train(small, optimizer=name, **QUICK) for name in ("gd", "adam"))
    figure = digitpad.plot_curves(gd, adam, adam)
    names = [text.get_text() for text in figure.legends[0].texts]
    assert names[:3] == ["Gradient descent", "Adam (2)", "Adam (3)"]
    assert "What varies: optimizer." in figure.get_supxlabel()


def test_a_sweep_has_its_points_its_best_and_its_crosses():
    diverged = SweepPoint(100, {}, "", history={"loss": [2, 50]})
    points = [scored(1, 1, 0.5), diverged, scored(0.01, 0.5, 0.25), scored(0.1, 0.875, 0.75)]
    loss, accuracy, rises = digitpad.plot_sweep(Sweep("learning_rate", points)).axes
    assert {name: points_of(line) for name, line in lines_of(accuracy).items()} == {
        "training rows": [[-2, 50], [-1, 87.5], [0, 100]],
        "validation rows": [[-2, 25], [-1, 75], [0, 50]],
        "best": [[-1, 75]],
        "diverged": [[2, 0.04]],
    }
    assert points_of(lines_of(loss)["best"]) == [[-1, 1.25]]
    assert points_of(lines_of(loss)["diverged"]) == [[2, 0.96]]
    assert loss.get_xticks().tolist() == [-2, -1, 0, 2]
    assert tick_names(loss.xaxis) == ["0.01", "0.1", "1", "100"]
    assert points_of(rises.lines[0]) == [[0, 2], [1, 50]]
    assert rises.texts[0].get_text() == "Rate 100"


def test_names_are_not_joined_and_planned_ones_keep_their_places():
    sweep = Sweep("optimizer", [scored("lbfgs", 1, 0.5), scored("adam", 1, 0.75)])
    loss, _ = digitpad.plot_sweep(sweep).axes
    assert {line.get_linestyle() for line in loss.lines} == {"None"}
    chart = sweep_chart(sweep, planned=["lbfgs", "adam", "sgd"])
    assert chart.ticks == {0: "L-BFGS", 1: "Adam", 2: "SGD"}


@pytest.mark.parametrize(("values", "angle"), [([0.01, 0.1, 1], 0), ([0.1, 0.5, 1e6], 35)])
def test_values_that_would_run_together_are_slanted(values, angle):
    loss, _ = digitpad.plot_sweep(Sweep("l2", [scored(value, 1, 1) for value in values])).axes
    assert {label.get_rotation() for label in loss.get_xticklabels()} == {angle}


def test_a_sweep_without_validation_rows_has_no_best():
    sweep = Sweep("l2", [SweepPoint(0.1, {"loss": 1, "accuracy": 0.5}, "")])
    assert list(lines_of(digitpad.plot_sweep(sweep).axes[0])) == ["training rows"]


def test_the_confusion_matrix_has_each_count_and_shades_only_mistakes(plain_pixels, small):
    evaluation = digitpad.evaluate(small, plain_pixels, rows="all")
    counts = confusion_matrix(evaluation.targets, evaluation.guesses)
    figure = digitpad.plot_confusion(evaluation)
    axes = figure.axes[0]
    written = np.zeros_like(counts)
    for text in axes.texts:
        read, true = text.get_position()
        written[true, read] = int(text.get_text())
    np.testing.assert_array_equal(written, counts)

    mistakes = counts - np.diag(counts.diagonal())
    shades = axes.images[0]
    np.testing.assert_allclose(shades.get_array().filled(-1), mistakes - np.eye(10))
    assert shades.get_clim() == (0, mistakes.max())
    assert figure.get_suptitle().endswith(f"{mistakes.sum()} wrong of 1,500")


def test_the_pictures_are_the_weights_on_one_scale(plain_pixels):
    pictures = digitpad.plot_weights(plain_pixels).axes[:10]
    assert [axes.get_title("center") for axes in pictures] == list("0123456789")
    images = [axes.images[0] for axes in pictures]
    pixels = np.array([image.get_array().ravel() for image in images])
    np.testing.assert_array_equal(pixels.T, plain_pixels.weights)
    ((low, high),) = {image.get_clim() for image in images}
    assert low == -high
    assert 0 < (np.abs(plain_pixels.weights) > high).mean() < 0.01
    colours = [to_hex(images[0].to_rgba(np.float64(weight))) for weight in (low, 0, high)]
    assert colours == [AGAINST[0], "#ffffff", FOR[0]]


def test_many_pictures_are_tiled_row_by_row():
    pictures = np.arange(1, 62)[:, None, None] * np.ones((2, 2))
    image = plot_pictures(pictures, [], "Title", "").axes[0].images[0]
    assert image.get_array()[1::4, 1::4].ravel().tolist() == [*range(1, 62), 0, 0, 0, 0]


def test_why_has_the_evidence_and_a_bar_for_each_score_and_probability(plain_pixels, small):
    ink = small.images[7].ravel() / 255
    weights = plain_pixels.weights
    scores = ink @ weights + plain_pixels.bias
    figure = why_figure(plain_pixels, small.images[7], this="3", that="8")
    _, evidence, weight_axes, evidence_axes, score_axes, output_axes = figure.axes
    np.testing.assert_array_equal(np.reshape(pictures_in(weight_axes), (10, -1)), weights.T)
    by_class = np.reshape(pictures_in(evidence_axes), (10, -1))
    np.testing.assert_allclose(by_class, ink * weights.T, atol=1e-5)
    contrast = evidence.images[0].get_array().ravel()
    np.testing.assert_allclose(contrast, ink * (weights[:, 3] - weights[:, 8]), atol=1e-5)
    for axes, values in ((score_axes, scores), (output_axes, softmax(scores))):
        assert [bar.get_height() for bar in axes.patches] == pytest.approx(values, abs=1e-4)
    assert tick_names(weight_axes.xaxis) == list("0123456789")
    is_orange = [to_hex(bar.get_facecolor()) == FOR[1] for bar in score_axes.patches]
    assert is_orange == (scores > 0).tolist()


def test_what_charts_say_is_worked_out_without_matplotlib():

    imports = ", ".join(
        f"digitpad.figures.{name}_chart" for name in ("curve", "sweep", "confusion")
    )
    script = f"import sys, {imports}; sys.exit('matplotlib' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
