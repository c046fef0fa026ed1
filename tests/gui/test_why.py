import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import digitpad
from digitpad.engine.features.upright import upright, upright_places
from digitpad.gui.look import theme
from digitpad.ink.examples import EXAMPLES, evenly, example
from digitpad.ink.rendering import places_in_image, render
from digitpad.ink.strokes import figure_of
from digitpad.store import library
from digitpad.wording import signed
from tests.support.drawings import DIGITS, line
from tests.support.driver import LEFT, Driver


def test_a_first_launch_draws_an_example_that_gives_way_and_is_never_kept(qtbot):
    app = Driver(keeps_example=True)
    assert (app.window.tabs.picked, app["verdict"].text()) == ("why", "4")
    assert (app["first_lesson"].isVisible(), app["teach"].isEnabled()) == (True, False)
    assert [app[name].isEnabled() for name in ("start", "stop", "runs")] == [True, False, True]
    app.restart()
    assert app.work.pad.sheet.is_example
    app.click("example")
    app.wait(lambda: app.work.pad.sheet.ink)
    app.draw([line(0.5, 0.2, 0.5, 0.8)])
    app.settle()
    assert (app["verdict"].text(), len(app.work.pad.sheet.ink)) == ("1", 1)
    app.click("clear")
    app.restart()
    assert app.work.pad.sheet.is_blank
    app.close()


def test_every_example_is_read_surely(handwriting):
    readings = handwriting.read(np.array([render(example(digit)) for digit in EXAMPLES]))
    assert [(r.label, r.unsure) for r in readings] == [(digit, False) for digit in EXAMPLES]


def point_at(app, row, column):
    app.window.grab()
    cell = [cell for cell in app["flow"].cells if cell.row == row][column]
    QTest.mouseMove(app["flow"], cell.box.center().toPoint())
    return app["explanation"].text()


def test_pointing_shows_where_each_number_comes_from(app, plain_pixels):
    app.choose("model", "Plain pixels")
    app.draw(DIGITS["3"])
    app.settle()
    evidence = app.work.pad.image.ravel() / 255 @ plain_pixels.weights
    scores = evidence + plain_pixels.bias
    assert f"add up to {signed(evidence[8])} for 8" in point_at(app, 8, 1)
    assert all(
        signed(n) in point_at(app, 8, 2) for n in (evidence[8], plain_pixels.bias[8], scores[8])
    )
    assert f"is {np.exp(scores[8]) / np.exp(scores).sum():.1%} of that" in point_at(app, 8, 3)
    QTest.keyClick(app["flow"], Qt.Key.Key_Left)
    QTest.keyClick(app["flow"], Qt.Key.Key_Up)
    assert signed(scores[7]) in app["explanation"].text()
    QTest.keyClick(app["flow"], Qt.Key.Key_Space)
    assert app["that_class"].currentText() == "7"


@pytest.mark.parametrize(("family", "stays"), [("Softmax", True), ("One-vs-all logistic", False)])
def test_adding_to_every_score(app, family, stays):
    app.train(family=family, limit=300, epochs=3)
    app.draw(DIGITS["3"])
    app.tab("why")
    before = app["flow"].digit
    QTest.keyClick(app["shift"], Qt.Key.Key_End)
    app.settle()
    np.testing.assert_allclose(app["flow"].digit.scores, before.scores + 10, atol=1e-4)
    assert np.allclose(app["flow"].digit.outputs, before.outputs, atol=1e-5) == stays


