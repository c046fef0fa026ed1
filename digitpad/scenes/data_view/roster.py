"""A line for each writer of a data set: their hand, their count, their score and their flags."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf
from statistics import median

import numpy as np

from digitpad.dataset import Dataset
from digitpad.engine.arrays import Array
from digitpad.wording import counted, percent

HAND_SIZE = 4  # images
FAR_BEHIND = 0.12  # below the usual writer's accuracy
NEARLY_NONE = 0.2  # of the usual writer's accuracy
MOSTLY_RIGHT = 0.5


@dataclass(frozen=True, eq=False)
class WriterLine:
    name: str
    hand: Array
    """A few of their images."""
    count: int
    flags: tuple[str, ...] = ()
    is_left_out: bool = False
    accuracy: float | None = None
    """It is None until they have been scored."""
    is_far_behind: bool = False

    @classmethod
    def of_unused_file(cls, name: str, reason: str) -> "WriterLine":
        """A line for a file that was skipped, since a student may be missing with it."""
        return cls(name, np.empty(0), 0, (f"skipped: {reason}",))

    @property
    def is_unused_file(self) -> bool:
        return self.count == 0

    @property
    def share(self) -> str:
        if self.accuracy is None:
            return ""
        return "100%" if self.accuracy == 1 else percent(self.accuracy, 0)

    @property
    def remark(self) -> str:
        return "; ".join(self.flags)

    @property
    def in_words(self) -> str:
        words = [counted(self.count, "drawing")]
        if self.share:
            words.append(f"{self.share} read correctly")
        if self.is_left_out:
            words.append("left out")
        return f"{self.name}: {'; '.join([*words, *self.flags])}."


def lines_of(
    data: Dataset, flags: Mapping[str, Sequence[str]], left_out: Collection[str]
) -> list[WriterLine]:
    """A line without a score for each writer. `data` also has the rows of those left out."""
    writers = data.writer_names()
    names, writer_of_row, counts = np.unique(writers, return_inverse=True, return_counts=True)
    rows_by_writer = np.split(np.argsort(writer_of_row, kind="stable"), counts.cumsum()[:-1])
    ranks = class_ranks(len(data.classes))
    lines = []
    for name, rows in zip(names.tolist(), rows_by_writer, strict=True):
        hand = data.images[rows[hand_among(data.targets[rows], ranks)]]
        lines.append(
            WriterLine(name, hand, len(rows), tuple(flags.get(name, ())), name in left_out)
        )
    return lines


def class_ranks(classes: int) -> Array:
    """Each class's turn to be shown in a hand. A few, spread evenly among them all, come first.

    The last entry is for the rows without a label.
    """
    ranks = np.arange(classes + 1) + classes
    spread = (np.arange(HAND_SIZE) + 1) * classes // (HAND_SIZE + 1)  # of ten: 2, 4, 6 and 8
    ranks[spread] = spread  # lower than any other rank
    return ranks


def hand_among(targets: Array, ranks: Array) -> Array:
    """The places of a few of one writer's rows: the same classes for everyone who has them."""
    _, first_of_each_class = np.unique(ranks[targets], return_index=True)
    others = np.setdiff1d(np.arange(len(targets)), first_of_each_class)
    return np.concatenate([first_of_each_class, others])[:HAND_SIZE]


def with_scores(lines: Sequence[WriterLine], scores: Mapping[str, float]) -> list[WriterLine]:
    """The lines with each writer's accuracy, worst first. Those without one come last."""
    usual = median(scores.values()) if scores else 0
    scored = [with_score(line, scores.get(line.name), usual) for line in lines]
    return sorted(scored, key=lambda line: inf if line.accuracy is None else line.accuracy)


def with_score(line: WriterLine, accuracy: float | None, usual: float) -> WriterLine:
    if accuracy is None:
        return line
    flags = line.flags
    # Where the model reads nobody well, a low score says nothing about one writer's labels.
    if usual > MOSTLY_RIGHT and accuracy < NEARLY_NONE * usual:
        flags = ("nearly every label disagrees", *flags)
    is_far_behind = accuracy < usual - FAR_BEHIND
    return replace(line, accuracy=accuracy, flags=flags, is_far_behind=is_far_behind)
