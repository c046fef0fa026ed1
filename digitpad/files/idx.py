"""IDX, MNIST's own format: one file of images and one of labels, plain or gzipped."""

import gzip
import math
import re
import struct
from dataclasses import replace
from pathlib import Path

import numpy as np

from digitpad import progress
from digitpad.engine.arrays import SIDE, Array
from digitpad.engine.dataset import Dataset, Split
from digitpad.errors import InputError
from digitpad.files.safety import check_rows, reading
from digitpad.files.values import pick_split, right_way_up

NAME = re.compile(r"(?P<set>.*?)(images|labels)?[-._]?idx(?P<axes>[13])[-._]ubyte(\.gz)?", re.I)


def idx_sets(folder: Path) -> dict[str, dict[int, Path]]:
    """The folder's sets by name, each with its images (3 axes) and its labels (1 axis)."""
    sets: dict[str, dict[int, Path]] = {}
    for path in sorted(folder.iterdir()):  # sorting puts a plain file before its gzipped twin
        if (name := NAME.fullmatch(path.name)) and path.name[0] != "." and path.is_file():
            sets.setdefault(name["set"].rstrip("-._"), {}).setdefault(int(name["axes"]), path)
    return sets


def read_idx_folder(folder: Path, split: Split) -> Dataset:
    sets = idx_sets(folder)
    name, part = pick_split(list(sets), split, "data sets")
    return replace(read_pair(str(folder), sets[name]), split=part)


def read_idx(path: Path, split: Split) -> Dataset:
    """Either file of a pair."""
    name = NAME.fullmatch(path.name)
    assert name  # or this reader would not have been chosen
    pair = idx_sets(path.parent).get(name["set"].rstrip("-._"), {})
    return read_pair(str(path), pair | {int(name["axes"]): path})


def read_pair(name: str, pair: dict[int, Path]) -> Dataset:
    if 3 not in pair:
        raise InputError(f"the images that go with {pair[1].name} are not in its folder.")
    images = right_way_up(read_array(pair[3], (SIDE, SIDE)), pair[3].name)
    labels = [str(label) for label in read_array(pair[1], ()).tolist()] if 1 in pair else None
    return Dataset.of(name, images, labels)


def read_array(path: Path, row_shape: tuple[int, ...]) -> Array:
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    with reading(path, "an IDX file"), opener(path, "rb") as file:
        axes = len(row_shape) + 1
        magic, count, *shape = struct.unpack(f">{axes + 1}I", file.read(4 * (axes + 1)))
        if magic != 0x800 + axes:
            raise InputError(f"it is not an IDX file of {'images' if row_shape else 'labels'}.")
        if tuple(shape) != row_shape:
            raise InputError(f"its images are {shape[0]}×{shape[1]}, not {SIDE}×{SIDE}.")
        check_rows(count)
        # Memory is taken as the data arrives, not on the header's word.
        size, data = count * math.prod(row_shape), bytearray()
        while len(data) <= size and (chunk := file.read(2**20)):
            data += chunk
            progress.report(f"Reading {path.name}", min(len(data) / max(size, 1), 1))
        if len(data) != size:
            cause = "it is cut short" if len(data) < size else "it holds more"
            raise InputError(f"its header promises {count:,} rows, but {cause}.")
        return np.frombuffer(data, np.uint8).reshape(count, *row_shape)
