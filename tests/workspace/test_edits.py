"""Edits are kept, undone, trained on and scored truly."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from digitpad.course.adding.run_writing import can_be_repeated
from digitpad.data.editing import NO_EDITS, AddedSheet, RowEdit, RowId
from digitpad.errors import InputError
from digitpad.store.edit_store import EditStore
from digitpad.training.gathering import generated_rows
from digitpad.training.recipe import Recipe
from digitpad.workspace.data_source import MNIST
from digitpad.workspace.origins import origin_of
from digitpad.workspace.scratch import ScratchWorkspace
from tests.support.handing_in import hand_in, records_of, rows_of, write_records

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def folder(tmp_path):
    return hand_in(tmp_path / "class")


def opened(work, *paths):
    work.sources.open(paths)
    work.inbox.wait()
    return rows(work)


def rows(work):
    return work.sources.opened.load("training")


def edit(work, change):
    ways = work.sources.edit(work.sources.opened, change)
    work.inbox.wait()
    return ways


def scored(work, model, wanted=None):
    source = origin_of(model, work.sources, work.known_files())
    return source.rows_to_score(model, wanted, "ask")


def test_every_kind_of_edit_comes_back_and_no_file_changes(start, folder):
    files = {path: path.read_bytes() for path in folder.iterdir()}
    work = start()
    data = opened(work, folder)
    sheet = AddedSheet.of("Sheet", ["1", "2"], lambda pen: ~data.drawn_with(pen).images[:2])
    edit(work, lambda edits: edits.relabel(data, 0, "3").drop(data, 1).keep(data, 2))
    edit(work, lambda edits: edits.leave_out(data, "bob").rename("2", "two").add_sheet(data, sheet))
    for paths in ([folder], sorted(files)):
        later = start()
        assert rows_of(opened(later, *paths)) == rows_of(rows(work))
        assert later.sources.opened.edits == work.sources.opened.edits
    assert len(rows(work)) == 32 - 1 - 8 + 2
    assert {path: path.read_bytes() for path in folder.iterdir()} == files


def test_one_edit_is_undone_whatever_has_come_since(start, folder):
    work = start()
    data = opened(work, folder)
    ways = edit(work, lambda edits: edits.leave_out(data, "bob"))
    edit(work, lambda edits: edits.relabel(data, 0, "3"))
    ways["Undo"]()
    assert (len(rows(work)), rows(work).label(0)) == (32, "3")
    work.history.redo()
    edit(work, lambda _: NO_EDITS)
    assert rows(work) is data
    work.history.undo()
    work.inbox.wait()
    again = opened(start(), folder)
    assert (len(again), again.label(0)) == (24, "3")


def test_two_windows_lose_nothing(start, folder):
    first = start()
    second = start()
    data = opened(first, folder)
    opened(second, folder)
    edit(first, lambda edits: edits.drop(data, 0))
    edit(second, lambda edits: edits.drop(data, 1))
    for work in (first, second):
        work.refresh()
        work.inbox.wait()
        assert rows(work).edited.rows.tolist() == list(range(2, 32))


def test_edits_that_could_not_be_written_go_with_the_next(start, folder):
    work = start()
    data = opened(work, folder)
    EditStore().path.mkdir(parents=True)
    edit(work, lambda edits: edits.drop(data, 0))
    assert "cannot be read or kept" in work.said[-1].text
    EditStore().path.rmdir()
    edit(work, lambda edits: edits.drop(data, 1))
    assert len(opened(start(), folder)) == 30


def test_a_newer_database_is_left_alone_and_the_data_still_opens(work, folder):
    path = EditStore().path
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 2")
    before = path.read_bytes()
    data = opened(work, folder)
    edit(work, lambda edits: edits.drop(data, 0))
    assert "newer digitpad" in work.said[-1].text
    assert path.read_bytes() == before


def test_edits_of_format_1_are_read(tmp_path):
    edits = EditStore(Path(shutil.copy(FIXTURES / "edits-v1.sqlite", tmp_path))).read("MNIST")
    test_rows = edits.applied_to(MNIST.load("test"))
    assert [test_rows.label(row) for row in range(3)] == ["nine", "1", "0"]  # 7, 2, 1, 0 as stored
    assert edits.rows[RowId.of(MNIST.load("test"), 2)] == RowEdit()
    assert (list(edits.left_out), edits.sheets["Sheet"].labels) == (["Sheet"], ("1",))


def test_the_last_writer_cannot_be_left_out(work, folder):
    data = opened(work, folder)
    for writer in ("ann", "bob", "cy"):
        edit(work, lambda edits, writer=writer: edits.leave_out(data, writer))
    with pytest.raises(InputError, match="no rows"):
        edit(work, lambda edits: edits.leave_out(data, "di"))
    assert len(rows(work)) == 8


def test_training_uses_the_edits_after_a_file_has_changed(work, folder):
    data = opened(work, folder)
    edit(work, lambda edits: edits.leave_out(data, "bob").rename("0", "ring"))
    write_records(folder / "eve.jsonl", records_of("eve"))
    model = work.run().model()
    assert model.classes == ("1", "2", "3", "ring")
    assert not np.isin(data.keys[data.writers == "bob"], model.seen).any()
    assert set(rows(work).writers) == {"ann", "cy", "di", "eve"}
    with pytest.raises(InputError, match="without your edits"):
        work.form.command()


@pytest.mark.parametrize("is_edited_first", [False, True])
def test_a_model_from_before_an_edit_is_scored_truly(work, folder, is_edited_first):
    data = opened(work, folder)
    if is_edited_first:
        edit(work, lambda edits: edits.rename("0", "ring").drop(data, 3))
    model = work.run().model()
    before = scored(work, model)
    ring = "ring" if is_edited_first else "0"
    edit(work, lambda edits: edits.rename(ring, "o").merge(["1", "2"], "2"))
    edit(work, lambda edits: edits.drop(before.data, before.rows[0]))
    after = scored(work, model)
    assert after.remarks == ()
    assert after.data.keys[after.rows].tolist() == before.data.keys[before.rows[1:]].tolist()
    assert after.score(model).targets.tolist() == before.score(model).targets[1:].tolist()


def test_a_model_knows_its_classes_after_they_have_swapped_names(work, folder):
    opened(work, folder)
    edit(work, lambda edits: edits.rename("3", "three"))
    model = work.run().model()
    before = scored(work, model).score(model)
    edit(work, lambda edits: edits.rename("0", "x").rename("1", "0").rename("x", "1"))
    assert scored(work, model).score(model).targets.tolist() == before.targets.tolist()


def test_edited_mnist_is_still_mnist(start):
    work = start()
    mnist = MNIST.load("training")
    work.sources.edit(MNIST, lambda edits: edits.rename("9", "nine").drop(mnist, 0))
    work.form.use({"limit": 100, "features": "pixels"})
    run = work.run()
    model = run.model()
    assert (model.classes[-1], model.trained_on.name) == ("nine", "MNIST")
    assert not can_be_repeated(run)

    edited = work.sources.mnist.load("training")
    assert Recipe.suited(edited).styles == Recipe.suited().styles > 0
    _, targets = generated_rows(Recipe.suited(styles=200), edited, edited.classes)
    assert set(targets) == set(range(10))

    work.sources.edit(MNIST, lambda edits: edits.relabel(mnist, 1, "8"))
    for one in (model, work.models.current):
        selection = scored(work, one)
        assert (selection.remarks, len(selection.score(one).rows)) == ((), 10_000)

    work.inbox.wait()
    later = start()
    later.inbox.wait()
    assert later.sources.mnist.edits == work.sources.mnist.edits
    lesson = ScratchWorkspace(later)
    assert lesson.sources.up_to_date(lesson.form.source) is MNIST
    lesson.drop()


def test_cleaned_data_is_saved_in_a_job(work, folder, tmp_path):
    data = opened(work, folder)
    edit(work, lambda edits: edits.drop(data, 0))
    expected = rows_of(rows(work))
    path = tmp_path / work.sources.opened.cleaned_name
    work.sources.save_cleaned(work.sources.opened, path)
    work.inbox.wait()
    assert work.said[-1].text == f"Saved 31 rows to {path}."
    assert rows_of(opened(work, path)) == expected


def test_edits_follow_a_folder_that_has_moved(start, folder, tmp_path):
    work = start()
    opened(work, folder)
    edit(work, lambda edits: edits.rename("2", "two"))
    moved = folder.rename(tmp_path / "class 7b é")
    write_records(moved / "late.jsonl", records_of("late"))
    assert "two" in opened(work, moved).classes
    assert any("carried over" in message.text for message in work.said)
    assert "two" in opened(start(), moved.rename(folder)).classes


def test_edits_stay_away_from_a_copy_and_from_other_data(work, folder, tmp_path):
    opened(work, folder)
    edit(work, lambda edits: edits.rename("2", "two"))
    assert "two" not in opened(work, shutil.copytree(folder, tmp_path / "copy")).classes
    moved = folder.rename(tmp_path / "moved")
    assert "two" not in opened(work, hand_in(tmp_path / "other", ["ann", "eve", "fay"])).classes
    assert "two" in opened(work, moved).classes


@pytest.mark.parametrize("has_sheet", [False, True])
def test_cleaned_data_remembers_what_was_mended_and_kept(work, cli, folder, tmp_path, has_sheet):
    write_records(folder / "eve.jsonl", [r | {"label": "1"} for r in records_of("eve", "0")])
    data = opened(work, folder)
    if has_sheet:
        sheet = AddedSheet.of("Sheet", ["1"], lambda pen: ~data.images[:1])
        edit(work, lambda edits: edits.add_sheet(data, sheet))
    edit(work, lambda edits: edits.drop(data, 0).keep(data, 32))
    path = work.sources.opened.cleaned_path
    work.sources.save_cleaned(work.sources.opened, path)
    work.inbox.wait()
    assert path.parent == tmp_path
    assert ("strokes are kept" in work.said[-1].text) == has_sheet
    shutil.rmtree(folder)

    cleaned = opened(work, path)
    assert not work.sources.opened.edits
    assert sum(strokes is not None for strokes in cleaned.strokes) == 33
    assert np.flatnonzero(cleaned.was_checked).tolist() == [31]
    edit(work, lambda edits: edits.drop(cleaned, 0))
    assert "You changed 2 rows" in work.lab.caveat_on(work.sources.opened, rows(work))
    _, (line,), remarks = cli("cross-validate", path, "--features=pixels", "--json")
    assert "You changed 1 row" in remarks
    assert {suspect["index"] for suspect in line["suspects"]} & {31, 32} == {32}
