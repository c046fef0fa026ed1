import numpy as np
import pytest

import digitpad
from digitpad.dataset import Dataset
from digitpad.errors import InputError
from digitpad.figures.weight_table import answer_of
from digitpad.ink.examples import example
from digitpad.scenes.compare.compare_state import CompareState
from digitpad.store import library
from digitpad.workspace.comparing import STILL_TRAINING
from digitpad.workspace.model_keys import SAVED
from tests.support.forms import FORMS


def table_of(work):
    work.compare.update()
    work.inbox.wait()
    return work.compare.table


def labels_of(work):
    return [row.label for row in table_of(work).rows]


@pytest.fixture
def own_data(work, small, tmp_path):
    """A file with no test split, open in the workspace."""
    work.open(FORMS["Kaggle"](tmp_path, small.images[:400], small.targets[:400]))
    work.inbox.wait()
    return work.sources.opened.load("training")


def test_rows_are_named_by_what_differs_and_come_back_after_a_restart(start):
    work = start()
    work.run(l2=0.01)
    work.run(l2=1)
    assert table_of(work).title == "Two runs that differ in L2"
    work.compare.toggle_model("Handwriting")
    work.compare.click_row(2)
    work.compare.click_row(0)
    work.close()

    work = start()
    assert labels_of(work) == ["L2 0.01", "L2 1", "Handwriting"]
    assert "200 rows" in work.compare.table.shared
    assert work.compare.tried.pair.title == "From Handwriting to L2 0.01"
    assert work.compare.tried.pair.verdict.startswith("Handwriting is better here")


def test_each_row_reads_the_pad_as_it_would_if_it_were_the_pads_model(work):
    work.draw(example("7"))
    assert labels_of(work) == ["Plain pixels", "Handwriting"]  # which use different pens
    for row, answer in zip(work.compare.table.rows, work.compare.answers, strict=True):
        work.models.pick(SAVED + row.label)
        assert answer.probabilities == pytest.approx(work.pad.reading.probabilities, abs=1e-5)
    work.pad.clear()
    table_of(work)
    assert work.compare.answers == [None, None]


def test_a_pair_is_tried_only_on_rows_that_neither_learnt_from(work, own_data):
    first = work.run(limit=None, validation=0.5, seed=1).model()
    second = work.run(limit=None, validation=0.5, seed=2).model()
    table_of(work)
    is_learnt = np.isin(own_data.keys, np.concatenate([first.seen, second.seen]))
    tried_rows = work.compare.tried.pair.found.before.rows
    assert tried_rows.tolist() == np.flatnonzero(~is_learnt).tolist()
    assert 0 < len(tried_rows) < 200


def test_a_pair_that_held_nothing_out_is_not_scored(work, own_data):
    work.run(limit=None, validation=0)
    work.run(limit=None)
    table_of(work)
    assert work.compare.tried is None
    assert "no row is new to it" in work.compare.why_untried


def test_equal_runs_are_told_apart_and_neither_is_called_better(work):
    work.run()
    work.run()
    assert len(set(labels_of(work))) == 2
    assert work.compare.tried.pair.verdict.startswith("Neither is better")


def test_a_small_gap_is_called_chance(work, own_data):
    work.run(l2=0.001, epochs=30)
    work.run(l2=0.3, epochs=30)
    table_of(work)
    pair = work.compare.tried.pair
    assert pair.found.p_value > 0.05
    assert pair.verdict.startswith("This gap could be chance")


def test_a_pair_is_judged_on_validation_rows_and_only_without_them_on_the_test_split(work):
    work.run(l2=0.0001, epochs=50)
    work.run(l2=1)
    assert table_of(work).rows[0].score("accuracy") == "100%"
    assert work.compare.tried.data.split == "training"
    assert work.compare.tried.pair.scores.endswith("in the validation rows of MNIST")
    work.run(validation=0)
    work.compare.change(pair=(0, 2))
    table_of(work)
    assert work.compare.tried.pair.scores.endswith("in the test split of MNIST")
    assert "not for choosing settings" in work.compare.tried.pair.remarks[-1]


