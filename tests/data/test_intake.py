"""Data that is not stored as MNIST is: each kind reads right, and says what was changed."""

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageDraw
from sklearn.datasets import load_digits
from sklearn.preprocessing import StandardScaler, normalize

import digitpad
from digitpad.data.names import split_of
from digitpad.errors import InputError
from digitpad.ink.rendering import render
from tests.support import photos
from tests.support.drawings import DIGITS, MINUS
from tests.support.forms import FORMS, frame, idx, png, write_folder


@pytest.fixture
def digits(mnist_test):
    return mnist_test.images[:200], mnist_test.targets[:200]


def at_size(images, side, box=(0, 0, 28, 28)):
    return np.array([Image.fromarray(image).crop(box).resize((side, side)) for image in images])


def tight(images, side):
    return at_size(images, side, (4, 4, 24, 24))


def rows(images):
    return images.reshape(len(images), -1)


def grey_paper(images):
    grain = np.random.default_rng(0).normal(0, 3, images.shape)
    return (210 - images * 0.6 + grain).astype(np.uint8)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda x: rows(tight(x, 16)) / 127.5 - 1, "16×16"),
        (lambda x: rows(tight(x, 16)).T, "each column"),
        (lambda x: tight(x, 32) > 100, "32×32"),
        (lambda x: np.pad(x, ((0, 0), (2, 2), (2, 2))), "32×32"),
        (lambda x: at_size(x, 14), "14×14"),
        (lambda x: np.repeat(255 - at_size(x, 48)[..., None], 3, axis=3), "colour"),
        (lambda x: np.stack([x * 0, x * 0, x * 0, x], axis=3), "colour"),
        (lambda x: x // 15, "0 … 17"),
        (lambda x: x / 255 * 100, "0 … 100"),
        (lambda x: StandardScaler().fit_transform(rows(x)), "each pixel"),
        (lambda x: rows(x) - rows(x).mean(axis=0), "each pixel"),
        (lambda x: StandardScaler().fit_transform(rows(x).T).T, "each image"),
        (lambda x: normalize(rows(x)), "scaled"),
        (grey_paper, "grey paper"),
    ],
)
def test_other_sizes_and_ranges_read_well(change, said, digits):
    result = digitpad.evaluate((change(digits[0]), digits[1]))
    assert result.accuracy >= 0.96
    assert said in " ".join(result.changes)


@pytest.mark.parametrize("count", [64, 100, 256, 784])
@pytest.mark.parametrize("side", [16, 28])
@pytest.mark.parametrize("by_column", [False, True])
def test_a_count_that_is_itself_a_square(count, side, by_column, mnist_test):
    matrix = rows(at_size(mnist_test.images[:count], side))
    readings = digitpad.predict(matrix.T if by_column else matrix)
    assert np.mean([int(r.label) for r in readings] == mnist_test.targets[:count]) > 0.93


@pytest.mark.parametrize("shape", [(28, 28), (784,), (1, 784), (28, 28, 1), (1, 1, 28, 28)])
def test_one_image(shape, digits):
    assert [r.label for r in digitpad.predict(digits[0][0].reshape(shape))] == ["7"]


def test_three_channels_are_told_from_three_images(digits):
    def labels(images):
        return [reading.label for reading in digitpad.predict(np.moveaxis(images, 0, 2))]

    assert labels(digits[0][:3]) == ["7", "2", "1"]
    assert labels(digits[0][[0, 0, 0]]) == ["7"]


@pytest.mark.parametrize("side", [16, 28, 64])
@pytest.mark.parametrize("delimiter", " ,\t")
def test_one_image_as_a_grid(side, delimiter, digits, tmp_path):
    np.savetxt(tmp_path / "a.txt", at_size(digits[0][:1], side)[0], "%3d", delimiter)
    assert [reading.label for reading in digitpad.predict(tmp_path / "a.txt")] == ["7"]


def test_usps_rows(digits, tmp_path, cli):
    table = np.column_stack([digits[1], rows(tight(digits[0], 16)) / 127.5 - 1])
    np.savetxt(tmp_path / "zip.train.txt", table, "%.4f")
    _, (scores,), remarks = cli("evaluate", tmp_path / "zip.train.txt", "--json")
    assert scores["accuracy"] >= 0.95
    assert "-1 … 1 to 0 … 255; brought the images from 16×16" in remarks


def test_scikit_learns_digits_train_and_read_the_pad(tmp_path):
    x, y = load_digits(return_X_y=True)
    model = digitpad.train((x, y))
    assert model.results["validation_accuracy"] >= 0.95
    readings = model.read(np.array([render(strokes) for strokes in DIGITS.values()]))
    assert sum(r.label == digit for r, digit in zip(readings, DIGITS, strict=True)) >= 7
    np.savetxt(tmp_path / "digits.csv.gz", np.column_stack([x, y]), "%d", ",")
    assert (
        digitpad.load_data(tmp_path / "digits.csv.gz").fingerprint == model.trained_on.fingerprint
    )


