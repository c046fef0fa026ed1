"""Open any source of data: a file, a folder, arrays, or the MNIST that comes with digitpad."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from digitpad.analysis.clouds import Cloud
from digitpad.dataset import Dataset, Split, Treatment
from digitpad.errors import InputError
from digitpad.files.formats import drawings
from digitpad.files.formats.idx import read_idx
from digitpad.files.formats.raw import Raw
from digitpad.files.places import RESOURCES
from digitpad.files.safety import FileError, decoding, reading
from digitpad.files.store import gallery
from digitpad.ink.strokes import Drawing
from digitpad.reading.model import Model

Source = Mapping[Split | None, Callable[[], Dataset]]
"""How to get each split. A source that names no split has one part, None."""

T = TypeVar("T")
UNTOLD = Treatment()
SMALL = 200_000  # bytes


@contextmanager
def open_data(
    paths: Path | Sequence[Path], treatment: Treatment = UNTOLD, model: Model | None = None
) -> Iterator[Source]:
    """Each split is read when it is first asked for, to suit the model if one is given.

    Several paths are files of drawings, which make one data set.
    """
    from digitpad.files import classwork
    from digitpad.files.finding import Finder  # MNIST alone needs none of the readers
    from digitpad.files.intake import settle

    path, *others = paths = [paths] if isinstance(paths, Path) else paths
    if others and not classwork.are_drawings(paths):
        raise InputError(
            "Only files of drawings (.jsonl) open together. Give one file, or a folder."
        )
    with Finder() as finder:

        def read(split: Split | None) -> Dataset:
            nonlocal treatment
            with finder.reading(path):
                data = settle(
                    name_of(paths) if others else str(path), parts[split](), treatment, model
                )
            treatment = replace(treatment, pictures=data.treatment.pictures)  # for every split
            sources = [finder.shown(source) for source in data.sources]
            problem = finder.shown(data.label_problem)
            return replace(data, split=split, sources=sources, label_problem=problem)

        parts = classwork.parts_of(paths) if others else finder.parts(path)
        yield {split: cache(partial(read, split)) for split in parts}


def name_of(paths: Sequence[Path]) -> str:
    return paths[0].name + f" and {len(paths) - 1:,} more" * (len(paths) > 1)


def read_cloud(path: Path) -> Cloud | None:
    """Its points, if it is a table of two features and a class. Large files are hardly opened."""
    from digitpad.files.finding import Finder
    from digitpad.files.formats import DRAWINGS, PICTURE, TABLE, format_of, tables
    from digitpad.files.intake.points import cloud_in

    with Finder() as finder, finder.reading(path):
        if path.is_dir() or (kind := format_of(path.name)) in (DRAWINGS, PICTURE):
            return None
        is_likely = tables.width_of(path) <= 4 if kind is TABLE else path.stat().st_size < SMALL
        return cloud_in(finder.content(path)) if is_likely else None


def pick(source: Mapping[Split | None, Callable[[], T]], split: Split) -> T:
    """That split; or the validation one for a missing test; or the only part that there is."""
    stand_in: Split = "validation" if split == "test" else split
    for choice in (split, stand_in, *(source if len(source) == 1 else ())):
        if choice in source:
            return source[choice]()
    found = " and ".join(map(str, source))
    raise InputError(f"The data has no {split} split, only {found}; give one of them by itself.")


def from_arrays(
    images: ArrayLike,
    labels: ArrayLike | None = None,
    treatment: Treatment = UNTOLD,
    model: Model | None = None,
) -> Dataset:
    from digitpad.files.intake import settle

    def array(values: ArrayLike) -> np.ndarray:
        with decoding():
            found = np.asarray(values).view()
        found.flags.writeable = False  # so that the data set takes a copy
        return found

    with reading(name := "the arrays", "images of one size"):
        with decoding():
            values = array(images)
            values = values.astype(float) if values.dtype.hasobject else values
        raw = Raw(values, lambda: None if labels is None else array(labels))
        return settle(name, raw, treatment, model)


def treated(read: Callable[[], Dataset], treatment: Treatment) -> Dataset:
    """A data set has been settled already, so only what is asked for is done to it."""
    data = read()
    if treatment.invert:
        data = replace(data, images=~data.images, redraw=None)
    return data.transposed() if treatment.transpose else data


@cache
def read_mnist(split: Split) -> Dataset:
    stem = "train" if split == "training" else "t10k"
    images = read_idx(RESOURCES / "mnist" / f"{stem}-images-idx3-ubyte.gz")
    labels = read_idx(RESOURCES / "mnist" / f"{stem}-labels-idx1-ubyte.gz")
    images.flags.writeable = False  # everyone shares this copy
    return Dataset("MNIST", images, tuple("0123456789"), labels.astype(int), split)


MNIST: Source = {"training": partial(read_mnist, "training"), "test": partial(read_mnist, "test")}


def read_labelled_drawings(path: Path) -> list[Drawing]:
    """The strokes themselves, from a JSON Lines file or a gallery's database."""
    if path.suffix.lower() != gallery.SUFFIX:
        return list(drawings.read_drawings(path, need_labels=True))
    if not (stored := gallery.Gallery(path).drawings()):
        raise FileError(f"{path}: there are no drawings there.")
    return list(stored.values())
