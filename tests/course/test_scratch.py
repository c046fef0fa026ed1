"""A lesson leaves the user's work as it was, and loses nothing that they make in it."""

import gc
import threading
import weakref
import zipfile

import numpy as np
import pytest

import digitpad
from digitpad.course.guide import IS_OPEN
from digitpad.errors import InputError
from digitpad.store import library
from tests.support.disks import full_disk, hold_up
from tests.support.drawings import DIGITS
from tests.support.forms import FORMS

LESSON = """
title = "The lesson"
model = "Plain pixels"
draw = "3"
framing = false

[[steps]]
text = "A run."
runs."Its run" = { features = "pixels", limit = 50, epochs = 2 }

[[steps]]
text = "A sweep."
sweep = { over = "l2", values = [0.1, 1], features = "pixels", limit = 50, epochs = 2 }
"""


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "lesson.toml"
    path.write_text(LESSON)
    return path


@pytest.fixture
def lesson(work, path):
    """The workspace of a lesson that is open, and has trained its first step's run."""
    work.open(path)
    work.inbox.wait()
    return work.in_hand


def leave(work):
    work.course.close()
    work.inbox.wait()


def test_the_users_work_is_as_they_left_it(work, path, home, tmp_path, small):
    work.open(FORMS["Keras"](tmp_path, small.images[:60], small.targets[:60]))
    work.inbox.wait()
    mine = work.run(seed=7)
    work.draw(DIGITS["7"])
    work.inbox.wait()

    def state():
        others = [file for file in home.rglob("*.*") if file.stem not in ("course", IS_OPEN)]
        files = {file: file.read_bytes() for file in others}
        pad = (work.pad.sheet, work.pad.framing, work.models.choice, list(work.history.past))
        runs = (work.runs.all, work.runs.shown, work.runs.viewed_sweep, work.trainer.latest)
        return files, pad, runs, work.form.values(), work.sources.opened

    before = state()
    work.course.open(path)
    work.inbox.wait()
    assert work.in_hand.names == ["Its run"]
    work.in_hand.draw(DIGITS["1"])
    work.course.next()
    work.inbox.wait()
    assert state() == before  # so a kill at this moment would leave nothing behind either
    leave(work)
    assert state() == before
    assert work.runs.last is mine


def test_the_users_run_goes_on_behind_a_lesson(work, path):
    work.form.use({"features": "pixels", "limit": 200, "epochs": 5, "optimizer": "gd"})
    work.step()
    work.course.open(path)
    work.inbox.wait(until=lambda: work.in_hand.trainer.latest)
    work.course.close()
    work.trainer.toggle_pause()
    work.inbox.wait()
    assert (work.names, work.runs.last.epoch) == (["Run 1"], 5)


def test_what_is_made_in_a_lesson_is_stored_at_once(work, lesson, start):
    lesson.teach(DIGITS["7"], "7")
    lesson.models.save_as("Saved")
    trained = lesson.run()
    for workspace in (start(), work):
        assert workspace.labels == ["7"]
        assert "Saved" in library.paths()
        leave(work)
        assert workspace.names == [trained.given_name]
    assert len(work.drawings.items) == 1
    assert work.on_pad == "Handwriting"


def test_a_lessons_run_is_kept_once_it_is_named_or_exported(work, lesson, start, tmp_path):
    (named,) = lesson.runs.all
    lesson.runs.rename(named, "Mine")
    work.course.next()
    work.inbox.wait()
    exported = lesson.runs.all[0]
    lesson.run_exchange.export_file([exported], tmp_path / "a.runs")
    work.course.back()
    work.inbox.wait()
    leave(work)
    assert work.names == start().names == ["L2 1", "Mine"]
    assert zipfile.is_zipfile(tmp_path / "a.runs")
    np.testing.assert_array_equal(digitpad.load_model("Mine").weights, named.model().weights)


def test_a_run_in_a_lesson_takes_no_name_or_number_of_the_users(work, path):
    work.runs.rename(work.run(), "Mine")
    work.open(path)
    work.inbox.wait()
    run = work.in_hand.run()
    assert run.given_name == "Run 2"
    with pytest.raises(InputError, match="taken"):
        work.in_hand.runs.rename(run, "mine")


def test_leaving_waits_for_nothing_and_finishes_what_was_being_saved(work, lesson, tmp_path):
    lesson.run()
    lesson.run_exchange.export_file(lesson.runs.all[:1], tmp_path / "a.runs")
    work.inbox.wait()
    lesson.runs.delete(lesson.runs.all[:1])
    gate = hold_up(lesson.files)
    lesson.open(tmp_path / "a.runs")
    lesson.form.use({"features": "pixels", "limit": 200, "optimizer": "gd"})
    lesson.step()
    work.inbox.wait(until=lambda: lesson.trainer.active.epoch)
    work.course.close()
    gate.set()
    work.inbox.wait()
    assert sorted(bool(run.record.copy_of) for run in work.runs.all) == [False, True]


