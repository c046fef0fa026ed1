import errno
import json
import os
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import digitpad
from digitpad.errors import InputError
from digitpad.store import library
from digitpad.store.model_files import read_model, write_model

FIXTURES = Path(__file__).parent.parent / "fixtures"


@pytest.mark.parametrize(
    "settings", [{}, {"features": "quadratic"}, {"features": "upright", "hidden": 5}]
)
def test_a_model_comes_back_whole(settings, small, tmp_path):
    model = digitpad.train(small, epochs=2, classes="3,8,9", **settings)
    write_model(model, tmp_path / "m")
    again = read_model(tmp_path / "m")
    assert again.read(small.images[:50]) == model.read(small.images[:50])
    assert (again.recipe, again.results, again.trained_on) == (
        model.recipe,
        model.results,
        model.trained_on,
    )
    assert again.history == model.history
    for name in ("loss", "accuracy", "validation_loss", "validation_accuracy"):
        assert (len(again.history[name]), again.history[name][-1]) == (3, model.results[name])


def test_numpy_alone_can_use_a_pixel_model(mnist_test):
    with np.load(library.SHIPPED["Plain pixels"]) as file:
        scores = mnist_test.images.reshape(-1, 784) / 255 @ file["weights"] + file["bias"]
        labels, meta = file["classes"][scores.argmax(axis=1)], json.loads(str(file["meta"]))
    assert (labels.astype(int) == mnist_test.targets).mean() >= 0.925
    assert (meta["format_version"], meta["recipe"]["l2"]) == (3, 1e-4)
    assert 0.25925 <= meta["scores"]["objective"] <= 0.25951


@pytest.mark.parametrize(("version", "pen"), [(1, 2.6), (2, 1.6), (3, 1.6)])
def test_a_model_of_each_format_still_opens(version, pen, mnist_test):
    model = read_model(FIXTURES / f"model-v{version}.npz")
    expected = json.loads((FIXTURES / f"model-v{version}.json").read_text("utf-8"))
    assert (model.pen, model.history) == (pen, {})
    readings = model.read(mnist_test.images[: len(expected)])
    assert [[r.label, r.unsure] for r in readings] == [row[:2] for row in expected]
    assert [r.probabilities["1"] for r in readings] == pytest.approx(
        [row[2] for row in expected], abs=1e-3
    )


def test_a_format_1_logistic_model_keeps_its_two_columns_and_its_answers(small, tmp_path):
    with np.load(FIXTURES / "model-v1.npz") as file:
        arrays, meta = dict(file), json.loads(str(file["meta"]))
    arrays = {name: array for name, array in arrays.items() if not name.startswith("hidden_")}
    column = np.random.default_rng(0).normal(0, 0.1, (602, 1))
    arrays |= {"weights": column * [-0.9, 1], "bias": np.array([-0.5, 0.5])}
    meta["recipe"] |= {"family": "one-vs-all", "hidden": 0}
    np.savez(tmp_path / "m.npz", **arrays | {"meta": json.dumps(meta)})
    model = read_model(tmp_path / "m.npz")
    scores = model.feature_map(small.images[:9]) @ arrays["weights"] + arrays["bias"]
    ours = [list(reading.probabilities.values()) for reading in model.read(small.images[:9])]
    assert model.weights.shape == (602, 2)
    np.testing.assert_allclose(ours, 1 / (1 + np.exp(-scores)), atol=1e-5)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"meta": '{"format_version": 99}'}, "newer digitpad"),
        ({"meta": "{}"}, "damaged"),
        ({"bias": np.full(10, np.nan)}, "NaN"),
        ({"bias": np.zeros(1)}, "damaged"),
        ({"history_loss": np.zeros((2, 2))}, "curves do not fit"),
        ({"weights": np.zeros((5, 10))}, "damaged"),
        ({"classes": np.array(["1", "2"])}, "damaged"),
        ({"classes": np.array([print] * 10)}, "pickled"),
    ],
)
def test_a_bad_model_is_refused(change, cause, tmp_path):
    with np.load(library.SHIPPED["Plain pixels"]) as file:
        np.savez(tmp_path / "m.npz", **dict(file) | change)
    with pytest.raises(InputError, match=rf"m\.npz: .*{cause}"):
        read_model(tmp_path / "m.npz")


@given(st.floats(0, 1), st.binary(max_size=3), st.booleans())
def test_a_damaged_model_gives_a_model_or_our_own_error(tmp_path, share, junk, is_cut):
    whole = (FIXTURES / "model-v1.npz").read_bytes()
    at = int(share * len(whole))
    (tmp_path / "m.npz").write_bytes(
        whole[:at] + junk + (b"" if is_cut else whole[at + len(junk) :])
    )
    with suppress(InputError):
        assert read_model(tmp_path / "m.npz").classes == ("1", "7")


@pytest.mark.parametrize("accident", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
def test_a_failed_save_leaves_the_old_model(
    accident, handwriting, plain_pixels, tmp_path, monkeypatch
):
    write_model(handwriting, tmp_path / "m.npz")

    def fail(descriptor):
        raise accident

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises((InputError, KeyboardInterrupt)):
        write_model(plain_pixels, tmp_path / "m.npz")
    assert read_model(tmp_path / "m.npz").recipe == handwriting.recipe
    assert [path.name for path in tmp_path.iterdir()] == ["m.npz"]


@pytest.mark.parametrize("name", ["../x", "a/b\\c", ".hidden", "50%2F", "七", "<b>x</b>"])
def test_a_name_never_becomes_a_path(name, plain_pixels, home):
    library.save(plain_pixels, name)
    assert library.paths()[name].parent == home / "models"
    library.rename(name, name + "2")
    assert library.load(name + "2").recipe == plain_pixels.recipe
    library.own_path(name + "2").unlink()
    assert list(library.paths()) == list(library.SHIPPED)


def test_no_saved_or_shipped_model_is_replaced(plain_pixels):
    library.save(plain_pixels, "Mine")
    library.save(plain_pixels, "Other")
    for name in ("mine", "Handwriting", "Last run"):
        with pytest.raises(InputError, match="taken"):
            library.save(plain_pixels, name)
        with pytest.raises(InputError, match="taken"):
            library.rename("Other", name)
    with pytest.raises(InputError, match="not one of your"):
        library.rename("Handwriting", "Ours")


def test_a_data_folder_that_cannot_be_written(plain_pixels, home):
    home.write_text("a file, where the folder should be")
    with pytest.raises(InputError, match="cannot be written"):
        library.save(plain_pixels, "Mine")
