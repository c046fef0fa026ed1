"""Preparing is shared, and a model needs only the parts that it reads with."""

import json
from dataclasses import dataclass, replace
from itertools import zip_longest

import numpy as np
import pytest
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_info

import digitpad
from digitpad.engine.families import SOFTMAX
from digitpad.engine.features import FeatureMap
from digitpad.errors import InputError
from digitpad.ink.rendering import render
from digitpad.ink.strokes import Drawing
from digitpad.model.adapting import teach
from digitpad.model.doubt import limit_for
from digitpad.model.explanation import class_pictures, explain
from digitpad.model.trained import Model
from digitpad.training import prepare
from digitpad.training.catalogue import BUILT_IN
from digitpad.training.gathering import gather
from digitpad.training.running import train
from tests.support.drawings import LETTERS


def prepared(data, **choices):
    return prepare.prepared(BUILT_IN.recipe(data, features="pixels", **choices), data)[0]


def test_runs_share_what_they_can_and_nothing_else(small):
    first = prepared(small)
    assert prepared(small, l2=1, family="least-squares", optimizer="sgd", epochs=3) is first
    for change in (
        {"seed": 1},
        {"limit": 99},
        {"classes": "3,8"},
        {"validation": 0},
        {"styles": 9},
    ):
        assert prepared(small, **change) is not first
    own = small.take(np.arange(len(small)))
    assert prepared(own) is first
    own.images[5, 9, 9] ^= 1
    assert prepared(own) is not first


def test_a_shared_preparation_gives_the_same_model(small):
    def weights():
        return digitpad.train(small, styles=300, epochs=3).weights

    prepare.forget()
    np.testing.assert_array_equal(weights(), weights())


def test_interleaved_runs_leave_blas_alone(small, two_blas_threads):
    before = [library["num_threads"] for library in threadpool_info()]
    runs = [train(BUILT_IN.recipe(small, features="pixels", epochs=n), small) for n in (2, 4)]
    for _ in zip_longest(*runs):
        assert [library["num_threads"] for library in threadpool_info()] == before


def test_every_point_of_a_curve_is_the_true_objective(mnist):
    data = mnist.take(slice(13_000))  # enough for a head start
    X = data.images.reshape(-1, 784) / 255
    models = [s.model for s in train(BUILT_IN.recipe(features="pixels", validation=0), data)]
    assert not models[0].weights.any()
    for model in models:
        logs = log_softmax(X @ model.weights + model.bias, axis=1)
        loss = -logs[np.arange(len(X)), data.targets].mean()
        penalty = model.recipe.l2 / 2 * (model.weights**2).sum()
        assert model.results["objective"] == pytest.approx(loss + penalty, rel=1e-5)


def test_heavy_l2_on_uneven_classes_reaches_the_optimum(mnist):
    zeros, ones = (np.flatnonzero(mnist.targets == digit) for digit in (0, 1))
    model = digitpad.train(mnist.take(np.r_[zeros[:1000], ones[:100]]), l2=1e4, validation=0)
    shares = np.array([10, 1]) / 11
    assert model.results["objective"] == pytest.approx(-shares @ np.log(shares), rel=1e-3)


def test_numpys_numbers_are_numbers(small, tmp_path):
    settings = {"l2": np.logspace(-3, -1, 3)[0], "limit": np.int64(100), "epochs": np.float32(2)}
    model = digitpad.train(small, classes=np.array([3, 8]), features=np.str_("pixels"), **settings)
    digitpad.save_model(model, tmp_path / "m.npz")
    recipe = digitpad.load_model(tmp_path / "m.npz").recipe
    assert (recipe.l2, recipe.limit, recipe.epochs, recipe.classes) == (1e-3, 100, 2, ("3", "8"))
    for bad in (True, np.array([1, 2]), 2.5):
        with pytest.raises(InputError, match="Epochs must be"):
            digitpad.train(small, epochs=bad)


def test_two_class_logistic_regression_is_the_textbooks(small):
    model = digitpad.train(
        small, family="one-vs-all", features="pixels", classes="3,8", l2=0.01, validation=0
    )
    pair = small.take(np.isin(small.targets, (3, 8)))
    x = pair.images.reshape(-1, 784) / 255
    peer = LogisticRegression(C=100 / len(x), tol=1e-8, max_iter=999).fit(x, pair.targets)
    ours = np.array([list(reading.probabilities.values()) for reading in model.read(pair.images)])
    assert model.weights.shape == (784, 1)
    np.testing.assert_allclose(ours, peer.predict_proba(x), atol=0.02)
    loss = -np.log(np.where(pair.targets == 8, ours[:, 1], ours[:, 0])).mean()
    assert model.results["loss"] == pytest.approx(loss, rel=1e-4)
    assert digitpad.evaluate(pair, model, "all").loss == pytest.approx(loss, rel=1e-4)


