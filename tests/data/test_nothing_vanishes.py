"""Every file, page and class of a source is either read or named."""

import json
import string
import tarfile
import zipfile
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet
import pytest
from PIL import Image

import digitpad
from digitpad.data.formats import unpacking
from digitpad.errors import InputError
from digitpad.ink.rendering import render
from tests.support.drawings import DIGITS
from tests.support.forms import FORMS, frame, png, write_folder
from tests.support.handing_in import records_of, write_records


@pytest.fixture
def digits(small):
    return small.images[:60], small.targets[:60]


def said_of(*arguments):
    return " ".join(digitpad.load_data(*arguments).changes)


def labels_of(data):
    return [data.label(row) for row in range(len(data))]


@pytest.mark.parametrize(
    "form",
    [
        "Keras",
        "pictures",
        "torchvision",
        "Hugging Face's folder",
        "zip of npy",
        "twin tables",
        "labels.csv among the pictures",
        "labels.csv beside their folder",
        "tar",
        "workbook",
    ],
)
def test_a_tidy_source_has_nothing_to_say(form, digits, tmp_path):
    assert said_of(FORMS[form](tmp_path, *digits)) == ""


def test_what_a_folder_of_pictures_passes_over_is_named(digits, tmp_path, cli):
    write_folder(folder := tmp_path / "set", *digits)
    (folder / "1" / "nothing.png").touch()
    (folder / "2" / "half.png").write_bytes(png(digits[0][0])[:60])
    (folder / "3" / "scan.pdf").write_bytes(b"%PDF")
    (folder / "empty class").mkdir()
    (folder / "preview.png").write_bytes(png(digits[0][0]))
    (folder / "README.md").write_text("About")
    with pytest.warns(digitpad.DigitpadWarning) as heard:
        data = digitpad.load_data(folder)
    assert labels_of(data) == [Path(source).parent.name for source in data.sources]
    assert len(data) == 60
    said = str(heard[0].message)
    for named in ("nothing.png: it is empty", "half.png", "scan.pdf", "empty class/", "preview"):
        assert named in said
    assert "README" not in said
    status, lines, said = cli("predict", folder)
    assert (status, len(lines)) == (0, 61)
    assert "nothing.png" in said


def test_a_bad_picture_among_photos_is_named_to_python_too(digits, tmp_path):
    for row in range(3):
        Image.fromarray(255 - digits[0][row]).resize((90, 90)).save(tmp_path / f"{row}.png")
    (tmp_path / "0 bad.png").write_bytes(b"junk")
    with pytest.warns(digitpad.DigitpadWarning, match="0 bad.png"):
        assert [reading.label for reading in digitpad.predict(tmp_path)] == list("504")


def test_a_folder_that_is_mostly_bad_is_refused(digits, tmp_path):
    write_folder(tmp_path, digits[0][:2], [5, 0])
    for number in range(3):
        (tmp_path / "5" / f"bad{number}.png").touch()
    for use in (digitpad.load_data, digitpad.predict):
        with pytest.raises(InputError, match=r"3 of its 5 files.*bad0\.png: it is empty"):
            use(tmp_path)


def test_remarks_come_before_the_work(digits, tmp_path):
    path = FORMS["dark on white"](tmp_path, *digits)
    counts = []
    with pytest.warns(digitpad.DigitpadWarning, match="inverted") as heard:
        digitpad.train(path, epochs=1, on_epoch=lambda _: counts.append(len(heard)))
    assert counts[0] == len(heard) == 1


def test_one_students_file_does_not_stop_the_class(tmp_path):
    for name in ("a", "b", "c"):
        write_records(tmp_path / f"{name}.jsonl", records_of(name, string.digits, each=1))
    (tmp_path / "empty.jsonl").touch()
    (tmp_path / "cut.jsonl").write_bytes((tmp_path / "a.jsonl").read_bytes()[:-9])
    (tmp_path / "bare.jsonl").write_text('{"strokes": [[[0, 0], [0, 9]]]}')
    for source in (tmp_path, sorted(tmp_path.glob("*.jsonl"))):
        data = digitpad.load_data(source)
        assert (len(data), set(data.writers)) == (30, {"a", "b", "c"})
        for named in ("empty.jsonl: it is empty", "cut.jsonl: row 10", "bare.jsonl"):
            assert named in " ".join(data.changes)
    with pytest.raises(InputError, match=r"mistyped\.jsonl: it cannot be read"):
        digitpad.load_data(
            [tmp_path / "a.jsonl", tmp_path / "b.jsonl", tmp_path / "mistyped.jsonl"]
        )


