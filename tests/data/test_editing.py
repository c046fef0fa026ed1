"""Edits give the rows that they should, and find them again when the files change."""

import numpy as np
import pytest

import digitpad
from digitpad.data.editing import NO_EDITS, AddedSheet, RowId
from digitpad.errors import InputError
from digitpad.ink.rendering import BROAD_PEN, render_drawings
from tests.support.drawings import DIGITS
from tests.support.handing_in import hand_in, records_of, rows_of, write_records


@pytest.fixture
def folder(tmp_path):
    return hand_in(tmp_path / "class")


@pytest.fixture
def data(folder):
    return digitpad.load_data(folder)


def sheet_of(writer, labels):
    drawings = [DIGITS[digit] for digit in "0123"[: len(labels)]]
    return AddedSheet.of(writer, labels, lambda pen: render_drawings(drawings, pen))


@pytest.mark.parametrize("seed", range(6))
def test_any_edits_agree_with_editing_a_plain_list(data, seed):
    rng = np.random.default_rng(seed)
    edits = NO_EDITS
    expected = [[key, data.label(row), data.writers[row]] for row, key in enumerate(data.keys)]
    for _ in range(20):
        edited = edits.applied_to(data)
        row = rng.integers(len(edited))
        action = rng.choice(["relabel", "keep", "drop", "rename"])
        if action == "relabel":
            label = str(rng.choice(edited.classes))
            edits = edits.relabel(edited, row, label)
            expected[row][1] = label
        elif action == "keep":
            edits = edits.keep(edited, row)
        elif action == "drop":
            edits = edits.drop(edited, row)
            del expected[row]
        else:
            old = edited.label(row)
            new = str(rng.choice(list("0123abc")))
            edits = edits.rename(old, new)
            expected = [[key, new if was == old else was, who] for key, was, who in expected]
        assert rows_of(edits.applied_to(data)) == sorted(map(tuple, expected))


def test_edited_rows_lead_back_and_can_be_drawn_with_any_pen(data):
    edited = NO_EDITS.drop(data, 0).leave_out(data, "bob").applied_to(data)
    rows = edited.edited.rows
    assert rows.tolist() == [*range(1, 8), *range(16, 32)]
    assert np.array_equal(edited.drawn_with(2.0).images, data.drawn_with(2.0).images[rows])
    assert RowId.of(edited.drawn_with(BROAD_PEN), 7) == RowId.of(data.drawn_with(BROAD_PEN), 16)
    assert edited.unedited is data


def test_keeping_a_row_changes_no_data(data):
    edits = NO_EDITS.keep(data, 3)
    assert edits.applied_to(data) is data
    assert np.flatnonzero(edits.are_checked(data)).tolist() == [3]
    assert edits.counts(data) == (0, 1, 0)


def test_edits_hold_when_files_are_reordered_added_to_and_renamed(folder, data):
    edits = NO_EDITS.relabel(data, 0, "3").drop(data, 9).leave_out(data, "cy")
    before = {(key, label) for key, label, _ in rows_of(edits.applied_to(data))}
    write_records(folder / "ann.jsonl", records_of("new", "9", 1) + records_of("ann")[::-1])
    (folder / "bob.jsonl").rename(folder / "robert.jsonl")
    (folder / "cy.jsonl").rename(folder / "cyrus.jsonl")
    changed = digitpad.load_data(folder)
    after = {(key, label) for key, label, _ in rows_of(edits.applied_to(changed))}
    assert before < after
    assert [label for _, label in after - before] == ["9"]
    assert edits.left_out_writers(changed) == {"cyrus"}
    assert "cyrus" in edits.let_in(changed, "cyrus").applied_to(changed).writers


def test_an_edit_is_of_one_writers_row_and_not_of_anothers_copy(folder):
    write_records(folder / "eve.jsonl", records_of("ann")[:1] + records_of("eve"))
    data = digitpad.load_data(folder)
    edited = NO_EDITS.drop(data, 0).applied_to(data)
    assert edited.writers[edited.keys == data.keys[0]].tolist() == ["eve"]


def test_a_label_that_is_mended_in_the_file_wins(folder, data):
    edits = NO_EDITS.relabel(data, 0, "3")
    first, *rest = records_of("ann")
    write_records(folder / "ann.jsonl", [first | {"label": "2"}, *rest])
    assert edits.applied_to(digitpad.load_data(folder)).label(0) == "2"


@pytest.mark.parametrize("told", [{"transpose": True}, {"invert": True}])
def test_edits_hold_when_the_images_are_read_another_way(tmp_path, small, told):
    np.savez(tmp_path / "set.npz", X=small.images[:20], y=small.targets[:20])
    edits = NO_EDITS.relabel(digitpad.load_data(tmp_path / "set.npz"), 4, "odd")
    assert edits.applied_to(digitpad.load_data(tmp_path / "set.npz", **told)).label(4) == "odd"


def test_a_sheet_is_a_writer_whose_rows_can_be_edited(data):
    edits = NO_EDITS.rename("0", "ring").add_sheet(data, sheet_of("Sheet", ["ring", "1", "2"]))
    edited = edits.applied_to(data)
    edited = edits.relabel(edited, 33, "3").drop(edited, 34).applied_to(data)
    assert [edited.label(row) for row in np.flatnonzero(edited.writers == "Sheet")] == ["ring", "3"]
    broad = edited.drawn_with(BROAD_PEN).images
    assert np.array_equal(broad[32], render_drawings([DIGITS["0"]], BROAD_PEN)[0])
    with pytest.raises(InputError, match="a writer “ann” already"):
        edits.add_sheet(data, sheet_of("ann", ["0"]))


@pytest.mark.parametrize("name", ["", "  ", "NaN", "a\x00", "x" * 200])
def test_a_name_that_no_file_could_hold_is_refused(name):
    with pytest.raises(InputError):
        NO_EDITS.rename("0", name)
