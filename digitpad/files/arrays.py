"""NumPy's .npz and .npy. Images are told from labels by shape, and splits by name."""

import math
import re
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO

import numpy as np
from numpy.lib import format as npy
from numpy.typing import ArrayLike

from digitpad import progress
from digitpad.engine.arrays import PIXELS, SIDE, Array
from digitpad.engine.dataset import Dataset, Split
from digitpad.errors import InputError
from digitpad.files.safety import MAX_UNPACKED, check_rows, check_size, reading
from digitpad.files.values import label_text, one_hot_labels, pick_split, split_of, to_images

Shape = tuple[int, ...]

IMAGE_SHAPES = {(PIXELS,), (SIDE, SIDE), (SIDE, SIDE, 1), (1, SIDE, SIDE)}
SHAPES_IN_WORDS = "N×784, N×28×28 or N×28×28×1"


def checked_shape(file: IO[bytes], stored: int) -> Shape:
    """The shape in an array's header, once it is known to be safe to load."""
    is_first_version = npy.read_magic(file) == (1, 0)
    read_header = npy.read_array_header_1_0 if is_first_version else npy.read_array_header_2_0
    shape, _, dtype = read_header(file)
    if dtype.hasobject:
        raise InputError(
            "it holds pickled Python objects, which are never loaded; "
            "save plain numbers or text, for instance with y.astype(str)."
        )
    check_size(size := math.prod(shape) * max(dtype.itemsize, 1))
    if size > stored:
        raise EOFError
    return shape


def npz_shapes(path: Path, limit: int = MAX_UNPACKED) -> dict[str, Shape]:
    with zipfile.ZipFile(path) as archive:
        check_size(sum(member.file_size for member in archive.infolist()), limit)
        shapes = {}
        for member in archive.infolist():
            with archive.open(member) as file:
                shapes[member.filename.removesuffix(".npy")] = checked_shape(file, member.file_size)
        return shapes


def read_npz(path: Path, split: Split) -> Dataset:
    shapes = npz_shapes(path)
    images, labels, part = choose_arrays(shapes, split, IMAGE_SHAPES.__contains__)
    with np.load(path, allow_pickle=False) as arrays:
        data = from_arrays(str(path), arrays[images], arrays[labels] if labels else None)
    return replace(data, split=part)


def read_npy(path: Path, split: Split) -> Dataset:
    """Images, with the labels of a file beside them: x_train.npy goes with y_train.npy."""
    twin = re.sub(r"(?<![a-z])x(?![a-z])", "y", path.name.lower()).replace("images", "labels")
    twins = [p for p in path.parent.iterdir() if p.name.lower() == twin != path.name.lower()]
    return from_arrays(str(path), map_npy(path), map_npy(twins[0]) if twins else None)


def map_npy(path: Path) -> Array:
    with reading(path, "a NumPy file"):
        with path.open("rb") as file:
            checked_shape(file, path.stat().st_size)
        return np.asarray(np.load(path, mmap_mode="r", allow_pickle=False))


def choose_arrays(
    shapes: Mapping[str, Shape], split: Split, is_image: Callable[[Shape], bool]
) -> tuple[str, str | None, Split | None]:
    """The names of the images and of their labels, and their split if both are there."""
    candidates = [name for name, shape in shapes.items() if is_image(shape[1:])]
    if not candidates:
        found = ", ".join(
            f"{name} is {'×'.join(map(str, shape))}" for name, shape in shapes.items()
        )
        raise InputError(f"no array in it is {SHAPES_IN_WORDS} ({found[:200] or 'it is empty'}).")
    images, part = pick_split(candidates, split, "arrays of images")
    check_rows(shapes[images][0])
    others = [n for n in shapes if n not in candidates and split_of(n) == split_of(images)]
    named = [name for name in others if re.search(r"^y|_y$|label|target", name, re.IGNORECASE)]
    fitting = [name for name in others if shapes[images][0] in shapes[name]]
    labels = [name for name in named if name in fitting] or named or fitting
    if part:
        labels = [name for name in labels if "val" not in name.lower()]
    if len(labels) > 1:
        raise InputError(f"any of {', '.join(labels)} could be the labels; keep just one.")
    return images, next(iter(labels), None), part


def from_arrays(name: str, images: ArrayLike, labels: ArrayLike | None = None) -> Dataset:
    with reading(name, "an array of images"):
        values = np.asarray(images)
        if values.shape in ((PIXELS,), (SIDE, SIDE)):
            values = values[None]
        if values.shape[1:] not in IMAGE_SHAPES:
            shape = "×".join(map(str, values.shape))
            raise InputError(f"the images’ shape is {shape}, not {SHAPES_IN_WORDS}.")
        if values.dtype.kind not in "buif":
            raise InputError("the pixels are not numbers.")
        check_rows(len(values))

        def chunks() -> Iterator[tuple[Array, Sequence[int]]]:
            for start in range(0, len(values), 2048):
                progress.report("Reading images", start / len(values))
                chunk = values[start : start + 2048].reshape(-1, PIXELS)
                yield chunk, range(start + 1, start + 2049)

        texts = None if labels is None else array_labels(np.asarray(labels))
        return Dataset.of(name, to_images(chunks()), texts)


def array_labels(labels: Array) -> list[str]:
    check_rows(max(labels.shape, default=1))
    if labels.ndim == 2 and min(labels.shape) > 1:
        names = [str(column) for column in range(labels.shape[1])]
        return one_hot_labels(labels, names, range(1, len(labels) + 1))
    check_rows(labels.size)
    spellings, which = np.unique(labels.ravel().astype(str), return_inverse=True)
    texts = [label_text(spelling) or "" for spelling in spellings]
    result = [texts[number] for number in which.tolist()]
    if "" in texts:
        raise InputError(f"row {result.index('') + 1:,}: the label is missing.")
    return result
