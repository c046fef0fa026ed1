from dataclasses import replace

import numpy as np
import pytest

from digitpad.store import run_frames
from tests.support.forms import FORMS

SLOW = {"optimizer": "gd", "epochs": 40}


def fetched(work):
    run = work.runs.last
    work.replays.fetch(run, run.model())
    work.inbox.wait()
    return run


def assert_frames_are_of(run, original):
    by_epoch = {frame.results["epochs"]: frame for frame in original.frames}
    epochs = [frame.results["epochs"] for frame in run.frames]
    assert epochs == sorted(set(epochs))
    assert (epochs[0], epochs[-1]) == (0, original.epoch)
    for frame in run.frames:
        true = by_epoch[frame.results["epochs"]]
        np.testing.assert_allclose(frame.weights, true.weights, atol=1e-6)
        assert frame.results["loss"] == true.results["loss"]


def test_a_few_frames_outlive_a_restart_and_go_with_their_run(work, start, monkeypatch):
    original = work.run(**SLOW)
    monkeypatch.setattr("digitpad.workspace.replays.train", None)
    run = fetched(start())
    assert len(run.frames) == run_frames.MOST_FRAMES + 1
    assert_frames_are_of(run, original)
    path = work.runs.store.frames_path(run.id)
    work.runs.delete([original])
    assert not path.exists()
    work.history.undo()
    assert path.exists()


def test_a_large_model_keeps_fewer_frames(work):
    run = work.run(hidden=200, epochs=6)
    assert 1e6 < work.runs.store.frames_path(run.id).stat().st_size < run_frames.MOST_BYTES


@pytest.mark.parametrize("spoil", [lambda path: path.unlink(), lambda path: path.write_text("x")])
def test_a_run_without_sound_frames_is_run_again(work, start, spoil):
    original = work.run(**SLOW)
    spoil(work.runs.store.frames_path(original.id))
    again = start()
    run = fetched(again)
    assert (len(run.frames), again.runs.all) == (41, [run])
    assert_frames_are_of(run, original)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"outcome": "own_code"}, "own code"),
        ({"recipe": {"features": "pixels", "limit": 200, "l2": 5.0}}, "other weights"),
    ],
)
def test_a_run_that_cannot_be_run_again_says_why(work, start, change, cause):
    original = work.run()
    work.runs.store.frames_path(original.id).unlink()
    work.runs.store.update(replace(original.record, **change))
    again = start()
    run = fetched(again)
    assert run.frames == []
    assert cause in again.replays.status_of(run)


def test_a_run_on_a_file_is_run_again_only_while_the_file_is_the_same(work, start, tmp_path, small):
    work.open(FORMS["Keras"](tmp_path, small.images[:300], small.targets[:300]))
    work.inbox.wait()
    original = work.run()
    work.runs.store.frames_path(original.id).unlink()
    assert_frames_are_of(fetched(start()), original)
    FORMS["Keras"](tmp_path, small.images[300:600], small.targets[300:600])
    again = start()
    assert "has changed since" in again.replays.status_of(fetched(again))
