import json

import numpy as np
import pytest

import digitpad
from digitpad.store.edit_store import EditEntry, EditStore, data_set_id
from tests.support.drawings import DIGITS


@pytest.fixture
def folder(tmp_path):
    """Eight writers' files of 0, 1 and 7. The second has every label shifted."""
    rng = np.random.default_rng(0)
    folder = tmp_path / "class"
    folder.mkdir()
    for seat in range(8):
        labels = "170" if seat == 1 else "017"
        lines = []
        for digit, label in zip("017" * 3, labels * 3, strict=True):
            strokes = [(s + rng.normal(0, 0.01, s.shape)).tolist() for s in DIGITS[digit]]
            lines.append(json.dumps({"label": label, "strokes": strokes}))
        (folder / f"seat{seat}.jsonl").write_text("\n".join(lines))
    return folder


def test_json_is_one_line_that_agrees_with_python(cli, folder):
    status, (line,), _ = cli("cross-validate", folder, "--l2=0.1", "--json")
    scores = digitpad.cross_validate(folder, l2=0.1)
    assert status == 0
    assert (line["accuracy"], line["count"], line["folds"]) == (0.875, 72, 5)
    assert line["spread"] == scores.spread > 0.1
    assert list(line["writers"].values()) == [0] + [1] * 7
    assert line["writers"] == scores.writers
    assert sorted(suspect["index"] for suspect in line["suspects"]) == list(range(9, 18))
    assert line["suspects"] == [vars(suspect) for suspect in scores.suspects]
    assert set(line["suspects"][0]) == {"index", "label", "read_as", "probability"}


def test_in_words_it_gives_the_score_the_writers_and_the_labels_to_check(cli, folder):
    status, lines, remarks = cli("cross-validate", folder, "--l2=0.1", "--validation=0.2")
    assert status == 0
    assert lines[0].startswith("88% right")
    assert lines[3].split()[0] == "0.0%"
    assert lines[4].split()[0] == "100.0%"
    assert "seat1" in lines[3]
    assert "9 labels to check, surest first:" in lines
    assert "validation share is not used" in remarks


def test_a_writers_flags_are_told_beside_the_json(cli, folder):
    lines = (folder / "seat3.jsonl").read_text().splitlines()
    (folder / "seat3.jsonl").write_text("\n".join(lines[:2]))
    status, (line,), remarks = cli("cross-validate", folder, "--features=pixels", "--json")
    assert (status, line["count"]) == (0, 65)
    assert "seat3: has no 7" in remarks


@pytest.mark.parametrize(
    ("folds", "cause"), [(1, "from 2"), (0, "from 2"), (9, "8 distinct writers")]
)
def test_a_number_of_folds_that_cannot_be_had_is_refused(cli, folder, folds, cause):
    status, lines, message = cli("cross-validate", folder, "--folds", folds)
    assert (status, lines) == (2, [])
    assert cause in message


def test_commands_remark_once_on_the_windows_edits(cli, folder, tmp_path):
    assert "Save cleaned data" not in cli("evaluate", folder)[2]
    EditStore().write(data_set_id([folder]), [EditEntry("names", "7", "seven")])
    quick = ["--features=pixels", "--epochs=2"]
    for command, *flags in (
        ["evaluate"],
        ["cross-validate", *quick],
        ["train", "--out", tmp_path / "model.npz", *quick],
        ["sweep", "--over=l2=0.1,1", *quick],
    ):
        status, _, remarks = cli(command, folder, *flags)
        assert (status, remarks.count("Save cleaned data")) == (0, 1)
