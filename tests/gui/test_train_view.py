"""What Train's plots, strip and figure say, and how the tab shares out its room."""

import re

import numpy as np
import pytest

from digitpad.gui.tabs.train.curves import Curves
from digitpad.gui.widgets.painting import Brush
from digitpad.model.explanation import class_pictures
from tests.support.driver import pause


def train(app, **choices):
    app.work.form.use({"features": "pixels", "limit": 200, "epochs": 3} | choices)
    app.work.train()
    app.finish()


def key_of(app):
    return [entry.name for entry in app.window.findChild(Curves).key.entries][:-2]


def test_runs_with_another_loss_stay_ticked_and_are_a_click_away(app):
    app.tab("train")
    train(app, l2=0.1)
    train(app, l2=1)
    train(app, l2=1, family="least-squares")
    assert (key_of(app), len(app.work.runs.shown)) == (["Least squares, L2 1"], 3)
    assert "2 runs with another kind of loss (Softmax)" in app["left_out"].text()
    app.click("switch_runs")
    app.settle()
    assert key_of(app) == ["L2 0.1", "Softmax, L2 1"]

    app.do("log_scale")
    app.restart()
    app.tab("train")
    figure = app.window.tabs.tab.figure()()
    assert [text.get_text() for text in figure.legends[0].texts][:2] == ["L2 0.1", "L2 1"]
    assert "MNIST · Softmax · Pixels" in figure.get_supxlabel()
    assert figure.axes[0].get_yscale() == "log"
    app.click("untick_runs")
    app.settle()
    assert (len(app.work.runs.shown), app["left_out"].isVisible()) == (2, False)


def test_beside_a_sweep_the_strip_shows_its_best_run(app, monkeypatch):
    app.tab("train")
    train(app, optimizer="adam")
    assert app["live_weights_owner"].text() == "of Pixels, Adam"
    app.work.sweep("l2", "0.01, 100")
    app.finish()
    app.restart()
    app.tab("train")
    assert app["live_weights_owner"].text() == "of L2 0.01, the best"
    best, _ = class_pictures(app.work.runs.picked[0].model())
    np.testing.assert_array_equal(app["live_weights"].pictures, best)


@pytest.mark.parametrize(
    ("size", "zooms", "least_share"),
    [
        ((1280, 720), 0, 0.25),
        ((1280, 720), 3, 0.5),
        ((1920, 1080), 3, 0.5),
    ],
)
def test_no_panel_squeezes_the_plots_or_makes_the_tab_scroll(app, size, zooms, least_share):
    app.window.resize(*size)
    for _ in range(zooms):
        app.do("larger")
    app.tab("train")
    tab = app.window.tabs.tab
    pause(30)
    before = app["loss"].size()
    assert before.height() > least_share * tab.height()
    for link in ("settings", "more_settings"):
        app.click(link)
        pause(30)
        assert app["l2"].isVisible()
        assert app["loss"].height() >= 0.95 * before.height()  # the key may wrap
        assert app["loss"].width() >= 0.9 * before.width()
        assert tab.size() == tab.parentWidget().size()


def test_a_rare_setting_is_folded_away_unless_it_is_in_use(app):
    app.tab("train")
    app.click("settings")
    pause(10)
    assert (app["l2"].isVisible(), app["seed"].isVisible()) == (True, False)
    app.work.form.use({"seed": 3})
    assert (app["seed"].isVisible(), app["family"].isVisible()) == (True, False)


def test_a_step_states_the_axes_and_the_next_starts_afresh(app, lesson):
    steps = 'train = { against = "seconds" }', 'view = "log"', ""
    app.drop(lesson(*steps, shared='format = 2\ntab = "train"'))
    tables = []
    for _ in steps:
        tables.append(app.work.train_view.state.as_table())
        app.course.next()
        app.settle()
    assert tables == [{"against": "seconds"}, {"scale": "log"}, {}]


@pytest.mark.parametrize("has_frames", [True, False])
def test_a_run_is_replayed_after_a_restart(app, has_frames):
    app.tab("train")
    train(app)
    if not has_frames:
        app.work.runs.store.frames_path(app.work.runs.last.id).unlink()
    app.restart()
    app.tab("weights")
    assert app["epoch"].isEnabled() == has_frames
    app.click("replay")
    app.wait(lambda: app.work.models.current_name == "Pixels, L-BFGS, epoch 1")


def assert_runs_are_a_click_away(app):
    app.settle()
    assert (app["runs"].isVisible(), app["show_runs"].isVisible()) == (False, True)
    app.click("show_runs")
    app.settle()
    assert (app["runs"].isVisible(), app["show_runs"].isVisible()) == (True, False)


def test_a_link_stands_in_for_the_runs_while_the_settings_have_their_room(app):
    app.tab("train")
    assert not app["show_runs"].isVisible()
    app.click("settings")
    app.type("l2", "o.1")
    app.click("start")
    assert_runs_are_a_click_away(app)

    app.click("settings")
    app.type("l2", "0.1")
    app.click("more_settings")
    assert_runs_are_a_click_away(app)


def test_a_step_with_the_whole_tab_has_a_way_to_its_runs(app, lesson):
    step = 'tab = "train"\nshow = ["tab"]\ntrain = { panel = "settings" }'
    app.drop(lesson(step, shared="format = 2"))
    assert_runs_are_a_click_away(app)


def test_the_key_keeps_the_ends_of_long_names_in_sight(app, monkeypatch):
    app.tab("train")
    for name in ("first", "second"):
        train(app)
        app.work.runs.rename(app.work.runs.last, f"{'W' * 30} {name}")
    app.settle()
    painted = []
    with monkeypatch.context() as patch:
        patch.setattr(Brush, "text", lambda _, box, text, *rest: painted.append(text))
        app.window.findChild(Curves).key.grab()
    first, second, *others = painted
    assert re.fullmatch("W+…W* first", first)
    assert re.fullmatch("W+…W* second", second)
    assert others == ["training", "validation"]
