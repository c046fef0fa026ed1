"""The window's plots show what the figures of the same view do."""

import numpy as np
import pyqtgraph as pg
import pytest
from matplotlib.colors import to_hex
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from digitpad.gui.look import theme
from digitpad.training.recipe import SETTINGS
from tests.support.drawings import DIGITS


def figure_of(app):
    return app.window.tabs.tab.figure()()


def items(plot, kind):
    return [item for item in plot.getPlotItem().items if isinstance(item, kind)]


def points_of(item):
    return np.transpose(item.getData())


def start_sweep(app, setting, values):
    app.fill("descent", limit=100, epochs=4)
    app.click("sweep")
    app.choose("vary", setting)
    app.type("sweep_values", values)
    app.click("run_sweep")


def assert_curves_match_the_figure(app, is_log=False):
    for name, axes in zip(("loss", "accuracy"), figure_of(app).axes, strict=True):
        curves = items(app[name], pg.PlotCurveItem)
        for curve, line in zip(curves, axes.lines, strict=True):
            x, y = curve.getData()
            np.testing.assert_allclose(np.c_[x, 10**y if is_log else y], line.get_xydata())
            pen = curve.opts["pen"]
            assert pen.color().name() == to_hex(line.get_color())
            assert (pen.style() == Qt.PenStyle.SolidLine) == (line.get_linestyle() == "-")


def test_curves(app):
    app.train(limit=100, epochs=3)
    app.train(limit=100, epochs=4, validation=0)
    assert len(items(app["loss"], pg.PlotCurveItem)) == 3
    assert_curves_match_the_figure(app)

    model = app.work.models.current
    place = app["loss"].getViewBox().mapViewToScene(QPointF(4, model.history["loss"][4]))
    app["loss"].scene().sigMouseMoved.emit(place)
    assert app["status"].text().endswith(f"epoch 4: loss {model.history['loss'][4]:.4f}")
    assert app["loss"].viewRange()[1][0] < 0
    assert app["accuracy"].viewRange()[1][0] > 100 * model.history["accuracy"][0]

    app.do("log_scale")
    app.do("against_seconds")
    assert_curves_match_the_figure(app, is_log=True)


def test_a_sweep(app):
    start_sweep(app, "Learning rate", "0.3, 0.01, 1e6")
    app.finish()
    app.drag("sweep_loss", (-2, app["sweep_loss"].viewRect().center().y()))
    app.settle()
    for name, axes in zip(("sweep_loss", "sweep_accuracy"), figure_of(app).axes, strict=False):
        lines = {line.get_label(): line.get_xydata() for line in axes.lines}
        training, on_pad, validation, _, ring, cross = items(app[name], pg.ScatterPlotItem)
        np.testing.assert_allclose(points_of(training), lines["training rows"])
        np.testing.assert_allclose(points_of(validation), lines["validation rows"])
        np.testing.assert_allclose(points_of(ring), lines["best"])
        np.testing.assert_allclose(points_of(on_pad), lines["training rows"][:1])
        ((cross_x, cross_y),) = points_of(cross)
        assert cross_x == lines["diverged"][0, 0]
        assert (cross_y > lines["best"][0, 1]) == (name == "sweep_loss")
        ticks = app[name].getAxis("bottom").names
        assert list(ticks.values()) == [label.get_text() for label in axes.get_xticklabels()]


def test_the_best_points_caption_is_in_sight_when_the_training_scores_are_far_better(app):
    app.fill("pixels", limit=300, epochs=3)
    app.work.sweep("l2", "0.001, 0.1")
    app.finish()
    for name in ("sweep_loss", "sweep_accuracy"):
        app[name].grab()
        (best,) = items(app[name], pg.TextItem)
        inside = app[name].getViewBox().sceneBoundingRect()
        assert inside.top() <= best.sceneBoundingRect().top()
        assert best.sceneBoundingRect().bottom() <= inside.bottom()


def test_a_sweep_names_the_values_that_are_still_to_come(app):
    app.tab("train")
    QTest.keyClick(app["pace"], Qt.Key.Key_Home)
    start_sweep(app, "Optimizer", "gd, adam")
    app.wait(lambda: app.window.findChild(pg.PlotWidget, "sweep_loss"))
    assert app["sweep_loss"].getAxis("bottom").names == {0: "GD", 1: "Adam"}


def test_the_confusion_matrix(app):
    app.choose("model", "Plain pixels")
    app.tab("mistakes")
    figure = figure_of(app)
    table = app["confusion_matrix"]
    cells = {(true, read): table.item(true, read) for true, read in np.ndindex(10, 10)}
    in_figure = {text.get_position()[::-1]: text.get_text() for text in figure.axes[0].texts}
    assert {place: cell.text() for place, cell in cells.items() if cell} == in_figure
    assert app["summary"].text() == figure.get_suptitle()

    counts = {place: int(text.replace(",", "")) for place, text in in_figure.items()}
    mistakes = sorted((place for place in counts if place[0] != place[1]), key=counts.get)
    blues = [cells[place].background().color().blue() for place in mistakes]
    assert blues == sorted(blues, reverse=True)
    assert blues[0] > blues[-1]
    assert cells[4, 4].background().color() == theme.colour("tint")
    fours = sum(count for (true, _), count in counts.items() if true == 4)
    assert table.item(4, 10).text() == f"{100 * counts[4, 4] / fours:.1f}"

    app.click_cell("confusion_matrix", 4, 10)
    assert len(app["mistakes"].cells.rows) == sum(counts[place] for place in mistakes)


def test_whys_bars_and_its_table(app):
    app.choose("model", "Plain pixels")
    app.draw(DIGITS["3"])
    app.settle()
    _, evidence, _, _, score_axes, output_axes = figure_of(app).axes
    scores = [bar.get_height() for bar in score_axes.patches]
    outputs = [bar.get_height() for bar in output_axes.patches]
    assert app["flow"].digit.scores == pytest.approx(scores)
    assert app["flow"].digit.outputs == pytest.approx(outputs, abs=1e-6)
    np.testing.assert_array_equal(app["contrast"].picture, evidence.images[0].get_array())

    app["why_view"].pick("numbers")
    table = np.zeros((10, 6))
    for place in np.ndindex(table.shape):
        table[place] = app["arithmetic"].item(*place).text().replace("−", "-").replace(",", "")
    evidence, bias, score, _, output, target = table.T
    assert score == pytest.approx(scores, abs=0.006)
    assert evidence + bias == pytest.approx(scores, abs=0.011)
    assert output == pytest.approx(outputs, abs=0.0006)
    assert target.argmax() == np.argmax(scores)


def test_why_shows_the_weights_of_the_model_that_is_chosen(app, plain_pixels):
    app.draw(DIGITS["3"])
    app.settle()
    app.choose("model", "Plain pixels")
    app.settle()
    pictures = app["flow"].digit.weights.pictures
    np.testing.assert_array_equal(pictures.reshape(10, -1).T, plain_pixels.weights)


def test_each_slider_runs_through_values_that_its_setting_takes(app):
    app.fill("hidden", limit=100)
    for name, setting in SETTINGS.items():
        numbers = [stop for stop in setting.stops if stop is not None]
        assert [setting.checked(number) for number in numbers] == sorted(set(numbers))
        if numbers:
            QTest.keyClick(app[f"{name}_slider"], Qt.Key.Key_End)
            assert app.work.form.values().get(name) == setting.stops[-1]
    assert SETTINGS["learning_rate"].stops[:3] == (0.0001, 0.0003, 0.001)
