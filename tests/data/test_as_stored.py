"""The intake's rule: what is stated wins, and data stays as stored unless there is proof."""

import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

import digitpad
from digitpad.errors import InputError
from tests.support.clean_sets import CLEAN_SETS
from tests.support.drawings import DIGITS, write_jsonl
from tests.support.forms import FORMS, frame, png, write_folder

# Among them, every count that could be mistaken for an image's side or its number of pixels.
SIZES = st.sampled_from([1, 2, 3, 4, 5, 10, 11, 28, 49, 50, 64, 65, 100, 256, 784, 785])


def turned(images):
    return images.swapaxes(1, 2)


def answers(*arguments, **told):
    return np.array([reading.label for reading in digitpad.predict(*arguments, **told)])


@pytest.fixture
def digits(small):
    return small.images[:300], small.targets[:300]


@st.composite
def subsets(draw, name, sizes=SIZES):
    images, labels = CLEAN_SETS[name]()
    classes = draw(st.sets(st.sampled_from(sorted(set(labels))), min_size=1))
    rng = np.random.default_rng(draw(st.integers(0, 99)))
    rows = rng.permutation(np.flatnonzero(np.isin(labels, list(classes))))[: draw(sizes)]
    if draw(st.booleans()):
        rows = rows[np.argsort(labels[rows], kind="stable")]
    first_label = 0 if name == "digits" else draw(st.integers(0, 1))
    return images[rows], labels[rows] + first_label


@pytest.mark.parametrize("name", CLEAN_SETS)
def test_any_subset_of_a_clean_set_comes_through_unchanged(name):
    @given(subsets(name), st.booleans(), st.booleans())
    def check(subset, is_flat, is_labelled):
        images, labels = subset
        stored = images.reshape(len(images), -1) if is_flat else images
        with warnings.catch_warnings(action="error"):
            data = digitpad.load_data((stored, labels) if is_labelled else stored)
        np.testing.assert_array_equal(data.images, images)
        if is_labelled:
            assert [data.label(row) for row in range(len(data))] == labels.astype(str).tolist()

    check()


@pytest.mark.parametrize("name", CLEAN_SETS)
def test_and_so_it_does_as_a_folder_of_pictures(name, tmp_path_factory):
    @given(subsets(name, st.sampled_from([1, 2, 5, 12])))
    def check(subset):
        write_folder(folder := tmp_path_factory.mktemp("set"), *subset)
        with warnings.catch_warnings(action="error"):
            data = digitpad.load_data(folder)
        rows = [int(source.replace("\\", "/").split("/")[-1][:-4]) for source in data.sources]
        np.testing.assert_array_equal(data.images, subset[0][rows])

    check()


@pytest.mark.parametrize("digit", range(10))
def test_upright_digits_of_one_class_are_read_rightly(digit, small, tmp_path):
    images = small.images[small.targets == digit][:50]
    write_folder(tmp_path, images, [digit] * 50, ".")
    assert np.mean(answers(tmp_path) == str(digit)) >= 0.96
    assert np.mean(answers(images) == str(digit)) >= 0.96


def test_a_few_classes_prove_nothing(digits):
    few = np.isin(digits[1], [2, 3, 7])
    data = digitpad.load_data((turned(digits[0][few]), digits[1][few] + 1))
    assert (data.changes, data.classes) == ((), ("3", "4", "8"))


def test_unlabelled_rows_that_seem_transposed_stop_and_name_the_flag(digits, tmp_path, cli):
    np.save(tmp_path / "a.npy", turned(digits[0]))
    status, lines, said = cli("predict", tmp_path / "a.npy")
    assert (status, lines) == (2, [])
    assert "--transpose" in said
    assert np.mean(answers(tmp_path / "a.npy", transpose=True) == digits[1].astype(str)) > 0.98
    assert len(answers(tmp_path / "a.npy", transpose=False)) == 300
    with pytest.warns(digitpad.DigitpadWarning, match="--transpose"):
        data = digitpad.load_data(tmp_path / "a.npy")
    np.testing.assert_array_equal(data.images, turned(digits[0]))


def test_only_emnists_own_names_turn_what_no_labels_prove(tmp_path):
    images, labels = CLEAN_SETS["letters"]()
    for name, stored in (("emnist-letters-test", turned(images)), ("emnist-mine", images)):
        frame(stored[::9], labels[::9] + 1).to_csv(tmp_path / f"{name}.csv", index=False)
        data = digitpad.load_data(tmp_path / f"{name}.csv")
        np.testing.assert_array_equal(data.images, images[::9])


ODD_STORAGE = {
    "transposed": lambda x, y: (turned(x), y),
    "counted from 1": lambda x, y: (x, y + 1),
    "dark on white": lambda x, y: (255 - x, y),
    "-1 to 1": lambda x, y: (x / 127.5 - 1, y),
}


