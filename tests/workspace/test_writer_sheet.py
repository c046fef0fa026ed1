"""A photographed sheet's labels: stated, read and corrected."""

import pytest

from digitpad.errors import InputError
from digitpad.workspace.sheet_labels import SheetOrder, stated_labels
from digitpad.workspace.writer_sheet import SheetCharacter, WriterSheet


def sheet_read_as(*rows, classes="0123456789", renamed=()):
    characters = [[SheetCharacter([], None, label) for label in row] for row in rows]
    return WriterSheet(characters, tuple(classes), dict(renamed))


def labels_of(sheet):
    return "".join(sheet.label(place) or "_" for place in sheet.places)


@pytest.mark.parametrize(
    ("typed", "labels"),
    [
        ("0 to 3", "0 1 2 3"),
        ("3-1", "3 2 1"),
        ("8..11, +, -", "8 9 10 11 + -"),
        ("a to c + x", "a b c + x"),
        ("t-shirt, boot", "t-shirt boot"),
        ("7.0, 7", "7 7"),
    ],
)
def test_classes_are_stated_as_people_write_them(typed, labels):
    assert stated_labels(typed) == labels.split()


@pytest.mark.parametrize("typed", ["", " , ", "0 to 99999999999"])
def test_no_classes_and_too_many_are_refused(typed):
    with pytest.raises(InputError):
        stated_labels(typed)


@pytest.mark.parametrize(
    ("rows", "order", "labels", "caution"),
    [
        (["0173", "9999"], SheetOrder.ALONG_EACH_ROW, "01230123", "with 5 labels"),
        (["023"], SheetOrder.ALONG_EACH_ROW, "023", "Row 1 has 3 characters, not 4."),
        (["0.173"], SheetOrder.ALONG_EACH_ROW, "0_123", "Row 1 has 5 characters, not 4."),
        (["01773"], SheetOrder.ALONG_EACH_ROW, "01__3", "2 characters without"),
        (["00", "17", "2", "88"], SheetOrder.ONE_FOR_EACH_ROW, "0011233", "with 3 labels"),
        (["00", "227", "33"], SheetOrder.ONE_FOR_EACH_ROW, "0022233", "3 rows, not 4."),
        (["01", "23"], SheetOrder.THROUGH_THE_SHEET, "0123", ""),
        (["07.3"], SheetOrder.UNSTATED, "07_3", "1 character without"),
    ],
)
def test_a_missed_or_extra_character_shifts_no_label(rows, order, labels, caution):
    sheet = sheet_read_as(*rows)
    sheet.state(order, "0 to 3")
    assert labels_of(sheet) == labels
    cautions = " ".join(sheet.cautions())
    assert caution in cautions if caution else not cautions


def test_a_correction_outlasts_a_new_statement():
    sheet = sheet_read_as("0173")
    sheet.correct((0, 0), "o")
    sheet.correct((0, 3), "")
    sheet.state(SheetOrder.ALONG_EACH_ROW, "0 to 3")
    assert [drawing.label for drawing in sheet.drawings()] == ["o", "1", "2"]
    assert [place for place in sheet.places if sheet.is_disputed(place)] == [(0, 2)]
    assert "This adds the new class “o”." in sheet.cautions()


@pytest.mark.parametrize("order", [SheetOrder.UNSTATED, SheetOrder.ALONG_EACH_ROW])
@pytest.mark.parametrize("stated", ["0 to 2, ×", "0, i, 2, x"])
def test_a_renamed_or_merged_class_is_known_by_either_name(order, stated):
    sheet = sheet_read_as("012×", classes="02ix", renamed={"1": "i", "×": "x"})
    sheet.state(order, stated)
    assert (labels_of(sheet), sheet.cautions()) == ("0i2x", [])
    sheet.correct((0, 0), "1")
    assert (labels_of(sheet), sheet.cautions()) == ("ii2x", [])
