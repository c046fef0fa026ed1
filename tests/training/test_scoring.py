"""A score leaves out the rows that the model has learnt from, unless they are asked for."""

import shutil
import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import digitpad
from digitpad.errors import InputError
from digitpad.ink.strokes import Drawing
from digitpad.model.adapting import teach
from digitpad.remarks import DigitpadWarning
from digitpad.store.export.drawings_export import write_drawings
from digitpad.training.holdout import shuffle_evenly
from tests.support.drawings import DIGITS
from tests.support.forms import FORMS
from tests.support.photos import ink_mask, page

FIXTURES = Path(__file__).parent.parent / "fixtures"
QUICKLY = {"features": "pixels", "epochs": 2}


def drawings(count, seed=0):
    """The ten digits in turn, each time a little different."""
    rng = np.random.default_rng(seed)
    labels = [str(number % 10) for number in range(count)]
    return [Drawing([rng.normal(stroke, 0.01) for stroke in DIGITS[d]], d) for d in labels]


def saved(path, some):
    write_drawings(some, path)
    return path


def as_format_1(model):
    return replace(model, seen=np.empty(0, np.uint64))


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
        _, (scores,), said = cli("evaluate", data, "--model", model, "--json", *flags)
        assert "changed" not in said
        return scores["count"], scores["accuracy"], scores["scored_on"]

    count, accuracy, which = scored()
    assert (count, accuracy) == (40, results["validation_accuracy"])
    assert which.startswith("the validation rows of data.csv, leaving out 360 rows")
    assert "--rows all" in which
    assert scored("--rows=training")[:2] == (360, results["accuracy"])
    assert scored("--rows=all")[::2] == (
        400,
        "data.csv, including 360 rows that the model learnt from",
    )


def test_learnt_rows_are_left_out_in_any_order_and_company(small):
    model = digitpad.train(small.take(slice(300)), validation=0, **QUICKLY)
    order = np.random.default_rng(0).permutation(500)
    mixed = small.images[order], small.targets[order]
    result = digitpad.evaluate(mixed, model)
    assert sorted(order[result.rows]) == list(range(300, 500))
    assert result.accuracy == digitpad.evaluate(small.take(slice(300, 500)), model).accuracy
    assert "leaving out 300 rows" in result.scored_on
    assert digitpad.evaluate(mixed, model, "all").count == 500
    assert digitpad.evaluate(mixed, model, "training").count == 300


def test_a_test_split_that_overlaps_is_scored_whole_only_on_asking(tmp_path, small):
    images, labels, path = small.images, small.targets, tmp_path / "both.npz"
    np.savez(
        path, x_train=images[:150], y_train=labels[:150], x_test=images[:200], y_test=labels[:200]
    )
    model = digitpad.train(path, validation=0, **QUICKLY)
    counts = [digitpad.evaluate(path, model, rows).count for rows in (None, "test", "all")]
    assert counts == [50, 50, 200]


@pytest.mark.parametrize("classes", [None, ("3", "8")])
def test_with_no_new_row_it_refuses_and_says_how_to_ask(small, classes):
    data = small.take(slice(200))
    model = digitpad.train(data, validation=0, classes=classes, **QUICKLY)
    with pytest.raises(InputError, match=r"learnt from every row.*--rows all"):
        digitpad.evaluate(data, model)


@pytest.mark.parametrize("name", ["Handwriting", "Plain pixels"])
def test_the_shipped_models_are_scored_on_all_of_mnists_test_rows(name):
    result = digitpad.evaluate(model=digitpad.load_model(name))
    assert (result.count, result.scored_on) == (10_000, "the test split of MNIST")


def test_kaggles_unlabelled_test_rows_give_way_to_the_validation_rows(tmp_path, small):
    path = FORMS["Kaggle's zip"](tmp_path, small.images[:200], small.targets[:200])
    assert digitpad.evaluate(path, digitpad.train(path, **QUICKLY)).count == 20


@pytest.mark.parametrize("features", ["pixels", "directions"])
@pytest.mark.parametrize("way", ["file", "copied rows", "added", "taught"])
def test_drawings_are_known_again_whatever_the_pen(tmp_path, small, cli, features, way):
    learnt = saved(tmp_path / "learnt.jsonl", drawings(20))
    settings = {"features": features, "epochs": 2, "validation": 0}
    if way == "file":
        model = digitpad.train(learnt, **settings)
    elif way == "copied rows":
        model = digitpad.train(digitpad.load_data(learnt).take(slice(None)), **settings)
    elif way == "taught":
        model = teach(digitpad.train(small.take(slice(100)), **settings), drawings(20))
    else:
        flags = [f"--{name}={value}" for name, value in settings.items()]
        cli("train", "--limit=50", "--drawings", learnt, "--out", tmp_path / "m.npz", *flags)
        model = digitpad.load_model(tmp_path / "m.npz")

    mixed = saved(tmp_path / "mixed.jsonl", [*drawings(5, seed=1), *reversed(drawings(20))])
    loaded = digitpad.load_data(mixed)
    for form in (mixed, loaded, loaded.take(slice(None))):
        assert digitpad.evaluate(form, model).rows.tolist() == [0, 1, 2, 3, 4]


