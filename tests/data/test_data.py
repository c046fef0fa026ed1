import gzip
from pathlib import Path

import numpy as np
import pytest
import scipy.io
from PIL import Image

from digitpad import load_data
from digitpad.data.formats.drawing_files import read_drawings
from digitpad.data.formats.idx import read_idx
from digitpad.ink.rendering import render
from digitpad.ink.strokes import Drawing
from digitpad.store.export.drawings_export import write_drawings
from tests.support.drawings import DIGITS
from tests.support.forms import FORMS, frame, idx_bytes


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_data(form, tmp_path, mnist):
    # Sorted, as a folder of pictures must be; the labels then start with a run of zeros.
    expected = mnist.take(np.argsort(mnist.targets[:300], kind="stable"))
    data = load_data(FORMS[form](tmp_path, expected.images, expected.targets), "training")
    np.testing.assert_array_equal(data.images, expected.images)
    np.testing.assert_array_equal(data.targets, expected.targets)
    assert (data.classes, data.fingerprint) == (expected.classes, expected.fingerprint)


def test_the_shipped_mnist_is_whole(mnist, mnist_test):
    assert mnist.is_mnist
    assert (len(mnist), len(mnist_test)) == (60_000, 10_000)
    assert mnist_test.targets[:5].tolist() == [7, 2, 1, 0, 4]


@pytest.mark.parametrize(
    ("form", "rows"),
    [
        ("Keras", 3),
        ("Kaggle's zip", 3),
        ("pictures", 1),
        ("zip of pictures", 1),
        ("unzipped Kaggle", 3),
        ("Hugging Face's folder", 3),
    ],
)
def test_a_source_with_both_splits_gives_the_one_asked_for(form, rows, tmp_path, small):
    path = FORMS[form](tmp_path, small.images[:20], small.targets[:20])
    parts = [load_data(path, split) for split in ("training", "test")]
    assert [(part.split, len(part)) for part in parts] == [("training", 20), ("test", rows)]


@pytest.mark.parametrize("header", [True, False])
def test_a_table_without_labels(header, tmp_path, small):
    frame(small.images[:5], range(5)).iloc[:, 1:].to_csv(
        tmp_path / "t.csv", index=False, header=header
    )
    data = load_data(tmp_path / "t.csv", "test")
    np.testing.assert_array_equal(data.images, small.images[:5])
    assert data.classes == ()


@pytest.mark.parametrize("header", [True, False])
def test_labels_stay_text(header, tmp_path, small):
    labels = ["<b>x</b>", "=1+1", "../x", "七", 'a, "b"', "007", "#1"]
    frame(small.images[:7], labels).to_csv(tmp_path / "t.csv", index=False, header=header)
    data = load_data(tmp_path / "t.csv", "test")
    assert [data.label(row) for row in range(7)] == labels


def test_a_faint_row_among_bright_ones_is_not_scaled_up(tmp_path, small):
    images = small.images[:5].copy()
    images[0] = images[0] > 0
    np.testing.assert_array_equal(
        load_data(FORMS["Kaggle"](tmp_path, images, np.arange(5)), "test").images, images
    )


def test_the_courses_mat_file(tmp_path, small):
    crops = small.images[:30, 4:24, 4:24]
    x = crops.swapaxes(1, 2).reshape(-1, 400) / 255
    x = np.select([x == 0, x == 1], [-0.1, 1.1], x)
    y = np.where(small.targets[:30] == 0, 10, small.targets[:30])[:, None].astype(np.uint8)
    scipy.io.savemat(tmp_path / "ex3data1.mat", {"X": x, "y": y}, do_compression=True)
    data = load_data(tmp_path / "ex3data1.mat", "training")
    np.testing.assert_array_equal(data.images, np.pad(crops, ((0, 0), (4, 4), (4, 4))))
    assert [data.label(row) for row in range(30)] == [small.label(row) for row in range(30)]


def test_a_class_may_be_called_train(tmp_path, small):
    for name in ("bus", "train"):
        (tmp_path / name).mkdir()
        Image.fromarray(small.images[0]).save(tmp_path / name / "A.PNG")
    data = load_data(tmp_path, "training")
    assert data.classes == ("bus", "train")
    assert [Path(source).parent.name for source in data.sources] == ["bus", "train"]


def test_drawings_survive_a_round_trip(tmp_path):
    drawings = [Drawing(DIGITS["7"], "七", "12"), Drawing(DIGITS["4"]), Drawing([])]
    write_drawings(drawings, tmp_path / "d.jsonl")
    read = list(read_drawings(tmp_path / "d.jsonl"))
    assert [(d.label, d.writer) for d in read] == [("七", "12"), (None, None), (None, None)]
    images = load_data(tmp_path / "d.jsonl", "test").images
    np.testing.assert_array_equal(images, [render(drawing.strokes) for drawing in drawings])


def test_an_idx_file_that_packs_very_small_is_read_whole(tmp_path):
    images = np.resize(np.arange(251, dtype=np.uint8), (3000, 28, 28))
    (path := tmp_path / "a-idx3-ubyte.gz").write_bytes(gzip.compress(idx_bytes(images)))
    np.testing.assert_array_equal(read_idx(path), images)
