"""A restart brings each scene back. What is damaged or out of date gives way to the default."""

import json

import numpy as np
import pytest

from digitpad.places import RESOURCES
from digitpad.scenes.boundary.boundary_state import BoundaryState
from digitpad.scenes.two_numbers.two_numbers_state import TwoNumbersState
from digitpad.scenes.weights.weights_state import WeightsState
from digitpad.scenes.your_drawing.your_drawing_state import YourDrawingState
from digitpad.store import library
from tests.support.drawings import DIGITS

PLUGIN = RESOURCES.parent / "examples" / "plugin.py"


@pytest.fixture
def restart(start):
    def restarted(work):
        work.inbox.wait()
        return start()

    return restarted


@pytest.fixture
def remember(home):
    def write(key, table):
        (home / "workspace").mkdir(parents=True, exist_ok=True)
        (home / "workspace" / f"{key}.json").write_text(json.dumps(table))

    return write


def boundary_of(work):
    work.plane.open()
    work.inbox.wait()
    return work.plane.boundary


def edit_points(work):
    """Add, move and remove some points, and return the boundary that has them."""
    (left, right), (bottom, top) = boundary_of(work).cloud.frame
    work.plane.remove(0)
    work.plane.add(left, top, 1)
    work.plane.move(2, right, bottom)
    return work.plane.boundary


def assert_same_points(one, other):
    np.testing.assert_allclose(one.points, other.points, atol=1e-4)
    np.testing.assert_array_equal(one.targets, other.targets)


def open_table(work, path):
    rows = np.random.default_rng(0).uniform(10, 90, (300, 2)).round(2)
    np.savetxt(path, np.column_stack([rows, rows[:, 0] > 50]), "%g", ",")
    work.open(path)
    work.inbox.wait()


def test_two_numbers_comes_back_at_rest_with_its_rates_dot_points_and_paths(work, restart):
    before = work.descent
    before.set_up(TwoNumbersState(digits=("1", "3"), family="least-squares", outlier=12))
    before.move_dot(0.1, 0.2)
    before.change(rate=0.05)
    before.step()
    before.change(optimizer="adam")
    before.change(rate=0.02, l2=0.1)
    before.toggle_play()
    before.tick()
    before.tick()

    after = restart(work).descent
    after.open()
    assert (after.rate("gd"), after.rate("adam")) == (0.05, 0.02)
    assert after.landscape.x.max() == 12
    assert after.start.tolist() == [0.1, 0.2]
    assert after.frame == before.frame
    assert not after.is_playing
    for name, steps in (("gd", 1), ("adam", 2)):
        assert len(after.walks[name].taken) == steps
        np.testing.assert_array_equal(after.walks[name].path, before.walks[name].path)


def test_a_plugins_optimizer_comes_back_only_once_its_plugin_is_open(work, restart):
    def plugged_in(work):
        work.open_plugins([PLUGIN])
        work.inbox.wait()
        work.descent.open()
        return work

    plugged_in(work).descent.change(optimizer="RMSProp", l2=0.1)
    work.descent.step()
    without = restart(work)
    without.descent.open()
    assert without.descent.state == TwoNumbersState()
    assert not without.said
    assert plugged_in(restart(without)).descent.state == work.descent.state

    work.descent.change(optimizer="adam")  # the plug-in's path alone is no reason to start afresh
    later = restart(work).descent
    later.open()
    assert (later.state.l2, list(later.walks)) == (0.1, ["adam"])


def test_a_plugin_joins_optimizers_that_are_walking_together(work):
    work.descent.set_up(TwoNumbersState(optimizer="all"))
    work.open_plugins([PLUGIN])
    work.inbox.wait()
    work.descent.step()
    assert len(work.descent.walks["RMSProp"].taken) == 1


@pytest.mark.parametrize("settings", [{"points": "ring", "degree": 2}, {"classes": ("1", "7")}])
def test_boundary_comes_back_with_its_edited_points(work, restart, home, settings):
    work.plane.change(rows=2000, l2=0.1, **settings)
    before = edit_points(work)
    after = boundary_of(restart(work))
    assert after.state == before.state
    assert_same_points(after, before)
    assert (home / "workspace" / "boundary.json").stat().st_size < 300


def test_a_table_comes_back_whole_with_its_edits(work, restart, tmp_path):
    open_table(work, tmp_path / "marks.csv")
    before = edit_points(work)
    assert len(before.points) == 300
    after = restart(work)
    assert_same_points(boundary_of(after), before)
    assert after.plane.offered("points")["table"] == "marks.csv"


@pytest.mark.parametrize("content", [None, "", "1,2,3,4,5,6\n" * 9], ids=["gone", "empty", "wide"])
def test_a_table_that_has_gone_gives_way_to_the_default(work, restart, tmp_path, content):
    path = tmp_path / "marks.csv"
    open_table(work, path)
    edit_points(work)
    path.unlink()
    if content is not None:
        path.write_text(content)
    after = restart(work)
    assert boundary_of(after).state == BoundaryState()
    assert not after.said


