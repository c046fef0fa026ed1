"""An output replaces only an earlier output of its own kind."""

import os
import subprocess
import sys

import numpy as np
import pytest

import digitpad
from digitpad.errors import InputError
from digitpad.store.writing import writing
from tests.support.forms import FORMS, png

QUICK = ["--features", "pixels", "--epochs", "1"]
POSIX = pytest.mark.skipif(sys.platform == "win32", reason="needs links, devices or signals")


@pytest.fixture
def folder(tmp_path, small, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for form in ("npy", "Keras", "Kaggle"):
        FORMS[form](tmp_path, small.images[:40], small.targets[:40])
    for name in ("a.png", "b.png", "picture"):
        (tmp_path / name).write_bytes(png(small.images[0]))
    (tmp_path / "notes.txt").write_text("Dear diary")
    return tmp_path


@pytest.mark.parametrize(
    "command",
    [
        "predict --csv a.png b.png",
        "predict b.png --csv picture",
        "predict b.png --csv notes.txt",
        "predict b.png --kaggle data.csv",
        "predict b.png --csv new.xlsx",
        "predict b.png --csv new.csv --kaggle new.csv",
        "train X_train.npy --out y_train.npy",
        "train X_train.npy --out data.npz",
        "train X_train.npy --out picture",
        "train X_train.npy --out new.onnx",
        "train X_train.npy --out new.JSON",
        "train gone.csv --out data.npz",
    ],
)
def test_anything_else_is_refused_before_the_work(command, folder, cli):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    status, _, message = cli(*command.split())
    assert (status, message.count("\n")) == (2, 1)
    assert "gone.csv" not in message
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize(
    "command",
    ["predict a.png --csv", "predict a.png --kaggle", f"train data.csv {' '.join(QUICK)} --out"],
)
def test_an_empty_file_and_an_earlier_output_are_replaced(command, folder, cli):
    (out := folder / "out").touch()
    for _ in range(2):
        os.utime(out, (0, 0))
        assert cli(*command.split(), out)[0] == 0
        assert out.stat().st_mtime > 0


def test_python_is_as_careful(folder, plain_pixels):
    with pytest.raises(InputError, match="would overwrite"):
        digitpad.save_model(plain_pixels, "data.npz")


@POSIX
def test_links_permissions_and_read_only_files(folder, plain_pixels, handwriting):
    (link := folder / "link.npz").symlink_to(real := folder / "real.npz")
    digitpad.save_model(handwriting, link)
    real.chmod(0o600)
    digitpad.save_model(plain_pixels, link)
    assert (link.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o600)
    real.chmod(0o444)
    with pytest.raises(InputError, match="read-only"):
        digitpad.save_model(handwriting, link)
    np.testing.assert_array_equal(digitpad.load_model(real).weights, plain_pixels.weights)


def test_what_a_kill_left_is_cleared_and_a_living_writer_is_spared(tmp_path):
    left, other = tmp_path / f".{'0a' * 8}.partial", tmp_path / ".film.partial"
    for path in (left, other):
        path.write_bytes(b"half")
    with writing(tmp_path / "slow", None) as slow:
        slow.write(bytes(10**5))
        with writing(tmp_path / "quick", None):
            pass
    assert sorted(path.name for path in tmp_path.iterdir()) == [other.name, "quick", "slow"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("words", ["--help", "predict data.csv --json", "predict a.png"])
def test_a_full_output_is_one_message(words, folder):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        command = [sys.executable, "-m", "digitpad", *words.split()]
        ended = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (ended.returncode, ended.stderr.count("\n")) == (2, 1)
    assert "No space left" in ended.stderr


@POSIX
def test_ctrl_c_during_start_up():
    script = """
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(lambda e, a: e == "import" and a[0] == "numpy" and signal.raise_signal(2))
from digitpad.cli import main
main(["evaluate"])
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (130, "digitpad: interrupted.\n")