def test_a_model_with_fewer_classes_is_not_called_better_and_doubts_as_the_pad_does(work):
    work.run()
    work.run(classes="3,8")
    work.draw(example("4"))
    table_of(work)
    verdict = work.compare.tried.pair.verdict
    assert "is better here" not in verdict.replace("Neither is better here", "")
    assert "chooses among 10 classes, not 2" in verdict
    assert work.pad.reading.unsure
    assert answer_of(work.compare.answers[1]) == (work.pad.reading.label, "unsure")


def test_rows_without_a_model_say_why(work, plain_pixels):
    work.run(optimizer="gd", learning_rate=1e9, l2=1)
    library.save(plain_pixels, "Cut")
    library.path_for("Cut").write_bytes(b"PK")
    work.compare.show(CompareState(models=("Gone", "Cut", "Plain pixels"), pair=(0, 3)))
    diverged, gone, cut, whole = table_of(work).rows
    assert "diverged" in diverged.remark
    assert "No saved model" in gone.remark
    assert "Cut.npz" in cut.remark
    assert [row.model is None for row in (diverged, gone, cut, whole)] == [True] * 3 + [False]
    assert "diverged" in work.compare.why_untried


def test_models_of_other_classes_share_the_columns_that_they_can(work, small):
    letters = Dataset.of("letters", small.images[:90], list("cab") * 30)
    library.save(digitpad.train(letters, features="pixels", l2=1), "Letters")
    work.run(classes="3,8")
    work.run(hidden=4, classes="1,2,7")
    work.compare.show(CompareState(models=("Letters",), pair=(0, 1)))
    table = table_of(work)
    assert table.columns == ("1", "2", "3", "7", "8", "a", "b", "c")
    assert np.array_equal(table.rows[0].pictures["3"], -table.rows[0].pictures["8"])
    assert "hidden units" in table.caveats[1]
    assert "no class in common" in work.compare.why_untried


def test_a_users_own_features_wait_for_their_plug_in(work, small, tmp_path):
    plugin = tmp_path / "mine.py"
    plugin.write_text("def sums(images):\n    return images.sum(axis=2) / 255\n")
    digitpad.load_plugin(plugin)
    library.save(digitpad.train(small, features="sums", limit=200), "Mine")
    work.draw(example("1"))
    work.compare.show(CompareState(models=("Mine", "Plain pixels")))
    assert "plug-in" in table_of(work).rows[0].remark
    work.open_plugins([plugin])
    work.inbox.wait()
    assert table_of(work).rows[0].pictures["0"].shape == (6, 6)
    assert "is no image" in work.compare.table.caveats[0]
    assert all(work.compare.answers)
    assert work.compare.tried.pair.verdict.startswith("Plain pixels is better")


def test_a_run_in_training_has_a_row_and_is_not_tried_until_it_ends(work):
    work.run()
    work.form.use({"features": "pixels", "limit": 200, "optimizer": "gd", "epochs": 5})
    work.step()
    work.inbox.wait(until=lambda: work.trainer.active.epoch == 1)
    work.compare.update()
    work.inbox.wait(until=lambda: work.compare.table)
    assert work.compare.table.rows[1].scale.endswith("epoch 1")
    assert work.compare.why_untried == STILL_TRAINING
    work.trainer.toggle_pause()
    work.inbox.wait()
    table_of(work)
    assert work.compare.tried


def test_the_l2_sweep_keeps_the_models_data_and_classes_and_leaves_the_form(work, own_data):
    work.run(classes="3,8", limit=None)
    form = dict(work.form.choices)
    work.sweep_l2_of_model()
    work.inbox.wait()
    table = table_of(work)
    assert table.title == "Six runs that differ in L2"
    assert table.columns == ("8 − 3",)
    assert {row.model.trained_on.fingerprint for row in table.rows} == {own_data.fingerprint}
    assert work.form.choices == form


@pytest.mark.parametrize("table", [{"pair": [1, 1]}, {"pair": [0, 1, 2]}, {"models": [3]}])
def test_a_state_that_makes_no_sense_is_refused(table):
    with pytest.raises(InputError):
        CompareState.from_table(table)
