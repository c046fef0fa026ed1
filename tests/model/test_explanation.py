import numpy as np
import pytest

import digitpad
from digitpad.engine.features.directions import EDGES
from digitpad.engine.features.upright import upright
from digitpad.model.explanation import class_pictures, explain


@pytest.mark.parametrize("features", ["pixels", "upright", "quadratic"])
def test_evidence_plus_bias_is_the_score(features, small):
    model = digitpad.train(small, features=features, epochs=4)
    evidence = explain(model, small.images[0]).evidence.sum(axis=(1, 2))
    np.testing.assert_allclose(evidence + model.bias, model.scores(small.images[:1])[0], atol=1e-3)


def test_evidence_through_a_hidden_layer_leaves_only_the_biases(small):
    model = digitpad.train(small, features="pixels", hidden=20, epochs=2)
    why, (hidden, output) = explain(model, small.images[0]), model.layers
    is_on = hidden(why.features) > 0
    np.testing.assert_allclose(
        why.baseline, (hidden.bias * is_on) @ output.weights + output.bias, atol=1e-4
    )


def test_direction_evidence_is_all_that_sets_a_digit_apart_from_the_average(handwriting, small):
    average = handwriting.bias + handwriting.feature_map.centre @ handwriting.weights[:EDGES]
    for image in small.images[:10]:
        why = explain(handwriting, image)
        np.testing.assert_allclose(why.evidence.sum(axis=(1, 2)) + average, why.scores, atol=1e-3)


def test_each_handwriting_picture_looks_most_like_its_own_digit(handwriting, small):
    pictures, captions = class_pictures(handwriting)
    means = np.array([upright(small.images[small.targets == k]).mean(axis=0) for k in range(10)])
    likeness = np.einsum("ayx,byx->ab", pictures, means - means.mean(axis=0))
    assert likeness.argmax(axis=1).tolist() == list(map(int, captions))


def test_two_classes_share_one_picture(small):
    model = digitpad.train(small, features="pixels", classes="3,8", epochs=3)
    pictures, captions = class_pictures(model)
    assert captions == ["8 − 3"]
    np.testing.assert_allclose(pictures.ravel(), model.weights[:, 1] - model.weights[:, 0])


def test_a_networks_pictures_count_every_unit_as_half_on(small):
    model = digitpad.train(small, features="pixels", hidden=5, limit=100, epochs=1)
    hidden, output = model.layers
    pictures, _ = class_pictures(model)
    expected = hidden.weights @ output.weights / 2
    np.testing.assert_allclose(pictures.reshape(10, -1).T, expected, atol=1e-6)
