"""What the views write beside a number or a picture is true of it."""

import re

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QLabel
from scipy.special import expit

from digitpad.gui.look import theme
from digitpad.gui.tabs.descent.landscape_plots import shades_of
from digitpad.gui.tabs.descent.worked_step import paint_bar
from digitpad.gui.widgets.painting import Brush
from digitpad.model.model_words import FAMILY_WORDS, ONE_SCORE
from digitpad.wording import leaders
from tests.support.drawings import DIGITS
from tests.support.sums import sum_on_the_pad


class Recorder(Brush):
    """A brush that paints nothing, and lists the boxes that it is asked for."""

    def __init__(self):
        self.boxes = []

    def box(self, box, fill, *others, **more):
        self.boxes.append((box, fill))

    def line(self, *others):
        pass


def loss_at(landscape, place):
    p = expit(place[0] * landscape.x + place[1])
    return -np.log(np.where(landscape.targets, p, 1 - p)).mean()


def test_the_gradients_caption_has_the_penalty_that_its_number_has(app):
    app.tab("descent")
    descent = app.work.descent
    assert "L2" not in app["step_arithmetic"].accessibleDescription()
    descent.change(l2=0.5)
    app.settle()
    x, y = descent.landscape.x, descent.landscape.targets
    w, b = descent.start
    error = expit(w * x + b) - y
    gradient = f"({(error * x).mean() + 0.5 * w:.2f}, {error.mean():.2f})".replace("-", "−")
    caption = "gradient: mean of (p − y)·(x, 1) + (L2·w, 0)"
    assert (gradient, caption) in app["step_arithmetic"].terms
    height = loss_at(descent.landscape, descent.start) + 0.25 * w**2
    assert app["loss_at_dot"].text() == f"The loss + penalty: {height:.3f}"


def test_an_x_below_zero_is_explained(app):
    app.tab("descent")
    x = app.work.descent.landscape.x
    assert x.min() < 0
    assert x.mean() == pytest.approx(1)
    assert app["fitted_curve"].getAxis("bottom").labelText == "x: how much ink, rescaled"
    assert "x = 1 is average" in app["about_x"].text()


def test_all_together_gives_each_optimizers_rate_and_loss(app):
    app.tab("descent")
    descent = app.work.descent
    descent.change(optimizer="all")
    app.click("descent_step")
    app.settle()
    names = [entry.name for entry in app["landscape_keys"].key.entries]
    losses = {name: loss_at(descent.landscape, walk.here) for name, walk in descent.walks.items()}
    assert len(names) == len(losses)
    assert f"Adam, rate 0.3: loss {losses['adam']:.3f}" in names
    assert f"Newton: loss {losses['newton']:.3f}" in names


@pytest.mark.parametrize("is_dark", [False, True])
def test_the_map_is_bluer_where_it_is_higher_in_either_scheme(monkeypatch, is_dark):
    monkeypatch.setattr(theme.now, "is_dark", is_dark)
    red, _, blue = shades_of(np.arange(5.0)).T
    assert (np.diff(blue - red) > 0).all()


def test_a_value_below_zero_is_drawn_on_the_other_side_of_the_line():
    brush = Recorder()
    paint_bar(brush, QRectF(0, 0, 40, 100), -0.5, (-1, 1), "against")
    ((bar, _),) = brush.boxes
    assert (bar.top(), bar.bottom()) == (50, 75)

    brush = Recorder()
    brush.bar(QRectF(0, 0, 125, 10), -0.25, is_best=False, lowest=-0.25)
    bar, colour = brush.boxes[-1]
    assert (bar.left(), bar.right(), colour) == (0, 25, "against")


def test_a_tie_has_no_winner_and_the_gradients_scale_is_stated(app):
    app.draw(DIGITS["3"])
    app.do("learn_from_drawing")
    app.settle()
    said = [app[name].text() for name in ("verdict", "confidence", "rival")]
    assert said == ["", "A tie between 10 classes", "None of them is ahead."]
    assert "±0.9 in the gradient" in app["about_colours"].text()
    app.click("practice_step")
    app.settle()
    assert (app["verdict"].text(), app["rival"].text()) == ("3", "The next 9 are tied.")
    error = 1 - app.work.practice.next_step().p[3]
    assert f"±{error:.2g} in the gradient" in app["about_colours"].text()


def test_a_sum_of_tied_characters_has_no_answer(app):
    app.draw(sum_on_the_pad("7-3"))
    app.do("learn_from_drawing")
    app.settle()
    assert len(app.work.pad.reading.characters) > 1
    said = [app[name].text() for name in ("verdict", "confidence", "rival", "doubt")]
    assert said == ["", "A tie between 10 classes", "None of them is ahead.", ""]


def test_unlikely_classes_are_not_tied_just_by_being_small():
    assert leaders({"1": 1e-12, "7": 2e-12}) == ["7"]
    assert leaders({}) == []


def test_the_logarithm_is_written_ln():
    losses = " ".join(words.loss for words in (*FAMILY_WORDS.values(), ONE_SCORE))
    assert ("−ln(" in losses, "log" in losses) == (True, False)


def test_our_lbfgs_is_not_passed_off_as_the_textbooks(app):
    app.fill(seed=0)
    assert "preconditioned" in app["optimizer"].toolTip()
    assert "preconditioned" in app["recipe_pixels"].toolTip()


def test_the_first_screen_has_no_words_of_the_trade(app, monkeypatch):
    said = []
    monkeypatch.setattr(Brush, "text", lambda self, box, text, *_, **__: said.append(text))
    app.draw(DIGITS["3"])
    app.settle()
    app.window.grab()
    said += [label.text() for label in app.window.findChildren(QLabel) if label.isVisible()]
    said += [cell.say(None) for cell in app["flow"].cells]
    assert {"rough view", "estimated"} <= set(said)
    assert not re.search("likeness|attribut", " ".join(said))


def test_the_button_that_offers_the_lessons_goes_once_one_has_been_opened(app):
    app.click("first_lesson")
    app.settle()
    app.course.close()
    app.settle()
    app.tab("why")
    assert not app["first_lesson"].isVisible()
    app.restart()
    app.tab("why")
    assert not app["first_lesson"].isVisible()