def test_a_part_that_belongs_to_no_split_is_named(digits, tmp_path):
    x, y = digits
    for name in ("train", "extra", "test"):
        (tmp_path / "tables").mkdir(exist_ok=True)
        frame(x, y).to_csv(tmp_path / "tables" / f"{name}.csv", index=False)
        write_folder(tmp_path / "folders" / name, x[:9], y[:9])
    np.savez(tmp_path / "a.npz", x_train=x, y_train=y, x_test=x, y_test=y, x_extra=x)
    assert said_of(tmp_path / "tables") == "skipped extra.csv"
    assert said_of(tmp_path / "folders") == "skipped extra/"
    assert said_of(tmp_path / "a.npz") == "skipped the images in x_extra"


@pytest.mark.parametrize("classes", [string.ascii_lowercase, "xyz", ["cat", "train", "label"]])
@pytest.mark.parametrize("shape", [(28, 28), (784,)])
def test_an_array_for_each_class_whatever_it_is_called(classes, shape, digits, tmp_path):
    arrays = {name: digits[0][n : n + 4].reshape(-1, *shape) for n, name in enumerate(classes)}
    for name, array in arrays.items():
        np.save(tmp_path / f"{name}.npy", array)
    assert digitpad.load_data(tmp_path).classes == tuple(sorted(classes))
    np.savez(tmp_path / "a.npz", **arrays)
    assert digitpad.load_data(tmp_path / "a.npz").classes == tuple(sorted(classes))


@pytest.mark.parametrize("ending", [".tiff", ".gif"])
def test_every_page_is_read(ending, digits, tmp_path):
    first, *rest = map(Image.fromarray, digits[0][:3])
    (tmp_path / "x").mkdir()
    first.save(path := tmp_path / "x" / f"pages{ending}", save_all=True, append_images=rest)
    assert [reading.label for reading in digitpad.predict(path)] == list("504")
    write_folder(tmp_path, digits[0][:1], ["y"])
    assert labels_of(digitpad.load_data(tmp_path)) == list("xxxy")


class Unflagged(zipfile.ZipInfo):
    """A name written in some encoding, without the flag that says UTF-8."""

    encoding = "utf-8"

    def _encodeFilenameFlags(self):
        return self.filename.encode(self.encoding), self.flag_bits


def zip_of(path, names, image):
    with zipfile.ZipFile(path, "w") as archive:
        for name in names:
            archive.writestr(Unflagged(name), png(image))
    return path


def test_names_in_a_zip_are_utf8_or_refused(digits, tmp_path, monkeypatch):
    path = zip_of(tmp_path / "a.zip", ["fünf/0.png", "二/0.png"], digits[0][0])
    assert digitpad.load_data(path).classes == ("fünf", "二")
    monkeypatch.setattr(Unflagged, "encoding", "cp850")
    with pytest.raises(InputError, match=r"not in UTF-8.*unpack it"):
        digitpad.load_data(zip_of(path, ["fünf/0.png"], digits[0][0]))


def test_an_archive_keeps_names_that_a_disk_would_merge_or_refuse(digits, tmp_path):
    names = ["A/x.png", "a/x.png", "a/X.png", "?/x.png", ":/x.png", "*/x.png"]
    path = zip_of(tmp_path / "a.zip", names, digits[0][0])
    (unpacked := tmp_path / "unpacked").mkdir()
    unpacking.unpack_zip(path, unpacked)
    on_disk = {str(each.relative_to(unpacked)).casefold() for each in unpacked.rglob("*")}
    assert len(on_disk) == 5 + 6
    assert not set("?:*") & set("".join(on_disk))
    data = digitpad.load_data(path)
    assert sorted(labels_of(data)) == sorted(name[0] for name in names)
    assert {"/".join(Path(source).parts[-2:]) for source in data.sources} == set(names)


def test_a_link_in_a_tar_is_named_and_not_followed(digits, tmp_path):
    write_folder(tmp_path / "set", *digits)
    link = tarfile.TarInfo("set/1/other.png")
    link.type, link.linkname = tarfile.SYMTYPE, "3.png"
    with tarfile.open(tmp_path / "a.tar", "w") as archive:
        archive.add(tmp_path / "set", "set")
        archive.addfile(link)
    assert said_of(tmp_path / "a.tar") == "skipped set/1/other.png (a link)"


def test_a_picture_that_a_list_leaves_out_is_named(digits, tmp_path):
    FORMS["labels.csv among the pictures"](tmp_path, *digits)
    (tmp_path / "stray.png").write_bytes(png(digits[0][0]))
    data = digitpad.load_data(tmp_path)
    assert labels_of(data) == digits[1].astype(str).tolist()
    assert "stray.png" in data.changes[0]


def test_a_table_of_labels_that_names_the_pictures_wins_over_their_folders(digits, tmp_path):
    write_folder(tmp_path, digits[0][:6], ["batch a"] * 3 + ["batch b"] * 3)
    (tmp_path / "labels.csv").write_text("batch a\nbatch b\n")  # a list of the classes is not one
    assert digitpad.load_data(tmp_path).classes == ("batch a", "batch b")
    lines = [f"{row}.png,{label}" for row, label in enumerate(digits[1][:6])]
    (tmp_path / "labels.csv").write_text("\n".join(["file,label", *lines]))
    data = digitpad.load_data(tmp_path)
    assert (labels_of(data), data.changes) == (list("504192"), ())


