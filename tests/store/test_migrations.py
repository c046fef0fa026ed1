"""What a released version stored opens with the meaning that it had."""

import json
import zipfile
from pathlib import Path

import numpy as np
import pytest

from digitpad.store.model_files import read_model
from digitpad.store.run_store import Record

FIXTURES = Path(__file__).parents[1] / "fixtures"
BY_HAND = {"batch_size": 1, "l2": 0.0}


def records_in(name):
    with zipfile.ZipFile(FIXTURES / name) as archive:
        return json.loads(archive.read("digitpad-runs.json"))


@pytest.mark.parametrize(("settings", "optimizer"), [({}, "momentum"), (BY_HAND, "sgd")])
def test_sgd_in_a_format_1_run_had_momentum_unless_it_was_by_hand(settings, optimizer):
    stored = records_in("runs-v1.runs")[0]
    stored["recipe"] |= {"optimizer": "sgd", **settings}
    assert Record.from_json(stored).recipe["optimizer"] == optimizer


def test_sgd_in_a_format_2_model_had_momentum(tmp_path):
    with np.load(FIXTURES / "model-v2.npz") as file:
        arrays = dict(file)
    meta = json.loads(str(arrays["meta"]))
    meta["recipe"]["optimizer"] = "sgd"
    np.savez(tmp_path / "m.npz", **arrays | {"meta": json.dumps(meta)})
    assert read_model(tmp_path / "m.npz").recipe.optimizer == "momentum"


def test_sgd_in_the_form_had_momentum_only_before_the_form_had_a_version(home, start):
    (home / "workspace").mkdir(parents=True)
    (home / "workspace" / "form.json").write_text('{"choices": {"optimizer": "sgd"}}')
    work = start()
    assert work.form.values()["optimizer"] == "momentum"
    work.form.set("optimizer", "sgd")
    work.close()
    assert start().form.values()["optimizer"] == "sgd"


def test_a_format_1_run_gets_its_outcome_from_its_words():
    outcomes = [Record.from_json(stored).outcome for stored in records_in("runs-v1.runs")]
    assert outcomes == ["out_of_epochs", "diverged"]


def test_the_newest_formats_open_as_they_are(work):
    model = read_model(FIXTURES / "model-v3.npz")
    assert (model.recipe.optimizer, model.read_as.treatment.transpose) == ("sgd", True)
    work.open(FIXTURES / "runs-v2.runs")
    work.inbox.wait()
    (run,) = work.runs.all
    assert (run.record.recipe["optimizer"], run.record.outcome) == ("sgd", "out_of_epochs")
    assert run.model().classes == ("1", "7")
