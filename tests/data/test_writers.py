"""Copies, shared names and missing classes among a class's files."""

import shutil

import numpy as np
import pytest

import digitpad
from digitpad.data.writers import FlagKind, writer_flags
from digitpad.training.holdout import split
from digitpad.training.recipe import Recipe
from tests.support.handing_in import hand_in, records_of, write_records


@pytest.fixture
def folder(tmp_path):
    return hand_in(tmp_path / "class")


def kinds_in(data):
    return {writer: [flag.kind for flag in flags] for writer, flags in writer_flags(data).items()}


def rounded(record):
    return record | {"strokes": [np.round(stroke, 2).tolist() for stroke in record["strokes"]]}


COPIES = {
    "as it is": lambda records: records,
    "reordered": lambda records: records[::-1],
    "under another name": lambda records: [record | {"writer": "Eve"} for record in records],
    "saved again with fewer digits": lambda records: [rounded(one) for one in records[::-1]],
    "with numbers for labels": lambda records: [r | {"label": float(r["label"])} for r in records],
}


@pytest.mark.parametrize("copy", COPIES)
def test_a_copied_file_counts_once_and_is_named(folder, copy):
    before = digitpad.load_data(folder)
    write_records(folder / "bob (1).jsonl", COPIES[copy](records_of("bob")))
    for source in (folder, sorted(folder.iterdir())):
        data = digitpad.load_data(source)
        assert data.fingerprint == before.fingerprint
        assert data.changes == ("skipped bob (1).jsonl, which is a copy of bob.jsonl",)
        assert not writer_flags(data)


def test_predict_gives_a_copy_its_answers_too(folder):
    before = len(digitpad.predict(folder))
    shutil.copy(folder / "bob.jsonl", folder / "bob (1).jsonl")
    assert len(digitpad.predict(folder)) == before + len(records_of("bob"))


def test_a_copy_in_another_folder_is_named_with_its_folder(folder):
    (folder / "late").mkdir()
    shutil.copy(folder / "bob.jsonl", folder / "late")
    data = digitpad.load_data(folder)
    assert set(data.writers) == {"ann", "bob", "cy", "di"}
    assert "late/bob.jsonl" in data.changes[0]


@pytest.mark.parametrize(
    "records",
    [
        records_of("bob")[:4] + records_of("eve")[:4],
        [record | {"label": str((int(record["label"]) + 1) % 4)} for record in records_of("bob")],
    ],
    ids=["half of it", "with other labels"],
)
def test_a_partial_copy_stays_and_is_flagged(folder, records):
    write_records(folder / "eve.jsonl", records)
    data = digitpad.load_data(folder)
    assert len(data) == 40
    assert kinds_in(data) == {"bob": [FlagKind.COPY], "eve": [FlagKind.COPY]}
    assert writer_flags(data)["eve"][0].about == ("bob",)


@pytest.mark.parametrize(
    ("names", "listed"),
    [
        (("Sam", "Sam"), {"Sam (one.jsonl)", "Sam (two.jsonl)"}),
        (("Sam", "sam"), {"Sam (one.jsonl)", "sam (two.jsonl)"}),
    ],
)
def test_files_with_one_name_are_two_writers_who_are_held_out_together(folder, names, listed):
    for file, name in zip(("one", "two"), names, strict=True):
        write_records(folder / f"{file}.jsonl", records_of(file, each=1, writer=name))
    data = digitpad.load_data(folder)
    assert kinds_in(data) == {name: [FlagKind.SHARED_NAME] for name in listed}
    held = [
        set(data.writers[split(Recipe.suited(seed=seed, validation=0.2), data)[1]])
        for seed in range(20)
    ]
    assert {len(writers & listed) for writers in held} == {0, 2}


def test_a_name_that_is_stated_in_files_of_that_name_is_shared_too(folder):
    for room in ("a", "b"):
        write_records(folder / room / "sam.jsonl", records_of(room, writer="sam"))
    flagged = set(writer_flags(digitpad.load_data(folder)))
    assert flagged == {"sam (a/sam.jsonl)", "sam (b/sam.jsonl)"}


def test_with_a_file_for_each_class_a_writer_stays_one(tmp_path):
    for label in "012":
        records = records_of("ann", label, writer="ann") + records_of("bob", label, writer="bob")
        write_records(tmp_path / f"{label}.jsonl", records)
    data = digitpad.load_data(tmp_path)
    assert set(data.writers) == {"ann", "bob"}
    assert not writer_flags(data)


def test_only_a_class_that_most_writers_have_counts_as_missing(folder):
    write_records(folder / "eve.jsonl", records_of("eve", "019"))
    flags = writer_flags(digitpad.load_data(folder))
    assert {writer: list(map(str, found)) for writer, found in flags.items()} == {
        "eve": ["has no 2 or 3"]
    }


@pytest.mark.parametrize(
    ("written", "lacking"),
    [(["0x", "0x", "0×", "0×", "00"], {"4": "has no x"}), (["aA", "aA", "aa"], {"2": "has no A"})],
)
def test_a_look_alike_stands_in_for_a_class_unless_most_have_both(tmp_path, written, lacking):
    for seat, labels in enumerate(written):
        records = records_of(str(seat), "01", each=1)
        relabelled = [{**row, "label": label} for row, label in zip(records, labels, strict=True)]
        write_records(tmp_path / f"{seat}.jsonl", relabelled)
    flags = writer_flags(digitpad.load_data(tmp_path))
    assert {writer: str(flag) for writer, (flag,) in flags.items()} == lacking


def test_an_unreadable_file_is_given_its_cause_alone_whatever_its_name(folder):
    odd = folder / "dan\u202e.jsonl"  # a message spells this mark out
    odd.touch()
    assert digitpad.load_data(folder).unused_files == {str(odd): "it is empty"}