def test_edits_are_not_made_to_a_table_that_has_changed(work, restart, tmp_path):
    open_table(work, tmp_path / "marks.csv")
    edit_points(work)
    in_other_units = np.loadtxt(tmp_path / "marks.csv", delimiter=",") * [2.54, 2.54, 1]
    np.savetxt(tmp_path / "marks.csv", in_other_units, "%g", ",")
    after = boundary_of(restart(work))
    assert after.state.points == "table"
    np.testing.assert_array_equal(after.points, after.cloud.points)


def test_a_file_of_images_comes_back_even_if_the_tab_opens_first(work, start, tmp_path, small):
    np.savez(tmp_path / "mine.npz", images=small.images[:90], labels=small.targets[:90])
    work.open(tmp_path / "mine.npz")
    work.inbox.wait()
    before = edit_points(work)
    assert before.state.points == "file"
    work.form.pick(work.sources.all()[0])  # so that the form does not open the file again
    work.inbox.wait()

    after = start()
    assert boundary_of(after).state == BoundaryState()
    after.sources.open((tmp_path / "mine.npz",), is_new=False)
    after.inbox.wait()
    assert_same_points(after.plane.boundary, before)


def test_opening_a_file_of_images_loses_no_edited_points(work, tmp_path, small):
    work.plane.change(points="xor")
    before = edit_points(work)
    np.savez(tmp_path / "mine.npz", images=small.images[:90], labels=small.targets[:90])
    work.open(tmp_path / "mine.npz")
    work.inbox.wait()
    assert_same_points(work.plane.boundary, before)


@pytest.mark.parametrize(
    "table",
    [[1], {"degree": 99}, {"points": "drawings"}, {"points": "table", "table_path": "\0"}],
    ids=str,
)
def test_a_boundary_that_cannot_be_shown_gives_way_to_the_default(start, remember, table):
    remember("boundary", table)
    work = start()
    assert boundary_of(work).state == BoundaryState()
    assert not work.said


@pytest.mark.parametrize(
    "edits",
    [{"added": [[2, 0, 0]]}, {"moved": [[10, 0, 0]]}, {"removed": [*range(9)]}, {"removed": [10]}],
    ids=str,
)
def test_edits_that_make_no_sense_are_dropped(work, restart, remember, edits):
    work.plane.change(points="and", rows=10)
    work.inbox.wait()
    checksum = work.plane.boundary.cloud.checksum
    remember("boundary", {"points": "and", "rows": 10, "edited_cloud": checksum, **edits})
    assert boundary_of(restart(work)).state == BoundaryState(points="and", rows=10)


def test_your_drawing_comes_back_and_its_label_goes_with_its_drawing(work, restart):
    work.draw(DIGITS["3"])
    work.practice.set_up(YourDrawingState(start="model", label="8", rate=0.1, steps=2))
    after = restart(work)
    assert after.practice.in_effect == YourDrawingState(start="model", label="8", rate=0.1)
    assert after.practice.now.steps == 0
    np.testing.assert_array_equal(after.practice.model.weights, after.models.current.weights)
    after.draw(DIGITS["1"])
    assert after.practice.label == "1"


def test_a_kept_copy_is_recorded_as_plain_sgd(work, restart):
    work.draw(DIGITS["3"])
    work.practice.set_up(YourDrawingState(rate=0.1, steps=1))
    work.inbox.wait()
    work.practice.keep()
    (run,) = restart(work).runs.all
    for recipe in (run.record.recipe, vars(library.load("Last run").recipe)):
        assert recipe["optimizer"] == "sgd"
        assert (recipe["learning_rate"], recipe["batch_size"]) == (0.1, 1)


def test_the_comparison_comes_back_for_any_model_that_has_its_classes(work, restart):
    work.weights.change(enlarged="3")
    work.weights.change(minus="8")
    after = restart(work)
    assert after.weights.in_effect == WeightsState(enlarged="3", minus="8")
    after.run(classes="3,5")
    assert after.weights.in_effect == WeightsState(enlarged="5", minus="3")
    after.run(classes="3,5,8")
    assert after.weights.in_effect == WeightsState(enlarged="3", minus="8")
    after.run(classes="0,1,2", hidden=4)
    after.weights.change(minus="2", unit=50)
    assert after.weights.in_effect == WeightsState(enlarged="0", minus="2", unit=3)


def test_a_boundary_of_the_users_drawings_comes_back(work, restart):
    for digit, label in zip("1378", "abab", strict=True):
        work.draw(DIGITS[digit])
        work.keep_drawing(label)
    work.inbox.wait()
    work.plane.change(points="drawings")
    before = edit_points(work)
    assert_same_points(boundary_of(restart(work)), before)
