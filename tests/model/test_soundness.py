"""Whatever the data, a model that is handed over can be saved, opened and used."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import digitpad
from digitpad import DigitpadError
from digitpad.dataset import Dataset
from digitpad.engine.network import Layer
from digitpad.ink.examples import example
from digitpad.ink.strokes import Drawing
from digitpad.model.adapting import teach
from digitpad.model.soundness import MISMATCHED, OVERFLOWING, flaw_of
from digitpad.training import gathering, prepare, running
from digitpad.training.catalogue import BUILT_IN


def constant(images):
    return np.ones((len(images), 3))


def odd_images(kind, digits):
    images = digits.copy()
    if kind in ("blank", "one speck"):
        images[:] = 0
    if kind in ("identical", "nearly identical"):
        images[:] = digits[0]
    if kind in ("one speck", "nearly identical"):
        images[0, 0, 0] = 1
    if kind == "all ink":
        images[:] = 255
    if kind == "half blank":
        images[::2] = 0
    return images


def assert_it_opens(model, path):
    digitpad.save_model(model, path)
    assert digitpad.load_model(path, features=type(model.feature_map)).classes == model.classes


IMAGES = "digits", "blank", "one speck", "identical", "nearly identical", "all ink", "half blank"
METHODS = [
    {},
    {"l2": 0},
    {"optimizer": "newton"},
    {"optimizer": "sgd"},
    {"hidden": 3},
    {"family": "one-vs-all"},
    {"family": "least-squares"},
]


@given(
    rows_per_class=st.lists(st.integers(0, 3), min_size=2, max_size=4),
    kind=st.sampled_from(IMAGES),
    features=st.sampled_from(["pixels", "upright", "quadratic", "directions", constant]),
    method=st.sampled_from(METHODS),
    validation=st.sampled_from([0, 0.1, 0.9]),
    drawn=st.sampled_from(["", "0", "xy"]),
)
def test_tiny_and_odd_data_gives_a_model_that_opens(
    small, tmp_path, rows_per_class, kind, features, method, validation, drawn
):
    targets = np.repeat(np.arange(len(rows_per_class)), rows_per_class)
    if not len(targets):
        targets = np.array([0])
    classes = tuple("0123"[: len(rows_per_class)])
    data = Dataset("odd", odd_images(kind, small.images[: len(targets)]), classes, targets)
    drawings = [Drawing(example("7"), label) for label in drawn]
    choices = {"features": features, "validation": validation} | method
    snapshots = running.train(BUILT_IN.recipe(data, epochs=3, **choices), data, drawings)

    learnable = {classes[target] for target in targets} | set(drawn)
    if len(learnable) < 2:
        with pytest.raises(DigitpadError, match="two classes or more"):
            list(snapshots)
        return
    *_, last = snapshots
    assert set(last.model.classes) == learnable
    assert_it_opens(last.model, tmp_path / "m.npz")
    taught = teach(last.model, [Drawing(example("4"), last.model.classes[0])])
    assert_it_opens(taught, tmp_path / "m.npz")


def test_many_blank_images(tmp_path):
    blanks = Dataset("blanks", np.zeros((200, 28, 28), np.uint8), ("a", "b"), np.arange(200) % 2)
    assert_it_opens(digitpad.train(blanks, features="pixels"), tmp_path / "m.npz")


def test_a_class_that_the_split_leaves_no_training_row_is_named(small, monkeypatch):
    threes = small.targets == 3
    monkeypatch.setattr(gathering, "split", lambda *_: (*np.nonzero(~threes), *np.nonzero(threes)))
    with pytest.raises(DigitpadError, match="“3” has no training row"):
        digitpad.train(small, features="pixels", seed=4321)


def test_features_too_large_to_calculate_with_are_refused(small):
    def huge(images):
        return images.mean(axis=1) * 1e25

    with pytest.raises(DigitpadError, match=r"huge gave .* Scale"):
        digitpad.train(small, features=huge, limit=50)


def test_features_that_suit_only_digits_still_open(small, tmp_path):
    def per_faint_pixel(images):
        faint = ((images > 0) & (images < 255)).sum(axis=(1, 2))
        return images.mean(axis=1) / faint[:, None]

    model = digitpad.train(small, features=per_faint_pixel, limit=50, epochs=2)
    assert_it_opens(model, tmp_path / "m.npz")


def test_an_unsound_model_is_never_reported_as_a_success(cli, tmp_path, monkeypatch):
    sound = prepare.FeatureGaussian.fit

    def spoilt(features):
        return replace(sound(features), mean=np.full(784, np.nan))

    monkeypatch.setattr(prepare.FeatureGaussian, "fit", spoilt)
    flags = "--features=pixels", "--limit=20", "--seed=4322"
    for command in (["train", "--out", tmp_path / "m.npz"], ["sweep", "--over=l2=1"]):
        status, out, err = cli(*command, *flags)
        assert (status, out, "NaN" in err) == (2, [], True)
    assert not (tmp_path / "m.npz").exists()
    prepare.forget()


def test_an_unsound_model_replaces_no_file(plain_pixels, tmp_path):
    digitpad.save_model(plain_pixels, tmp_path / "m.npz")
    spoilt = replace(plain_pixels, layers=(Layer(plain_pixels.weights, np.full(10, np.nan)),))
    with pytest.raises(DigitpadError, match="NaN"):
        digitpad.save_model(spoilt, tmp_path / "m.npz")
    np.testing.assert_array_equal(digitpad.load_model(tmp_path / "m.npz").bias, plain_pixels.bias)


def test_a_repeated_class_is_a_flaw(plain_pixels):
    assert flaw_of(plain_pixels) == ""
    assert flaw_of(replace(plain_pixels, classes=tuple("0123456788"))) == MISMATCHED


def test_finite_weights_that_give_infinite_scores_are_a_flaw(plain_pixels):
    huge = np.full_like(plain_pixels.weights, np.finfo(plain_pixels.weights.dtype).max)
    assert flaw_of(replace(plain_pixels, layers=(Layer(huge, plain_pixels.bias),))) == OVERFLOWING
