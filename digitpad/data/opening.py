"""Open any source of data: a file, a folder, arrays, or the MNIST that comes with digitpad."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from digitpad import remarks
from digitpad.data.formats import drawing_files, drawings_database
from digitpad.data.formats.idx import read_idx
from digitpad.data.formats.raw import Raw
from digitpad.data.labels import look_alikes
from digitpad.data.passing_over import listed
from digitpad.data.safety import FileError, decoding, reading
from digitpad.dataset import Dataset, Split
from digitpad.errors import InputError
from digitpad.ink.strokes import Drawing
from digitpad.model.trained import Model
from digitpad.places import RESOURCES
from digitpad.treatments import Treatment

if TYPE_CHECKING:
    from digitpad.data.intake.points import PointTable

Source = Mapping[Split | None, Callable[[], Dataset]]
"""How to get each split. A source that names no split has one part, None."""

T = TypeVar("T")
UNTOLD = Treatment()
MAX_POINT_COLUMNS = 4  # two features, a class, and perhaps the rows' numbers
MAX_POINTS_FILE = 200_000  # bytes
SEEMS_TRANSPOSED = "the images look like digits only when transposed, but no labels prove it."
HOW_TO_TRANSPOSE = (
    "Give --transpose to swap their rows and columns (in Python, transpose=True), or "
    "--no-transpose to leave them."
)


@contextmanager
def open_data(
    paths: Path | Sequence[Path], treatment: Treatment = UNTOLD, model: Model | None = None
) -> Iterator[Source]:
    """A source whose splits are read when first asked for, to match the model's data if given.

    Several paths are files of drawings, which make one data set.
    """
    # These take a while to import, and MNIST needs none of them.
    from digitpad.data.finding import Finder
    from digitpad.data.intake import Intake

    paths = [paths] if isinstance(paths, Path) else paths
    with Finder(paths) as finder:
        parts = finder.find()
        intake = Intake(finder.name, parts, treatment, model)

        def read(split: Split | None) -> Dataset:
            with finder.reading(paths[0]):
                return finder.with_names_shown(intake.read(split))

        yield {split: cache(partial(read, split)) for split in parts}


def read_points(path: Path) -> "PointTable | None":
    """A file's points, if it is a table of two features and a class. A large one is not opened."""
    from digitpad.data.finding import Finder
    from digitpad.data.formats import DRAWINGS, PICTURE, TABLE, csv_files, format_of
    from digitpad.data.intake.points import points_in

    kind = format_of(path.name)
    with Finder([path]) as finder, finder.reading(path):
        if path.is_dir() or kind in (DRAWINGS, PICTURE):
            return None
        if kind is TABLE:
            could_be_points = csv_files.width_of(path) <= MAX_POINT_COLUMNS
        else:
            could_be_points = path.stat().st_size < MAX_POINTS_FILE
        return points_in(finder.content(path)) if could_be_points else None


def pick(source: Mapping[Split | None, Callable[[], T]], split: Split) -> T:
    """Read a split. The validation split stands in for a missing test, and a lone part for any."""
    if split in source:
        return source[split]()
    if split == "test" and "validation" in source:
        return source["validation"]()
    if len(source) == 1:
        (read,) = source.values()
        return read()
    splits = " and ".join(map(str, source))
    raise InputError(f"The data has no {split} split, only {splits}; give one of them by itself.")


def from_arrays(
    images: ArrayLike,
    labels: ArrayLike | None = None,
    treatment: Treatment = UNTOLD,
    model: Model | None = None,
) -> Dataset:
    """A data set of arrays that are given from Python, which are left as they are."""
    from digitpad.data.intake import Intake

    def array(values: ArrayLike) -> np.ndarray:
        with decoding():
            found = np.asarray(values).view()
        found.flags.writeable = False  # so that the data set takes a copy
        return found

    name = "the arrays"
    with reading(name, "images of one size"):
        with decoding():
            values = array(images)
            values = values.astype(float) if values.dtype.hasobject else values
        raw = Raw(values, lambda: None if labels is None else array(labels))
        return Intake(name, {None: lambda: raw}, treatment, model).read(None)


def treated(read: Callable[[], Dataset], treatment: Treatment) -> Dataset:
    """A data set that has been through the intake, with only what is now asked for done to it."""
    data = read()
    if treatment.invert:
        data = data.inverted()
    if treatment.transpose is not None:
        data = replace(data, seems_transposed=False)
    return data.transposed() if treatment.transpose else data


def say_remarks_on(data: Dataset) -> None:
    """Tell the user what they should hear of a data set before any work on it."""
    say_changes(data.name, data.changes)
    for caution in cautions_on(data):
        remarks.say(f"{data.name}: {caution}")


def say_changes(name: str, changes: Sequence[str]) -> None:
    if changes:
        remarks.say(f"{name}: {'; '.join(changes)}.")


def cautions_on(data: Dataset, how_to_transpose: str = HOW_TO_TRANSPOSE) -> list[str]:
    """What was left as it is stored, though it may not be what the user meant."""
    cautions = [f"{SEEMS_TRANSPOSED} {how_to_transpose}"] if data.seems_transposed else []
    groups = [" and ".join(f"“{label}”" for label in group) for group in look_alikes(data.classes)]
    if groups:
        cautions.append(f"these labels look alike, but stay separate classes: {listed(groups)}.")
    return cautions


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
    if path.suffix.lower() != drawings_database.SUFFIX:
        return list(drawing_files.read_drawings(path, need_labels=True))
    stored, damage = drawings_database.read_database(path)
    if not stored:
        raise FileError(path, "there are no drawings there.")
    if damage:
        say_changes(str(path), [damage])
    return list(stored.values())
