"""Models that leave digitpad, and weights that come in."""

import json

import numpy as np
import onnx
import onnxruntime
import pandas as pd
import pytest

import digitpad
from digitpad.engine.families import FAMILIES
from digitpad.engine.features import FEATURE_MAPS
from digitpad.errors import InputError
from digitpad.ink.rendering import render
from tests.support.drawings import DIGITS, LETTERS

KINDS = [
    *({"features": features, "family": family} for features in FEATURE_MAPS for family in FAMILIES),
    {"features": "directions", "hidden": 9},
    {"features": "pixels", "hidden": 9},
    {"features": "upright", "family": "one-vs-all", "classes": "3,8"},
]


def check_agreement(model, images, path):
    digitpad.export(model, path)
    onnx.checker.check_model(path, full_check=True)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # spare threads would spin on the other tests' cores
    session = onnxruntime.InferenceSession(path, options)
    (theirs,) = session.run(["probabilities"], {"images": images})
    np.testing.assert_allclose(
        theirs, model.family.outputs(model.scores(images)), atol=1e-4, rtol=0
    )
    assert json.loads(session.get_modelmeta().custom_metadata_map["classes"]) == list(model.classes)


@pytest.fixture(scope="module")
def images(mnist_test):
    odd = np.zeros((3, 28, 28), np.uint8)
    odd[1, 3, 4], odd[2] = 255, 255
    drawn = [render(strokes) for strokes in (*DIGITS.values(), *LETTERS.values())]
    return np.concatenate([mnist_test.images[:2000], drawn, odd])


@pytest.mark.parametrize("settings", KINDS, ids=str)
def test_onnx_runtime_agrees(settings, small, images, tmp_path):
    check_agreement(digitpad.train(small, epochs=4, **settings), images, tmp_path / "m.onnx")


def test_the_shipped_models_agree_on_the_whole_test_set(
    handwriting, plain_pixels, mnist_test, images, tmp_path
):
    for model in (handwriting, plain_pixels):
        check_agreement(
            model, np.concatenate([images, mnist_test.images[2000:]]), tmp_path / "m.onnx"
        )


def test_the_last_layer_as_a_table_and_what_an_export_may_replace(cli, plain_pixels, tmp_path):
    for _ in range(2):
        assert cli("export", "--model", "Plain pixels", "--out", tmp_path / "w.csv")[0] == 0
    table = pd.read_csv(tmp_path / "w.csv", index_col=0).astype(np.float32)
    np.testing.assert_array_equal(table, np.vstack([plain_pixels.weights, plain_pixels.bias]))
    assert (list(table), table.index[29], table.index[-1]) == (
        list("0123456789"),
        "row 1 column 1",
        "bias",
    )
    (tmp_path / "theirs.onnx").write_bytes(b"\x08\x08\x12\x07pytorch")
    for name, cause in (("theirs.onnx", "would overwrite"), ("m.pt", "end its name in .onnx")):
        assert cause in cli("export", "--out", tmp_path / name)[2]


@pytest.mark.parametrize(
    "lay", [lambda w: w, lambda w: w.T.astype(float), lambda w: w.T.reshape(10, 28, 28)]
)
def test_bare_weights_are_a_model(lay, plain_pixels, tmp_path, cli):
    np.savez(
        path := tmp_path / "w.npz", weights=lay(plain_pixels.weights), bias=plain_pixels.bias[None]
    )
    assert (
        cli("evaluate", "--model", path, "--json")[1][0]["accuracy"]
        == digitpad.evaluate(model=plain_pixels).accuracy
    )
    assert "would overwrite" in cli("train", "--out", path)[2]


def test_one_column_is_logistic_regression_and_classes_keep_their_order(
    plain_pixels, mnist_test, tmp_path
):
    weights, bias = (
        np.diff(part[..., [8, 3]]) for part in (plain_pixels.weights, plain_pixels.bias)
    )
    np.savez(tmp_path / "w.npz", weights=weights.ravel(), bias=bias, classes=[8.0, 3.0])
    model = digitpad.load_model(tmp_path / "w.npz")
    assert (model.classes, digitpad.evaluate(model=model).accuracy > 0.95) == (("8", "3"), True)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"weights": np.zeros((785, 10))}, r"their shape is \(785, 10\)"),
        ({"bias": np.zeros(3)}, "each of the 10 columns"),
        ({"bias": np.full(10, np.inf)}, "NaN or infinite"),
        ({"classes": list("aabcdefghi")}, "10 different names"),
    ],
)
def test_bad_weights_are_explained(change, cause, tmp_path):
    np.savez(tmp_path / "w.npz", **{"weights": np.zeros((784, 10)), "bias": np.zeros(10)} | change)
    with pytest.raises(InputError, match=rf"w\.npz: .*{cause}"):
        digitpad.load_model(tmp_path / "w.npz")
