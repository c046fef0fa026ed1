"""What is amiss with the writers of a data set, as far as can be told without a model."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from digitpad.data.labels import look_alikes
from digitpad.dataset import UNLABELLED, Dataset
from digitpad.engine.arrays import Array

MOST_TO_NAME = 4
LEAST_SHARE_COPIED = 0.2  # two people may well make a few equal dots or straight lines


class FlagKind(StrEnum):
    COPY = "copy"
    SHARED_NAME = "shared name"
    MISSING_CLASS = "missing class"


@dataclass(frozen=True)
class WriterFlag:
    """Its text is a few words that follow the writer's name."""

    kind: FlagKind
    about: tuple[str, ...]
    """The other writers, or the missing classes."""
    count: int = 0
    """How many of the writer's images the other writers have too."""

    def __str__(self) -> str:
        if self.kind is FlagKind.SHARED_NAME:
            return f"shares a name with {a_few(self.about, 'and')}"
        if self.kind is FlagKind.COPY:
            return f"{self.count:,} the same as those of {a_few(self.about, 'and')}"
        if len(self.about) > MOST_TO_NAME:
            return f"lacks {len(self.about)} classes"
        return f"has no {a_few(self.about, 'or')}"


def a_few(names: tuple[str, ...], last_joint: str) -> str:
    if len(names) > MOST_TO_NAME:
        return f"{names[0]} and {len(names) - 1:,} others"
    *first, last = names
    return f"{', '.join(first)} {last_joint} {last}" if first else last


def writer_flags(data: Dataset) -> dict[str, list[WriterFlag]]:
    """The flags of each writer who has any, the gravest first."""
    if data.writers is None:
        return {}
    flags = defaultdict(list)
    for found in (copies(data, data.writers), shared_names(data), missing(data, data.writers)):
        for writer, flag in found.items():
            flags[writer].append(flag)
    return dict(flags)


def copies(data: Dataset, writers: Array) -> dict[str, WriterFlag]:
    """Flag the writers who share many of their images. The rows cannot tell who copied whom."""
    _, image_numbers, repeats = np.unique(data.keys, return_inverse=True, return_counts=True)
    writers_of_image = defaultdict(set)
    repeated_rows = np.flatnonzero(repeats[image_numbers] > 1)
    for row in repeated_rows:
        writers_of_image[image_numbers[row]].add(str(writers[row]))

    shared_counts: Counter[str] = Counter()
    partners: dict[str, set[str]] = defaultdict(set)
    for row in repeated_rows:
        writer = str(writers[row])
        owners = writers_of_image[image_numbers[row]]
        if len(owners) > 1:
            shared_counts[writer] += 1
            partners[writer] |= owners
    sizes = Counter(writers.tolist())
    return {
        writer: WriterFlag(FlagKind.COPY, tuple(sorted(partners[writer] - {writer})), count)
        for writer, count in shared_counts.items()
        if count > 1 and count >= LEAST_SHARE_COPIED * sizes[writer]
    }


def shared_names(data: Dataset) -> dict[str, WriterFlag]:
    present = sorted(data.namesakes.keys() & set(data.writer_names()))
    flags = {}
    for writer in present:
        name = data.namesakes[writer]
        others = [other for other in present if other != writer and data.namesakes[other] == name]
        if others:
            flags[writer] = WriterFlag(FlagKind.SHARED_NAME, tuple(others))
    return flags


def missing(data: Dataset, writers: Array) -> dict[str, WriterFlag]:
    """Flag a lack only of classes that most writers have, so that one stray label flags nobody."""
    names, writer_numbers = np.unique(writers, return_inverse=True)
    is_labelled = data.targets != UNLABELLED
    has_class = np.zeros((len(names), len(data.classes)), bool)
    has_class[writer_numbers[is_labelled], data.targets[is_labelled]] = True
    for group in look_alikes(data.classes):
        count_as_one(has_class, [data.classes.index(label) for label in group])
    is_expected = has_class.sum(axis=0) >= len(names) / 2
    flags = {}
    for name, has in zip(names.tolist(), has_class, strict=True):
        lacking = tuple(data.classes[target] for target in np.flatnonzero(is_expected & ~has))
        if lacking:
            flags[name] = WriterFlag(FlagKind.MISSING_CLASS, lacking)
    return flags


def count_as_one(has_class: Array, alike: list[int]) -> None:
    """Mark whoever has one of some look-alikes as having the commonest, and none of the rest.

    Where half of the writers have several, as with a and A, they are meant to differ.
    """
    marks = has_class[:, alike]
    if np.mean(marks.sum(axis=1) > 1) < 0.5:
        commonest = alike[marks.sum(axis=0).argmax()]
        has_class[:, alike] = False
        has_class[:, commonest] = marks.any(axis=1)