def test_clean_data_is_not_touched(digits):
    data = digitpad.load_data(digits)
    assert data.changes == ()
    assert not np.shares_memory(data.images, digits[0])


@pytest.mark.parametrize("shape", [(100, 3), (30, 65), (50, 50), (256, 12)])
def test_a_table_of_measurements_is_not_taken_for_images(shape):
    with pytest.raises(InputError, match="do not look like images"):
        digitpad.load_data(np.random.default_rng(0).random(shape))


def test_dashes_are_not_turned_into_ones():
    dashes = np.array([render(MINUS)] * 20)
    np.testing.assert_array_equal(digitpad.load_data(dashes).images, dashes)


@pytest.mark.parametrize(
    ("form", "flag", "said"),
    [
        ("transposed", "--no-transpose", "transposed the images"),
        ("EMNIST as CSV", "--no-transpose", "transposed the images"),
        ("dark on white", "--no-invert", "inverted the images"),
        ("counted from 1", "--keep-labels", "shifted by one"),
    ],
)
def test_a_change_is_said_and_a_flag_wins(form, flag, said, digits, tmp_path, cli):
    path = FORMS[form](tmp_path, *digits)
    _, (scores,), remarks = cli("evaluate", path, "--json")
    assert scores["accuracy"] > 0.98
    assert said in remarks
    _, (scores,), remarks = cli("evaluate", path, "--json", flag)
    assert scores["accuracy"] < 0.5
    assert said not in remarks


@pytest.mark.parametrize("told", [{"invert": False}, {"transpose": False}, {"keep_labels": True}])
def test_a_model_of_odd_data_is_given_its_data_as_it_learnt_it(told, small):
    images = {"invert": 255 - small.images, "transpose": small.images.swapaxes(1, 2)}
    (name,) = told
    x, y = images.get(name, small.images), small.targets + (name == "keep_labels")
    model = digitpad.train(digitpad.load_data((x[:1000], y[:1000]), **told), features="pixels")
    assert digitpad.evaluate((x[1000:], y[1000:]), model).accuracy > 0.75


def test_ink_on_both_sides_of_the_paper_stops_with_the_way_out(digits):
    signed = digits[0].view(np.int8)
    with pytest.raises(InputError, match=r"lighter and darker.*--invert"):
        digitpad.load_data(signed)
    assert len(digitpad.load_data(signed, invert=False)) == 200


def test_a_stated_range_cuts_a_stray_value(digits):
    values = digits[0].astype(int)
    values[5, 0, 0] = -999
    with pytest.raises(InputError, match=r"row 6: a pixel is -999.*--range"):
        digitpad.load_data(values)
    np.testing.assert_array_equal(digitpad.load_data(values, range=(0, 255)).images, digits[0])


@pytest.mark.parametrize("has_mapping", [True, False])
def test_letters_are_never_scored_as_digits(has_mapping, digits, tmp_path):
    name = "letters" if has_mapping else "emnist-letters"
    write = idx(name + "-test-{}-idx{}-ubyte", transpose=True)
    path = write(tmp_path, digits[0], digits[1] + 1)
    if has_mapping:
        lines = (f"{n} {ord('A') + n - 1} {ord('a') + n - 1}\n" for n in range(1, 27))
        (tmp_path / "letters-mapping.txt").write_text("".join(lines))
    assert digitpad.load_data(path).classes == tuple("ABCDEFGHIJ")
    with pytest.raises(InputError, match="knows none of its labels"):
        digitpad.evaluate(path)


@pytest.mark.parametrize("header", [True, False])
def test_file_names_are_no_labels(header, digits, tmp_path):
    table = frame(digits[0], [f"scan {n}.PNG" for n in range(200)], label="filename")
    table.to_csv(tmp_path / "a.csv", index=False, header=header)
    data = digitpad.load_data(tmp_path / "a.csv")
    assert data.classes == ()
    np.testing.assert_array_equal(data.images, digits[0])


def bad_labels(folder, x, y):
    frame(x, ["", *y[1:]]).to_csv(folder / "missing.csv", index=False)
    frame(x, [f"w{n}" * 60 for n in y]).to_csv(folder / "long.csv", index=False)
    frame(x, y, label="a").assign(b=1).to_csv(folder / "two.csv", index=False)
    np.savez(folder / "short.npz", X=x, y=y[1:])
    np.savez(folder / "pickled.npz", X=x, y=y.astype(object))
    np.save(folder / "x.npy", x)
    (folder / "y.npy").write_bytes(b"junk")
    return sorted(set(folder.iterdir()) - {folder / "y.npy"})


def test_predict_never_refuses_a_file_over_its_labels(digits, tmp_path):
    for path in bad_labels(tmp_path, digits[0][:4], digits[1][:4]):
        assert [reading.label for reading in digitpad.predict(path)] == list("7210")
        with pytest.raises(InputError, match=r"label|pickled|y\.npy"):
            digitpad.evaluate(path)


