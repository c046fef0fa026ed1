"""A score is on rows that were held out, or says that it is not."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import digitpad
from digitpad.dataset import Dataset
from digitpad.training.holdout import split
from digitpad.training.recipe import Recipe
from tests.support.forms import FORMS


@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 2)), min_size=1), st.floats(0, 0.9))
def test_equal_images_stay_on_one_side_and_every_class_trains(small, rows, share):
    pictures, labels = np.array(rows).T
    data = Dataset.of("rows", small.images[pictures], labels.astype(str).tolist())
    training, validation = split(Recipe.suited(validation=share), data)
    assert sorted([*training, *validation]) == list(range(len(data)))
    assert not set(pictures[training]) & set(pictures[validation])
    assert set(labels[training]) == set(labels)


@given(st.integers(0, 99), st.integers(1, 8), st.integers(10, 14), st.sampled_from([0, 0.1, 0.5]))
def test_no_limit_loses_a_class_whoever_wrote_the_rows(small, seed, writers, limit, share):
    rng = np.random.default_rng(seed)
    data = small.take(rng.integers(200, size=150))  # with repeats
    data = data.written_by(rng.integers(writers, size=150).astype(str).tolist())
    training, validation = split(Recipe.suited(seed=seed, limit=limit, validation=share), data)
    assert len(training) == limit
    assert set(data.targets[training]) == set(data.targets)
    assert not set(data.keys[training]) & set(data.keys[validation])


def test_repeated_rows_flatter_neither_the_score_nor_doubt(small, mnist_test):
    model = digitpad.train(small.take(np.tile(np.arange(500), 5)), features="pixels")
    assert model.results["validation_accuracy"] < 0.95
    assert np.mean([r.unsure for r in model.read(mnist_test.images[:1000])]) < 0.06


@pytest.fixture
def trained(tmp_path, small, cli):
    data = FORMS["Kaggle"](tmp_path, small.images[:400], small.targets[:400])
    _, (results,), _ = cli(
        "train", data, "--features=pixels", "--out", tmp_path / "m.npz", "--json"
    )
    return data, tmp_path / "m.npz", results


def test_a_models_own_file_is_scored_on_its_validation_rows(trained, cli):
    data, model, results = trained

    def scored(*flags):
        (scores,) = cli("evaluate", data, "--model", model, "--json", *flags)[1]
        return scores["count"], scores["accuracy"], scores["scored_on"]

    assert scored() == (40, results["validation_accuracy"], "the validation rows of data.csv")
    assert scored("--rows=training")[:2] == (360, results["accuracy"])
    assert "360 of them were training rows" in scored("--rows=all")[2]


def test_training_rows_are_known_in_any_company(trained, small):
    model = digitpad.load_model(trained[1])
    assert "360 of them" in digitpad.evaluate(small.take(slice(None, None, -1)), model).scored_on
    assert "flatters" not in digitpad.evaluate(small.take(slice(400, 900)), model).scored_on


@pytest.mark.parametrize(("copies", "count"), [(1, 20), (2, 400)])
def test_a_model_that_lists_no_rows_claims_only_what_is_certain(copies, count, small):
    data = small.take(np.tile(np.arange(200), copies))
    model = replace(digitpad.train(data, epochs=1), seen=np.empty(0, np.uint64))
    result = digitpad.evaluate(data, model)
    assert (result.count, "flatters" in result.scored_on) == (count, copies == 2)


def test_kaggles_unlabelled_test_rows_give_way_to_the_validation_rows(tmp_path, small):
    path = FORMS["Kaggle's zip"](tmp_path, small.images[:200], small.targets[:200])
    assert digitpad.evaluate(path, digitpad.train(path, epochs=1)).count == 20
