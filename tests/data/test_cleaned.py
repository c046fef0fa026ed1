"""Cleaned data opens again as it was, and does no harm where it is saved."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import digitpad
from digitpad.data.editing import NO_EDITS, AddedSheet
from digitpad.data.writers import writer_flags
from digitpad.errors import InputError
from digitpad.ink.rendering import BROAD_PEN, FINE_PEN
from digitpad.store.export.cleaned_data import write_cleaned
from digitpad.treatments import Treatment
from digitpad.workspace.data_source import Source
from tests.support.forms import FORMS
from tests.support.handing_in import hand_in, records_of, rows_of, write_records

FIXTURES = Path(__file__).parents[1] / "fixtures"


def read(path, **told):
    return Source.read((path,), Treatment(**told))


def mended(source):
    data = source.load("training")
    edits = NO_EDITS.relabel(data, 0, "3").drop(data, 1).rename("2", "=two, “2”")
    return source.with_edits(edits)


def saved(source, folder):
    path = folder / source.cleaned_name
    write_cleaned(source.parts, path, source.paths)
    return path


def assert_same(source, other, pens=(FINE_PEN, BROAD_PEN)):
    assert source.parts.keys() == other.parts.keys()
    for split, load in source.parts.items():
        ours = load()
        theirs = other.parts[split]()
        for pen in pens:
            assert ours.drawn_with(pen).fingerprint == theirs.drawn_with(pen).fingerprint
        assert np.array_equal(ours.writers, theirs.writers)
        assert writer_flags(ours) == writer_flags(theirs)
        assert ours.read_as.pictures == theirs.read_as.pictures


def test_drawings_stay_drawings_with_their_writers(tmp_path):
    folder = hand_in(tmp_path / "class")
    write_records(folder / "more.jsonl", records_of("more", writer="ann"))
    source = mended(read(folder))
    path = saved(source, tmp_path)
    assert path.name == "class cleaned.jsonl"
    assert_same(source, read(path), pens=[FINE_PEN, 2.0])


def test_drawings_in_splits_and_a_sheet_go_into_an_archive(tmp_path, small):
    hand_in(tmp_path / "class", ["train", "test"])
    source = read(tmp_path / "class")
    data = source.load("training")
    sheet = AddedSheet.of("Sheet", ["0", "1"], lambda pen: small.images[:2])
    source = source.with_edits(NO_EDITS.add_sheet(data, sheet).drop(data, 0))
    path = saved(source, tmp_path)
    assert path.suffix == ".npz"
    assert_same(source, read(path), pens=[FINE_PEN, 2.0, BROAD_PEN])


@pytest.mark.parametrize("form", ["Kaggle", "pictures"])
def test_images_open_again_and_do_not_disturb_their_folder(tmp_path, small, form):
    path = FORMS[form](tmp_path, small.images[:40], small.targets[:40])
    folder = path if path.is_dir() else path.parent
    source = mended(read(folder))
    assert_same(source, read(saved(source, folder)))
    assert_same(source.original, read(folder))


def test_nothing_is_guessed_again(tmp_path, small):
    np.savez(tmp_path / "set.npz", X=~small.images[:200].swapaxes(1, 2), y=small.targets[:200])
    source = read(tmp_path / "set.npz", transpose=False, invert=False)
    assert not source.has_rows_of(read(tmp_path / "set.npz"))
    (tmp_path / "alone").mkdir()
    saved(source, tmp_path / "alone")
    assert_same(source, read(tmp_path / "alone"))


def test_saving_into_the_class_folder_does_not_double_the_data(tmp_path):
    folder = hand_in(tmp_path / "class")
    source = mended(read(folder))
    for _ in range(2):
        path = saved(mended(read(folder)), folder)
    shutil.copy(path, folder / "training.jsonl")
    assert_same(source.original, read(folder))
    assert "class cleaned.jsonl, which was cleaned" in read(folder).load("training").changes[0]


def test_a_cleaned_file_joins_another_classs_files(tmp_path):
    source = mended(read(hand_in(tmp_path / "last year")))
    folder = hand_in(tmp_path / "this year", ["eve", "fay"])
    saved(source, folder)
    assert len(digitpad.load_data(folder)) == 31 + 16


def test_no_file_of_the_users_is_replaced(tmp_path, small):
    folder = hand_in(tmp_path / "class")
    source = read(folder)
    cleaned = saved(source, tmp_path)
    np.savez(tmp_path / "set.npz", X=small.images[:20], y=small.targets[:20])
    (tmp_path / "alone").mkdir()
    archive = saved(read(tmp_path / "set.npz"), tmp_path / "alone")
    attempts = [
        (source, folder / "ann.jsonl"),
        (source, write_records(tmp_path / "other.jsonl", records_of("other"))),
        (read(cleaned), cleaned),
        (read(tmp_path / "set.npz"), tmp_path / "set.npz"),
        (read(tmp_path / "alone"), archive),
    ]
    for opened, path in attempts:
        before = path.read_bytes()
        with pytest.raises(InputError, match="choose another name"):
            write_cleaned(mended(opened).parts, path, opened.paths)
        assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"training_labels": np.array(["1"])}, "damaged"),
        ({"training_point_counts": np.array([1])}, "damaged"),
        ({"digitpad_cleaned": np.array("[]")}, "damaged"),
        ({"digitpad_cleaned": np.array(json.dumps({"format_version": 2}))}, "newer digitpad"),
    ],
)
def test_a_damaged_archive_is_refused(tmp_path, change, cause):
    with np.load(FIXTURES / "cleaned-v1.npz") as arrays:
        np.savez(tmp_path / "data.npz", **{**arrays, **change})
    with pytest.raises(InputError, match=cause):
        read(tmp_path / "data.npz")


def test_an_archive_of_format_1_opens():
    source = read(FIXTURES / "cleaned-v1.npz")
    training = source.load("training")
    assert sorted(row[1:] for row in rows_of(training)) == [
        ("1", "Sheet"),
        ("1", "train"),
        ("ring", "train"),
    ]
    assert [strokes is not None for strokes in training.strokes] == [True, True, False]
    assert source.load("test").classes == ("1", "ring")