@pytest.mark.parametrize("storage", ODD_STORAGE)
def test_the_training_split_decides_for_a_test_split_that_proves_nothing(storage, digits, tmp_path):
    rows = np.flatnonzero(digits[1] == 4)[:3]
    images = digits[0][rows] // 2
    x_train, y_train = ODD_STORAGE[storage](*digits)
    x_test, y_test = ODD_STORAGE[storage](images, digits[1][rows])
    np.savez(tmp_path / "a.npz", x_train=x_train, y_train=y_train, x_test=x_test, y_test=y_test)
    data = digitpad.load_data(tmp_path / "a.npz", "test")
    np.testing.assert_array_equal(data.images, images)
    assert data.classes == ("4",)


def test_a_split_that_is_plainly_on_another_scale_or_paper_is_still_read(digits, tmp_path):
    x, y = digits
    np.savez(tmp_path / "a.npz", x_train=255 - x, y_train=y, x_test=x[:9] / 255, y_test=y[:9])
    np.testing.assert_array_equal(digitpad.load_data(tmp_path / "a.npz", "test").images, x[:9])


def test_a_damaged_training_split_does_not_stop_the_test_split(digits, tmp_path):
    FORMS["Kaggle"](tmp_path, *digits).rename(tmp_path / "test.csv")
    (tmp_path / "train.csv").write_bytes((tmp_path / "test.csv").read_bytes()[:-900])
    assert digitpad.evaluate(tmp_path, rows="all").count == 300


def test_a_source_is_read_the_same_way_for_any_model(digits, plain_pixels):
    images, labels = CLEAN_SETS["letters"]()
    of_letters = digitpad.train((images[::3], labels[::3]), features="pixels", epochs=3)
    source = turned(digits[0]), digits[1] + 1
    changes = digitpad.load_data(source).changes
    assert len(changes) == 2
    for model in (plain_pixels, of_letters):
        assert digitpad.evaluate(source, model, rows="all").changes == changes


def test_a_model_remembers_that_its_data_was_transposed(tmp_path, cli):
    images, labels = CLEAN_SETS["letters"]()
    np.savez(tmp_path / "learn.npz", X=turned(images[::2]), y=labels[::2] + 20)
    cli("train", tmp_path / "learn.npz", "--transpose", "--out", tmp_path / "m.npz")
    model = digitpad.load_model(tmp_path / "m.npz")
    assert digitpad.evaluate(tmp_path / "learn.npz", model).count == 45
    new, truth = images[1::2], (labels[1::2] + 20).astype(str)
    for stored in (turned(new), new):  # upright images are left upright
        assert np.mean(answers(stored, model) == truth) > 0.97
        assert digitpad.evaluate((stored, truth), model).accuracy > 0.97
    assert np.mean(answers(turned(new), model, transpose=False) == truth) < 0.5


def test_a_model_of_transposed_digits_leaves_each_upright_digit_alone(small):
    model = digitpad.train((turned(small.images[:1000]), small.targets[:1000] + 1))
    for digit in range(10):
        images = small.images[1000:][small.targets[1000:] == digit]
        assert np.mean(answers(images, model) == str(digit)) > 0.85
        result = digitpad.evaluate((turned(images), [digit + 1] * len(images)), model)
        assert result.accuracy > 0.85


@pytest.mark.parametrize("learnt_on", ["black", "white"])
@pytest.mark.parametrize("given_on", ["black", "white"])
def test_things_are_inverted_only_to_match_the_background_of_the_models_own(learnt_on, given_on):
    images, labels = CLEAN_SETS["things on white"]()
    on = {"white": images, "black": 255 - images}
    model = digitpad.train((on[learnt_on][::2], labels[::2]))
    result = digitpad.evaluate((on[given_on][1::2], labels[1::2]), model, rows="all")
    assert result.accuracy > 0.95
    assert bool(result.changes) == (learnt_on != given_on)


@pytest.mark.parametrize("storage", ODD_STORAGE)
@pytest.mark.parametrize("odd_split", ["train", "test"])
def test_a_split_whose_own_rows_prove_it_different_is_read_rightly(
    storage, odd_split, digits, tmp_path
):
    arrays = {}
    for split in ("train", "test"):
        x, y = ODD_STORAGE[storage](*digits) if split == odd_split else digits
        arrays |= {f"x_{split}": x, f"y_{split}": y}
    np.savez(tmp_path / "a.npz", **arrays)
    data = digitpad.load_data(tmp_path / "a.npz", "test")
    assert data.fingerprint == digitpad.load_data(digits).fingerprint


