import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

from digitpad.errors import InputError
from digitpad.store import library
from digitpad.store.run_store import RunStore
from digitpad.workspace import Workspace
from tests.support.forms import FORMS

FIXTURES = Path(__file__).parent.parent / "fixtures"


def test_three_runs_and_a_sweep_outlive_a_kill(start):
    script = """
import json, sys, time
from digitpad.workspace import Workspace
work = Workspace()
for epochs in (1, 2, 3):
    work.form.use({"features": "pixels", "limit": 200, "epochs": epochs})
    work.train()
    work.inbox.wait()
work.sweep("l2", "0.01, 1")
work.inbox.wait()
assert not {"PySide6", "matplotlib"} & set(sys.modules)
losses = {run.given_name: run.model().history["loss"] for run in work.runs.all}
print(json.dumps(losses), flush=True)
time.sleep(60)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as process:
        curves = json.loads(process.stdout.readline())
        process.kill()
    work = start()
    assert work.names == ["L2 1", "L2 0.01", "Run 3", "Run 2", "Run 1"]
    assert {run.given_name: run.curves["loss"].tolist() for run in work.runs.all} == curves
    assert [run.name for run in work.runs.shown] == ["Epochs 1", "Epochs 2", "Epochs 3"]
    assert work.runs.sweep(work.runs.viewed_sweep).best.value == 0.01
    assert (work.on_pad, work.form.values()["epochs"]) == ("Last run", 3)


def test_one_step_and_closing_loses_no_earlier_model(work, start):
    converged = work.run(epochs=100).model()
    work.train(one_step=True)
    work.inbox.wait(lambda: work.trainer.active.epoch)
    work.close()
    stopped, earlier = start().runs.all
    assert stopped.record.ending == "Stopped at epoch 1."
    np.testing.assert_array_equal(earlier.model().weights, converged.weights)
    assert library.load("Last run").results["epochs"] == 1


def test_two_windows_lose_nothing_and_a_name_goes_to_the_model_on_the_pad(start):
    a, b = start(), start()
    mine, theirs = a.run(seed=1).model(), b.run(seed=2).model()
    a.models.rename("Mine")
    for name, model in (("Mine", mine), ("Last run", theirs)):
        np.testing.assert_array_equal(library.load(name).weights, model.weights)
    b.refresh()
    b.inbox.wait()
    assert list(b.models.offered().values())[2:] == ["Mine", "Last run"]
    assert [run.name for run in start().runs.shown] == ["Mine", "Seed 2"]
    for taken in ("Run 2", "Last run", "handwriting"):
        with pytest.raises(InputError, match="taken"):
            a.refresh(), a.inbox.wait(), a.models.rename(taken)


def test_deleted_runs_come_back_until_the_workspace_closes(work, start, home):
    first, second = work.run(), work.run(seed=1)
    work.runs.delete([second])
    assert (work.models.choice.run, work.on_pad, start().names) == (first, "Last run", ["Run 1"])
    work.history.undo()
    assert start().runs.last.model().results == second.results
    work.history.redo()
    work.close()
    assert {path.stem for path in (home / "runs").iterdir()} == {first.id}


def test_a_deleted_model_comes_back_beside_one_that_took_its_name(work, plain_pixels):
    work.models.save_as("Mine")
    work.models.delete()
    library.save(plain_pixels, "Mine")
    work.history.undo()
    assert (work.on_pad, library.load("Mine").recipe) == ("Mine 2", plain_pixels.recipe)


def test_a_sweep_marks_what_diverges_and_keeps_only_whole_points_when_stopped(work, start):
    work.form.use({"features": "pixels", "optimizer": "lbfgs", "limit": 200, "epochs": 3})
    work.sweep("learning_rate", "1e6 0.1, 0.3; 0.5")
    work.inbox.wait(lambda: len(work.trainer.waiting) == 1 and work.trainer.active.frames)
    work.trainer.stop()
    work.inbox.wait()
    sweep = start().runs.sweep(work.runs.viewed_sweep)
    assert [(point.value, point.diverged) for point in sweep][:2] == [(1e6, True), (0.1, False)]
    assert {point.results["epochs"] for point in sweep if not point.diverged} == {3}
    assert (len(sweep) < 4, work.said, work.on_pad) == (True, [], "Handwriting")


def test_the_forms_l2_follows_the_size_of_the_data_unless_it_is_stated(work, tmp_path, small):
    work.open(FORMS["Keras"](tmp_path, small.images[:100], small.targets[:100]))
    work.inbox.wait()
    assert work.form.values()["l2"] == 2e-3
    work.form.set("l2", 0.5)
    work.form.pick(work.sources.all()[0])
    assert (work.form.data, work.form.values()["l2"]) == (None, 0.5)


def test_the_form_comes_back_with_its_file_and_never_trains_on_another(
    work, start, tmp_path, small
):
    work.open(path := FORMS["Keras"](tmp_path, small.images, small.targets))
    work.inbox.wait()
    run = work.run(optimizer="adam", learning_rate=0.01, classes=("3", "8"))
    again = start()
    assert (again.form.order().recipe, *again.form.source.paths) == (work.form.order().recipe, path)
    again.form.pick(again.sources.all()[0])
    again.form.use({})
    again.form.restore(again.runs.last.record)
    np.testing.assert_array_equal(
        again.run(**again.form.choices).model().weights, run.model().weights
    )
    path.unlink()
    with pytest.raises(InputError, match="is not open"):
        start().train()


def test_a_launch_reads_only_the_newest_of_many_runs(work, home, monkeypatch):
    record = work.runs.store.record_path(work.run().id)
    for number in range(1000):
        shutil.copy(record, record.with_stem(f"{number:020d}"))
    (home / "runs" / "damaged.json").write_text("{")

    again = Workspace()
    assert len(again.runs.all) == 20
    again.inbox.wait()
    assert len(again.runs.all) == 1001
    again.close()


def test_the_last_run_of_version_0_1_still_opens_and_is_never_replaced(start, home):
    (home / "models").mkdir(parents=True)
    shutil.copy(FIXTURES / "model-v1.npz", home / "models" / "Last run.npz")
    work = start({"models": ["model:Last run"], "taught": ["model:Last run"]})
    assert (work.on_pad, library.load("Last run").classes) == ("Last run", ("1", "7"))
    work.run()
    assert list(work.models.offered().values())[2:] == ["Earlier run", "Last run"]
    assert library.load("Earlier run").classes == ("1", "7")
    assert work.models.is_adapting("model:Earlier run")


@pytest.fixture
def exported(work, tmp_path, small, monkeypatch):
    """Runs in a file; from here on, workspaces are another person's."""
    (secret := tmp_path / "secret-folder").mkdir()
    work.open(FORMS["Kaggle"](secret, small.images[:300], small.targets[:300]))
    work.inbox.wait()
    work.run()
    work.sweep("learning_rate", "0.1, 1e6")
    work.inbox.wait()
    work.run_exchange.export_file(work.runs.all, path := tmp_path / "a.runs")
    work.inbox.wait()
    monkeypatch.setenv("DIGITPAD_HOME", str(tmp_path / "theirs"))
    return path


