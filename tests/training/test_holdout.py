"""Which rows a model trains on, and which are held out."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

import digitpad
from digitpad.dataset import Dataset
from digitpad.training.catalogue import BUILT_IN
from digitpad.training.holdout import split


@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 2)), min_size=1), st.floats(0, 0.9))
def test_equal_images_stay_on_one_side_and_every_class_trains(small, rows, share):
    pictures, labels = np.array(rows).T
    data = Dataset.of("rows", small.images[pictures], labels.astype(str).tolist())
    training, validation = split(BUILT_IN.recipe(validation=share), data)
    assert sorted([*training, *validation]) == list(range(len(data)))
    assert not set(pictures[training]) & set(pictures[validation])
    assert set(labels[training]) == set(labels)


@given(st.integers(0, 99), st.integers(1, 8), st.integers(10, 14), st.sampled_from([0, 0.1, 0.5]))
def test_no_limit_loses_a_class_whoever_wrote_the_rows(small, seed, writers, limit, share):
    rng = np.random.default_rng(seed)
    data = small.take(rng.integers(200, size=150))  # with repeats
    data = data.written_by(rng.integers(writers, size=150).astype(str).tolist())
    training, validation = split(BUILT_IN.recipe(seed=seed, limit=limit, validation=share), data)
    assert len(training) == limit
    assert set(data.targets[training]) == set(data.targets)
    assert not set(data.keys[training]) & set(data.keys[validation])


def test_repeated_rows_flatter_neither_the_score_nor_doubt(small, mnist_test):
    model = digitpad.train(small.take(np.tile(np.arange(500), 5)), features="pixels")
    assert model.results["validation_accuracy"] < 0.95
    assert np.mean([r.unsure for r in model.read(mnist_test.images[:1000])]) < 0.06


@given(st.integers(0, 99))
def test_the_only_writer_of_a_class_is_never_held_out(small, seed):
    writers = np.arange(40) // 10
    labels = np.where(np.arange(40) == 0, "rare", np.arange(40) % 2)
    data = Dataset.of("rows", small.images[:40], labels.tolist()).written_by(writers.astype(str))
    training, validation = split(BUILT_IN.recipe(validation=0.25, seed=seed), data)
    assert 0 in training
    assert len(set(writers[validation])) == 1