def test_pictures_are_known_again_in_another_folder(tmp_path):
    rng = np.random.default_rng(0)

    def photograph(folder, name):
        for digit in "07":
            (folder / digit).mkdir(parents=True, exist_ok=True)
            page(ink_mask(DIGITS[digit], rng, size=(160, 120))).save(folder / digit / name)

    for name in ("b.png", "c.png"):
        photograph(tmp_path / "first", name)
    model = digitpad.train(tmp_path / "first", validation=0, **QUICKLY)
    shutil.copytree(tmp_path / "first", tmp_path / "second")
    photograph(tmp_path / "second", "a.png")
    assert digitpad.evaluate(tmp_path / "second", model).rows.tolist() == [0, 3]


def test_a_released_split_that_lost_a_class_still_gives_its_validation_rows(small):
    data = small.take(slice(120)).written_by([str(row % 6) for row in range(120)])
    model = digitpad.train(data, limit=10, **QUICKLY)
    held_out = digitpad.evaluate(data, model).rows
    learnt = np.setdiff1d(np.flatnonzero(data.targets != 0), held_out)[:10]
    released = replace(model, seen=np.sort(data.keys[learnt]))
    assert digitpad.evaluate(data, released).rows.tolist() == held_out.tolist()
    assert digitpad.evaluate(data, released, "training").rows.tolist() == learnt.tolist()


@pytest.mark.parametrize("is_taught", [False, True])
def test_a_format_1_model_of_mnist_knows_its_rows_in_other_data(mnist, is_taught):
    model = digitpad.load_model(FIXTURES / "model-v1.npz")  # of 400 of the 1s and 7s
    own = digitpad.evaluate(None, model, "training")
    assert (own.count, own.accuracy) == (400, pytest.approx(model.results["accuracy"]))
    if is_taught:
        model = teach(model, drawings(10))
    new = np.setdiff1d(np.flatnonzero(mnist.targets == 7), own.rows)[:30]
    assert digitpad.evaluate(mnist.take(np.append(own.rows, new)), model).count == 30


def test_a_format_1_model_is_not_scored_on_copies_of_its_training_rows(small):
    data = small.take(np.append(np.arange(200), np.arange(100)))
    model = as_format_1(digitpad.train(data, **QUICKLY))
    training, validation = np.split(shuffle_evenly(data.targets, 0), [270])  # as 0.1 split them
    new = sorted(row for row in validation if row % 200 not in training % 200)
    assert 0 < len(new) < len(validation)
    assert digitpad.evaluate(data, model).rows.tolist() == new


def test_a_format_1_model_claims_nothing_that_it_cannot_know(trained, small, tmp_path):
    path, model = trained[0], as_format_1(digitpad.load_model(trained[1]))
    with pytest.warns(DigitpadWarning, match="rows of data.csv cannot be recognised"):
        digitpad.evaluate(small.take(slice(50)), model)
    FORMS["Kaggle"](tmp_path, small.images[:450], small.targets[:450])
    with pytest.raises(InputError, match=r"data has changed.*--rows all"):
        digitpad.evaluate(path, model)
    assert digitpad.evaluate(path, model, "all").count == 450


def test_a_model_of_the_old_rows_says_so_and_is_scored_on_the_rest(trained, small, tmp_path, cli):
    path, model, _ = trained
    FORMS["Kaggle"](tmp_path, small.images[:450], small.targets[:450])
    status, (scores,), said = cli("evaluate", path, "--model", model, "--json")
    assert (status, scores["count"]) == (0, 90)
    assert "data has changed" in said
    with pytest.warns(DigitpadWarning, match="data has changed"):
        digitpad.evaluate(path, digitpad.load_model(model))


def test_a_change_to_the_training_split_alone_is_told_too(tmp_path, small):
    path = FORMS["Keras"](tmp_path, small.images[:100], small.targets[:100])
    model = digitpad.train(path, **QUICKLY)
    FORMS["Keras"](tmp_path, small.images[:120], small.targets[:120])
    with pytest.warns(DigitpadWarning, match="data has changed"):
        digitpad.evaluate(path, model, "all")


def test_other_arrays_are_no_change_of_data(small):
    model = digitpad.train((small.images[:100], small.targets[:100]), **QUICKLY)
    with warnings.catch_warnings(action="error"):
        result = digitpad.evaluate((small.images[100:150], small.targets[100:150]), model)
    assert (result.count, result.scored_on) == (50, "the arrays")
