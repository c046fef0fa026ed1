"""Bad files get one message with the file, the row and the cause; never a traceback."""

import gc
import gzip
import json
import pickle
import struct
import tarfile
import tracemalloc
import zipfile
import zlib
from contextlib import suppress
from io import BytesIO

import numpy as np
import openpyxl
import pandas as pd
import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from digitpad import load_data
from digitpad.errors import InputError
from digitpad.ink.strokes import MAX_POINTS, Drawing
from digitpad.store.gallery import Gallery
from tests.support.drawings import DIGITS, write_jsonl
from tests.support.forms import FORMS, KAGGLE, idx_bytes
from tests.support.photos import saved


def table(*rows, header=("label", *KAGGLE)):
    return "\n".join(",".join(map(str, row)) for row in (header, *rows) if row).encode()


def row(label=1, pixel=200, width=784):
    return [label, *[0] * 300, pixel, *[0] * (width - 301)]


def drawing(**record):
    return b'{"strokes": []}\n' + json.dumps(record).encode()


def npz(**arrays):
    np.savez(file := BytesIO(), **arrays)
    return file.getvalue()


def npy_claiming(*shape):
    header = {"descr": "|u1", "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(file := BytesIO(), header)
    return file.getvalue()


def zipped(name, content):
    with zipfile.ZipFile(file := BytesIO(), "w") as archive:
        archive.writestr(name, content)
    return file.getvalue()


def png_claiming(side):
    small = saved(Image.new("L", (1, 1)))
    chunk = b"IHDR" + struct.pack(">II", side, side) + small[24:29]
    return small[:12] + chunk + struct.pack(">I", zlib.crc32(chunk)) + small[33:]


def tar_claiming(size):
    member = tarfile.TarInfo("a.csv")
    member.size = size
    return member.tobuf() + bytes(2048)


def nested_zip(depth):
    return zipped("a.zip", nested_zip(depth - 1)) if depth else zipped("a.csv", table(row()))


def sparse_workbook():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(file := BytesIO())
    return file.getvalue()


def parquet_of(rows):
    return pd.DataFrame({"label": np.zeros(rows, np.uint8)}).to_parquet()


IMAGES = np.zeros((3, 28, 28), np.uint8)

BAD = [
    ("a.csv", table(row(), row(width=700), row()), "row 3 has 701 columns instead of 785"),
    ("a.csv", table(row(width=700), row(), row(), header=()), "row 1 has 701 columns"),
    ("a.csv", table([1, 0, 0], row(), row(), header=()), "row 1 has 3 columns"),
    ("a.csv", table(row(), row(width=785), row()), "row 3 has 786 columns"),
    ("a.csv", table(row(), row(pixel="ink")), "row 3, column 302: “ink” is not a number"),
    ("a.csv", table(row(pixel="ink"), row(), header=()), "row 1, column 302"),
    ("a.csv", table(row(), row(pixel="")), "row 3, column 302: an empty cell"),
    ("a.csv", table(row(), row(pixel="NaN")), "row 3: a pixel is NaN"),
    ("a.csv", table(row(), row(label="")), "row 3: the label is missing"),
    ("a.csv", table(row(), row(label="#DIV/0!")), "row 3: the label is missing"),
    ("a.csv", table(*[row(width=783)] * 3, header=()), "a label and 783 pixels"),
    ("a.csv", table(row(), row(pixel=256)), "row 3: a pixel is 256"),
    ("a.csv", table(row(pixel=-1), row(), row()), "row 2: a pixel is -1"),
    ("a.csv", table(row(pixel=0.5), row(pixel=0.9), row(pixel=7)), "row 4: a pixel is 7, but"),
    ("a.csv", table(row(), row(pixel=0.5), row()), "row 3: it runs from 0 to 1, but"),
    ("a.csv", table(row(pixel=9), row(pixel=16), row(pixel=900)), "row 4: a pixel is 900"),
    ("a.csv", table(*[row(width=700)] * 3, header=()), "3 rows of 701 columns"),
    ("a.csv", table(row(width=700), header=("label", *KAGGLE[:700])), "700 pixel columns"),
    ("a.csv", table(row(0), row(0), header=()), "label could be at the start"),
    ("a.csv", table([*row(), 1], header=("kind", *KAGGLE, "age")), "any of kind, age"),
    ("a.csv", table(*(row(label) for label in range(300))), "300 classes"),
    ("a.csv", table(), "header but no rows"),
    ("a.csv", b"name,age\nx,1\n", "2 columns"),
    ("a.csv", b"", "empty"),
    ("a.csv", b"\n \n", "empty"),
    ("a.csv", table(row("é")).decode().encode("cp1252"), "UTF-8"),
    ("a.csv.gz", gzip.compress(table(*[row()] * 50))[:-20], "cut short"),
    ("a.csv.gz", gzip.compress(b"0," * 20_000_000), "row 1 is longer"),
    ("a.zip", zipped("a.csv", table(row()))[:-30], "cut short"),
    ("a.docx", b"words", "does not end like data"),
    ("a.pdf", b"%PDF-1.7", "a PDF. Export its page"),
    ("a.png", b"%PDF-1.7", "a PDF. Export its page"),
    ("mnist.pkl.gz", gzip.compress(pickle.dumps([1], 2)), "pickle"),
    ("data_batch_1", pickle.dumps({"data": 1}), "pickle"),
    ("a.npy", pickle.dumps(IMAGES), "pickle"),
    ("a.pt", zipped("archive/data.pkl", b"x"), "pickle"),
    *(
        (f"a{ending}", b"version https://git-lfs.github.com/spec/v1\n", "never downloaded")
        for ending in (".mat", ".csv", ".parquet", ".png", ".zip", "-idx3-ubyte.gz")
    ),
    ("a.mat", b"# Created by Octave 8.4\n# name: X\n# type: matrix\n", "Octave.* -v7"),
    ("a.mat", b"MATLAB 7.3 MAT-file".ljust(600), "MATLAB 7.3.* -v7"),
    ("a.arff", b"% about it\n@RELATION mnist\n", "ARFF.* CSV"),
    ("a.csv", b"<!DOCTYPE html><html>", "web page"),
    ("a.tar", tar_claiming(5 * 10**9), "limit of 4 GB"),
    ("a.zip", nested_zip(12), "archive of archives"),
    ("a.zip", zipped("notes.md", b"x"), "no pictures and no data"),
    ("a.xlsx", zipped("x", b"x"), "not a workbook"),
    ("a.xlsx", sparse_workbook(), "more memory than the limit"),
    ("a.parquet", parquet_of(1_000_001), "more rows than the limit"),
    ("a-idx3-ubyte", idx_bytes(IMAGES)[:-1], "promises 3 rows, but it is cut short"),
    ("a-idx3-ubyte", struct.pack(">4I", 0x803, 2**32 - 1, 28, 28), "limit"),
    ("a-idx3-ubyte", struct.pack(">4I", 0x803, 999_999, 28, 28), "cut short"),
    ("a-idx3-ubyte", struct.pack(">4I", 0x803, 1, 60_000, 60_000), "cut short"),
    ("a-idx1-ubyte", idx_bytes(np.arange(3)), "images that go with"),
    ("a.npz", npz(X=IMAGES, y=[1, 2]), "3 images but 2 labels"),
    ("a.npz", npz(X=IMAGES, y=[1, np.nan, 2]), "row 2: the label is missing"),
    ("a.npz", npz(X=IMAGES, y=np.array([1, "a", None])), "pickled"),
    ("a.npz", npz(X=np.zeros((5, 32, 20))), "X is 5×32×20"),
    ("a.npz", npz(a=IMAGES, b=IMAGES), "several arrays"),
    ("a.npz", zipped("X.npy", npy_claiming(10**9, 784)), "limit"),
    ("a.npz", zipped("X.npy", npy_claiming(900_000, 784)), "cut short"),
    ("a.npy", npy_claiming(10**9, 784), "limit"),
    ("a.mat", b"not a MATLAB file" * 20, "not a MATLAB file"),
    ("a.png", b"not a picture", "not a PNG"),
    ("a.png", png_claiming(12_000), "megapixels"),
    ("a.png", png_claiming(60_000), "megapixels"),
    ("a.jsonl", b'{"strokes": []}\n{"strokes": [[[1', "row 2: it is cut off"),
    ("a.jsonl", b'{"strokes": []}\n{strokes}', "row 2: it is not JSON"),
    ("a.jsonl", drawing(label="1"), "row 2: each line must be one drawing"),
    ("a.jsonl", drawing(strokes=[[[1, 2, 3], [4, 5, 6]]]), r"row 2: .* \[x, y\]"),
    ("a.jsonl", drawing(strokes=[[[1, float("nan")]]]), "row 2: a coordinate"),
    ("a.jsonl", drawing(strokes=[[[1, 2]] * (MAX_POINTS + 1)]), "row 2: .* limit"),
]


@pytest.mark.parametrize(("name", "content", "cause"), BAD, ids=[cause for *_, cause in BAD])
def test_the_message_names_the_file_and_the_cause(name, content, cause, tmp_path):
    (tmp_path / name).write_bytes(content)
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=f"{name}: .*{cause}"):
            load_data(tmp_path / name, "training")
        assert tracemalloc.get_traced_memory()[1] < 50e6  # refused before any claimed size is taken
    finally:
        tracemalloc.stop()