def test_our_own_predictions_are_not_taken_for_labels(digits, tmp_path, cli):
    for row in range(5):
        (tmp_path / f"{row}.png").write_bytes(png(digits[0][row]))
    assert cli("predict", tmp_path, "--csv", tmp_path / "out.csv")[0] == 0
    assert digitpad.load_data(tmp_path).classes == ()


@pytest.mark.parametrize(
    ("split", "names"),
    [
        ("training", "train train_set Training-Data trainingSet TRAIN xtrain Xtr X_tr train2017"),
        ("validation", "val valid Validation val_set X_val dev"),
        ("test", "test testing testSet t10k-images x_test Xte held-out holdout mnisttest"),
        (None, "contest trainer latest value devil train_test_split te 7"),
    ],
)
def test_split_names(split, names):
    assert {name: split_of(name) for name in names.split()} == dict.fromkeys(names.split(), split)


@pytest.mark.parametrize(
    "patterns",
    [
        ("train/{label}", "val/{label}"),
        ("train_set/{label}", "test_set/{label}"),
        ("set/Training Data/{label}", "set/Validation Data/{label}"),
        ("trainingSet/trainingSet/{label}", "testSet/testSet/{label}"),
        ("{label}/train", "{label}/test"),
    ],
)
def test_folders_of_splits(patterns, digits, tmp_path):
    for pattern, part in zip(patterns, (slice(40), slice(40, 55)), strict=True):
        write_folder(tmp_path, digits[0][part], digits[1][part], pattern)
    assert (len(digitpad.load_data(tmp_path)), digitpad.evaluate(tmp_path).count) == (40, 15)


@pytest.mark.parametrize("names_folders", [True, False])
def test_one_table_of_labels_never_lends_one_splits_labels_to_another(
    names_folders, digits, tmp_path
):
    lines = []
    for split, part in (("train", slice(20)), ("test", slice(20, 30))):
        write_folder(tmp_path / split, digits[0][part], digits[1][part], ".")
        if names_folders or split == "train":
            lines += [f"{split * names_folders}/{n}.png,{y}" for n, y in enumerate(digits[1][part])]
    (tmp_path / "labels.csv").write_text("\n".join(lines))
    result = digitpad.evaluate(tmp_path)
    assert (result.count, result.accuracy) == (10 if names_folders else 20, 1)


def things(count, side=56):
    """Solid shapes that differ in shade and outline, as clothes do, and have no strokes."""
    rng, images = np.random.default_rng(0), []
    for row in range(count):
        picture, corner = Image.new("L", (side, side)), rng.integers(3, 12, 2)
        shape = ImageDraw.Draw(picture).ellipse if row % 2 else ImageDraw.Draw(picture).rectangle
        shape([*corner, *(side - corner)], fill=int(rng.integers(90, 250)))
        images.append(np.asarray(picture))
    return np.array(images), np.arange(count) % 2


def test_pictures_of_things_are_resized_and_the_model_remembers(tmp_path, cli):
    images, labels = things(60)
    write_folder(tmp_path / "things", images[:50], labels[:50])
    _, _, remarks = cli("train", tmp_path / "things", "--out", tmp_path / "m.npz")
    assert "resized" in remarks
    model = digitpad.load_model(tmp_path / "m.npz")
    expected = digitpad.load_data(images).images
    assert np.abs(expected - at_size(images, 28, None).astype(int)).mean() < 4
    for row in range(50, 60):
        (tmp_path / "one.png").write_bytes(png(images[row]))
        (reading,) = digitpad.predict(tmp_path / "one.png", model)
        same = model.read(expected[row][None])[0]
        assert reading.probabilities == pytest.approx(same.probabilities, abs=0.01)
        assert reading.label == str(labels[row])


@pytest.mark.parametrize("nuisance", ["shadow", "squared paper", "marker", "tight crop"])
def test_photographed_ink_is_traced(nuisance, tmp_path):
    rng = np.random.default_rng(0)
    for digit in "0247":
        (tmp_path / f"{digit}.png").write_bytes(photos.NUISANCES[nuisance](DIGITS[digit], rng))
    assert digitpad.load_data(tmp_path).treatment.pictures == "ink"


@pytest.mark.parametrize("ending", [".heic", ".avif", ".jfif", ".pnm", ".pbm"])
def test_more_kinds_of_picture(ending, tmp_path):
    page, path = photos.page(photos.ink_mask(DIGITS["5"], np.random.default_rng(0))), tmp_path / "a"
    if ending == ".heic":
        pillow_heif.from_pillow(page).save(path.with_suffix(ending))
    else:
        page = page.convert("1", dither=Image.Dither.NONE) if ending == ".pbm" else page
        page.save(path.with_suffix(ending))
    assert digitpad.predict(path.with_suffix(ending))[0].label == "5"
