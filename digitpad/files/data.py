"""Open any source of data: a file, a folder, arrays, or the MNIST that comes with digitpad."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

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


@contextmanager
def open_data(
    path: Path, treatment: Treatment = UNTOLD, model: Model | None = None
) -> Iterator[Source]:
    """Each split is read when it is first asked for, to suit the model if one is given."""
    from digitpad.files.finding import Finder  # MNIST alone needs none of the readers
    from digitpad.files.intake import settle

    with Finder() as finder:

        def read(split: Split | None) -> Dataset:
            nonlocal treatment
            with finder.reading(path):
                data = settle(str(path), parts[split](), treatment, model)
            treatment = replace(treatment, pictures=data.treatment.pictures)  # for every split
            sources = [finder.shown(source) for source in data.sources]
            problem = finder.shown(data.label_problem)
            return replace(data, split=split, sources=sources, label_problem=problem)

        parts = finder.parts(path)
        yield {split: cache(partial(read, split)) for split in parts}


def pick(source: Mapping[Split | None, Callable[[], T]], split: Split) -> T:
    """That split; or the validation one for a missing test; or the only part that there is."""
    stand_in: Split = "validation" if split == "test" else split
    for choice in (split, stand_in, *(source if len(source) == 1 else ())):
        if choice in source:
            return source[choice]()
    found = " and ".join(map(str, source))
    raise InputError(f"The data has no {split} split, only {found}; give one of them by itself.")


def read_data(
    path: Path, split: Split, treatment: Treatment = UNTOLD, model: Model | None = None
) -> Dataset:
    with open_data(path, treatment, model) as source:
        return pick(source, split)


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
