import numpy as np
import pytest

import digitpad
from digitpad.errors import InputError


def shown(work):
    return [run.name for run in reversed(work.runs.all)]


def sweep(work):
    work.sweep("l2", "0.01, 1")
    work.inbox.wait()


def test_runs_go_by_what_sets_them_apart_until_they_are_named(work, start):
    first = work.run(l2=0.1)
    assert shown(work) == ["Pixels, L-BFGS"]
    work.run(l2=0.5)
    work.run(l2=0.5)
    assert shown(work) == ["L2 0.1", "L2 0.5, Run 2", "L2 0.5, Run 3"]
    work.runs.rename(first, "Mine")
    assert shown(start()) == ["Mine", "L2 0.5, Run 2", "L2 0.5, Run 3"]


def test_every_name_in_the_list_opens_its_own_model(work):
    work.run(l2=0.01)
    work.run(l2=0.1)
    sweep(work)
    work.run(l2=0.1, epochs=1)
    sweep(work)
    assert len(set(shown(work))) == 7
    for run in work.runs.all:
        for name in (run.name, run.given_name):
            np.testing.assert_array_equal(digitpad.load_model(name).weights, run.model().weights)


def test_an_earlier_label_works_for_as_long_as_it_is_clear(work):
    work.run(l2=0.1)
    work.run(l2=0.5)
    work.run(l2=0.5, optimizer="adam", limit=300)
    assert "L2 0.1" not in shown(work)
    assert digitpad.load_model("L2 0.1").recipe.l2 == 0.1
    with pytest.raises(InputError, match=r"describes 2 runs.*“Run 3” or “Run 2”"):
        digitpad.load_model("L2 0.5")


def test_a_bare_number_is_told_the_name_of_its_run_if_there_is_one(work):
    work.run(l2=0.1)
    for typed in ("1", "run 1", "Run1"):
        with pytest.raises(InputError, match='Did you mean "Run 1"'):
            digitpad.load_model(typed)
    with pytest.raises(InputError, match=r"has that name\. A model file is"):
        digitpad.load_model("2")


def test_a_sweep_uses_up_no_numbers_however_long_it_is(work, start, monkeypatch):
    monkeypatch.setattr("digitpad.workspace.runs.READ_AT_ONCE", 2)
    other_window = start()
    work.run()
    sweep(work)
    assert other_window.run().given_name == "Run 2"
