"""What `predict` prints and writes for signs and sums."""

import csv
import json

import pytest
from PIL import Image

from digitpad.store.export.answer_text import value_ending
from digitpad.store.export.results import as_text
from tests.support.drawings import write_jsonl
from tests.support.sums import sum_strokes


def file_of(folder, *texts):
    return write_jsonl(folder / "sums.jsonl", [(None, sum_strokes(text)) for text in texts])


def test_each_sum_is_printed_with_its_value(cli, tmp_path):
    _, lines, _ = cli("predict", file_of(tmp_path, "7-3", "2+2=", "2+2\n35"))
    assert [line.split("  ")[1] for line in lines] == ["7-3 = 4", "2+2= 4", "2+2 = 4; 35"]


@pytest.mark.parametrize(
    ("text", "value", "ending"),
    [
        ("1/3", "1/3", " ≈ 0.333"),
        ("1/3=", "1/3", " 1/3 ≈ 0.333"),
        ("1-7/3", "-4/3", " = -4/3 ≈ -1.333"),
        ("100000/3", "100000/3", " ≈ 33333.333"),
        ("1/300000", "1/300000", " ≈ 0.00000333"),
        ("12", None, ""),
    ],
)
def test_a_fraction_gets_its_decimal_too(text, value, ending):
    assert value_ending(text, value) == ending


@pytest.mark.parametrize(("flag", "column"), [("--csv", "label"), ("--kaggle", "Label")])
def test_a_reading_with_a_sign_stays_text_in_a_spreadsheet(cli, tmp_path, flag, column):
    texts = ["-3", "2/3", "3-2", "3.5", "2×3"]
    table = tmp_path / "out.csv"
    for _ in range(2):  # the second time replaces the first one's file
        assert cli("predict", file_of(tmp_path, *texts, "23"), flag, table)[0] == 0
    rows = csv.DictReader(table.read_text("utf-8-sig").splitlines())
    assert [row[column] for row in rows] == [*(f"'{text}" for text in texts), "23"]
    assert table.read_text("utf-8").startswith("\ufeff")  # or a spreadsheet would garble the ×


@pytest.mark.parametrize("label", ["=5", "+1", "1/2", "3-4", "1/2/3"])
def test_a_class_like_a_formula_or_a_date_stays_text(label):
    assert as_text(label) == f"'{label}"


def test_drawings_are_kept_without_the_signs(cli, tmp_path):
    kept = tmp_path / "kept.jsonl"
    _, _, remarks = cli("predict", file_of(tmp_path, "2+3="), "--drawings", kept)
    assert [json.loads(line)["label"] for line in kept.read_text().splitlines()] == ["2", "3"]
    assert "Signs" in remarks


def test_a_blank_picture_gives_no_drawings_and_says_so(cli, tmp_path):
    Image.new("L", (300, 200), 255).save(tmp_path / "blank.png")
    kept = tmp_path / "kept.jsonl"
    status, lines, remarks = cli("predict", tmp_path / "blank.png", "--drawings", kept)
    assert (status, lines[0].split()[-1], kept.exists()) == (0, "blank", False)
    assert "nothing was written" in remarks
