"""Weights from elsewhere are told by their shapes, and never mistaken for data or for damage."""

import json
import pickle
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import digitpad
from digitpad import DigitpadError, DigitpadWarning
from digitpad.data.formats.model_or_data import is_model

RNG = np.random.default_rng(0)
W, B = RNG.normal(size=(784, 10)), RNG.normal(size=10)


def saved(folder, arrays):
    np.savez(folder / "w.npz", **arrays)
    return folder / "w.npz"


def opened(path):
    with pytest.warns(DigitpadWarning) as said:
        model = digitpad.load_model(path)
    return model, str(said[0].message)


@pytest.mark.parametrize(
    "arrays",
    [
        {"W": W, "b": B},
        {"arr_0": W.T, "arr_1": B[:, None]},
        {"coef_": W.T, "intercept_": B, "classes_": np.arange(10), "n_iter_": [7]},
        {"linear.weight": W.T, "linear.bias": B},
        {"templates": W.T.reshape(10, 1, 28, 28), "offsets": B[None]},
        {"kernel": W.reshape(28, 28, 10), "b": B},
        {"weights": W, "bias": B, "accuracy": 0.9, "note": "mine", "settings": {"rate": 1}},
        {"W": W, "losses": B**2, "b": B, "mean": np.zeros(784)},
    ],
    ids=lambda arrays: ",".join(arrays),
)
def test_the_shapes_tell(arrays, tmp_path):
    model, _ = opened(path := saved(tmp_path, arrays))
    assert is_model(path)
    np.testing.assert_allclose(np.vstack(model.layers[0]), np.vstack([W, B]), rtol=1e-6)


@pytest.mark.parametrize("hidden", [10, 32])
@pytest.mark.parametrize("is_turned", [False, True])
@pytest.mark.parametrize(
    "names", ["W1 b1 W2 b2", "fc1.weight fc1.bias fc2.weight fc2.bias", "w_in b_in w_out b_out"]
)
def test_one_hidden_layer(hidden, is_turned, names, small, tmp_path):
    rng = np.random.default_rng(hidden)
    parts = [rng.normal(size=shape) for shape in ((784, hidden), hidden, (hidden, 10), 10)]
    stored = [part.T if is_turned else part for part in parts]
    arrays = dict(reversed(list(zip(names.split(), stored, strict=True))))
    model, said = opened(saved(tmp_path, arrays))
    x = small.images[:5].reshape(5, 784) / 255
    scores = np.maximum(x @ parts[0] + parts[1], 0) @ parts[2] + parts[3]
    np.testing.assert_allclose(model.scores(small.images[:5]), scores, atol=1e-3)
    assert "ReLU" in said


@pytest.mark.parametrize("is_turned", [False, True])
@pytest.mark.parametrize("names", ["W1 b1 W2 b2", "fc1.weight fc1.bias fc2.weight fc2.bias"])
def test_a_network_with_one_output_tells_two_classes_apart(is_turned, names, small, tmp_path):
    rng = np.random.default_rng(0)
    parts = [rng.normal(size=shape) / 5 for shape in ((784, 16), 16, (16, 1), 1)]
    stored = [part.T if is_turned else part for part in parts]
    arrays = dict(zip(names.split(), stored, strict=True))
    model, _ = opened(saved(tmp_path, arrays | {"classes": ["3", "8"]}))
    x = small.images[:20].reshape(20, 784) / 255
    scores = np.maximum(x @ parts[0] + parts[1], 0) @ parts[2] + parts[3]
    probabilities = [reading.probabilities["8"] for reading in model.read(small.images[:20])]
    np.testing.assert_allclose(probabilities, 1 / (1 + np.exp(-scores[:, 0])), atol=1e-4)