def test_a_twin_may_differ_in_its_last_word_but_not_in_its_split(digits, tmp_path):
    for name in ("set_2828", "set_test"):
        np.savetxt(tmp_path / f"{name}.csv", digits[0].reshape(60, -1), "%d", ",")
    np.savetxt(tmp_path / "set_labels.csv", digits[1], "%d")
    for name in ("set_2828.csv", "set_labels.csv"):
        np.testing.assert_array_equal(digitpad.load_data(tmp_path / name).targets, digits[1])
    assert digitpad.load_data(tmp_path / "set_test.csv").classes == ()


def test_labels_that_two_files_could_own_go_to_neither(digits, tmp_path):
    for name, array in (
        ("set_a", digits[0]),
        ("set_b", digits[0][::-1]),
        ("set_labels", digits[1]),
    ):
        np.save(tmp_path / f"{name}.npy", array)
    with pytest.raises(InputError, match=r"any of set_a\.npy, set_b\.npy.*set_a_labels"):
        digitpad.load_data(tmp_path / "set_b.npy")
    assert len(digitpad.predict(tmp_path / "set_b.npy")) == 60


def test_class_folders_beside_a_test_folder_are_for_training(digits, tmp_path):
    write_folder(tmp_path, digits[0][:40], ["license", "readme"] * 20)
    write_folder(tmp_path / "test", digits[0][40:], ["license", "readme"] * 10)
    parts = [digitpad.load_data(tmp_path, split) for split in ("training", "test")]
    assert [(len(part), part.changes) for part in parts] == [(40, ()), (20, ())]


def test_folders_within_the_classes_are_remarked_on(digits, tmp_path):
    for student in ("a", "b"):
        write_folder(tmp_path / student, *digits)
    assert said_of(tmp_path) == "took a, b for the classes, not the folders in them"


def test_a_list_of_class_names_is_no_twin_of_a_table_with_labels(digits, tmp_path):
    frame(*digits).to_csv(tmp_path / "set_small.csv", index=False, header=False)
    (tmp_path / "set_labels.txt").write_text("\n".join("abcdefghij"))
    np.testing.assert_array_equal(digitpad.load_data(tmp_path / "set_small.csv").targets, digits[1])


def tensors(images, permutation=None):
    kind = pa.fixed_shape_tensor(pa.uint8(), [28, 28], permutation=permutation)
    return pa.ExtensionArray.from_storage(
        kind, pa.FixedSizeListArray.from_arrays(images.ravel(), 784)
    )


IMAGE_COLUMNS = {
    "pictures": lambda x: {"img": [{"bytes": png(image), "path": None} for image in x]},
    "Array2D": lambda x: {"img": x.tolist()},
    "tensors": lambda x: {"img": tensors(x)},
    "permuted tensors": lambda x: {"img": tensors(x.swapaxes(1, 2), [1, 0])},
    "a column a pixel": lambda x: {
        f"p{n}": column for n, column in enumerate(x.reshape(-1, 784).T)
    },
}


@pytest.mark.parametrize("images", IMAGE_COLUMNS)
def test_parquets_metadata_says_which_column_is_the_label(images, digits, tmp_path):
    x, targets = digits[0][:6], [0, 1, 2, 0, 1, 2]
    features = {"garment": {"names": ["hat", "boot", "coat"], "_type": "ClassLabel"}}
    table = pa.table({"age": [7] * 6, "garment": targets, **IMAGE_COLUMNS[images](x)})
    metadata = {"huggingface": json.dumps({"info": {"features": features}})}
    pyarrow.parquet.write_table(table.replace_schema_metadata(metadata), tmp_path / "a.parquet")
    data = digitpad.load_data(tmp_path / "a.parquet")
    np.testing.assert_array_equal(data.images, x)
    assert labels_of(data) == ["hat", "boot", "coat"] * 2


@pytest.mark.parametrize("has_times", [True, False])
def test_quick_draws_files_open_alone_and_together(has_times, tmp_path):
    for word, digit in (("hook", "7"), ("train", "4")):
        drawing = [
            [*stroke.T.tolist(), [0] * len(stroke)][: 2 + has_times] for stroke in DIGITS[digit]
        ]
        line = json.dumps({"word": word, "recognized": True, "drawing": drawing})
        (tmp_path / f"{word}.ndjson").write_text(f"{line}\n{line}\n")
    data = digitpad.load_data(tmp_path / "hook.ndjson")
    np.testing.assert_array_equal(data.images[0], render(DIGITS["7"]))
    data = digitpad.load_data(tmp_path)
    assert (labels_of(data), data.writers) == (["hook", "hook", "train", "train"], None)
