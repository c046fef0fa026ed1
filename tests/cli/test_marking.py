"""digitpad check."""

import csv
from pathlib import Path

import psutil
import pytest

from digitpad.course.homework.submissions import mark_files
from tests.support.submissions import NAMES, RIGHT, notebook, submission, with_body


@pytest.fixture
def hand_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, text):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, "utf-8")
        return name

    return write


def test_a_class_is_marked_in_order(cli, hand_in):
    hand_in("class/10.py", submission("print('{}')", loss=with_body("loss", "1 / 0")))
    hand_in("class/2.py", submission("import os; os._exit(1)"))
    hand_in("class/3.ipynb", "{")
    cells = (RIGHT | {"step": with_body("step", "W = oops")}).values()
    hand_in("class/more/work.ipynb", notebook("%matplotlib inline", *cells))
    for name in (".ipynb_checkpoints/a.ipynb", "__MACOSX/a.py", "env/pyvenv.cfg", "env/bin/a.py"):
        hand_in(f"class/{name}", "")
    hand_in("class/essay.pdf", "")

    status, (crashing, unread, dividing, in_cells), remarks = cli("check", "class", "--json")
    assert status == 0
    assert crashing["source"] == str(Path("class/2.py"))
    assert crashing["passed"] == NAMES
    assert crashing["feedback"] == {}
    assert "os._exit(1)" in crashing["remarks"][0]
    assert unread["passed"] == []
    assert "not a whole notebook" in unread["error"]
    assert list(dividing["feedback"]) == ["loss"]
    assert dividing["feedback"]["loss"].startswith("Line 14: ")
    assert in_cells["passed"] == NAMES[:4]
    assert in_cells["feedback"]["step"].startswith("At `W = oops`: ")
    assert "essay.pdf" in remarks
    assert "3.ipynb: it is not a whole notebook" in remarks


def test_a_wrong_name_is_told_and_the_rest_are_marked(cli, hand_in):
    hand_in("a.py", submission(loss=with_body("loss", r"raise ValueError('\x1b[2J\nb.py')")))
    hand_in("notes/a.txt", "")
    status, (line,), remarks = cli("check", "missing.py", "notes", "notes/a.txt", "a.py", "a.py")
    assert status == 2
    assert line.startswith("a.py  4 of 5  loss: Line ")
    assert "\x1b" not in line
    for words in ("missing.py: there is no such", "notes: it holds no", "a.txt: it is not"):
        assert words in remarks


def test_the_table_is_safe_for_a_spreadsheet(cli, hand_in):
    files = hand_in("=1+1.py", submission(step="")), hand_in("Zoë.py", submission())
    status, lines, _ = cli("check", *files, "--csv", "marks.csv")
    assert (status, lines) == (0, [])
    assert Path("marks.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    header, first, second = csv.reader(Path("marks.csv").read_text("utf-8-sig").splitlines())
    assert header == ["source", "passed", *NAMES, "feedback"]
    assert first[:7] == ["'=1+1.py", "4", "1", "1", "1", "1", "0"]
    assert "no function called `step`" in first[7]
    assert second == ["Zoë.py", "5", "1", "1", "1", "1", "1", ""]
    assert cli("check", files[1], "--csv", "marks.csv")[0] == 0


@pytest.mark.parametrize("output", ["a.py", "grades.csv"])
def test_the_table_replaces_nothing_else(cli, hand_in, output):
    hand_in("a.py", "mine")
    hand_in("grades.csv", "mine")
    assert cli("check", "a.py", "--csv", output)[0] == 2
    assert Path(output).read_text() == "mine"


def test_giving_up_leaves_no_process(hand_in):
    before = set(psutil.Process().children())
    hangs = Path(hand_in("b.py", "while True: pass\n" + submission()))
    marking = mark_files([Path(hand_in("a.py", submission())), *[hangs] * 100])
    assert next(marking).passed == NAMES
    marking.close()
    assert set(psutil.Process().children()) <= before


def test_the_help_says_that_it_is_no_sandbox(cli):
    words = " ".join(cli("check", "--help")[1])
    assert "your own rights" in words
    assert "no sandbox" in words


def test_no_student_is_missing_from_the_table_or_gets_a_0_unmarked(cli, hand_in):
    hand_in("class/ann/work.py", submission())
    for name in ("ann/data.csv", "bo.ipynb", "cy.zip", "di.py.txt", "ed/essay.pdf"):
        hand_in(f"class/{name}", "{")
    for _ in range(2):
        assert cli("check", "class", "--csv", "class/marks.csv")[0] == 0
    _, *others = csv.reader(Path("class/marks.csv").read_text("utf-8-sig").splitlines())
    assert others.pop(1)[1] == "5"
    reasons = "whole notebook", "unpack it", "ends in .txt", "not a Python file"
    for row, reason in zip(others, reasons, strict=True):
        assert row[1:7] == [""] * 6
        assert reason in row[7]


def test_the_marks_stand_in_a_column(cli, hand_in):
    files = hand_in("a.py", submission()), hand_in("nothing.py", ""), hand_in("b.ipynb", "{")
    _, (right, empty, unread), _ = cli("check", *files)
    assert right.index("5 of 5") == empty.index("0 of 5")
    assert len(empty) < 100
    assert "of 5" not in unread
