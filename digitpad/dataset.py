"""Images with text labels."""

import unicodedata
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Literal, Self

import numpy as np

from digitpad.engine.arrays import PIXELS, SIDE, Array
from digitpad.engine.fast.blocks import map_rows, spread_sample
from digitpad.errors import InputError
from digitpad.treatments import ReadAs, Treatment

Split = Literal["training", "validation", "test"]
Rows = Literal["test", "validation", "training", "all"]  # which of them to score

MAX_CLASSES = 250
UNLABELLED = -1
HOW_TO_LABEL_PICTURES = (
    "To label pictures, put them in a subfolder for each class, "
    "and use the folder that holds those subfolders."
)
MNIST_BRIGHTNESS = 35
MNIST_FINGERPRINT = "890d5c5d"


@dataclass(frozen=True, eq=False)
class Edited:
    """The way back from an edited data set to the rows that it was made of."""

    original: "Dataset"
    """The rows of the files."""
    fingerprint: str
    """The fingerprint of `original`, with the pen that data sets are first drawn with."""
    whole: "Dataset"
    """The original's rows, and after them those of any sheets that were added."""
    rows: Array
    """Each edited row's number in `whole`."""
    names: Mapping[str, str]
    """The new name of each class that has one."""


@dataclass(frozen=True, eq=False)
class Dataset:
    """Images of 28 × 28 bytes, each with a label or none, and how they came to be read."""

    name: str
    images: Array
    classes: tuple[str, ...]
    targets: Array
    """Each row's place in `classes`, or UNLABELLED."""
    split: Split | None = None
    """Which part this is, where its source names its parts."""
    sources: Sequence[str] = ()
    """Each row's own file, where it has one."""
    treatment: Treatment = field(default_factory=Treatment)
    """What was done to the stored values."""
    changes: tuple[str, ...] = ()
    """What was done to the stored values and what was skipped, in words for the user."""
    unused_files: Mapping[str, str] = field(default_factory=dict)
    """Why each file that lies among the data gave no rows, such as "it is empty"."""
    read_as: ReadAs = field(default_factory=ReadAs)
    """What a model of these rows is to remember."""
    seems_transposed: bool = False
    """The images are digits only when transposed, but no labels prove that they are digits."""
    label_problem: str = ""
    """Why it has no labels, where its source has some that cannot be used."""
    redraw: Callable[[float], Array] | None = None
    """The images with a pen of any width, where they were drawn from strokes or traced."""
    side: int = SIDE
    """How many pixels wide the images were as they were stored."""
    writers: Array | None = None
    """Each row's writer, or None unless the rows have several writers."""
    sole_writer: str = ""
    """Who made every row, where that is one known writer."""
    namesakes: Mapping[str, str] = field(default_factory=dict)
    """The name that a writer's file states, where other writers' files state it too."""
    strokes: Sequence[Sequence[Array] | None] = ()
    """Each row's strokes, or None for a row that has none. It is empty if no row has any."""
    was_checked: Sequence[bool] = ()
    """In cleaned data, whether the user had relabelled or kept each row before saving it."""
    mended_count: int = 0
    """In cleaned data, how many rows the user had relabelled or dropped before saving it."""
    edited: Edited | None = None
    """Where the rows came from, if the user's edits have changed them."""

    @classmethod
    def of(cls, name: str, images: Array, labels: Sequence[str | None] | None = None) -> Self:
        if labels is None:
            return cls(name, images, (), np.full(len(images), UNLABELLED))
        if len(labels) != len(images):
            raise InputError(f"there are {len(images):,} images but {len(labels):,} labels.")
        classes = in_order(label for label in set(labels) if label is not None)
        number = {None: UNLABELLED} | {label: i for i, label in enumerate(classes)}
        return cls(name, images, classes, np.array([number[label] for label in labels], int))

    def __len__(self) -> int:
        return len(self.targets)

    def label(self, row: int) -> str | None:
        return None if self.targets[row] == UNLABELLED else self.classes[self.targets[row]]

    def take(self, rows: Array) -> Self:
        """A data set of these rows alone, with only their images, labels and writers."""
        return replace(
            self,
            images=self.images[rows],
            targets=self.targets[rows],
            writers=None if self.writers is None else self.writers[rows],
            sources=(),
            redraw=None,
            strokes=(),
            was_checked=(),
            edited=None,
        )

    def keeping(self, rows: Array) -> Self:
        """As `take`, but the rows keep their files and strokes, and any pen can draw them."""
        draw = self.redraw
        kept = replace(
            self.take(rows),
            sources=self.sources and [self.sources[row] for row in rows],
            strokes=self.strokes and [self.strokes[row] for row in rows],
            was_checked=self.was_checked and [self.was_checked[row] for row in rows],
            redraw=cache(lambda pen: draw(pen)[rows]) if draw else None,
        )
        return kept if kept.writers is None else kept.written_by(kept.writers.tolist())

    def written_by(self, writers: Sequence[str]) -> Self:
        if len(set(writers)) > 1:
            return replace(self, writers=np.array(writers), sole_writer="")
        return replace(self, writers=None, sole_writer=writers[0] if writers else "")

    def writer_names(self) -> list[str]:
        """Each row's writer. Where none is known, the data set's own name stands in."""
        if self.writers is None:
            return [self.sole_writer or self.short_name] * len(self)
        return list(self.writers.tolist())

    @cached_property
    def hands(self) -> Array | None:
        """Each row's writer, with namesakes as one, since they may be one person.

        A score on new writers must keep each hand's rows together. None stands for one hand.
        """
        if self.writers is None or not self.namesakes:
            return self.writers
        hands = [self.namesakes.get(name, name) for name in self.writers.tolist()]
        return np.array(hands) if len(set(hands)) > 1 else None

    @property
    def unedited(self) -> "Dataset":
        return self.edited.original if self.edited else self

    def transposed(self) -> Self:
        def turned(images: Array) -> Array:
            return np.ascontiguousarray(images.swapaxes(1, 2))

        def with_axes_swapped(drawing: Sequence[Array] | None) -> Sequence[Array] | None:
            return None if drawing is None else [stroke[:, ::-1] for stroke in drawing]

        draw = self.redraw
        redraw = cache(lambda pen: turned(draw(pen))) if draw else None
        strokes = [with_axes_swapped(drawing) for drawing in self.strokes]
        return replace(self, images=turned(self.images), redraw=redraw, strokes=strokes)

    def inverted(self) -> Self:
        return replace(self, images=~self.images, redraw=None, strokes=())

    def drawn_with(self, pen: float) -> Self:
        images = self.redraw(pen) if self.redraw else self.images
        return self if images is self.images else replace(self, images=images)

    def renamed(self, names: Mapping[str, str]) -> Self:
        """The data set with some classes under new names. Two that get one name are merged."""
        new_names = [names.get(label, label) for label in self.classes]
        return replace(self, classes=tuple(new_names)).with_classes(in_order(new_names))

    def with_classes(self, classes: tuple[str, ...]) -> Self:
        """The same rows and labels, numbered by another list of classes that has those labels."""
        place_of = {label: place for place, label in enumerate(classes)}
        places = [place_of.get(label, UNLABELLED) for label in self.classes]
        places.append(UNLABELLED)  # as an index it is −1, so it picks this entry and stays itself
        return replace(self, classes=classes, targets=np.array(places)[self.targets])

    def targets_among(self, classes: Sequence[str]) -> Array:
        """Each row's place in another list of classes, or UNLABELLED if it has none there."""
        if not self.classes:
            unlabelled = f"{self.name}: it has no labels, so it can only be predicted."
            if self.sources and not self.strokes:  # its rows are files of pictures
                unlabelled += f" {HOW_TO_LABEL_PICTURES}"
            raise InputError(self.label_problem or unlabelled)
        missing = np.flatnonzero(self.targets == UNLABELLED)
        if missing.size:
            raise InputError(f"{self.name}: row {missing[0] + 1:,} has no label.")
        # A model's file may spell an accent apart from its letter, as macOS names its folders.
        place_of = {unicodedata.normalize("NFC", label): at for at, label in enumerate(classes)}
        places = [place_of.get(unicodedata.normalize("NFC", c), UNLABELLED) for c in self.classes]
        return np.array(places)[self.targets]

    @cached_property
    def fingerprint(self) -> str:
        """A checksum that tells data sets apart by their content, whatever form they came in."""
        labels = repr(self.classes).encode() + self.targets.astype("<i2").tobytes()
        checksum = zlib.crc32(labels)
        checksum = zlib.crc32(np.ascontiguousarray(self.images).data, checksum)
        return f"{checksum:08x}"

    @cached_property
    def keys(self) -> Array:
        return keys_of(self.images)

    @property
    def short_name(self) -> str:
        """The name without its folders, which a model that is passed on should not give away."""
        if self.is_mnist:
            return "MNIST"
        return self.name.replace("\\", "/").rstrip("/").split("/")[-1]

    @property
    def is_mnist(self) -> bool:
        """Whether it is MNIST's training split, edited or not."""
        if self.edited:
            return self.edited.original.is_mnist
        return len(self) == 60_000 and self.fingerprint == MNIST_FINGERPRINT

    @cached_property
    def brightness(self) -> float:
        """The mean image's squared length, relative to MNIST's. Brighter data is steeper."""
        if not len(self):
            return 0.0
        mean_image = spread_sample(self.images, 500).mean(axis=0) / 255
        return float((mean_image**2).sum() / MNIST_BRIGHTNESS)


def keys_of(images: Array) -> Array:
    """A 64-bit number for each image, the same only for equal ones. Model files store these."""
    # It is a polynomial hash of the pixels, four at a time. The products wrap around at 2⁶⁴.
    words = np.ascontiguousarray(images).reshape(-1, PIXELS).view("<u4")
    powers = np.full(words.shape[1], 0x9E3779B97F4A7C15, np.uint64).cumprod()
    return map_rows(lambda part: part @ powers, words, 4096)


def in_order(labels: Iterable[str]) -> tuple[str, ...]:
    """The distinct labels: whole numbers by value, then the rest by their text."""
    distinct = set(labels)
    if len(distinct) > MAX_CLASSES:
        raise InputError(f"there are {len(distinct):,} classes; the limit is {MAX_CLASSES}.")
    numbers = [label for label in distinct if label.isdecimal()]
    numbers.sort(key=lambda label: (len(label), label))  # so 9 comes before 10
    return *numbers, *sorted(distinct.difference(numbers))
