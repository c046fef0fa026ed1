"""What the user trained, named, imported or exported is never lost or mistaken for another's."""

import json
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

import digitpad
from digitpad.errors import InputError
from digitpad.ink.strokes import Drawing
from digitpad.store import library
from digitpad.store.export.drawings_export import write_drawings
from digitpad.store.run_store import new_id
from tests.support.disks import full_disk, hold_up
from tests.support.drawings import DIGITS
from tests.support.forms import FORMS

FIXTURE = Path(__file__).parent.parent / "fixtures" / "runs-v1.runs"
INDEX = "digitpad-runs.json"


def open_file(work, path):
    work.open(path)
    work.inbox.wait()


def edited_fixture(path, **changes):
    """The fixture's two runs in a new file, with the same changes to both records."""
    with zipfile.ZipFile(FIXTURE) as old, zipfile.ZipFile(path, "w") as new:
        records = [record | {"id": new_id()} | changes for record in json.loads(old.read(INDEX))]
        new.writestr(INDEX, json.dumps(records))
        for name in ("0.npz", "1.npz"):
            new.writestr(name, old.read(name))
    return path


# Lessons


@pytest.mark.parametrize("is_stored", [False, True], ids=["in a file", "in the store"])
def test_the_lesson_runs_of_earlier_versions_are_an_ordinary_group(
    start, tmp_path, home, is_stored
):
    as_stored = {"group": "lesson:1", "group_name": "The lesson", "swept": "", "is_lesson": True}
    path = edited_fixture(tmp_path / "a.runs", **as_stored)
    if is_stored:
        (home / "runs").mkdir(parents=True)
        with zipfile.ZipFile(path) as file:
            for place, record in enumerate(json.loads(file.read(INDEX))):
                (home / "runs" / f"{record['id']}.json").write_text(json.dumps(record))
                (home / "runs" / f"{record['id']}.npz").write_bytes(file.read(f"{place}.npz"))
    work = start()
    if not is_stored:
        open_file(work, path)
    runs = work.runs.of_group(work.runs.all[0].record.group)
    assert [run.record.group_name for run in runs] == ["The lesson"] * 2
    assert all(len(run.curves["loss"]) for run in runs)


def test_two_peoples_runs_of_one_lesson_stay_two_groups(work, tmp_path):
    for person in ("a", "b"):
        open_file(work, edited_fixture(tmp_path / f"{person}.runs", group="lesson:1", swept=""))
    groups = {run.record.group for run in work.runs.all}
    assert [len(work.runs.of_group(group)) for group in groups] == [2, 2]


# Names


def is_named(run, name):
    return np.array_equal(digitpad.load_model(name).weights, run.model().weights)


@pytest.mark.parametrize("imported_first", [False, True])
@pytest.mark.parametrize("theirs", ["best", "BEST"])
def test_an_imported_run_never_takes_the_users_name(work, tmp_path, imported_first, theirs):
    path = edited_fixture(tmp_path / "a.runs", name=theirs, swept="", group="", is_named=True)
    if imported_first:
        open_file(work, path)
    mine = work.run()
    work.runs.rename(mine, "best")
    open_file(work, path)
    imported = work.models.choice.run
    assert work.on_pad == imported.name == f"{theirs} (imported)"
    assert is_named(mine, "best")
    assert is_named(mine, "Last run")
    assert is_named(imported, work.on_pad)


@pytest.mark.parametrize("name", ["Run 1", "Saved", "Handwriting", "Last run"])
def test_an_imported_run_gives_way_to_every_kind_of_name(work, tmp_path, name):
    work.run()
    work.models.save_as("Saved")
    before = digitpad.load_model(name).weights
    open_file(work, edited_fixture(tmp_path / "a.runs", name=name))
    assert work.models.choice.run.given_name == f"{name} (imported)"
    np.testing.assert_array_equal(digitpad.load_model(name).weights, before)


def test_an_imported_run_keeps_a_free_name_until_the_user_wants_it(work, tmp_path):
    open_file(work, edited_fixture(tmp_path / "a.runs", name="best"))
    first = work.models.choice.run
    open_file(work, edited_fixture(tmp_path / "b.runs", name="best"))
    assert library.find("best") == first.path
    assert len(set(work.names)) == 4
    work.models.save_as("best")
    assert first.name == "best (imported)"
    work.runs.rename(first, "Theirs")
    assert library.find("Theirs") == first.path


def test_no_model_file_takes_a_runs_name(work, tmp_path, plain_pixels):
    mine = work.run()
    work.runs.rename(mine, "Its run")
    digitpad.save_model(plain_pixels, tmp_path / "Its run.npz")
    open_file(work, tmp_path / "Its run.npz")
    assert work.on_pad == "Its run 2"
    with pytest.raises(InputError, match="taken"):
        work.models.save_as("its run")
    assert is_named(mine, "Its run")


# Exports and imports in progress