def test_a_missing_file_and_an_empty_folder(tmp_path):
    with pytest.raises(InputError, match=r"gone\.csv: it cannot be read"):
        load_data(tmp_path / "gone.csv", "test")
    with pytest.raises(InputError, match="no pictures"):
        load_data(tmp_path, "test")


def picture(suffix):
    def write(folder, images, labels):
        Image.fromarray(255 - images[0]).resize((40, 40)).save(folder / f"a{suffix}")
        return folder / f"a{suffix}"

    return write


def gallery(folder, images, labels):
    Gallery(folder / "a.sqlite").add([Drawing(DIGITS["1"], "1")])
    return folder / "a.sqlite"


WRITERS = {
    name: FORMS[name]
    for name in (
        "Kaggle",
        "Colab",
        "spreadsheet",
        "gzipped",
        "zipped",
        "IDX images",
        "Keras",
        "npy",
        "Hugging Face",
        "tar",
        "mat",
    )
} | {
    "drawings": lambda folder, *_: write_jsonl(folder / "a.jsonl", [("1", DIGITS["1"])]),
    "gallery": gallery,
    **{suffix: picture(suffix) for suffix in (".png", ".jpg", ".tif")},
}


@pytest.mark.parametrize("form", WRITERS)
def test_damaged_files_give_data_or_our_own_error(form, tmp_path, small):
    path = WRITERS[form](tmp_path, small.images[:4], small.targets[:4])
    whole = path.read_bytes()
    places = st.integers(0, min(len(whole), 300) - 1) | st.integers(0, len(whole) - 1)

    @given(st.dictionaries(places, st.integers(0, 255), max_size=3), st.none() | places)
    def damage(changes, cut):
        path.write_bytes(bytes(changes.get(i, byte) for i, byte in enumerate(whole[:cut])))
        with suppress(InputError):
            data = load_data(path, "training")
            assert (data.images.shape, data.images.dtype) == ((len(data), 28, 28), np.uint8)

    damage()