@pytest.mark.parametrize("width", [1, 28, 392, 1000])
def test_a_feature_map_needs_only_its_features(width, small, tmp_path):
    @dataclass(frozen=True)
    class Mixtures(FeatureMap):
        id = "mixtures"

        def features(self, images):
            mix = np.random.default_rng(0).normal(0, 1e-4, (784, width))
            return images.reshape(-1, 784) @ mix

    digitpad.save_model(digitpad.train(small, features=Mixtures, epochs=9), tmp_path / "m.npz")
    model = teach(digitpad.load_model(tmp_path / "m.npz", Mixtures), [Drawing(LETTERS["K"], "3")])
    assert digitpad.evaluate(small, model).accuracy > (0.1 if width == 1 else 0.6)
    assert len(class_pictures(model)[0]) == 10
    np.testing.assert_allclose(explain(model, small.images[0]).baseline, model.bias, atol=1e-3)
    with pytest.raises(InputError, match="needs the features “mixtures”"):
        digitpad.load_model(tmp_path / "m.npz")


def test_a_bare_classifier_is_saved_read_with_and_taught(plain_pixels, small, tmp_path):
    bare = Model(plain_pixels.classes, plain_pixels.feature_map, SOFTMAX, plain_pixels.layers)
    digitpad.save_model(bare, tmp_path / "m.npz")
    model = digitpad.load_model(tmp_path / "m.npz")
    expected = [replace(r, unsure=False) for r in plain_pixels.read(small.images[:20])]
    assert model.read(small.images[:20]) == expected
    assert teach(model, [Drawing(LETTERS["K"], "3")]).trained_on.drawings == 1


def test_a_stored_recipe_is_only_a_record(small, tmp_path):
    digitpad.save_model(digitpad.train(small, features="pixels", epochs=1), tmp_path / "m.npz")
    with np.load(tmp_path / "m.npz") as file:
        arrays, meta = dict(file), json.loads(str(file["meta"]))
    meta["recipe"] |= {"optimizer": "lion", "warm_up": 3}
    np.savez(tmp_path / "m.npz", **arrays | {"meta": json.dumps(meta)})
    model = digitpad.load_model(tmp_path / "m.npz")
    assert (model.recipe.optimizer, digitpad.evaluate(small, model).count) == ("lion", 150)


def test_runs_with_other_drawings_share_nothing(small):
    recipe = BUILT_IN.recipe(small, features="pixels", limit=50)

    def with_drawings(*drawings):
        return prepare.prepared(recipe, small, drawings)[0]

    first = with_drawings(Drawing(LETTERS["K"], "3"))
    assert with_drawings(Drawing(LETTERS["K"], "3")) is first
    assert with_drawings(Drawing(LETTERS["K"], "4")) is not first
    assert with_drawings(Drawing(LETTERS["M"], "3")) is not first
    assert with_drawings() is not first


def test_a_change_behind_a_read_only_view_is_noticed(small):
    images = small.images.copy()
    data = replace(small, images=images.view())
    data.images.flags.writeable = False
    first = prepared(data, limit=50)
    images[5, 9, 9] ^= 1
    assert prepared(data, limit=50) is not first


def test_the_added_images_keep_their_own_labels(small):
    drawings = [Drawing(LETTERS["K"], "3"), Drawing(LETTERS["M"], "1")]
    recipe = BUILT_IN.recipe(small, limit=50, styles=20)
    training = gather(recipe, small, drawings, small.classes).training
    for drawing in drawings:
        is_drawing = (training.images == render(drawing.strokes, recipe.pen)).all(axis=(1, 2))
        assert [training.label(row) for row in np.flatnonzero(is_drawing)] == [drawing.label]


def test_copies_of_rows_do_not_tighten_doubt(small):
    once = small.take(np.arange(200))
    twice = small.take(np.tile(np.arange(200), 2))
    limits = [prepared(data, validation=0).doubt.limit for data in (once, twice)]
    assert limits[0] == pytest.approx(limits[1])


def test_doubts_limit_allows_for_having_few_held_out_rows():
    assert limit_for(np.full(4, 10.0)) == pytest.approx(15)
    assert limit_for(np.full(4000, 10.0)) == pytest.approx(10, rel=1e-3)