@pytest.mark.parametrize("place", [0, 784])
@pytest.mark.parametrize("extra", [np.ones(300), np.arange(300) % 7 + 1])
def test_given_labels_win_over_a_spare_column_which_is_named(place, extra, digits):
    data = digitpad.load_data((np.insert(digits[0].reshape(300, -1), place, extra, 1), digits[1]))
    np.testing.assert_array_equal(data.images, digits[0])
    np.testing.assert_array_equal(data.targets, digits[1])
    assert f"column {place + 1}," in data.changes[0]


@pytest.mark.parametrize(("label_last", "column"), [(False, 785), (True, 1)])
@pytest.mark.parametrize("slip", ["o", "", "999"])
def test_a_slip_in_a_corner_pixel_does_not_move_the_label(
    label_last, column, slip, digits, tmp_path
):
    table = frame(*digits, last=label_last).astype(str)
    table.iloc[7, column - 1] = slip
    table.to_csv(tmp_path / "a.csv", index=False, header=False)
    cause = "row 8: a pixel is 999" if slip == "999" else f"row 8, column {column}:"
    with pytest.raises(InputError, match=cause):
        digitpad.load_data(tmp_path / "a.csv")


def test_labels_are_one_class_only_when_they_are_the_same_text_or_number(digits):
    labels = ["f\u00fcnf", "fu\u0308nf", "1,000", "1", "1,0", "1.00", "inf"]
    assert digitpad.load_data((digits[0][:7], labels)).classes == ("1", "1,000", "fünf", "inf")
    for missing in (np.inf, None):
        with pytest.raises(InputError, match="row 2: the label is missing"):
            digitpad.load_data((digits[0][:2], [1, missing]))


def test_labels_that_look_alike_stay_apart_and_are_remarked_on(digits):
    with pytest.warns(digitpad.DigitpadWarning, match="“-” and “−”, “A” and “a”"):
        data = digitpad.load_data((digits[0][:5], ["a", "A", "-", "−", "b"]))
    assert len(data.classes) == 5


def canvas(width, height):
    picture = Image.new("L", (width, height))
    ImageDraw.Draw(picture).line([(100, 50), (240, 50), (150, 230)], 255, 14)
    return picture


@pytest.mark.parametrize("size", [(400, 300), (300, 400), (625, 289), (333, 277)])
def test_a_canvas_is_not_taken_for_rows_and_reads_as_a_picture(size):
    with pytest.raises(InputError, match=r"one picture.*PIL\.Image\.fromarray.*N×side×side"):
        digitpad.predict(np.array(canvas(*size)))
    for mode in ("L", "RGB"):
        assert answers(canvas(*size).convert(mode)).tolist() == ["7"]


@pytest.mark.parametrize("side", [256, 280, 400])
def test_a_square_canvas_is_one_image(side):
    assert answers(np.array(canvas(side, side))).tolist() == ["7"]


@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize(("rows", "features"), [(30, 4), (100, 4), (150, 13), (80, 49)])
def test_measurements_are_sent_to_boundary_and_the_estimator(rows, features, header, tmp_path):
    labels = np.arange(rows) * 3 // rows
    values = np.random.default_rng(0).uniform(1, 2, (rows, features)) + labels[:, None] * 0.3
    names = ",".join([*(f"size {'ab'[n % 2] * (n + 1)}" for n in range(features)), "class"])
    table = np.column_stack([values, labels])
    np.savetxt(tmp_path / "a.csv", table, "%g", ",", header=names * header, comments="")
    for source in (tmp_path / "a.csv", tmp_path, (values, labels)):
        with pytest.raises(InputError, match=r"not images.*Boundary.*estimator"):
            digitpad.load_data(source)


def test_a_folder_of_photos_is_scored_on_the_rows_that_were_held_out(digits, tmp_path):
    for row, (image, label) in enumerate(zip(digits[0][:40], digits[1][:40], strict=True)):
        (tmp_path / str(label)).mkdir(exist_ok=True)
        photo = np.asarray(Image.fromarray(220 - image // 2).resize((48, 48)))
        (tmp_path / str(label) / f"{row}.png").write_bytes(png(photo))
    assert digitpad.evaluate(tmp_path, digitpad.train(tmp_path, features="pixels")).count == 4


def test_transposed_drawings_are_known_again_under_another_pen(tmp_path):
    rng = np.random.default_rng(0)
    rows = [(d, [rng.normal(s, 2) for s in strokes]) for d, strokes in [*DIGITS.items()] * 4]
    path = write_jsonl(tmp_path / "a.jsonl", rows)
    model = digitpad.train(digitpad.load_data(path, transpose=True), features="pixels")
    assert digitpad.evaluate(path, model, transpose=True).count == 4
