"""What the commands say of forgotten quotes, and of a folder that is one level too deep."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image


@pytest.fixture(autouse=True)
def my_pics(tmp_path, monkeypatch, small):
    monkeypatch.chdir(tmp_path)
    for row in range(30):
        folder = Path("my pics", small.label(row))
        folder.mkdir(parents=True, exist_ok=True)
        Image.fromarray(small.images[row]).save(folder / f"{row}.png")


@pytest.mark.parametrize("command", [["train", "--out", "m.npz"], ["evaluate"], ["predict"]])
def test_words_that_name_a_folder_together_are_to_be_put_in_quotes(cli, command):
    status, _, said = cli(*command, "my", "pics")
    assert status == 2
    assert "no such file or folder: “my”, “pics”" in said
    assert 'in quotes: "my pics"' in said


def test_what_is_missing_is_named_and_quotes_are_advised_only_if_they_would_help(cli):
    status, _, said = cli("train", "my pics", "more", "--out", "m.npz")
    assert (status, said) == (2, "digitpad: There is no such file or folder: “more”.\n")


def test_the_first_word_of_a_models_name_is_told_the_whole(cli, work):
    status, _, said = cli("evaluate", "--model", "Plain", "pixels")
    assert status == 2
    assert 'Did you mean "Plain pixels", in quotes?' in said
    assert "savez" not in said

    work.run(l2=0.1)
    work.run(l2=0.5)
    _, _, said = cli("evaluate", "--model", "Run", "2")
    assert 'the whole name in quotes, such as "Run 1"' in said


def test_only_pictures_without_labels_are_told_of_subfolders(cli, small):
    status, _, said = cli("train", "my pics/1", "--out", "m.npz")
    assert status == 2
    assert "a subfolder for each class" in said

    np.save("images.npy", small.images[:30])
    _, _, said = cli("train", "images.npy", "--out", "m.npz")
    assert said.endswith("so it can only be predicted.\n")