@pytest.mark.parametrize(
    ("arrays", "cause"),
    [
        ({"W": W, "p": B, "q": B}, "“p” or “q” could be the bias"),
        ({"W": W, "best_W": W, "b": B}, "“W” or “best_W” could be the weights"),
        ({"W": W, "accuracy": 0.9}, "needs a bias"),
        ({"W": W[:, 0], "accuracy": 0.9}, "needs a bias"),
        ({"W1": W, "b1": B, "W2": W[:10], "b2": B, "W3": W[:10], "b3": B}, "only one hidden"),
        ({"W1": W, "b1": B, "W2": B, "b2": 0.5}, "“W2” fits no layer"),
        ({"W": W[:64], "b": B}, r"“W” \(64×10\).*784 pixels"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(arrays, cause, tmp_path):
    with pytest.raises(DigitpadError, match=cause):
        digitpad.load_model(saved(tmp_path, arrays))


@given(
    rows=st.sampled_from([1, 2, 10, 28, 784]),
    names=st.sampled_from(["X y", "arr_0 arr_1", "a b", "train labels", "images weights"]),
    shape=st.sampled_from([(784,), (28, 28), (1, 28, 28)]),
    scaling=st.sampled_from(["bytes", "0 to 1", "standardised", "each pixel standardised"]),
    label_type=st.sampled_from([int, float, str]),
)
def test_data_is_never_taken_for_weights(small, tmp_path, rows, names, shape, scaling, label_type):
    x = small.images.reshape(-1, 784)
    x = {
        "bytes": x,
        "0 to 1": x / 255,
        "standardised": (x - x.mean()) / x.std(),
        "each pixel standardised": (x - x.mean(axis=0)) / (x.std(axis=0) + 1),
    }[scaling]
    parts = x[:rows].reshape(rows, *shape), small.targets[:rows].astype(label_type)
    path = saved(tmp_path, dict(zip(names.split(), parts, strict=True)))
    assert not is_model(path)
    with pytest.raises(DigitpadError, match="A model file is"):
        digitpad.load_model(path)


def turned(weights):
    return weights.T.reshape(10, 28, 28).transpose(0, 2, 1).reshape(10, 784).T


@pytest.mark.parametrize(
    ("expected", "convert"),
    [
        ("pixels from 0 to 255:", lambda W, b: (W / 255, b)),
        ("pixels standardised as", lambda W, b: (W * 0.3081, b + 0.1307 * W.sum(0))),
        ("pixels from −1 to 1:", lambda W, b: (W / 2, b + W.sum(0) / 2)),
        ("pixels from 0 to 1, transposed:", lambda W, b: (turned(W), b)),
        ("pixels from 0 to 1, inverted", lambda W, b: (-W, b + W.sum(0))),
        ("pixels from 0 to 255, inverted", lambda W, b: (-W / 255, b + W.sum(0))),
    ],
)
def test_the_expected_input_is_named_and_its_conversion_works(
    expected, convert, plain_pixels, tmp_path
):
    arrays = dict(zip("Wb", convert(plain_pixels.weights, plain_pixels.bias), strict=True))
    model, said = opened(saved(tmp_path, arrays))
    np.testing.assert_array_equal(model.weights, arrays["W"])
    assert f"seem to expect {expected}" in said
    exec(said.rpartition(": ")[2], arrays)
    np.testing.assert_allclose(arrays["W"], plain_pixels.weights, atol=1e-3)
    np.testing.assert_allclose(arrays["b"], plain_pixels.bias, atol=1e-2)


def test_the_share_is_told_on_the_command_line(cli, plain_pixels, mnist, tmp_path):
    weights, bias = plain_pixels.weights, plain_pixels.bias
    scores = mnist.images[:2000].reshape(-1, 784) / 255 @ weights + bias
    share = np.mean(scores.argmax(axis=1) == mnist.targets[:2000])
    path = saved(tmp_path, {"W": weights, "b": bias, "losses": np.ones(30)})
    status, _, err = cli("export", "--model", path, "--out", tmp_path / "w.csv")
    assert (status, "expect" in err) == (0, False)
    assert f"read {share:.1%}" in err
    assert "does not use “losses”" in err


def test_weights_for_other_data_get_no_guess(tmp_path):
    assert "No other usual input" in opened(saved(tmp_path, {"W": W, "b": B}))[1]
    letters = {"W": W, "b": B, "letters": list("abcdefghij")}
    assert "MNIST cannot check" in opened(saved(tmp_path, letters))[1]


def zipped(member):
    def write(path):
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr(member, "")

    return write


@pytest.mark.parametrize(
    ("name", "write", "kind"),
    [
        ("m.csv", lambda path: digitpad.export(digitpad.load_model(), path), "a CSV file"),
        ("m.onnx", lambda path: digitpad.export(digitpad.load_model(), path), "an ONNX file"),
        ("m.pt", zipped("m/data.pkl"), "a PyTorch file"),
        ("m.pkl", lambda path: path.write_bytes(pickle.dumps(B)), "a Python pickle"),
        ("m.h5", lambda path: path.write_bytes(b"\x89HDF\r\n\x1a\n\0"), "an HDF5 file"),
        ("m.npy", lambda path: np.save(path, W), "a NumPy .npy file"),
        ("m.json", lambda path: path.write_text(json.dumps({"W": [1]})), "a JSON file"),
        ("m.bmp", lambda path: Image.new("L", (9, 9)).save(path), "BMP.* picture"),
        ("m.npz", lambda path: Image.new("L", (9, 9)).save(path, "png"), "a picture"),
        ("m.runs", zipped("digitpad-runs.json"), "a file of runs"),
        ("m.zip", zipped("m.npz"), "a zip archive"),
        ("m.tflite", lambda path: path.write_bytes(b"\x1c\0\0\0TFL3"), "a .tflite file"),
        ("m", lambda path: path.mkdir(), "a folder"),
        ("Handwritting", lambda path: None, "no file, model or run has that name"),
    ],
)
def test_a_sound_file_of_another_format_is_named(name, write, kind, tmp_path):
    write(tmp_path / name)
    with pytest.raises(DigitpadError, match=f"{kind}.*A model file is an .npz") as raised:
        digitpad.load_model(tmp_path / name)
    assert "damaged" not in str(raised.value)


@pytest.mark.parametrize("kept", [slice(500), slice(500, None)])
def test_a_damaged_file_is_still_called_damaged(kept, tmp_path):
    path = saved(tmp_path, {"W": W, "b": B})
    path.write_bytes(path.read_bytes()[kept])
    with pytest.raises(DigitpadError, match=r"damaged|cut short"):
        digitpad.load_model(path)