@pytest.mark.skipif(psutil.MACOS, reason="macOS does not list a process's mapped files")
@pytest.mark.parametrize("form", ["Kaggle", "IDX images", "Keras", "npy", "tar", "gallery", ".tif"])
def test_a_file_is_let_go_as_soon_as_it_is_read(form, tmp_path, small):
    """Windows would not let the user save over it otherwise."""
    path = WRITERS[form](tmp_path, small.images[:4], small.targets[:4])
    gc.disable()
    try:
        data = load_data(path, "training")
        process = psutil.Process()
        held = [file.path for file in (*process.open_files(), *process.memory_maps())]
    finally:
        gc.enable()
    assert len(data) > 0
    assert not [name for name in held if tmp_path.name in name]


@pytest.mark.parametrize("bug", [AssertionError, ImportError, NameError])
def test_our_bug_is_not_called_damage(bug, tmp_path, small, monkeypatch):
    def fail(*_, **__):
        raise bug

    monkeypatch.setattr(Image, "open", fail)
    with pytest.raises(bug):
        load_data(picture(".png")(tmp_path, small.images, None))


@pytest.mark.parametrize("bug", [KeyError, TypeError, ValueError])
def test_nor_is_a_slip_outside_a_library(bug, tmp_path, small, monkeypatch):
    def fail(*_):
        raise bug

    monkeypatch.setattr("digitpad.data.intake.levels.scale_of", fail)
    with pytest.raises(bug):
        load_data(FORMS["Kaggle"](tmp_path, small.images[:3], small.targets[:3]))


def test_an_archive_cannot_write_outside_its_folder_and_leaves_nothing(tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(scratch))
    (tmp_path / "a.zip").write_bytes(zipped("../../a.csv", table(row(1), row(2))))
    assert load_data(tmp_path / "a.zip").classes == ("1", "2")
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["a.zip", "scratch"]


def test_a_message_names_a_member_by_its_archive(tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped("b.csv", table(row(), row(pixel="x"))))
    with pytest.raises(InputError, match=r"a\.zip.*: row 3, column 302") as caught:
        load_data(tmp_path / "a.zip")
    assert "digitpad-" not in str(caught.value)