def test_closing_finishes_every_export_and_import(work, start, tmp_path):
    run = work.run()
    write_drawings([Drawing(DIGITS["1"], "1")], tmp_path / "in.jsonl")
    gate = hold_up(work.files)
    work.run_exchange.export_file([run], tmp_path / "a.runs")
    work.run_exchange.export_curves([run], tmp_path / "a.csv")
    work.drawings.import_file(tmp_path / "in.jsonl")
    work.open(FIXTURE)
    gate.set()
    work.close()
    assert zipfile.is_zipfile(tmp_path / "a.runs")
    assert len((tmp_path / "a.csv").read_text().splitlines()) == 5
    again = start()
    assert (again.labels, len(again.runs.all)) == (["1"], 3)


def test_a_lessons_data_waits_for_an_export(work, tmp_path, small):
    data = FORMS["Keras"](tmp_path, small.images[:60], small.targets[:60])
    (tmp_path / "a.toml").write_text(f'title = "L"\ntext = "T"\ndata = "{data.name}"')
    run = work.run()
    gate = hold_up(work.files)
    work.run_exchange.export_file([run], tmp_path / "a.runs")
    work.open(tmp_path / "a.toml")
    gate.set()
    work.inbox.wait()
    assert zipfile.is_zipfile(tmp_path / "a.runs")
    assert work.in_hand.form.data_name == data.name


# A full disk


@pytest.mark.parametrize("moment", ["the button", "the next run", "coming back", "closing"])
def test_a_run_that_found_no_room_is_stored_later(work, start, home, moment):
    with full_disk():
        run = work.run()
    notice = work.said[-1]
    assert "“Pixels, L-BFGS” is not kept" in notice.text
    assert "No space left" in notice.text
    assert list((home / "runs").iterdir()) == []
    work.runs.rename(run, "Mine")
    assert work.runs.unkept == [run]
    moments = {
        "the button": notice.ways["Try again"],
        "the next run": work.run,
        "coming back": work.refresh,
        "closing": work.close,
    }
    moments[moment]()
    assert work.runs.unkept == []
    assert "Mine" in start().names
    assert is_named(run, "Mine")


def test_a_run_that_is_not_kept_is_never_left_out_of_an_export_in_silence(work, tmp_path):
    work.run()
    with full_disk():
        work.run()
    with pytest.raises(InputError, match="Run 2” is not kept"):
        work.run_exchange.export_file(work.runs.all, tmp_path / "a.runs")


def test_deleted_runs_can_make_room(work, home):
    work.runs.delete([work.run()])
    with full_disk():
        run = work.run()
    work.said[-1].ways["Erase what I deleted"]()
    assert {path.stem for path in (home / "runs").iterdir()} == {run.id}
    work.history.undo()
    assert "erased" in work.said[-1].text


def test_an_import_that_finds_no_room_says_so_and_adds_nothing(work, home):
    with full_disk(room=100):
        open_file(work, FIXTURE)
    assert any("runs: it cannot be written (No space" in message.text for message in work.said)
    assert list((home / "runs").iterdir()) == []


# A killed import

KILLED_IMPORT = """
import os, signal, sys
from pathlib import Path
from digitpad.store.export.runs_file import read_runs
from digitpad.store.run_store import RunStore

store, ending, is_in_store = RunStore(), sys.argv[2], sys.argv[3] == "store"

def kill_at_second_file(event, arguments, seen=[]):
    if event == "os.rename":
        target = Path(arguments[1])
        if target.suffix == ending and (target.parent == store.folder) == is_in_store:
            seen.append(target)
        if len(seen) == 2:
            os.kill(os.getpid(), signal.SIGTERM)

sys.addaudithook(kill_at_second_file)
read_runs(Path(sys.argv[1]), store)
"""


@pytest.mark.parametrize(
    ("ending", "place", "count"),
    [(".npz", "staging", 0), (".npz", "store", 2), (".json", "store", 2)],
)
def test_a_killed_import_leaves_all_its_runs_or_nothing(start, home, ending, place, count):
    killed = subprocess.run([sys.executable, "-c", KILLED_IMPORT, FIXTURE, ending, place])
    assert abs(killed.returncode) == signal.SIGTERM
    runs = start().runs.all
    assert len(runs) == count
    expected = {run.id + suffix for run in runs for suffix in (".json", ".npz")}
    assert {path.name for path in (home / "runs").iterdir()} == expected


def test_tidying_spares_a_living_import_and_other_programs_folders(work, start, home):
    left_long_ago, foreign = home / "runs" / ".k3x_9abc", home / "runs" / ".stfolder"
    for path in (left_long_ago / "0.npz", foreign / "notes.txt"):
        path.parent.mkdir(parents=True)
        path.write_bytes(b"some")
    with work.runs.store.adding() as staging:
        (staging / "a.npz").write_bytes(b"some")
        start()
        assert set((home / "runs").iterdir()) == {staging, foreign}


def test_a_run_with_no_id_does_not_pass_for_the_users_own(work, tmp_path):
    open_file(work, edited_fixture(tmp_path / "a.runs", id=""))
    assert "damaged" in work.said[-1].text
    assert work.runs.all == []


@pytest.mark.parametrize("number", [np.nan, np.inf, 1.7e308])
def test_curves_that_no_plot_can_take_are_left_off(work, start, number):
    path = work.run().path
    with np.load(path) as stored:
        arrays = dict(stored)
    arrays["history_loss"][-1] = number
    np.savez(path, **arrays)
    assert start().runs.last.curves == {}
