"""Images with text labels."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.engine.blocks import spread_sample
from digitpad.errors import InputError

Split = Literal["training", "test"]

MAX_CLASSES = 250
UNLABELLED = -1
MNIST_FINGERPRINT = "890d5c5d"


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    images: Array
    classes: tuple[str, ...]
    targets: Array
    """Each row's place in `classes`, or UNLABELLED."""
    split: Split | None = None
    """Which part this is, where the source holds both."""
    sources: Sequence[str] = ()
    """Each row's own file, where it has one."""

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
        return replace(self, images=self.images[rows], targets=self.targets[rows], sources=())

    def transposed(self) -> Self:
        return replace(self, images=np.ascontiguousarray(self.images.swapaxes(1, 2)))

    def targets_among(self, classes: Sequence[str]) -> Array:
        """Each row's place in another list of classes, or UNLABELLED if it has none there."""
        if not self.classes:
            raise InputError(f"{self.name}: it has no labels, so it can only be predicted.")
        if (missing := np.flatnonzero(self.targets == UNLABELLED)).size:
            raise InputError(f"{self.name}: row {missing[0] + 1:,} has no label.")
        places = [classes.index(c) if c in classes else UNLABELLED for c in self.classes]
        return np.array(places)[self.targets]

    @cached_property
    def fingerprint(self) -> str:
        """Tells data sets apart by their content, whatever file or form they came in."""
        labels = repr(self.classes).encode() + self.targets.astype("<i2").tobytes()
        return f"{zlib.crc32(np.ascontiguousarray(self.images).data, zlib.crc32(labels)):08x}"

    @property
    def is_mnist(self) -> bool:
        return len(self) == 60_000 and self.fingerprint == MNIST_FINGERPRINT

    @cached_property
    def brightness(self) -> float:
        """The mean image's squared length, relative to MNIST's. Brighter data is steeper."""
        mean = spread_sample(self.images, 500).mean(axis=0) / 255 if len(self) else np.zeros(1)
        return float((mean**2).sum() / 35)


def in_order(labels: Iterable[str]) -> tuple[str, ...]:
    """The distinct labels: whole numbers by value, then the rest by their text."""
    distinct = set(labels)
    if len(distinct) > MAX_CLASSES:
        raise InputError(f"there are {len(distinct):,} classes; the limit is {MAX_CLASSES}.")
    return tuple(sorted(distinct, key=lambda c: (not c.isdecimal(), c.isdecimal() * len(c), c)))


def shuffle_evenly(targets: Array, seed: int) -> Array:
    """A random order of the rows in which any first few, or last few, keep the classes' shares."""
    shuffled = np.random.default_rng(seed).permutation(len(targets))
    by_class = shuffled[np.argsort(targets[shuffled], kind="stable")]
    sizes = np.bincount(targets)
    rank = np.arange(len(targets)) - np.repeat(sizes.cumsum() - sizes, sizes)
    return np.asarray(by_class[np.argsort(rank / np.repeat(sizes, sizes), kind="stable")])
