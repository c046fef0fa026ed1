"""A folder of pictures, with a subfolder per class, and perhaps `train` and `test` above those."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from digitpad import progress
from digitpad.engine.arrays import SIDE
from digitpad.engine.dataset import Dataset, Split
from digitpad.errors import InputError
from digitpad.files.pictures import SUFFIXES, read_picture
from digitpad.files.safety import check_rows
from digitpad.files.values import label_text, pick_split

SPLIT_FOLDERS = ("train", "training", "test", "testing")


def read_picture_folder(root: Path, split: Split) -> Dataset:
    folder, part = root, None
    names = [entry.name for entry in visible(root) if entry.is_dir()]
    splits = [name for name in names if name.lower() in SPLIT_FOLDERS]
    # Beside other folders of pictures, a lone "train" is a class, like "bus" and "car".
    if splits and (len(splits) > 1 or len(names) == 1 or has_subfolders(root / splits[0])):
        name, part = pick_split(splits, split, "folders")
        folder = root / name
    classes = [entry for entry in visible(folder) if entry.is_dir()]
    found = [
        (path, label_text(entry.name) or entry.name)
        for entry in classes
        for path in pictures_under(entry)
    ]
    loose = [path for path in visible(folder) if is_picture(path)]
    if found and loose:
        raise InputError(f"{loose[0].name} is in no class’s folder; move it into one, or out.")
    paths = [path for path, _ in found] or loose
    if not paths:
        raise InputError("it holds no pictures and no IDX files.")
    check_rows(len(paths))
    images = np.empty((len(paths), SIDE, SIDE), np.uint8)
    data = Dataset.of(str(root), images, [label for _, label in found] or None)
    for row, path in enumerate(paths):
        progress.report(f"Reading {root.name}", row / len(paths))
        images[row] = read_picture(path, path)
    return replace(data, split=part, sources=[str(path) for path in paths])


def visible(folder: Path) -> list[Path]:
    """A folder's entries, with 2.png before 10.png."""
    entries = [entry for entry in folder.iterdir() if not entry.name.startswith((".", "__MACOSX"))]
    return sorted(entries, key=lambda entry: (re.sub(r"\d+", pad, entry.name), entry.name))


def has_subfolders(folder: Path) -> bool:
    return any(entry.is_dir() for entry in visible(folder))


def pad(digits: re.Match[str]) -> str:
    return digits[0].zfill(20)


def is_picture(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES and path.is_file()


def pictures_under(folder: Path) -> Iterator[Path]:
    progress.report()
    for entry in visible(folder):
        if is_picture(entry):
            yield entry
        elif entry.is_dir() and not entry.is_symlink():
            yield from pictures_under(entry)