def test_evidence_is_painted_on_the_stroke_that_gave_it(app):
    app.draw([line(0.3, 0.2, 0.7, 0.2), line(0.7, 0.2, 0.45, 0.8)])
    for model in ("Handwriting", "Plain pixels"):
        app.choose("model", model)
        app.settle()
        app.choose("this_class", "7")
        app.choose("that_class", "1")
        bar, stem = app["contrast"].values
        assert bar.mean() > max(stem[len(stem) // 3 : -len(stem) // 3].mean(), 0)


def test_strokes_are_found_again_in_the_image_and_in_the_upright_one():
    strokes = [evenly(stroke @ [[1, 0], [-0.4, 1]]) * 300 + 50 for stroke in example("5")]
    image = render(strokes, 2.6)
    points = np.concatenate(places_in_image(figure_of(strokes), strokes, 2.6))
    for picture, places in (
        (image / 255, points),
        (upright(image[None])[0], upright_places(image, points)),
    ):
        x, y = np.rint(places).astype(int).clip(0, 27).T
        assert picture[y, x].min() > 0.7


def test_a_network_shows_its_brightest_units_and_enlarges_one_when_clicked(app):
    app.train("hidden", hidden=20, limit=500, epochs=2)
    app.draw(DIGITS["3"])
    app.tab("why")
    app.window.grab()
    first = app.work.models.current.layers[0]
    levels = first(app.work.pad.image.ravel() / 255)
    assert [c.unit for c in app["flow"].cells if c.unit is not None] == np.argsort(-levels)[
        :8
    ].tolist()
    app.tab("weights")
    app["weights_view"].pick("units")
    QTest.mouseClick(app["weights"], LEFT, pos=app["weights"].squares()[5].center().toPoint())
    np.testing.assert_array_equal(app["enlarged"].pictures[0].ravel(), first.weights[:, 5])


@pytest.mark.parametrize("count", [13, 120])
def test_every_class_can_be_reached(app, small, count):
    labels = [f"c{row % count:03}" for row in range(600)]
    library.save(digitpad.train((small.images[:600], labels), features="pixels", epochs=1), "Many")
    app.work.models.pick("model:Many")
    app.draw(DIGITS["3"])
    app.tab("train")
    assert len(app["probabilities"].values) == len(app["live_weights"].pictures) == count
    strip = app["live_weights"]
    assert strip.area.contains(strip.squares()[-1])
    app.tab("why")
    app["flow"].setFocus(Qt.FocusReason.TabFocusReason)
    for key in [Qt.Key.Key_Right] * 2 + [Qt.Key.Key_Down] * count:
        app["flow"].repaint()
        QTest.keyClick(app["flow"], key)
    assert f"c{count - 1:03}" in app["explanation"].text()


def test_the_bars_ease_to_the_reading_and_then_rest(app):
    app.draw(DIGITS["0"])
    bars = app["probabilities"]
    app.wait(lambda: bars.lengths[0] == bars.values["0"])
    app.click("clear")
    assert 0 < bars.lengths[0] < 0.9
    app.wait(lambda: not bars.lengths.any())


def test_a_pinned_pair_ends_with_its_drawing(app):
    app.draw(DIGITS["3"])
    app.settle()
    app.choose("this_class", "7")
    assert app["top_two"].isVisible()
    app.click("clear")
    app.settle()
    app.draw(DIGITS["0"])
    app.settle()
    assert (app["this_class"].currentText(), app["top_two"].isVisible()) == ("0", False)


def test_a_score_above_zero_is_orange_and_one_below_is_blue(app):
    app.draw(DIGITS["3"])
    app.settle()
    flow = app["flow"]
    picture = flow.grab().toImage()
    boxes = {cell.row: cell.box.toRect() for cell in flow.cells if cell.column == "scores"}
    for row, side in ((3, "for"), (flow.digit.scores.argmin(), "against")):
        box = boxes[row]
        colours = [picture.pixelColor(x, box.center().y()) for x in range(box.left(), box.right())]
        assert theme.colour(side) in colours


def test_a_lone_score_is_a_gap_that_no_shift_moves(app):
    app.train(family="One-vs-all logistic", classes="3,8", limit=100, epochs=2)
    app.draw(DIGITS["3"])
    app.tab("why")
    app["why_view"].pick("numbers")
    before = app["loss_of_drawing"].text()
    QTest.keyClick(app["shift"], Qt.Key.Key_End)
    app.settle()
    assert (app["arithmetic"].rowCount(), app["loss_of_drawing"].text()) == (1, before)
