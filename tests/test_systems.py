"""What differs on Windows. `scripts/test-windows` runs the whole suite there."""

import subprocess
import sys

import pytest

from digitpad.errors import InputError
from digitpad.store import library
from digitpad.store.model_files import write_model
from digitpad.workspace.train_command import command_line
from tests.support.forms import png

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="it needs Windows")


def test_a_pattern_that_no_shell_expanded(cli, small, tmp_path):
    for name in ("10.png", "2.png", "[1].png"):
        (tmp_path / name).write_bytes(png(small.images[0]))
    _, lines, _ = cli("predict", tmp_path / "*.png", tmp_path / "[1].png", "--json")
    assert [line["source"][len(str(tmp_path)) + 1 :] for line in lines] == [
        "2.png",
        "10.png",
        "[1].png",
        "[1].png",
    ]
    assert "*.jpg" in cli("predict", tmp_path / "*.jpg")[2]


@pytest.mark.parametrize(
    ("word", "quoted"),
    [
        ("--l2=7e-06", "--l2=7e-06"),
        (r"C:\R&D\a.csv", r'"C:\R&D\a.csv"'),
        ("--classes=3,8", '"--classes=3,8"'),
        ("C:\\my data\\", '"C:\\my data\\\\"'),
        (r"C:\Bo's $5\a.csv", r"'C:\Bo''s $5\a.csv'"),
        ("%PATH%.csv", "'%PATH%.csv'"),
    ],
)
def test_a_command_is_quoted_for_windows(word, quoted):
    assert command_line([word], "win32") == quoted


@on_windows
def test_the_command_prompt_takes_it_word_for_word():
    words = [r"C:\R&D\a.csv", "--classes=3,8", "a b", "x^y|z<", "50%"]
    line = command_line([sys.executable, "-c", "import sys; print(sys.argv[1:])", *words])
    assert subprocess.check_output(line, shell=True, text=True).strip() == str(words)


@pytest.mark.parametrize("name", ["CON", "nul", "aux", "com1", "Lpt2.old", "prn "])
def test_a_model_may_have_a_devices_name(name, plain_pixels):
    library.save(plain_pixels, name)
    assert library.paths()[name].name.startswith("%")
    assert library.load(name).recipe == plain_pixels.recipe


@on_windows
def test_a_file_that_another_program_has_open(plain_pixels, tmp_path):
    write_model(plain_pixels, path := tmp_path / "m.npz")
    with path.open("rb"), pytest.raises(InputError, match="another program"):
        write_model(plain_pixels, path)