def test_a_run_that_found_no_room_outlives_its_lesson(work, lesson, start):
    with full_disk():
        run = lesson.run()
        leave(work)
    assert work.runs.unkept == [run]
    work.refresh()
    assert start().names == [run.given_name]


def test_a_plugin_and_a_recent_file_outlive_the_lesson(work, lesson, tmp_path, small):
    data = FORMS["Keras"](tmp_path, small.images[:60], small.targets[:60])
    plugin = tmp_path / "mine.py"
    plugin.write_text("def corner(images):\n    return images[:, :14, :14] / 255\n")
    heard = []
    work.plugged_in.connect(lambda: heard.append("plugged in"))
    lesson.open_plugins([plugin])
    lesson.open(data)
    work.inbox.wait()
    leave(work)
    assert ("corner" in work.catalogue.features, heard) == (True, ["plugged in"])
    assert (work.sources.recent(), work.sources.opened) == ([str(data)], None)


def test_going_back_trains_again_only_what_was_stopped(work, path):
    path.write_text(LESSON.replace("epochs = 2 }", 'epochs = 3, optimizer = "gd" }'))
    lesson = work.in_hand
    work.course.open(path)
    work.inbox.wait()
    (first,) = lesson.runs.shown
    work.course.next()
    work.inbox.wait()
    sweep = lesson.runs.all[:2]
    work.course.back()
    assert (lesson.runs.shown, lesson.trainer.active) == ([first], None)
    work.course.next()
    assert (lesson.runs.all[:2], lesson.trainer.active) == (sweep, None)

    lesson.runs.delete([first])
    lesson.trainer.job.step()
    work.course.back()
    work.inbox.wait(until=lambda: lesson.trainer.active.epoch)
    lesson.trainer.stop()
    work.inbox.wait()
    work.course.go(0)
    work.inbox.wait()
    assert [run.epoch for run in lesson.runs.all if not run.record.swept] == [3]


def test_a_run_that_a_change_of_step_cut_short_gives_way(work, path):
    path.write_text(LESSON.replace("epochs = 2 }", 'epochs = 3, optimizer = "gd" }'))
    work.course.open(path)
    lesson = work.in_hand
    lesson.trainer.step()
    work.inbox.wait(until=lambda: lesson.trainer.active.epoch)
    work.course.go(0)
    work.inbox.wait()
    assert [run.epoch for run in lesson.runs.all] == [3]


def test_a_step_trains_on_its_own_data_whatever_the_user_has_opened(work, path, tmp_path, small):
    own = FORMS["Keras"](tmp_path, small.images[:60], small.targets[:60])
    other = FORMS["Kaggle"](tmp_path, small.images[60:120], small.targets[60:120])
    path.write_text(f'data = "{own.name}"\n{LESSON}')
    for file in (path, other):
        work.in_hand.open(file)
        work.inbox.wait()
    work.course.next()
    work.inbox.wait()
    assert [run.record.data for run in work.in_hand.runs.all] == [own.name] * 3


def test_a_name_that_a_later_step_gives_another_recipe_is_trained_again(work, path):
    again = 'runs."Its run" = { features = "pixels", limit = 60, epochs = 2 }'
    path.write_text(f"{LESSON}{again}")
    for move in (lambda: work.open(path), work.course.next):
        move()
        work.inbox.wait()
    trained = [run for run in work.in_hand.runs.all if not run.record.swept]
    assert [run.record.recipe["limit"] for run in trained] == [60]


def test_a_lessons_run_keeps_its_model_when_its_replay_goes(work, path, monkeypatch):
    monkeypatch.setattr("digitpad.workspace.runs.MAX_REPLAYS", 0)
    work.open(path)
    work.inbox.wait()
    (run,) = work.in_hand.runs.all
    assert [model.results["epochs"] for model in run.frames] == [2]


def test_the_users_curve_takes_no_colour_from_the_lessons(lesson):
    mine = lesson.run()
    assert [run.name for run in lesson.runs.shown] == ["Its run", mine.name]


def test_a_lesson_starts_with_the_users_drawings(work, path):
    path.write_text('title = "L"\ntext = "It draws nothing."')
    work.teach(DIGITS["7"], "7")
    work.inbox.wait()
    work.open(path)
    assert work.in_hand.pad.reading.label == "7"
    assert work.in_hand.sources.drawings.load("training").classes == ("7",)


def test_a_lesson_that_has_lost_steps_opens_at_its_last(work, lesson, path):
    work.course.next()
    path.write_text('title = "L"\ntext = "The only step."')
    work.course.open(path)
    assert work.course.step.text == "The only step."


def test_a_closed_lesson_is_freed_with_its_threads(work, lesson):
    scratch = weakref.ref(work.course.work)
    threads = {thread for job in lesson.inbox.jobs for thread in job._thread._threads}
    leave(work)
    gc.collect()
    assert scratch() is None
    assert threads
    assert not threads & set(threading.enumerate())
