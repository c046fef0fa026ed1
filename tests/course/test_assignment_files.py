import json
from pathlib import Path

import pytest

import digitpad
from digitpad.course.homework.assignment import EXERCISES
from tests.support.homework_answers import RIGHT, source_of

EXAMPLES = Path(__file__).parents[2] / "examples"


def code_cells():
    cells = json.loads((EXAMPLES / "assignment.ipynb").read_text("utf-8"))["cells"]
    return ["".join(cell["source"]) + "\n" for cell in cells if cell["cell_type"] == "code"]


@pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)
def test_the_file_and_the_notebook_hold_the_lessons_stubs(exercise):
    assert exercise.stub in (EXAMPLES / "assignment.py").read_text("utf-8")
    assert exercise.stub in code_cells()


def test_the_notebook_runs_blank_and_trains_once_it_is_filled_in(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec("".join(code_cells()), {})
    assert capsys.readouterr().out == "Not all five pass yet.\n"

    answers = {each.stub: source_of(name, RIGHT[name][0]) for name, each in EXERCISES.items()}
    exec("\n".join(answers.get(cell, cell) for cell in code_cells()), {})
    assert digitpad.evaluate(model=digitpad.load_model("mine.npz")).accuracy > 0.85