def test_another_person_sees_the_same_runs_and_no_path(exported, work, start):
    assert b"secret" not in exported.read_bytes()
    assert "secret".encode("utf-32-le") not in exported.read_bytes()
    other = start()
    for _ in range(2):
        other.open(exported)
        other.inbox.wait()
    assert (other.names, other.on_pad, other.runs.last) == (work.names, "Pixels, L-BFGS", None)
    for theirs, ours in zip(other.runs.all, work.runs.all, strict=True):
        assert (theirs.record.ending, theirs.describe()) == (ours.record.ending, ours.describe())
        np.testing.assert_array_equal(theirs.curves["loss"], ours.curves["loss"])
        np.testing.assert_array_equal(theirs.model().weights, ours.model().weights)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format_version": 99}, "newer digitpad"),
        ({"results": {"loss": "x"}}, "damaged"),
        ({"swept": "__class__"}, "damaged"),
        ({"recipe": {"l2": [[1]], "learning_rate": [1]}}, "damaged"),
        ({"name": 3}, "damaged"),
        (None, "pickled"),
    ],
)
def test_a_bad_file_of_runs_adds_none_of_them(exported, start, change, cause, tmp_path):
    with zipfile.ZipFile(exported) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    *others, last = json.loads(members["digitpad-runs.json"])
    members["digitpad-runs.json"] = json.dumps([*others, last | (change or {})])
    if not change:
        np.savez(tmp_path / "m.npz", meta=np.array([print]))
        members["2.npz"] = (tmp_path / "m.npz").read_bytes()
    with zipfile.ZipFile(exported, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    other = start()
    other.open(exported)
    other.inbox.wait()
    assert (cause in other.said[-1].text, "a.runs" in other.said[-1].text) == (True, True)
    assert list(RunStore().folder.iterdir()) == []


def test_a_file_of_runs_in_format_1_still_opens(work):
    work.open(FIXTURES / "runs-v1.runs")
    work.inbox.wait()
    assert work.names == ["Rate 10⁶", "Run 1"]
    assert (work.models.current.classes, len(work.models.current.history["loss"])) == (
        ("1", "7"),
        4,
    )
    assert [point.diverged for point in work.runs.sweep(work.runs.all[0].record.group)] == [True]
